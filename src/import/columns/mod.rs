//! What each column seems to hold, by its header, its cells and the person's word.

mod packed;
mod sense;
mod twins;

use anyhow::{Context, Result, ensure};

pub use self::packed::Fields;
use super::heading::Heading;
use super::vocabulary::{Term, bare};
use super::{Role, Table, quoted};
use crate::catalogue::say;

pub struct Column {
    pub index: usize,
    pub heading: Heading,
    /// The term of its header that counts most.
    pub sense: Option<Term>,
    /// Set where its header is a list of a series' parts.
    pub fields: Option<Fields>,
    pub numeric: bool,
    /// Nothing in the sample.
    pub empty: bool,
    pub told: Option<Role>,
}

impl Column {
    fn of(table: &Table, index: usize) -> Column {
        let mut heading = Heading::of(&table.header[index], table.words);
        if let Some(measure) = table.units.get(index).and_then(|unit| table.words.measure(unit)) {
            heading.measure = heading.measure.or(&measure);
        }
        let empty = table.taste(index).next().is_none();
        let numeric = table.holds_numbers(index);
        let mut column = Column { index, heading, sense: None, fields: None, numeric, empty, told: None };
        column.sense = sense::of(&column, table);
        column
    }

    pub fn is(&self, term: Term) -> bool {
        self.sense == Some(term)
    }

    pub fn is_text(&self) -> bool {
        !self.numeric && !self.empty
    }

    /// Whether its header says that it is a price.
    pub fn is_priced(&self) -> bool {
        self.sense.is_some_and(Term::is_price) && !self.empty
    }

    /// What its figures are of, if not of their row alone. A price shares it with its low, high and volume.
    pub fn subject(&self) -> (String, &str) {
        (bare(&self.heading.rest), &self.heading.level)
    }
}

pub struct Columns<'a> {
    pub table: &'a Table,
    pub all: Vec<Column>,
    /// `Ignore` until a column is given something to do.
    pub roles: &'a mut [Role],
    pub notes: Vec<String>,
}

impl<'a> Columns<'a> {
    pub fn of(table: &'a Table, roles: &'a mut [Role]) -> Result<Columns<'a>> {
        let mut all: Vec<Column> = (0..table.header.len()).map(|index| Column::of(table, index)).collect();
        packed::unpack(&mut all, table);
        for told in &table.options.columns {
            let role = Role::named(&told.role).with_context(|| {
                say!(import_no_such_role, name = quoted(&told.role), roles = Role::ALL.map(Role::name).join(", "))
            })?;
            let index = table.column(&told.name)?;
            let is_free = all[index].told.is_none_or(|other| other == role);
            ensure!(is_free, say!(import_two_roles, column = table.list([index])));
            all[index].told = Some(role);
            roles[index] = role;
        }
        for twin in twins::translations(&all, table) {
            all[twin].told = Some(Role::Ignore);
        }
        Ok(Columns { table, all, roles, notes: Vec::new() })
    }

    pub fn told(&self, role: Role) -> Vec<usize> {
        self.all.iter().filter(|column| column.told == Some(role)).map(|column| column.index).collect()
    }

    /// The columns that have no role yet.
    pub fn free(&self) -> impl Iterator<Item = &Column> + Clone {
        self.all.iter().filter(|column| column.told.is_none() && self.roles[column.index] == Role::Ignore)
    }

    pub fn those(&self, test: impl Fn(&Column) -> bool) -> Vec<usize> {
        self.free().filter(|column| test(column)).map(|column| column.index).collect()
    }

    pub fn of_sense(&self, term: Term) -> Vec<usize> {
        self.those(|column| column.is(term))
    }

    /// The columns that were told to have `role`, or else the `found` ones, which get it.
    pub fn give(&mut self, role: Role, found: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let told = self.told(role);
        let given = if told.is_empty() { found.into_iter().collect() } else { told };
        given.iter().for_each(|&index| self.roles[index] = role);
        given
    }

    /// Of "Commodity" and "Item", the finer. Names win over codes.
    pub fn most_varied(&self, candidates: Vec<usize>) -> Option<usize> {
        // A column that is empty throughout a full sample may be filled further down.
        let filled = candidates.into_iter().filter(|&index| !self.all[index].empty || self.table.sample.len() > 900);
        filled.rev().max_by_key(|&index| {
            let column = &self.all[index];
            (!column.numeric, column.heading.is_known(), self.table.distinct(index).len())
        })
    }

    /// The answers that would give columns a role.
    pub fn answers(&self, role: Role, columns: impl IntoIterator<Item = usize>) -> Vec<super::Column> {
        columns.into_iter().map(|index| self.table.answer(role.name(), index)).collect()
    }
}
