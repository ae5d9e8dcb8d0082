//! How a file would be read, without importing it.

use anyhow::Result;

use super::{Kind, Report, Request, read, sources};
use crate::export::Table;
use crate::export::prices::{QUOTE_FIELDS, quote_cells};
use crate::import::prices::{Role, Sheet};
use crate::import::{self, Input};
use crate::jobs::Work;
use crate::market::{PriceRow, PriceSink, SeriesKey, Source};
use crate::row;
use crate::store::{Intake, IntakeRules};

const QUOTES_SHOWN: usize = 200;

pub struct Preview {
    /// With any saved answers filled in.
    pub request: Request,
    pub format: String,
    pub columns: Vec<ColumnView>,
    /// The first quotes, as they would be stored.
    pub quotes: Table,
    /// What an import would do, or the question that stops it.
    pub outcome: Result<Report, String>,
}

pub struct ColumnView {
    pub header: String,
    /// Its name for `--column`.
    pub label: String,
    /// Empty for a column that is not read.
    pub role: String,
    pub cells: String,
}

impl Preview {
    pub fn columns_table(&self) -> Table {
        let rows = (1usize..)
            .zip(&self.columns)
            .map(|(number, column)| row![number, &column.header, &column.role, &column.cells]);
        Table::new(["#", "column", "read as", "first cells"], rows)
    }
}

/// Fails only where the file cannot be opened as a table at all.
pub fn preview(work: &Work, input: &Input, request: &Request) -> Result<Preview> {
    let dry = Request { rules: IntakeRules { dry_run: true, ..request.rules }, ..request.clone() };
    let (request, recalled) = match sources::recall(work.store, input, &dry) {
        Ok((request, note)) => (request, Ok(note)),
        Err(question) => (dry, Err(question)),
    };
    let mut first = FirstQuotes::default();
    let (format, columns, outcome) = if request.kind.unwrap_or_default() == Kind::Prices {
        let sheet = Sheet::open(input, &request.options)?;
        let outcome = sheet.read(&mut first).and_then(|reading| {
            let imported = std::mem::take(&mut first.intake).commit(work.store, &input.name(), request.rules)?;
            Ok(Report::of_prices(imported, reading.notes))
        });
        let role = |column: usize| {
            Some(sheet.roles[column]).filter(|&role| role != Role::Ignore).map_or("", Role::name).into()
        };
        (sheet.table.format(), columns(&sheet.table, role), outcome)
    } else {
        // A feed of posts is no table, and has no columns to show.
        let shown = import::Table::open(input, &request.options).map(|table| {
            let told =
                |column| request.options.columns.iter().find(|told| table.column(&told.name).ok() == Some(column));
            (table.format(), columns(&table, |column| told(column).map(|told| told.role.clone()).unwrap_or_default()))
        });
        let (format, columns) = shown.unwrap_or_default();
        (format, columns, read(work, input, &request))
    };
    let outcome = recalled.and_then(|note| {
        let report = outcome?;
        Ok(Report { notes: note.into_iter().chain(report.notes).collect(), ..report })
    });
    Ok(Preview {
        request,
        format,
        columns,
        quotes: first.table(),
        outcome: outcome.map_err(|error| format!("{error:#}")),
    })
}

fn columns(table: &import::Table, role: impl Fn(usize) -> String) -> Vec<ColumnView> {
    let view = |(column, header): (usize, &String)| {
        let mut cells: Vec<&str> =
            table.sample.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).collect();
        cells.dedup();
        let cells = cells[..cells.len().min(3)].join(" | ").chars().take(60).collect();
        ColumnView { header: header.clone(), label: table.label(column), role: role(column), cells }
    };
    table.header.iter().enumerate().map(view).collect()
}

/// An intake that keeps the first quotes aside to show.
#[derive(Default)]
struct FirstQuotes {
    intake: Intake,
    keys: foldhash::HashMap<usize, SeriesKey>,
    rows: Vec<(usize, PriceRow)>,
}

impl FirstQuotes {
    fn table(&self) -> Table {
        let rows = self.rows.iter().map(|(series, row)| {
            let key = &self.keys[series];
            let name = key.parts()[..4].iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
            [row![name, key.price_unit()], quote_cells(&row.quote).into()].concat()
        });
        Table::new(["series", "unit"].into_iter().chain(QUOTE_FIELDS), rows)
    }
}

impl PriceSink for FirstQuotes {
    fn series(&mut self, source: Source) -> usize {
        let number = self.intake.series(source.clone());
        if self.rows.len() < QUOTES_SHOWN {
            self.keys.entry(number).or_insert(source.key);
        }
        number
    }

    fn row(&mut self, series: usize, row: PriceRow) -> Result<()> {
        if self.rows.len() < QUOTES_SHOWN {
            self.rows.push((series, row));
        }
        self.intake.row(series, row)
    }

    fn skip(&mut self, line: u32, reason: crate::market::Skip) {
        self.intake.skip(line, reason);
    }
}
