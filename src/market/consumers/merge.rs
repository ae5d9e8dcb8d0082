//! What one import adds to the rows that a table already has.

use foldhash::HashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::repeats::Comparison;
use super::{Column, Form, Layout, Purchases, Repeats, Table};

/// What an import would change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct News {
    /// The rows that are new or changed.
    pub rows: Vec<usize>,
    pub changed: usize,
    pub unchanged: usize,
}

/// Why a file cannot be added to a table as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clash {
    /// The table holds purchases, and the file lacks their columns.
    NoPurchases,
    /// The file holds purchases, and the table does not.
    Purchases,
    OtherColumns,
    /// The file has a blank or a repeat in the column that identifies the table's consumers.
    Ids(String),
    /// So many of the file's rows are the same as the table's, and may or may not be the same people.
    Alike {
        alike: usize,
        rows: usize,
    },
}

/// Equal for cells that read the same, whatever the form of their columns; 0 for a blank.
pub(super) fn marks(column: &Column) -> impl Iterator<Item = u64> {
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

    /// The columns of `other` by which its rows can be compared with ours. A day and the time that was written on
    /// it never read the same.
    fn comparable<'a>(&self, other: &'a Table) -> Vec<&'a str> {
        let alike = |theirs: &&Column| {
            self.column(&theirs.name).is_none_or(|ours| (ours.form, theirs.form) != (Form::Date, Form::Word))
        };
        other.columns.iter().filter(alike).map(|column| column.name.as_str()).collect()
    }

    /// A hash of each row, over these columns.
    fn row_marks(&self, names: &[&str]) -> Vec<u64> {
        let mut rows = vec![0; self.rows()];
        for (at, name) in (0..).zip(names) {
            for (row, mark) in rows.iter_mut().zip(self.column(name).into_iter().flat_map(marks)) {
                if mark != 0 {
                    *row = xxh3_64_with_seed(&mark.to_le_bytes(), *row ^ at);
                }
            }
        }
        rows
    }

    /// The chance that two different consumers give the same answers in these columns.
    fn coincidence(&self, names: &[&str]) -> f64 {
        const SAMPLED_ROWS: usize = 5_000;
        let pairs = |count: f64| count * (count - 1.0);
        let agree = |column: &Column| {
            let mut counts: HashMap<u64, f64> = HashMap::default();
            column
                .values
                .iter()
                .take(SAMPLED_ROWS)
                .for_each(|value| *counts.entry(value.to_bits()).or_default() += 1.0);
            counts.values().copied().map(pairs).sum::<f64>() / pairs(counts.values().sum()).max(1.0)
        };
        names.iter().filter_map(|name| self.column(name)).map(agree).product()
    }

    fn measures_alike(&self, other: &Table, purchases: &Purchases) -> bool {
        let form = |table: &Table, name: &str| table.column(name).map(|column| column.form);
        [&purchases.date, &purchases.amount, &purchases.price]
            .into_iter()
            .flatten()
            .all(|name| form(self, name) == form(other, name))
    }

    /// Whether `other` can be more rows of this table.
    pub fn admits(&self, other: &Table) -> Result<(), Clash> {
        let shared = other.columns.iter().filter(|column| self.position(&column.name).is_some()).count();
        let same_people = |known: Vec<Option<usize>>| known.iter().flatten().count() * 2 > known.len();
        match (&self.layout, &other.layout) {
            (Layout::Purchases(ours), _) => {
                let fits =
                    ours.columns().all(|name| other.position(name).is_some()) && self.measures_alike(other, ours);
                if fits { Ok(()) } else { Err(Clash::NoPurchases) }
            }
            (_, Layout::Purchases(_)) => Err(Clash::Purchases),
            _ if 2 * shared <= self.columns.len().max(other.columns.len())
                && !self.namesakes(other).is_some_and(same_people) =>
            {
                Err(Clash::OtherColumns)
            }
            (Layout::Keyed(key), _) if other.column(key).is_some_and(|ids| !ids.is_unique()) => {
                Err(Clash::Ids(key.clone()))
            }
            _ => Ok(()),
        }
    }

    /// The rows of `other` that this table does not have yet. `imports` counts the rows that each import added to it.
    pub fn news(&self, imports: &[usize], other: &Table, repeats: Repeats) -> Result<News, Clash> {
        let names = self.comparable(other);
        let [ours, theirs] = [self, other].map(|table| table.row_marks(&names));
        if let Some(namesakes) = self.namesakes(other) {
            let differs = |&row: &usize| namesakes[row].is_none_or(|known| ours[known] != theirs[row]);
            let rows: Vec<usize> = (0..other.rows()).filter(differs).collect();
            let changed = rows.iter().filter(|&&row| namesakes[row].is_some()).count();
            return Ok(News { unchanged: other.rows() - rows.len(), changed, rows });
        }
        let larger = if self.rows() >= other.rows() { self } else { other };
        let comparison = Comparison { table: &ours, imports, file: &theirs, coincidence: larger.coincidence(&names) };
        let surplus = comparison.surplus();
        let alike = other.rows() - surplus.len();
        let verdict = match repeats {
            Repeats::Judge if self.layout.date().is_some() => Repeats::Known,
            Repeats::Judge => comparison.verdict(alike),
            told => told,
        };
        match verdict {
            Repeats::Judge => Err(Clash::Alike { alike, rows: other.rows() }),
            Repeats::Known => Ok(News { rows: surplus, changed: 0, unchanged: alike }),
            Repeats::New => Ok(News { rows: (0..other.rows()).collect(), changed: 0, unchanged: 0 }),
        }
    }
}
