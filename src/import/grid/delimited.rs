//! CSV and its relatives, streamed.

use std::io::{Read, Take};

use anyhow::{Result, ensure};
use csv::{ReaderBuilder, StringRecord, Terminator};
use foldhash::HashMap;

use super::Row;
use super::text::Text;
use crate::catalogue::say;
use crate::import::heading::Heading;
use crate::import::limits::{CELL_BYTES, COLUMNS, ROW_BYTES, check_cell, megabytes};
use crate::import::vocabulary::Vocabulary;

/// The delimiter of a file that is a text to each line, commas and quotation marks included.
pub const WHOLE_LINES: char = '\x1f';

#[derive(Clone)]
pub struct Delimited {
    text: Text,
    pub delimiter: u8,
    line_end: u8,
    /// Quoted cells follow a space, as in `a, "b, c"`.
    padded: bool,
    /// The first cell of each line is itself several cells, with this between them.
    inner: Option<u8>,
}

impl Delimited {
    pub fn new(text: Text, head: &str, delimiter: Option<char>, words: &Vocabulary) -> Delimited {
        let line_end = if head.trim_end().contains('\n') || !head.contains('\r') { b'\n' } else { b'\r' };
        let declared = head.strip_prefix("sep=").and_then(|rest| rest.bytes().next()).filter(u8::is_ascii);
        let delimiter = delimiter.map(|c| c as u8).or(declared).unwrap_or_else(|| sniff(head, line_end));
        let spaced = head.matches(&format!("{} \"", delimiter as char)).count();
        let padded = spaced > head.matches(&format!("{}\"", delimiter as char)).count();
        let inner = inner_delimiter(head, delimiter, line_end, words);
        Delimited { text, delimiter, line_end, padded, inner }
    }

    pub fn describe(&self) -> String {
        let encoding = self.text.encoding.name();
        match self.delimiter {
            b',' => format!("CSV, {encoding}"),
            b'\t' => say!(import_format_tabs, encoding),
            other => say!(import_format_delimited, delimiter = other.escape_ascii().to_string(), encoding),
        }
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

/// A spreadsheet that took each line for one cell saves it in quotes, and some offices pack a row's names into its
/// first cell. Either way, the first cell of the header is a run of known words and the others match it.
fn inner_delimiter(head: &str, delimiter: u8, line_end: u8, words: &Vocabulary) -> Option<u8> {
    let whole_lines = &head[..head.rfind(line_end as char).unwrap_or(head.len())];
    let records = builder(delimiter, line_end).from_reader(whole_lines.as_bytes()).into_records();
    let firsts: Vec<String> = records.flatten().take(50).filter_map(|record| Some(record.get(0)?.into())).collect();
    let fits = |&inner: &u8| {
        let mut lines = firsts.iter().filter(|first| !first.trim().is_empty()).map(|first| split(first, inner));
        let Some(names) = lines.next() else { return false };
        let known = names.iter().filter(|name| Heading::of(name.trim(), words).is_known()).count();
        known >= 2 && lines.all(|cells| cells.len() == names.len())
    };
    b",;\t|".iter().copied().find(fits).filter(|_| firsts.len() > 1 && delimiter != WHOLE_LINES as u8)
}

fn split(cell: &str, delimiter: u8) -> StringRecord {
    if !cell.contains('"') {
        return cell.split(delimiter as char).collect();
    }
    let mut records = builder(delimiter, b'\0').buffer_capacity(cell.len()).from_reader(cell.as_bytes()).into_records();
    records.next().and_then(Result::ok).unwrap_or_default()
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
            say!(import_limit_line, line = before as u32, limit = megabytes(ROW_BYTES))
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
        ensure!(!open, say!(import_quote_never_closed, line = row.line));
        if text.len() > CELL_BYTES || row.cells.len() > COLUMNS {
            row.cells.iter().enumerate().try_for_each(|(column, cell)| check_cell(row.line, column, cell.len()))?;
        }
        if self.form.padded && text.contains('"') {
            row.cells = rejoin(&row.cells, self.form.delimiter as char);
        }
        if let Some(inner) = self.form.inner {
            let mut cells = split(row.cells.get(0).unwrap_or(""), inner);
            cells.extend(row.cells.iter().skip(1));
            row.cells = cells;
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
