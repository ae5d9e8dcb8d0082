//! A table of prices, long or wide, as quotes of series.

mod blocks;
mod candidates;
mod delivery;
mod dollars;
mod figures;
mod labels;
mod layout;
mod left_out;
mod names;
mod order;
mod repeats;
mod rows;
mod source;
mod spelling;

use anyhow::{Result, anyhow};

use self::layout::Layout;
use super::grid::Grid;
use super::{Column, Decimal, Hint, Input, Options, Question, Role, Table, quoted};
use crate::catalogue::say;
use crate::market::{PriceRow, PriceSink, SeriesKey};

/// How many sheets of a workbook, largest first, are looked at.
const SHEETS_TRIED: usize = 40;

/// How a file was read.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// What was assumed or left out, in sentences.
    pub notes: Vec<String>,
    /// The first quotes.
    pub sample: Vec<(SeriesKey, PriceRow)>,
}

/// Gives every quote of a file to `sink`. After an error the sink may have some of them, and must drop them.
pub fn read(input: &Input, options: &Options, sink: &mut dyn PriceSink) -> Result<Reading> {
    Sheet::open(input, options)?.read(sink)
}

/// The table of a file that holds its prices, even if it cannot be read without an answer.
pub struct Sheet {
    pub table: Table,
    /// As far as they could be made out.
    pub roles: Vec<Role>,
    layout: Result<Layout>,
    /// Other sheets that hold prices too.
    passed_over: Vec<String>,
}

impl Sheet {
    /// Of several sheets, the largest that reads as prices, or else the largest.
    pub fn open(input: &Input, options: &Options) -> Result<Sheet> {
        let grids = Grid::all(input, options)?.into_iter().take(SHEETS_TRIED);
        let mut sheets = grids.map(|grid| Sheet::of(grid, input, options));
        let largest = sheets.next().unwrap_or_else(|| Err(anyhow!(say!(import_no_table))))?;
        let mut others: Vec<Sheet> = sheets.flatten().filter(|sheet| sheet.layout.is_ok()).collect();
        // A question about the main sheet is not answered by reading a summary in its place.
        let has_prices = largest.roles.iter().any(|role| matches!(role, Role::Price | Role::Date));
        let mut sheet = if has_prices || others.is_empty() { largest } else { others.remove(0) };
        others.retain(|other| !sheet.table.grid.includes(&other.table.grid));
        sheet.passed_over = others.into_iter().map(|other| other.table.grid.name).collect();
        Ok(sheet)
    }

    fn of(grid: Grid, input: &Input, options: &Options) -> Result<Sheet> {
        let mut table = Table::of(grid, options)?;
        if is_own(&table) {
            table.options = options.clone().or(own_answers(&table));
        }
        let mut roles = vec![Role::Ignore; table.header.len()];
        let layout = Layout::of(&table, input, &mut roles);
        Ok(Sheet { table, roles, layout, passed_over: Vec::new() })
    }

    pub fn read(self, sink: &mut dyn PriceSink) -> Result<Reading> {
        let layout = self.layout.map_err(|mut error| {
            if let Some(question) = error.downcast_mut::<Question>() {
                question.hints.extend(self.passed_over.iter().take(3).cloned().map(Hint::Sheet));
            }
            error
        })?;
        let mut reading = delivery::deliver(&self.table, &layout, sink)?;
        reading.notes.splice(..0, layout.notes);
        if !self.passed_over.is_empty() {
            let others: Vec<String> = self.passed_over.iter().map(|name| quoted(name)).collect();
            let read = quoted(&self.table.grid.name);
            reading.notes.push(say!(import_note_other_sheets, read, others = others.join(", ")));
        }
        Ok(reading)
    }
}

/// Whether `prices --format csv` wrote it.
fn is_own(table: &Table) -> bool {
    table.header.iter().skip(1).take(SeriesKey::FIELDS.len()).eq(SeriesKey::FIELDS)
}

/// Nothing in such a file needs working out, unless a spreadsheet has saved it again with semicolons.
fn own_answers(table: &Table) -> Options {
    let roles = Role::ALL.map(Role::name).into_iter().filter(|role| table.header.iter().any(|header| header == role));
    Options {
        decimal: (table.grid.delimiter() == Some(b',')).then_some(Decimal::Point),
        columns: roles.map(|role| Column { role: role.into(), name: role.into() }).collect(),
        ..Options::default()
    }
}
