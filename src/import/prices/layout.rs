//! Everything that must be settled before the first row is read.

use anyhow::{Result, ensure};

use super::Role;
use super::columns::Columns;
use super::figures::{self, Figure};
use super::names::Names;
use super::when::When;
use crate::import::vocabulary::Term;
use crate::import::{Input, Row, Table};

pub struct Layout {
    pub when: When,
    pub names: Names,
    pub figures: Vec<Figure>,
    /// Columns that give a value once for the rows below it, as a pivot table does.
    pub carried: Vec<usize>,
    pub notes: Vec<String>,
}

impl Layout {
    /// Leaves in `roles` whatever it made out, even when it ends in a question.
    pub fn of(table: &Table, input: &Input, roles: &mut [Role]) -> Result<Layout> {
        ensure!(!table.sample.is_empty(), "the file has a header and no rows");
        let mut columns = Columns::of(table, roles)?;
        let when = When::find(&mut columns, input);
        let names = Names::find(&mut columns);
        let named = !names.product.is_empty() || table.options.product.is_some();
        let (when, figures) = match when {
            Ok(when) => {
                let figures = figures::find(&mut columns, &when, named)?;
                (when, figures)
            }
            Err(error) => {
                // Only so that a preview shows the prices beside the question about the dates.
                figures::find(&mut columns, &When::default(), named).ok();
                return Err(error);
            }
        };
        let keys = when.columns().chain(names.product.iter().copied()).chain(names.market.iter().copied());
        let carried: Vec<usize> = keys.filter(|&column| !names.verbatim && is_carried(&table.sample, column)).collect();
        let unread = columns.those(|column| {
            let of_something = column.numeric && !column.heading.rest.is_empty();
            let expected = matches!(column.sense, Some(Term::Other | Term::Until | Term::Measurement)) && !of_something;
            let place = column.sense.is_some_and(|term| (Term::Year..=Term::Country).contains(&term));
            !(expected || place || column.empty || names.verbatim)
        });
        let keys: Vec<usize> = when.columns().chain(names.columns()).collect();
        let texts = columns.those(|column| !column.numeric && !column.empty && !names.verbatim);
        let parting = texts.into_iter().take(50).find(|&column| parts_rows(&table.sample, &keys, column));
        let parting = parting.map(|column| {
            let (name, flag) = (table.list([column]), columns.flag(Role::Variety, column));
            format!("Rows of one series and day that differ in {name} are averaged; to keep them apart add {flag}.")
        });
        let mut notes = columns.notes;
        notes.extend(parting);
        if !carried.is_empty() {
            notes.push(format!("Empty cells in {} repeat the one above.", table.list(carried.iter().copied())));
        }
        if !unread.is_empty() {
            notes.push(format!("Not read: {}.", table.list(unread)));
        }
        Ok(Layout { when, names, figures, carried, notes })
    }
}

/// Whether rows that agree in all of `keys` differ in `column`.
fn parts_rows(sample: &[Row], keys: &[usize], column: usize) -> bool {
    let mut first = foldhash::HashMap::default();
    sample.iter().filter(|row| row.filled().count() > 2).any(|row| {
        let key: Vec<&str> = keys.iter().map(|&key| row.cell(key)).collect();
        *first.entry(key).or_insert(row.cell(column)) != row.cell(column)
    })
}

/// Often blank, and never the same twice running, since a value that was meant to be repeated would be.
fn is_carried(sample: &[Row], column: usize) -> bool {
    let blanks = sample.iter().filter(|row| row.cell(column).is_empty() && row.filled().count() > 1).count();
    let repeats = |pair: &[Row]| !pair[0].cell(column).is_empty() && pair[0].cell(column) == pair[1].cell(column);
    blanks >= 2
        && blanks * 5 >= sample.len() * 2
        && !sample[0].cell(column).is_empty()
        && !sample.windows(2).any(repeats)
}
