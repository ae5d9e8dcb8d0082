//! CSV and its relatives, streamed.

use std::io::{Read, Take};

use anyhow::{Result, ensure};
use csv::{ReaderBuilder, StringRecord, Terminator};
use foldhash::HashMap;

use super::Row;
use super::text::Text;
use crate::import::limits::{CELL_BYTES, COLUMNS, ROW_BYTES, check_cell};

/// The delimiter of a file that is a text to each line, commas and quotation marks included.
pub const WHOLE_LINES: char = '\x1f';

#[derive(Clone)]
pub struct Delimited {
    text: Text,
    pub delimiter: u8,
    line_end: u8,
    /// Quoted cells follow a space, as in `a, "b, c"`.
    padded: bool,
}

impl Delimited {
    pub fn new(text: Text, head: &str, delimiter: Option<char>) -> Delimited {
        let line_end = if head.trim_end().contains('\n') || !head.contains('\r') { b'\n' } else { b'\r' };
        let declared = head.strip_prefix("sep=").and_then(|rest| rest.bytes().next()).filter(u8::is_ascii);
        let delimiter = delimiter.map(|c| c as u8).or(declared).unwrap_or_else(|| sniff(head, line_end));
        let spaced = head.matches(&format!("{} \"", delimiter as char)).count();
        let padded = spaced > head.matches(&format!("{}\"", delimiter as char)).count();
        Delimited { text, delimiter, line_end, padded }
    }

    pub fn describe(&self) -> String {
        let kind = match self.delimiter {
            b',' => "CSV".into(),
            b'\t' => "tab-separated".into(),
            other => format!("CSV with {}", other.escape_ascii()),
        };
        format!("{kind}, {}", self.text.encoding.name())
    }

    pub fn rows(&self) -> Result<Reader> {
        // With an end on the last line too, a row that ends in the middle of a cell has an open quotation mark.
        let ended = self.text.read()?.chain(std::io::repeat(self.line_end).take(1));
        let bytes = Source { bytes: Box::new(ended), ended: false };
        let csv = builder(self.delimiter, self.line_end).from_reader(bytes.take(ROW_BYTES));
        Ok(Reader { csv, form: self.clone(), records: 0 })
    }
}

fn builder(delimiter: u8, line_end: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).quoting(delimiter != WHOLE_LINES as u8).terminator(Terminator::Any(line_end));
    builder.has_headers(false).flexible(true).buffer_capacity(64 << 10);
    builder
}

/// The delimiter that gives most lines the same number of cells. The comma loses ties, since it is also a
/// decimal mark and part of names.
fn sniff(head: &str, line_end: u8) -> u8 {
    let agreement = |delimiter: &u8| {
        let mut lines: HashMap<usize, usize> = HashMap::default();
        let records = builder(*delimiter, line_end).from_reader(head.as_bytes()).into_byte_records();
        for record in records.flatten().take(200).filter(|record| record.len() > 1) {
            *lines.entry(record.len()).or_default() += 1;
        }
        // Ragged rows still speak for their delimiter, if less.
        lines.values().max().unwrap_or(&0) + lines.values().sum::<usize>()
    };
    let best = b",|;\t".iter().map(|delimiter| (agreement(delimiter), *delimiter)).max_by_key(|(score, _)| *score);
    let lines = head.split(line_end as char).filter(|line| !line.trim().is_empty()).take(200).count();
    best.filter(|(score, _)| *score * 4 > lines).map_or(b',', |(_, delimiter)| delimiter)
}

pub struct Reader {
    csv: csv::Reader<Take<Source>>,
    form: Delimited,
    records: u32,
}

impl Reader {
    pub fn next(&mut self, row: &mut Row) -> Result<bool> {
        let before = self.csv.position().line();
        self.csv.get_mut().set_limit(ROW_BYTES);
        let more = self.csv.read_record(&mut row.cells);
        ensure!(
            self.csv.get_ref().limit() > 0,
            "line {before} is longer than the limit of {} MB, or opens a quotation mark that is never closed",
            ROW_BYTES >> 20
        );
        if !more? {
            return Ok(false);
        }
        self.records += 1;
        let text = row.cells.as_slice();
        let open = self.csv.get_ref().get_ref().ended;
        // The reader's own position for a record lies before any blank lines that it skipped.
        row.line = match self.csv.position().line() - before {
            _ if self.form.line_end == b'\r' => self.records,
            1 => before as u32,
            lines => (before + lines + u64::from(open) - 1) as u32 - text.matches('\n').count() as u32,
        };
        ensure!(!open, "line {} opens a quotation mark that is never closed", row.line);
        if text.len() > CELL_BYTES || row.cells.len() > COLUMNS {
            row.cells.iter().enumerate().try_for_each(|(column, cell)| check_cell(row.line, column, cell.len()))?;
        }
        if self.form.padded && text.contains('"') {
            row.cells = rejoin(&row.cells, self.form.delimiter as char);
        }
        Ok(true)
    }
}

/// Mends the cells of a quoted text that a space before its quotation mark split apart.
fn rejoin(cells: &StringRecord, delimiter: char) -> StringRecord {
    let mut mended = StringRecord::new();
    let mut cells = cells.iter();
    while let Some(cell) = cells.next() {
        let Some(start) = cell.strip_prefix(' ').and_then(|cell| cell.trim_start().strip_prefix('"')) else {
            mended.push_field(cell);
            continue;
        };
        let mut whole = start.to_string();
        while !whole.trim_end().ends_with('"')
            && let Some(more) = cells.next()
        {
            whole.push(delimiter);
            whole.push_str(more);
        }
        let whole = whole.trim_end();
        mended.push_field(&whole.strip_suffix('"').unwrap_or(whole).replace("\"\"", "\""));
    }
    mended
}

/// Notes when it runs dry, which the CSV reader does not tell.
struct Source {
    bytes: Box<dyn Read + Send>,
    ended: bool,
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.ended = count == 0;
        Ok(count)
    }
}
