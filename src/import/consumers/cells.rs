//! Gathering one column's cells as numbers, dates or words.

use std::borrow::Cow;

use anyhow::Result;
use foldhash::{HashMap, HashSet};

use crate::import::{Dates, Numbers, Row, Table};
use crate::market::consumers::headers::{self, Hint};
use crate::market::consumers::{Column, Form};
use crate::market::{Skip, tidy};

enum Reader {
    Numbers(Numbers),
    Dates(Dates),
    /// The place of each word, and of each untidy spelling of one.
    Words(HashMap<Box<str>, f64>),
}

pub(super) struct Gathering {
    at: usize,
    reader: Reader,
    pub column: Column,
    /// The rows of a column of numbers or dates that hold something else.
    pub strays: Vec<(usize, String)>,
}

/// "18-24" and "10 to 20" are answers to be kept, not numbers to be averaged.
fn is_range(cell: &str) -> bool {
    let after_digit = cell.trim_start_matches(|c: char| !c.is_ascii_digit());
    let parts = ["-", "–", "—", "~", "～", " to ", "至"].iter().find_map(|mark| after_digit.split_once(mark));
    parts.is_some_and(|(low, high)| !low.ends_with(['e', 'E']) && high.contains(|c: char| c.is_ascii_digit()))
}

/// Digits that would not survive as a number: "007", or a card number.
fn is_code(cell: &str) -> bool {
    cell.bytes().all(|byte| byte.is_ascii_digit()) && (cell.len() > 15 || cell.len() > 2 && cell.starts_with('0'))
}

/// "None" is an answer and "ND" a state, though neither is a price.
fn is_blank(file: &Table, cell: &str) -> bool {
    let usual = ["na", "n/a", "n.a.", "nan", "null"].iter().any(|blank| cell.eq_ignore_ascii_case(blank));
    usual || (cell.starts_with('#') || !cell.contains(char::is_alphabetic)) && file.is_missing(cell)
}

/// Tidied, and without the ".0" that some programs put after a whole number, so that ids match between files.
fn plain(cell: &str) -> String {
    tidy(cell.strip_suffix(".0").filter(|whole| whole.bytes().all(|byte| byte.is_ascii_digit())).unwrap_or(cell))
}

impl Gathering {
    /// `paperwork` is kept as it is written: its times tell rows apart, and no question about it is worth asking.
    pub fn new(file: &Table, at: usize, name: String, paperwork: bool) -> Result<Gathering> {
        let cells: Vec<&str> =
            file.sample.iter().map(|row| row.cell(at)).filter(|cell| !file.is_missing(cell)).collect();
        let many = |test: fn(&str) -> bool| cells.iter().filter(|cell| test(cell)).count() * 10 > cells.len();
        let someone = (headers::names_someone(&name) || Hint::Id.within(&name))
            && cells.iter().collect::<HashSet<_>>().len() > 12;
        let packed_dates = || {
            file.dates(at)
                .ok()
                .filter(|dates| !cells.is_empty() && file.sample.iter().all(|row| dates.read(row).is_ok()))
        };
        let reader = if file.told("date")?.contains(&at) || !paperwork && file.holds_dates(at) {
            Reader::Dates(file.dates(at)?)
        } else if paperwork {
            Reader::Words(HashMap::default())
        } else if let Some(dates) =
            (Hint::Date.within(&name) && !Hint::Measure.within(&name)).then(packed_dates).flatten()
        {
            Reader::Dates(dates)
        } else if (file.holds_numbers(at) || cells.is_empty()) && !someone && !many(is_range) && !many(is_code) {
            Reader::Numbers(file.numbers(at)?)
        } else {
            Reader::Words(HashMap::default())
        };
        let form = match reader {
            Reader::Numbers(_) => Form::Number,
            Reader::Dates(_) => Form::Date,
            Reader::Words(_) => Form::Word,
        };
        Ok(Gathering { at, reader, column: Column { form, ..Column::numbers(name, Vec::new()) }, strays: Vec::new() })
    }

    pub fn refuses(&self, row: &Row) -> bool {
        match &self.reader {
            Reader::Numbers(numbers) => numbers.read(row).is_err(),
            Reader::Dates(dates) => dates.read(row).is_err(),
            Reader::Words(_) => false,
        }
    }

    pub fn take(&mut self, file: &Table, row: &Row) {
        let cell = row.cell(self.at);
        let value = match &mut self.reader {
            // Adding zero turns -0 into 0. Beyond the limit a square would overflow.
            Reader::Numbers(numbers) => numbers
                .read(row)
                .ok()
                .map(|number| number.map(|number| number + 0.0))
                .filter(|number| number.is_none_or(|number| number.abs() < 1e30)),
            Reader::Dates(dates) => dates.read(row).ok().map(|day| day.map(|day| day.0.into())),
            Reader::Words(places) => Some(Some(places.get(cell).copied().unwrap_or_else(|| {
                let word = plain(cell);
                let words = &mut self.column.words;
                let place = match places.get(word.as_str()) {
                    Some(&place) => place,
                    None if word.is_empty() || is_blank(file, &word) => f64::NAN,
                    None => {
                        if word != cell {
                            places.insert(word.as_str().into(), words.len() as f64);
                        }
                        words.push(word);
                        words.len() as f64 - 1.0
                    }
                };
                places.insert(cell.into(), place);
                place
            }))),
        };
        if value.is_none() {
            self.strays.push((self.column.values.len(), tidy(cell)));
        }
        self.column.values.push(value.flatten().unwrap_or(f64::NAN));
    }

    /// The rows with nothing in them.
    pub fn blanks(&self) -> impl Iterator<Item = usize> {
        let stray = |row: &usize| self.strays.binary_search_by_key(row, |stray| stray.0).is_ok();
        (0..self.column.values.len()).filter(move |row| self.column.values[*row].is_nan() && !stray(row))
    }

    /// Gives up the strays, each with a reason, where the column has to stay one of numbers or dates.
    pub fn faults(&mut self) -> Vec<(usize, Skip)> {
        let reason = if self.column.form == Form::Date { Skip::NotDate } else { Skip::NotNumber };
        self.strays.drain(..).map(|(row, text)| (row, reason(text.as_str().into()))).collect()
    }

    /// A column with strays is kept as words, so that nothing in it is lost.
    pub fn finish(mut self) -> Column {
        self.column.values.shrink_to_fit();
        if self.strays.is_empty() {
            return self.column;
        }
        let mut cells: Vec<Cow<str>> = (0..self.column.values.len()).map(|row| self.column.text(row)).collect();
        self.strays.iter().for_each(|(row, text)| cells[*row] = text.into());
        Column::of_words(&self.column.name, cells)
    }
}
