//! Everything that must be settled before the first row is read.

use anyhow::{Result, ensure};

use super::figures::{self, Figure};
use super::names::Names;
use super::repeats::{self, Unread};
use super::{blocks, dollars, left_out};
use crate::catalogue::say;
use crate::import::columns::{Column, Columns};
use crate::import::vocabulary::Term;
use crate::import::when::When;
use crate::import::{Input, Numbers, Role, Row, Table, Unclear};

pub struct Layout {
    pub when: When,
    pub names: Names,
    pub figures: Vec<Figure>,
    /// Each price again, in US dollars.
    pub dollars: Option<Numbers>,
    /// Columns that give a value once for the rows below it, as a pivot table does.
    pub carried: Vec<usize>,
    /// Set where the headings of blocks are part of their series' names.
    pub first_heading: Option<String>,
    pub unread: Vec<Unread>,
    pub notes: Vec<String>,
}

impl Layout {
    /// Leaves in `roles` whatever it made out, even when it ends in a question.
    pub fn of(table: &Table, input: &Input, roles: &mut [Role]) -> Result<Layout> {
        ensure!(!table.sample.is_empty(), say!(import_no_rows));
        let mut columns = Columns::of(table, roles)?;
        let when = When::find(&mut columns, input);
        let names = Names::find(&mut columns);
        let named = names.name_product(table);
        // The preview shows the prices even beside a question about the dates.
        let figures = figures::find(&mut columns, when.as_ref().unwrap_or(&When::default()), named);
        let when = when?;
        let figures = figures?;
        let has_twin =
            |&product: &usize| columns.free().any(|column| table.header[column.index] == table.header[product]);
        if figures.len() > 1 && table.has_header && names.product.iter().any(has_twin) {
            return Err(Unclear::SideBySide.ask([]).into());
        }
        let dollars = dollars::column(&mut columns, &figures);
        left_out::check(&columns, &when, &figures)?;
        let keys = [when.columns(), names.columns()].concat();
        let carried = if names.verbatim { Vec::new() } else { carried(table, &when, &names, &keys) };
        let mut layout = Layout {
            first_heading: blocks::first_heading(table, &when, &keys).filter(|_| carried.is_empty()),
            unread: repeats::unread(&columns, &when),
            notes: std::mem::take(&mut columns.notes),
            when,
            names,
            figures,
            dollars,
            carried,
        };
        layout.note_assumptions(&columns);
        Ok(layout)
    }

    fn note_assumptions(&mut self, columns: &Columns) {
        let table = columns.table;
        if self.first_heading.is_some() {
            self.notes.push(say!(import_note_blocks));
        }
        if !self.carried.is_empty() {
            self.notes.push(say!(import_note_carried, columns = table.list(self.carried.iter().copied())));
        }
        let unread = columns.those(is_missed);
        if !unread.is_empty() && !self.names.verbatim {
            self.notes.push(say!(import_note_unread, columns = table.list(unread)));
        }
    }
}

/// Whether a person might expect a column that is not read to be read.
fn is_missed(column: &Column) -> bool {
    let is_of_something = column.numeric && !column.heading.rest.is_empty();
    match column.sense {
        _ if column.empty => false,
        Some(Term::Other | Term::Until | Term::Measurement) => is_of_something,
        Some(term) => !(Term::Year..=Term::Country).contains(&term),
        None => true,
    }
}

fn carried(table: &Table, when: &When, names: &Names, keys: &[usize]) -> Vec<usize> {
    let leading = [when.columns(), names.product.clone(), names.market.clone()].concat();
    let has_dittos = |column: usize| table.sample.iter().skip(1).any(|row| table.words.is_ditto(row.cell(column)));
    let is_carried =
        |column: &usize| (leading.contains(column) && is_given_once(&table.sample, *column)) || has_dittos(*column);
    keys.iter().copied().filter(is_carried).collect()
}

/// Often blank, and never the same twice running, since a value that was meant to be repeated would be.
fn is_given_once(sample: &[Row], column: usize) -> bool {
    let blanks = sample.iter().filter(|row| row.cell(column).is_empty() && row.filled().count() > 1).count();
    let repeats = |pair: &[Row]| !pair[0].cell(column).is_empty() && pair[0].cell(column) == pair[1].cell(column);
    blanks >= 2
        && blanks * 5 >= sample.len() * 2
        && !sample[0].cell(column).is_empty()
        && !sample.windows(2).any(repeats)
}
