//! How much a file may hold. Each limit is checked before the memory is spent.

use anyhow::{Result, ensure};

use crate::catalogue::say;

const MB: u64 = 1 << 20;

/// Delimited text is streamed, so this bounds only time and temporary disk space.
pub const FILE_BYTES: u64 = 4096 * MB;
/// Workbooks, HTML and JSON are held in memory. For a workbook this is the size unpacked.
pub const DOCUMENT_BYTES: u64 = 256 * MB;
pub const DOCUMENT_CELLS: usize = 20_000_000;
/// Real tables shrink twentyfold at best, so a file that swells this much is no table.
pub const SWELLING: u64 = 200;
/// Sheets of a workbook, tables of a page or lists of a JSON document.
pub const SHEETS: usize = 10_000;
pub const COLUMNS: usize = 16_384;
pub const CELL_BYTES: usize = 128 << 10;
pub const ROW_BYTES: u64 = 4 * MB;
/// Characters in a product's name, a market's and so on.
pub const NAME_CHARS: usize = 200;
pub const SERIES: usize = 200_000;

pub(super) fn megabytes(bytes: u64) -> u64 {
    bytes / MB
}

pub(super) fn check_file(bytes: u64) -> Result<()> {
    ensure!(bytes <= FILE_BYTES, say!(import_limit_file, limit = megabytes(FILE_BYTES)));
    Ok(())
}

pub(super) fn check_document(bytes: u64) -> Result<()> {
    ensure!(bytes <= DOCUMENT_BYTES, say!(import_limit_document, limit = megabytes(DOCUMENT_BYTES)));
    Ok(())
}

pub(super) fn check_unpacked(bytes: u64, limit: u64) -> Result<()> {
    ensure!(bytes <= limit, say!(import_limit_unpacked, limit = megabytes(limit)));
    Ok(())
}

pub(super) fn check_cells(cells: usize) -> Result<()> {
    ensure!(cells <= DOCUMENT_CELLS, say!(import_limit_cells, limit = DOCUMENT_CELLS));
    Ok(())
}

pub(super) fn check_cell(line: u32, column: usize, bytes: usize) -> Result<()> {
    ensure!(column < COLUMNS, say!(import_limit_columns, line, limit = COLUMNS));
    ensure!(bytes <= CELL_BYTES, say!(import_limit_cell, line, limit = CELL_BYTES >> 10));
    Ok(())
}
