//! How a file would be read, without importing it.

use anyhow::Result;

use super::{Kind, Report, Request, read, read_prices, sources};
use crate::export::prices::quote_cells;
use crate::export::{Column, Table, column};
use crate::import::prices::Sheet;
use crate::import::{self, Input, Question, Role};
use crate::jobs::Work;
use crate::market::{PriceRow, SeriesKey};
use crate::row;
use crate::store::{IntakeQuestion, IntakeRules};

pub struct Preview {
    /// With any saved answers filled in.
    pub request: Request,
    pub format: String,
    pub columns: Vec<ColumnView>,
    /// What an import would do, or what stops it.
    pub outcome: Result<Report>,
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
        Table::of((1usize..).zip(&self.columns))
            .column(Column::named("#"), |(number, _)| *number)
            .column(column!("column", import_column_header), |(_, column)| column.header.clone())
            .column(column!("read as", import_column_role), |(_, column)| column.role.clone())
            .column(column!("first cells", import_column_cells), |(_, column)| column.cells.clone())
            .done()
    }

    /// The first quotes, as they would be stored.
    pub fn quotes_table(&self) -> Table {
        let cells = |(key, row): &(SeriesKey, PriceRow)| {
            let name = key.parts().into_iter().take(4).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
            [row![name, key.price_unit()], quote_cells(&row.quote).into()].concat()
        };
        let columns = [
            column!(series),
            column!(unit),
            column!(date),
            column!(price),
            column!(low),
            column!(high),
            column!(volume),
        ];
        Table::new(columns, self.outcome.iter().flat_map(|report| &report.quotes).map(cells))
    }

    /// The flags that would answer the store's own question, if that is what stops the import.
    pub fn flags_asked(&self) -> &'static [&'static str] {
        self.outcome.as_ref().err().and_then(|error| error.downcast_ref()).map_or(&[], IntakeQuestion::flags)
    }

    pub fn question(&self) -> Option<&Question> {
        self.outcome.as_ref().err()?.downcast_ref()
    }
}

/// Fails only where the file cannot be opened as a table at all.
pub fn preview(work: &Work, input: &Input, request: &Request) -> Result<Preview> {
    let dry = Request { rules: IntakeRules { dry_run: true, ..request.rules }, ..request.clone() };
    let (request, recalled) = match sources::recall(work.store, input, &dry) {
        Ok((request, note)) => (request, Ok(note)),
        Err(question) => (dry, Err(question)),
    };
    let (format, columns, outcome) = if request.kind.unwrap_or_default() == Kind::Prices {
        let sheet = Sheet::open(input, &request.options)?;
        let role = |column: usize| {
            Some(sheet.roles[column]).filter(|&role| role != Role::Ignore).map_or("", Role::name).into()
        };
        (sheet.table.format(), columns(&sheet.table, role), read_prices(work, input, sheet, request.rules))
    } else {
        // A feed of posts is no table, and has no columns to show.
        let (format, columns) = told_columns(input, &request).unwrap_or_default();
        (format, columns, read(work, input, &request))
    };
    let outcome = recalled.and_then(|note| Ok(outcome?.after_note(note)));
    Ok(Preview { request, format, columns, outcome })
}

fn told_columns(input: &Input, request: &Request) -> Result<(String, Vec<ColumnView>)> {
    let table = import::Table::open(input, &request.options)?;
    let told = |column| request.options.columns.iter().find(|told| table.column(&told.name).ok() == Some(column));
    Ok((table.format(), columns(&table, |column| told(column).map(|told| told.role.clone()).unwrap_or_default())))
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
