//! A grid held in memory, for the formats that cannot be streamed.

use std::fmt::{Display, Write};
use std::ops::Range;

use anyhow::{Result, ensure};
use foldhash::{HashMap, HashSet};

use super::Row;
use crate::catalogue::say;
use crate::import::limits::{SHEETS, check_cell, check_cells, check_document};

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
    pub hidden_lines: HashSet<u32>,
    pub filled: usize,
    /// The names of the columns, where the format has them apart from the rows.
    pub keys: Option<Vec<String>>,
    /// The names of the sheets that this one puts together.
    pub parts: Vec<String>,
    text: String,
    cells: Vec<Cell>,
    /// The line of each row, and where its cells begin.
    rows: Vec<(u32, usize)>,
    /// By row, the cells that were added past its end, with their columns.
    beyond: HashMap<usize, Vec<(usize, Cell)>>,
    cells_beyond: usize,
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
            cells: self.earlier.cells + self.cells.len() + self.cells_beyond,
            bytes: self.earlier.bytes + self.text.len(),
        }
    }

    fn check_limits(&self) -> Result<()> {
        let used = self.used();
        ensure!(used.sheets <= SHEETS, say!(import_limit_tables, limit = SHEETS));
        check_cells(used.cells)?;
        check_document(used.bytes as u64)
    }

    /// `None` for an empty value.
    fn write(&mut self, line: u32, column: usize, value: impl Display, typed: bool) -> Result<Option<Cell>> {
        let start = self.text.len();
        write!(self.text, "{value}")?;
        let end = self.text.len();
        if end == start {
            return Ok(None);
        }
        check_cell(line, column, end - start)?;
        Ok(Some(Cell { start: start as u32, end: end as u32, typed }))
    }

    /// Lines must come in order; a line's cells may come in any.
    pub fn put(&mut self, line: u32, column: usize, value: impl Display, typed: bool) -> Result<()> {
        let Some(cell) = self.write(line, column, value, typed)? else { return Ok(()) };
        if self.rows.last().is_none_or(|&(last, _)| last != line) {
            self.rows.push((line, self.cells.len()));
        }
        let index = self.rows[self.rows.len() - 1].1 + column;
        if index >= self.cells.len() {
            self.cells.resize(index + 1, Cell::default());
        }
        self.cells[index] = cell;
        self.filled += 1;
        self.check_limits()
    }

    /// Gives every row the same text in a column.
    pub fn put_in_all(&mut self, column: usize, text: &str) -> Result<()> {
        let Some(cell) = self.write(1, column, text, false)? else { return Ok(()) };
        self.repeat(cell, 0..self.rows.len(), column)
    }

    /// Repeats a cell that is merged with those below it.
    pub fn fill_down(&mut self, first: u32, last: u32, column: usize) -> Result<()> {
        let Ok(top) = self.rows.binary_search_by_key(&first, |row| row.0) else { return Ok(()) };
        let Some(source) = self.span(top).nth(column) else { return Ok(()) };
        let end = self.rows.partition_point(|row| row.0 <= last);
        self.repeat(self.cells[source], top + 1..end, column)
    }

    fn repeat(&mut self, cell: Cell, rows: Range<usize>, column: usize) -> Result<()> {
        for index in rows {
            match self.span(index).nth(column) {
                Some(target) => self.cells[target] = cell,
                None => {
                    self.beyond.entry(index).or_default().push((column, cell));
                    self.cells_beyond += 1;
                }
            }
        }
        self.check_limits()
    }

    fn span(&self, index: usize) -> Range<usize> {
        self.rows[index].1..self.rows.get(index + 1).map_or(self.cells.len(), |next| next.1)
    }

    /// Whether enough rows lack cells for merged ones to be worth looking up, which reads the sheet again.
    pub fn has_holes(&self) -> bool {
        let spans = || (0..self.rows.len()).map(|index| self.span(index));
        let widest = spans().map(|span| span.len()).max().unwrap_or(0);
        let holed =
            |span: &Range<usize>| span.len() < widest || self.cells[span.clone()].iter().any(|cell| cell.end == 0);
        spans().filter(holed).count() * 1000 > self.rows.len()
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
        row.hidden = self.hidden_lines.contains(&line);
        row.cells.clear();
        row.typed.clear();
        self.cells[self.span(index)].iter().for_each(|&cell| self.append(cell, row));
        if let Some(beyond) = self.beyond.get(&index) {
            let mut beyond = beyond.clone();
            beyond.sort_by_key(|(column, _)| *column);
            for (column, cell) in beyond {
                (row.width()..column).for_each(|_| self.append(Cell::default(), row));
                self.append(cell, row);
            }
        }
        true
    }

    fn append(&self, cell: Cell, row: &mut Row) {
        row.cells.push_field(&self.text[cell.start as usize..cell.end as usize]);
        row.typed.push(cell.typed);
    }
}
