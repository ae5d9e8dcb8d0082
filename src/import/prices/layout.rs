//! Everything that must be settled before the first row is read.

use anyhow::{Result, ensure};

use super::Role;
use super::blocks;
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
    /// Set where the headings of blocks are part of their series' names.
    pub first_heading: Option<String>,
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
        let twin =
            |&product: &usize| !columns.those(|column| table.header[column.index] == table.header[product]).is_empty();
        ensure!(
            figures.len() == 1 || !table.has_header || !names.product.iter().any(twin),
            "two tables stand side by side; put one under the other"
        );
        let keys: Vec<usize> = when.columns().chain(names.columns()).collect();
        let is_carried = |&column: &usize| {
            let leading =
                when.columns().chain(names.product.iter().chain(&names.market).copied()).any(|key| key == column);
            (leading && is_carried(&table.sample, column))
                || table.sample.iter().skip(1).any(|row| table.words.is_ditto(row.cell(column)))
        };
        let carried: Vec<usize> = keys.iter().copied().filter(|column| !names.verbatim && is_carried(column)).collect();
        let unread = columns.those(|column| {
            let of_something = column.numeric && !column.heading.rest.is_empty();
            let expected = matches!(column.sense, Some(Term::Other | Term::Until | Term::Measurement)) && !of_something;
            let place = column.sense.is_some_and(|term| (Term::Year..=Term::Country).contains(&term));
            !(expected || place || column.empty || names.verbatim)
        });
        let first_heading = blocks::first_heading(table, &when, &keys).filter(|_| carried.is_empty());
        let texts =
            columns.those(|column| (!column.numeric || column.sense.is_none()) && !column.empty && !names.verbatim);
        let parting = texts.into_iter().take(50).find(|&column| parts_rows(&table.sample, &keys, column));
        let parting = parting.map(|column| {
            let (name, flag) = (table.list([column]), columns.flag(Role::Variety, column));
            format!("Rows of one series and day that differ in {name} are averaged; to keep them apart add {flag}.")
        });
        let mut notes = columns.notes;
        notes.extend(parting);
        if first_heading.is_some() {
            notes.push("The blocks repeat each other's names, so each block's heading is part of its series.".into());
        }
        if !carried.is_empty() {
            notes.push(format!(
                "Empty cells and dittos in {} repeat the one above.",
                table.list(carried.iter().copied())
            ));
        }
        if !unread.is_empty() {
            notes.push(format!("Not read: {}.", table.list(unread)));
        }
        Ok(Layout { when, names, figures, carried, first_heading, notes })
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
