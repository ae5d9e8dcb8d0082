//! Adding one import to the rows that a table already has.

use foldhash::HashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Column, Form, Layout, Purchases, Table};

/// What an import would change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct News {
    /// The rows that are new or changed.
    pub rows: Vec<usize>,
    pub changed: usize,
    pub unchanged: usize,
}

/// Equal for cells that read the same, whatever the form of their columns; 0 for a blank.
fn marks(column: &Column) -> impl Iterator<Item = u64> {
    let of_number = |number: f64| if number.is_nan() { 0 } else { xxh3_64(&number.to_le_bytes()) | 1 };
    let of_word = |word: &str| match word.parse::<f64>() {
        Ok(number) if number.to_string() == word => of_number(number),
        _ => xxh3_64(word.as_bytes()),
    };
    let words: Vec<u64> = column.words.iter().map(|word| of_word(word)).collect();
    column.values.iter().map(move |&value| match column.form {
        Form::Word if !value.is_nan() => words[value as usize],
        _ => of_number(value),
    })
}

impl Table {
    /// For each row, a number that stands for its consumer in every release: by their id, or else by their answers.
    pub fn consumer_hashes(&self) -> Vec<u32> {
        if let Layout::Keyed(key) = &self.layout
            && let Some(ids) = self.column(key)
        {
            return marks(ids).map(|mark| (mark >> 32) as u32).collect();
        }
        let mut hashes = vec![0u32; self.rows()];
        for column in &self.columns {
            let seed = xxh3_64(column.name.as_bytes());
            for ((hash, mark), &value) in hashes.iter_mut().zip(marks(column)).zip(&column.values) {
                // A question or an option that is added later must not make strangers of those who never saw it.
                if mark != 0 && (value != 0.0 || column.form == Form::Word) {
                    *hash = hash.wrapping_add(xxh3_64_with_seed(&mark.to_le_bytes(), seed) as u32);
                }
            }
        }
        hashes
    }

    /// The column that identifies consumers in both tables.
    fn shared_key(&self, other: &Table) -> Option<(&Column, usize)> {
        let Layout::Keyed(key) = &self.layout else { return None };
        let at = other.position(key).filter(|&at| other.columns[at].is_unique())?;
        Some((self.column(key)?, at))
    }

    /// For each row of `other`, our row for the same consumer.
    fn namesakes(&self, other: &Table) -> Option<Vec<Option<usize>>> {
        let (ours, theirs) = self.shared_key(other)?;
        let rows: HashMap<u64, usize> = marks(ours).zip(0..).collect();
        Some(marks(&other.columns[theirs]).map(|mark| rows.get(&mark).copied()).collect())
    }

    /// A hash of each row, over the columns that `other` has.
    fn row_marks(&self, other: &Table) -> Vec<u64> {
        let mut rows = vec![0; self.rows()];
        for (at, named) in other.columns.iter().enumerate() {
            for (row, mark) in rows.iter_mut().zip(self.column(&named.name).into_iter().flat_map(marks)) {
                if mark != 0 {
                    *row = xxh3_64_with_seed(&mark.to_le_bytes(), *row ^ at as u64);
                }
            }
        }
        rows
    }

    /// The chance that two different consumers give the same row.
    fn coincidence(&self) -> f64 {
        let agree = |column: &Column| {
            let mut counts: HashMap<u64, f64> = HashMap::default();
            column.values.iter().take(5_000).for_each(|value| *counts.entry(value.to_bits()).or_default() += 1.0);
            counts.values().map(|count| count * count).sum::<f64>() / counts.values().sum::<f64>().powi(2)
        };
        self.columns.iter().map(agree).product()
    }

    fn measures_alike(&self, other: &Table, purchases: &Purchases) -> bool {
        let form = |table: &Table, name: &str| table.column(name).map(|column| column.form);
        [&purchases.date, &purchases.amount, &purchases.price]
            .into_iter()
            .flatten()
            .all(|name| form(self, name) == form(other, name))
    }

    /// Why `other` cannot be more rows of this table, if so.
    pub fn mismatch(&self, other: &Table) -> Option<&'static str> {
        let shared = other.columns.iter().filter(|column| self.position(&column.name).is_some()).count();
        match (&self.layout, &other.layout) {
            (Layout::Purchases(ours), _)
                if ours.columns().all(|name| other.position(name).is_some()) && self.measures_alike(other, ours) =>
            {
                None
            }
            (Layout::Purchases(_), _) => Some("it holds purchases, and the file lacks their columns"),
            (_, Layout::Purchases(_)) => Some("it has a row for each consumer, and the file holds purchases"),
            _ if 2 * shared > self.columns.len().max(other.columns.len()) => None,
            // More facts about the same people.
            _ if self.namesakes(other).is_some_and(|known| known.iter().flatten().count() * 2 > known.len()) => None,
            _ => Some("most of its columns differ from the file's"),
        }
    }

    /// The rows of `other` that this table does not have yet.
    pub fn news(&self, other: &Table) -> News {
        let (ours, theirs) = (self.row_marks(other), other.row_marks(other));
        let all = 0..other.rows();
        let (mut rows, mut changed): (Vec<usize>, _) = (Vec::new(), 0);
        if let Some(namesakes) = self.namesakes(other) {
            rows.extend(all.filter(|&row| namesakes[row].is_none_or(|known| ours[known] != theirs[row])));
            changed = rows.iter().filter(|&&row| namesakes[row].is_some()).count();
        } else {
            // Counted, because two consumers may answer alike and one may buy the same thing twice.
            let mut spare: HashMap<u64, usize> = HashMap::default();
            ours.iter().for_each(|&mark| *spare.entry(mark).or_default() += 1);
            let mut known = |row: usize| spare.get_mut(&theirs[row]).filter(|left| **left > 0).map(|left| *left -= 1);
            rows.extend(all.clone().filter(|&row| known(row).is_none()));
            // In a short anonymous survey or undated purchases, equal rows are new ones,
            // unless the file repeats a whole run of ours.
            let repeats =
                |run: &[u64], within: &[u64]| !run.is_empty() && within.windows(run.len()).any(|part| part == run);
            let by_chance = !matches!(self.layout, Layout::Purchases(Purchases { date: Some(_), .. }))
                && other.coincidence() * (ours.len() * theirs.len()) as f64 > 0.5
                && !(repeats(&theirs, &ours)
                    || repeats(&ours, &theirs)
                    || rows.is_empty() && ours.len() == theirs.len());
            if by_chance {
                rows = all.collect();
            }
        }
        News { unchanged: other.rows() - rows.len(), changed, rows }
    }

    /// Adds the rows of `other`. A consumer who is known already gets the newer values.
    pub fn absorb(&mut self, other: Table) {
        if self.columns.is_empty() {
            *self = other;
            return;
        }
        let (before, mut rows) = (self.rows(), self.rows());
        let mut next = || {
            rows += 1;
            rows - 1
        };
        let namesakes = self.namesakes(&other).unwrap_or_else(|| vec![None; other.rows()]);
        let places: Vec<usize> = namesakes.into_iter().map(|known| known.unwrap_or_else(&mut next)).collect();
        for column in other.columns {
            let at = self.position(&column.name).unwrap_or_else(|| {
                self.columns.push(Column::numbers(&column.name, vec![f64::NAN; before]));
                self.columns.len() - 1
            });
            self.columns[at].values.resize(rows, f64::NAN);
            self.columns[at].overlay(column, &places);
        }
        self.columns.iter_mut().for_each(|column| column.values.resize(rows, f64::NAN));
    }
}

impl Column {
    fn overlay(&mut self, other: Column, places: &[usize]) {
        if self.filled().next().is_none() {
            self.form = other.form;
        }
        if self.form != Form::Word && (self.form == other.form || other.filled().next().is_none()) {
            places.iter().zip(other.values).for_each(|(&place, value)| self.values[place] = value);
            return;
        }
        let mut cells: Vec<_> = (0..self.values.len()).map(|row| self.text(row)).collect();
        places.iter().enumerate().for_each(|(row, &place)| cells[place] = other.text(row));
        *self = Column::of_words(&self.name, cells);
    }
}
