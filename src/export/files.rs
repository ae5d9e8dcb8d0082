//! Tables as files: CSV, JSON, text or a workbook.

use std::fs::Permissions;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result};
use rust_xlsxwriter::{Format as Style, Workbook};

use super::{Cell, Format, Table};
use crate::catalogue::say;

/// Days from the spreadsheets' first date to 1970-01-01.
const SERIAL_OFFSET: i32 = 25_569;

/// A sheet for each table. Text is always written as text, never as a formula.
pub fn workbook(sheets: &[(&str, &Table)]) -> Result<Vec<u8>> {
    let mut book = Workbook::new();
    let (bold, plain) = (Style::new().set_bold(), Style::new());
    let [date, percent] = ["yyyy-mm-dd", "0.0%"].map(|pattern| Style::new().set_num_format(pattern));
    for (name, table) in sheets {
        let sheet = book.add_worksheet().set_name(*name)?;
        for (column, name) in (0..).zip(&table.columns) {
            sheet.write_string_with_format(0, column, name.heading(), &bold)?;
        }
        for (line, row) in (1..).zip(&table.rows) {
            for (column, cell) in (0..).zip(row) {
                let style = if matches!(cell, Cell::Percent(_) | Cell::Change(_)) { &percent } else { &plain };
                match (cell, cell.number()) {
                    (_, Some(number)) => sheet.write_number_with_format(line, column, number, style)?,
                    // Spreadsheets have no dates before March 1900.
                    (Cell::Day(day), _) if day.0 + SERIAL_OFFSET > 60 => {
                        sheet.write_number_with_format(line, column, day.0 + SERIAL_OFFSET, &date)?
                    }
                    (Cell::Text(_) | Cell::Toned(..) | Cell::Term(..) | Cell::Day(_), _) => {
                        sheet.write_string(line, column, cell.shown())?
                    }
                    _ => continue,
                };
            }
        }
        sheet.set_freeze_panes(1, 0)?.autofit();
    }
    Ok(book.save_to_buffer()?)
}

/// Whether other users of the machine may read a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readers {
    Owner,
    /// As the user's umask allows.
    Anyone,
}

/// The file appears only once it is whole.
pub fn save(path: &Path, bytes: &[u8], readers: Readers) -> Result<()> {
    let saved = || {
        let mode = if readers == Readers::Owner { 0o600 } else { 0o666 };
        let mut folder = std::path::absolute(path)?;
        folder.pop();
        let mut draft = tempfile::Builder::new().permissions(Permissions::from_mode(mode)).tempfile_in(folder)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        anyhow::Ok(())
    };
    saved().with_context(|| say!(file_unwritable, path))
}

impl Table {
    /// In the format that the name ends in: .xlsx, .json, .txt, or else CSV. A table can hold consumers'
    /// answers, so the file is private.
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut bytes = Vec::new();
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("xlsx") => bytes = workbook(&[("cropdesk", self)])?,
            Some("json") => self.write(&mut bytes, Format::Json)?,
            Some("txt") => self.write(&mut bytes, Format::Table)?,
            _ => self.write(&mut bytes, Format::Csv)?,
        }
        save(path, &bytes, Readers::Owner)
    }
}
