//! A grid held in memory, for the formats that cannot be streamed.

use std::fmt::{Display, Write};

use anyhow::{Result, ensure};

use super::Row;
use crate::import::limits::{DOCUMENT_BYTES, DOCUMENT_CELLS, SHEETS, check_cell, check_size};

#[derive(Clone, Copy, Default)]
struct Cell {
    start: u32,
    end: u32,
    typed: bool,
}

/// What the sheets of one file have taken so far.
#[derive(Clone, Copy, Default)]
struct Used {
    sheets: usize,
    cells: usize,
    bytes: usize,
}

#[derive(Default)]
pub struct Sheet {
    pub name: String,
    pub hidden: bool,
    pub filled: usize,
    /// The names of the columns, where the format has them apart from the rows.
    pub keys: Option<Vec<String>>,
    text: String,
    cells: Vec<Cell>,
    /// The line of each row, and where its cells begin.
    rows: Vec<(u32, usize)>,
    earlier: Used,
}

impl Sheet {
    /// The limits apply to this and the `earlier` sheets together.
    pub fn new(name: &str, earlier: &[Sheet]) -> Sheet {
        let earlier = earlier.last().map(Sheet::used).unwrap_or_default();
        Sheet { name: name.into(), earlier, ..Sheet::default() }
    }

    fn used(&self) -> Used {
        Used {
            sheets: self.earlier.sheets + 1,
            cells: self.earlier.cells + self.cells.len(),
            bytes: self.earlier.bytes + self.text.len(),
        }
    }

    /// Lines must come in order; a line's cells may come in any.
    pub fn put(&mut self, line: u32, column: usize, value: impl Display, typed: bool) -> Result<()> {
        let start = self.text.len();
        write!(self.text, "{value}")?;
        if self.text.len() == start {
            return Ok(());
        }
        check_cell(line, column, self.text.len() - start)?;
        if self.rows.last().is_none_or(|&(last, _)| last != line) {
            self.rows.push((line, self.cells.len()));
        }
        let index = self.rows[self.rows.len() - 1].1 + column;
        if index >= self.cells.len() {
            self.cells.resize(index + 1, Cell::default());
        }
        self.cells[index] = Cell { start: start as u32, end: self.text.len() as u32, typed };
        self.filled += 1;
        let used = self.used();
        ensure!(
            used.cells <= DOCUMENT_CELLS,
            "the file has more than the limit of {DOCUMENT_CELLS} cells; save it as CSV"
        );
        ensure!(used.sheets <= SHEETS, "the file has more than the limit of {SHEETS} tables");
        check_size(used.bytes as u64, DOCUMENT_BYTES, "the text of its cells")
    }

    fn span(&self, index: usize) -> std::ops::Range<usize> {
        self.rows[index].1..self.rows.get(index + 1).map_or(self.cells.len(), |next| next.1)
    }

    /// Whether enough rows have empty cells before filled ones for merged cells to be worth looking up.
    pub fn has_holes(&self) -> bool {
        let holed = |&index: &usize| self.cells[self.span(index)].iter().any(|cell| cell.end == 0);
        (0..self.rows.len()).filter(holed).count() * 1000 > self.rows.len()
    }

    /// Repeats a cell that is merged with those below it.
    pub fn fill_down(&mut self, first: u32, last: u32, column: usize) {
        let Ok(top) = self.rows.binary_search_by_key(&first, |row| row.0) else { return };
        let Some(source) = self.span(top).nth(column) else { return };
        for index in (top + 1..self.rows.len()).take_while(|&index| self.rows[index].0 <= last) {
            if let Some(target) = self.span(index).nth(column) {
                self.cells[target] = self.cells[source];
            }
        }
    }

    /// False past the last row.
    pub fn copy_row(&self, index: usize, row: &mut Row) -> bool {
        let index = match (&self.keys, index) {
            (Some(keys), 0) => {
                *row = Row::of(0, keys.iter().map(String::as_str));
                return true;
            }
            (Some(_), _) => index - 1,
            (None, _) => index,
        };
        let Some(&(line, _)) = self.rows.get(index) else { return false };
        row.line = line;
        row.cells.clear();
        row.typed.clear();
        for cell in &self.cells[self.span(index)] {
            row.cells.push_field(&self.text[cell.start as usize..cell.end as usize]);
            row.typed.push(cell.typed);
        }
        true
    }
}
