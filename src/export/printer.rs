//! Writing rows as an aligned table, CSV or JSON, without holding them all.

use std::fmt::Write as _;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{Cell, Column, Table};
use crate::market::words::printable;

/// Aligned text takes its column widths from this many rows at a time.
const ROWS_ALIGNED: usize = 20_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Csv,
    Json,
}

pub struct Printer<W: Write> {
    columns: Vec<String>,
    sink: Sink<W>,
}

enum Sink<W: Write> {
    Aligned { out: W, waiting: Vec<Vec<Cell>>, started: bool },
    Csv { out: Box<csv::Writer<W>>, field: String },
    Json { out: W, started: bool },
}

impl<W: Write> Printer<W> {
    pub fn new(out: W, format: Format, columns: &[Column]) -> io::Result<Printer<W>> {
        let name = |column: &Column| if format == Format::Table { column.heading() } else { column.field().into() };
        let columns: Vec<String> = columns.iter().map(name).collect();
        let sink = match format {
            Format::Table => Sink::Aligned { out, waiting: Vec::new(), started: false },
            Format::Csv => Sink::Csv { out: Box::new(csv::Writer::from_writer(out)), field: String::new() },
            Format::Json => Sink::Json { out, started: false },
        };
        let header: Vec<Cell> = columns.iter().map(Cell::from).collect();
        let mut printer = Printer { columns, sink };
        if format == Format::Csv {
            printer.row(&header)?;
        }
        Ok(printer)
    }

    pub fn row(&mut self, row: &[Cell]) -> io::Result<()> {
        match &mut self.sink {
            Sink::Aligned { out, waiting, started } => {
                waiting.push(row.to_vec());
                if waiting.len() >= ROWS_ALIGNED {
                    align(out, &self.columns, &std::mem::take(waiting), std::mem::replace(started, true))?;
                }
            }
            Sink::Csv { out, field } => {
                for cell in row {
                    field.clear();
                    write_field(field, cell);
                    out.write_field(field.as_bytes()).map_err(io_error)?;
                }
                out.write_record(None::<&[u8]>).map_err(io_error)?;
            }
            Sink::Json { out, started } => {
                out.write_all(if std::mem::replace(started, true) { b",\n{" } else { b"[\n{" })?;
                for (index, (column, cell)) in self.columns.iter().zip(row).enumerate() {
                    out.write_all(if index > 0 { b"," } else { b"" })?;
                    serde_json::to_writer(&mut *out, column)?;
                    out.write_all(b":")?;
                    match cell {
                        Cell::Text(_) | Cell::Toned(..) => serde_json::to_writer(&mut *out, &cell.shown()),
                        Cell::Term(code, ..) => serde_json::to_writer(&mut *out, code),
                        Cell::Day(day) => serde_json::to_writer(&mut *out, day),
                        Cell::Count(count) => serde_json::to_writer(&mut *out, count),
                        _ => serde_json::to_writer(&mut *out, &cell.number()),
                    }?;
                }
                out.write_all(b"}")?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        match self.sink {
            Sink::Aligned { mut out, waiting, started } => {
                align(&mut out, &self.columns, &waiting, started)?;
                out.flush()
            }
            Sink::Csv { mut out, .. } => out.flush(),
            Sink::Json { mut out, started } => {
                out.write_all(if started { b"\n]\n" } else { b"[]\n" })?;
                out.flush()
            }
        }
    }
}

/// Keeps a closed pipe recognisable as one.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// A cell as a spreadsheet should get it: in full, and with an apostrophe before text that would run as a formula.
pub(super) fn write_field(field: &mut String, cell: &Cell) {
    let written = match cell {
        Cell::Text(text) | Cell::Toned(text, _) => {
            let text = printable(text);
            if text.trim_start().starts_with(['=', '+', '-', '@']) {
                field.push('\'');
            }
            field.write_str(&text)
        }
        Cell::Term(code, ..) => field.write_str(code),
        Cell::Day(day) => write!(field, "{day}"),
        _ => cell.number().map_or(Ok(()), |number| write!(field, "{number}")),
    };
    written.unwrap_or_default();
}

/// Numbers to the right, text to the left. A column with nothing in it is left out.
fn align(out: &mut impl Write, columns: &[String], rows: &[Vec<Cell>], started: bool) -> io::Result<()> {
    let header: Vec<Cell> = columns.iter().map(Cell::from).collect();
    let shapes: Vec<(usize, usize, bool)> = (0..columns.len())
        .filter_map(|column| {
            let cells = || rows.iter().filter_map(|row| row.get(column));
            let width = cells().map(|cell| cell.shown().width()).max().unwrap_or(1);
            let right = cells().any(|cell| cell.number().is_some());
            (width > 0).then(|| (column, width.max(columns[column].width()), right))
        })
        .collect();
    if started && rows.is_empty() {
        return Ok(());
    }
    // Each stretch has its own widths, so it gets its own header.
    out.write_all(if started { b"\n" } else { b"" })?;
    let mut line = String::new();
    for row in [&header].into_iter().chain(rows) {
        line.clear();
        for &(column, width, right) in &shapes {
            let text = row.get(column).map(Cell::shown).unwrap_or_default();
            let padding = width.saturating_sub(text.width());
            let (before, after) = if right { (padding, 2) } else { (0, padding + 2) };
            line.extend(std::iter::repeat_n(' ', before).chain(text.chars()).chain(std::iter::repeat_n(' ', after)));
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

impl Table {
    pub fn write(&self, out: impl Write, format: Format) -> io::Result<()> {
        let mut printer = Printer::new(out, format, &self.columns)?;
        self.rows.iter().try_for_each(|row| printer.row(row))?;
        printer.finish()
    }

    /// Tab-separated, as a spreadsheet takes it from the clipboard.
    pub fn tabbed(&self) -> String {
        let header: Vec<Cell> = self.columns.iter().map(|column| column.field().into()).collect();
        let mut text = String::new();
        for row in [&header].into_iter().chain(&self.rows) {
            for (index, cell) in row.iter().enumerate() {
                write_field(&mut text, cell);
                text.push(if index + 1 < row.len() { '\t' } else { '\n' });
            }
        }
        text
    }
}
