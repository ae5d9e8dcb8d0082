//! How much a file may hold. Each limit is checked before the memory is spent.

use anyhow::{Result, ensure};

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

pub(super) fn check_size(bytes: u64, limit: u64, what: &str) -> Result<()> {
    ensure!(bytes <= limit, "{what} is over the limit of {} MB; split it into smaller files", limit / MB);
    Ok(())
}

pub(super) fn check_cell(line: u32, column: usize, bytes: usize) -> Result<()> {
    ensure!(column < COLUMNS, "line {line} has more than the limit of {COLUMNS} columns");
    ensure!(bytes <= CELL_BYTES, "line {line} has a cell longer than the limit of {} kB", CELL_BYTES >> 10);
    Ok(())
}
