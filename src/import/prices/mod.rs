//! A table of prices, long or wide, as quotes of series.

mod blocks;
mod captions;
mod columns;
mod figures;
mod layout;
mod names;
mod role;
mod rows;
mod stamp;
mod when;

use anyhow::{Result, anyhow};

use self::layout::Layout;
pub use self::role::Role;
use super::grid::Grid;
use super::{Column, Decimal, Input, Options, Table, quoted};
use crate::market::{PriceSink, SeriesKey};

/// How a file was read.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// What was assumed or left out, in sentences.
    pub notes: Vec<String>,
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
        let mut sheets = Grid::all(input, options)?.into_iter().take(40).map(|grid| {
            let mut table = Table::of(grid, options)?;
            if is_own(&table) {
                table.options = options.clone().or(own_answers(&table));
            }
            let mut roles = vec![Role::Ignore; table.header.len()];
            let layout = Layout::of(&table, input, &mut roles);
            anyhow::Ok(Sheet { table, roles, layout, passed_over: Vec::new() })
        });
        let largest = sheets.next().unwrap_or_else(|| Err(anyhow!("the file holds no table")))?;
        let mut others: Vec<Sheet> = sheets.flatten().filter(|sheet| sheet.layout.is_ok()).collect();
        // A question about the main sheet is not answered by reading a summary in its place.
        let has_prices = largest.roles.iter().any(|role| matches!(role, Role::Price | Role::Date));
        let mut sheet = if has_prices || others.is_empty() { largest } else { others.remove(0) };
        sheet.passed_over = others.iter().map(|other| quoted(&other.table.grid.name)).collect();
        Ok(sheet)
    }

    pub fn read(&self, sink: &mut dyn PriceSink) -> Result<Reading> {
        let layout = self.layout.as_ref().map_err(|error| match self.table.grid.name.as_str() {
            name if self.passed_over.is_empty() || name.is_empty() => anyhow!("{error:#}"),
            name => anyhow!("in {}, {error:#} (or choose --sheet {})", quoted(name), self.passed_over.join(" or ")),
        })?;
        rows::read(&self.table, layout, sink)?;
        let mut notes = layout.notes.clone();
        if !self.passed_over.is_empty() {
            let (read, others) = (quoted(&self.table.grid.name), self.passed_over.join(", "));
            notes.push(format!("Only the sheet {read} was read. Use --sheet for {others}."));
        }
        Ok(Reading { notes })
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
