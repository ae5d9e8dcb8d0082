//! Tables of consumers, or of their purchases, as they were imported.

pub mod headers;
mod join;
mod merge;
mod purchases;
mod repeats;

use std::borrow::Cow;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use merge::{Clash, News};
pub use purchases::{Purchases, Summed, Visit, Visits};
pub use repeats::Repeats;

use super::{Day, fold};
use crate::market::words::{Expected, one_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    Number,
    /// Days since 1970.
    Date,
    /// Places in the column's `words`.
    Word,
}

#[derive(Clone, Debug)]
pub struct Column {
    /// No two in a table are the same.
    pub name: String,
    pub form: Form,
    /// NaN is a blank.
    pub values: Vec<f64>,
    pub words: Vec<String>,
    /// Set on the columns that summing purchases makes.
    pub summed: Option<Summed>,
}

impl Column {
    pub fn numbers(name: impl Into<String>, values: Vec<f64>) -> Column {
        Column { name: name.into(), form: Form::Number, values, words: Vec::new(), summed: None }
    }

    /// An empty cell is a blank.
    pub fn of_words<'a>(name: impl Into<String>, cells: impl IntoIterator<Item = impl Into<Cow<'a, str>>>) -> Column {
        let mut places: foldhash::HashMap<Cow<str>, usize> = Default::default();
        let mut place = |cell: Cow<'a, str>| {
            let next = places.len();
            if cell.is_empty() { f64::NAN } else { *places.entry(cell).or_insert(next) as f64 }
        };
        let values = cells.into_iter().map(|cell| place(cell.into())).collect();
        let mut words = vec![String::new(); places.len()];
        places.into_iter().for_each(|(word, place)| words[place] = word.into_owned());
        Column { form: Form::Word, words, ..Column::numbers(name, values) }
    }

    /// Empty for a blank.
    pub fn text(&self, row: usize) -> Cow<'_, str> {
        match (self.form, self.values[row]) {
            (_, value) if value.is_nan() => "".into(),
            (Form::Number, value) => value.to_string().into(),
            (Form::Date, value) => Day(value as i32).to_string().into(),
            (Form::Word, value) => self.words[value as usize].as_str().into(),
        }
    }

    pub fn filled(&self) -> impl Iterator<Item = f64> {
        self.values.iter().copied().filter(|value| !value.is_nan())
    }

    /// Whether every row has a value of its own.
    pub fn is_unique(&self) -> bool {
        let mut seen = foldhash::HashSet::default();
        self.values.iter().all(|value| !value.is_nan() && seen.insert(value.to_bits()))
    }

    /// These rows, and only the words that they use.
    pub fn pick(&self, rows: &[usize]) -> Column {
        let picked = match self.form {
            Form::Word => Column::of_words(&self.name, rows.iter().map(|&row| self.text(row))),
            _ => Column::numbers(&self.name, rows.iter().map(|&row| self.values[row]).collect()),
        };
        Column { form: self.form, summed: self.summed, ..picked }
    }
}

/// What one row of a table is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// A consumer whom nothing identifies.
    #[default]
    Anonymous,
    /// A consumer, identified by this column, so that a later row replaces an earlier one.
    Keyed(String),
    Purchases(Purchases),
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub layout: Layout,
    /// All of one length.
    pub columns: Vec<Column>,
}

impl Table {
    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.values.len())
    }

    /// Where the column of this name stands, in any letter case and spacing.
    pub fn position(&self, name: &str) -> Option<usize> {
        let exact = self.columns.iter().position(|column| column.name == name);
        exact.or_else(|| self.columns.iter().position(|column| fold(&column.name) == fold(name)))
    }

    pub fn column(&self, name: &str) -> Option<&Column> {
        self.position(name).map(|at| &self.columns[at])
    }

    /// The column that a user means: by its name, by its number from 1, or by its question's code.
    pub fn find(&self, name: &str) -> Result<usize, Unknown> {
        let coded = |column: &Column| column.name.split_once(' ').is_some_and(|(code, _)| code == name);
        let coded = self.columns.iter().position(coded).filter(|_| name.ends_with(|c: char| c.is_ascii_digit()));
        let numbered = name.parse::<usize>().ok().filter(|number| (1..=self.columns.len()).contains(number));
        match self.position(name).or(numbered.map(|number| number - 1)).or(coded) {
            Some(at) => Ok(at),
            None => choose(self.columns.iter().map(|column| column.name.as_str()), name),
        }
    }

    pub fn pick(&self, rows: &[usize]) -> Table {
        Table { layout: self.layout.clone(), columns: self.columns.iter().map(|column| column.pick(rows)).collect() }
    }

    /// A row for each consumer.
    pub fn into_consumers(self) -> Table {
        match &self.layout {
            Layout::Purchases(purchases) => purchases.sum(&self),
            _ => self,
        }
    }
}

/// A name that nothing has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unknown {
    pub wanted: String,
    pub nearest: Vec<String>,
}

/// Which of `names` a user means: a whole name, or a part that only one has.
pub fn choose<'a>(names: impl Iterator<Item = &'a str>, wanted: &str) -> Result<usize, Unknown> {
    let sought = fold(wanted);
    let mut names: Vec<(usize, &str, String)> = names.enumerate().map(|(at, name)| (at, name, fold(name))).collect();
    let parts: Vec<usize> = names.iter().filter(|name| name.2.contains(&sought)).map(|name| name.0).collect();
    match (names.iter().find(|name| name.2 == sought), &parts[..]) {
        (Some(&(at, ..)), _) | (None, &[at]) => return Ok(at),
        _ => {}
    }
    names.sort_by(|a, b| strsim::jaro_winkler(&sought, &b.2).total_cmp(&strsim::jaro_winkler(&sought, &a.2)));
    Err(Unknown { wanted: wanted.into(), nearest: names.iter().take(3).map(|name| name.1.into()).collect() })
}

/// What a user says that a column is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Map,
    Number,
    Category,
    Spending,
    Income,
    Describe,
    Id,
    Ignore,
}

impl Role {
    pub const ALL: [Role; 8] =
        [Role::Map, Role::Number, Role::Category, Role::Spending, Role::Income, Role::Describe, Role::Id, Role::Ignore];

    pub fn name(self) -> &'static str {
        ["map", "number", "category", "spending", "income", "describe", "id", "ignore"][self as usize]
    }
}

impl FromStr for Role {
    type Err = Expected;

    fn from_str(name: &str) -> Result<Role, Expected> {
        one_of(name, &Role::ALL, Role::name)
    }
}
