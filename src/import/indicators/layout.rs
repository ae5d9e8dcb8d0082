//! Which columns hold an indicator's figures, and which its name.

use anyhow::Result;

use super::{Identity, rates, role_name};
use crate::catalogue::say;
use crate::import::columns::{Column, Columns};
use crate::import::footnote::unmarked;
use crate::import::heading::Heading;
use crate::import::vocabulary::Term;
use crate::import::when::{Stamp, When};
use crate::import::{Hint, Input, Numbers, Role, Row, Table, Unclear};
use crate::market::{IndicatorKind, tidy};

/// A column of figures.
pub struct Figure {
    pub cells: Numbers,
    /// What the header says of the date.
    pub stamp: Stamp,
    /// Empty where the header is a date, or the one plain "Value".
    name: String,
    /// The one that the header names, if it is of a rate.
    currency: String,
}

pub struct Layout {
    pub when: When,
    pub figures: Vec<Figure>,
    names: Vec<usize>,
    places: Vec<usize>,
    market: Vec<usize>,
    currency: Vec<usize>,
    units: Vec<usize>,
    pub notes: Vec<String>,
}

impl Layout {
    pub fn of(table: &Table, input: &Input) -> Result<Layout> {
        let mut roles = vec![Role::Ignore; table.header.len()];
        let mut columns = Columns::of(table, &mut roles)?;
        let when = When::find(&mut columns, input)?;
        let of_terms = |columns: &Columns, terms: &[Term]| {
            columns.those(|column| column.is_text() && column.sense.is_some_and(|term| terms.contains(&term)))
        };
        let names = columns.give(Role::Product, columns.those(is_name));
        let market = columns.give(Role::Market, columns.most_varied(of_terms(&columns, &[Term::Market])));
        let currency = columns.give(Role::Currency, columns.most_varied(of_terms(&columns, &[Term::Currency])));
        let values = columns.give(Role::Price, values(&columns, &when));
        if values.is_empty() {
            let unclear = Unclear::NoFigures(table.names(0..table.header.len()));
            return Err(unclear.ask([Hint::Role(role_name(Role::Price))]).into());
        }
        let figure = |&index: &usize| {
            let column = &columns.all[index];
            let header = unmarked(&table.header[index]);
            let is_plain = when.over(index).is_some() || (values.len() == 1 && is_plain_value(column));
            anyhow::Ok(Figure {
                cells: table.numbers(index)?,
                stamp: when.over(index).unwrap_or_default(),
                name: if is_plain { String::new() } else { header.into() },
                currency: rates::currency_in(header, table.words),
            })
        };
        let figures = values.iter().map(figure).collect::<Result<_>>()?;
        let places = of_terms(&columns, &[Term::Town, Term::District, Term::Region, Term::Country]);
        let units = columns.of_sense(Term::Unit);
        let unread = columns.those(|column| column.numeric && !is_key(column));
        let mut notes = columns.notes;
        notes.extend((!unread.is_empty()).then(|| say!(import_note_unread, columns = table.list(unread))));
        Ok(Layout { when, figures, names, places, market, currency, units, notes })
    }

    pub(super) fn identity(&self, row: &Row, figure: &Figure, kind: IndicatorKind, table: &Table) -> Identity {
        let cells = |columns: &[usize]| {
            let cells = columns.iter().map(|&column| row.cell(column)).filter(|cell| !table.is_missing(cell));
            cells.map(tidy).collect::<Vec<_>>()
        };
        let mut name = cells(&self.names);
        name.retain(|part| !part.eq_ignore_ascii_case("value"));
        name.extend(Some(figure.name.clone()).filter(|name| !name.is_empty()));
        let in_header = Some(figure.currency.clone()).filter(|_| kind == IndicatorKind::Rate);
        Identity {
            name: if name.is_empty() { kind.name().into() } else { name.join(", ") },
            place: cells(&self.places).join(", "),
            market: cells(&self.market).join(", "),
            currency: cells(&self.currency).pop().or(in_header).unwrap_or_default(),
        }
    }

    /// Offices publish inflation in the same table as the index that it comes from.
    pub fn is_change(&self, row: &Row, figure: &Figure, name: &str, table: &Table) -> bool {
        let mut cells = self.units.iter().chain([&figure.cells.column]).map(|&column| row.cell(column));
        name.contains('%') || table.words.names_change(name) || cells.any(|cell| cell.contains('%'))
    }
}

fn is_name(column: &Column) -> bool {
    column.is_text()
        && matches!(column.sense, None | Some(Term::Product | Term::Variety | Term::Grade | Term::Indicator))
}

fn is_plain_value(column: &Column) -> bool {
    let Heading { terms, .. } = &column.heading;
    column.is(Term::Value)
        && column.heading.is_known()
        && !terms.contains(&Term::Measurement)
        && column.heading.measure.currency.is_empty()
}

/// Numbers that identify, place or date a row.
fn is_key(column: &Column) -> bool {
    let heading = &column.heading;
    let identifies = heading.has(Term::Code)
        || (heading.is_known() && (heading.has(Term::Latitude) || heading.has(Term::Longitude)));
    identifies || (heading.is_known() && column.sense.is_some_and(Term::is_naming))
}

/// The columns under dates; else the one "Value" of a table whose rows say what it is; else all numbers but keys.
fn values(columns: &Columns, when: &When) -> Vec<usize> {
    if !when.across.is_empty() {
        return columns.those(|column| when.over(column.index).is_some() && !column.is_text());
    }
    let plain = columns.those(|column| column.numeric && is_plain_value(column));
    if plain.len() == 1 && columns.roles.iter().any(|role| matches!(role, Role::Product | Role::Currency)) {
        return plain;
    }
    columns.those(|column| !column.is_text() && !is_key(column) && !columns.table.header[column.index].is_empty())
}
