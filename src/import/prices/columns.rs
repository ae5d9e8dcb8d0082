//! What each column seems to hold, by its header, its cells and the person's word.

use anyhow::{Result, ensure};

use super::Role;
use crate::import::heading::Heading;
use crate::import::numbers::is_number;
use crate::import::vocabulary::{Term, bare};
use crate::import::{Table, quoted};

pub struct Column {
    pub index: usize,
    pub heading: Heading,
    /// The term of its header that counts most.
    pub sense: Option<Term>,
    pub numeric: bool,
    /// Nothing in the sample.
    pub empty: bool,
    pub told: Option<Role>,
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
        for told in &table.options.columns {
            let mut known = Role::ALL.map(|role| (role.name(), role)).into_iter().chain(Role::ALIASES);
            let Some((_, role)) = known.find(|(name, _)| *name == told.role) else {
                anyhow::bail!(
                    "{} is not a role; choose from {}",
                    quoted(&told.role),
                    Role::ALL.map(Role::name).join(", ")
                );
            };
            let index = table.column(&told.name)?;
            ensure!(
                all[index].told.is_none_or(|other| other == role),
                "--column gives {} two roles",
                table.list([index])
            );
            all[index].told = Some(role);
            roles[index] = role;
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

    /// The columns that were told to have `role`, or else the `found` ones, which get it.
    pub fn give(&mut self, role: Role, found: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let told = self.told(role);
        let given = if told.is_empty() { found.into_iter().collect() } else { told };
        given.iter().for_each(|&index| self.roles[index] = role);
        given
    }

    /// The flag that would give a column a role.
    pub fn flag(&self, role: Role, index: usize) -> String {
        crate::import::Column { role: role.name().into(), name: self.table.label(index) }.to_string()
    }
}

impl Column {
    fn of(table: &Table, index: usize) -> Column {
        let words = table.words;
        let mut heading = Heading::of(&table.header[index], words);
        if let Some(measure) = table.units.get(index).and_then(|unit| words.measure(unit)) {
            heading.measure = heading.measure.or(&measure);
        }
        let empty = table.taste(index).next().is_none();
        let percent = |cell: &str| cell.ends_with(['%', '％']) && is_number(cell, words);
        let numeric = table.holds_numbers(index);
        let mut sense = sense(&heading, numeric, empty);
        if table.mostly(index, percent) {
            sense = Some(Term::Other);
        } else if matches!(sense, None | Some(Term::Grade | Term::Market | Term::Flag))
            && table.mostly(index, |cell| words.levels.contains_key(&bare(cell)))
        {
            sense = Some(Term::Level);
        }
        Column { index, heading, sense, numeric, empty, told: None }
    }

    pub fn is(&self, term: Term) -> bool {
        self.sense == Some(term)
    }
}

fn sense(heading: &Heading, numeric: bool, empty: bool) -> Option<Term> {
    use Term::*;
    let first = |terms: &[Term]| terms.iter().copied().find(|&term| heading.has(term));
    let measured = first(&[Measurement]).filter(|_| !heading.has(Price));
    if let Some(term) = first(&[Forecast, Other]).or(measured) {
        return Some(term);
    }
    let figure = match first(&[Low, High]) {
        Some(_) if heading.has(Volume) => Some(Other),
        Some(_) if heading.has(Low) && heading.has(High) => Some(Price),
        Some(bound) => Some(bound),
        None if heading.has(Volume) && !heading.has(Price) => Some(Volume),
        None => first(&[Average, Modal, Middle, Price]),
    };
    let figure = figure.or((!heading.level.is_empty()).then_some(Price)).or(first(&[Value]));
    let naming = heading.terms.iter().copied().filter(|&term| term <= Flag).min();
    match naming {
        Some(Until | Date) if !(numeric && figure.is_some()) => naming,
        _ if figure.is_some() && (numeric || empty || naming.is_none()) => figure,
        // Numbers under "Fruit" or "Market A" are figures of something, not names.
        Some(term) if numeric && (term == Product || !heading.rest.is_empty()) => None,
        _ => naming,
    }
}
