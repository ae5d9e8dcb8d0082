//! A table of typed cells: the one shape that commands print and the console shows and exports.

use std::borrow::Cow;

use crate::market::{Day, SeriesKey, words};

/// What a piece of text means. A theme gives each its style.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Heading,
    Dim,
    Accent,
    Up,
    Down,
    Warning,
    /// One of several things told apart by colour: lines, groups, segments.
    Series(usize),
}

impl Tone {
    pub fn of_change(change: f64) -> Tone {
        match change {
            _ if change >= 0.0005 => Tone::Up,
            _ if change <= -0.0005 => Tone::Down,
            _ => Tone::Plain,
        }
    }
}

/// Files get a number in full; people get it rounded. A number that is not finite is an empty cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Cell {
    #[default]
    Empty,
    Text(String),
    Toned(String, Tone),
    Day(Day),
    Count(i64),
    Price(f64),
    /// With the decimals that people see.
    Number(f64, usize),
    /// A fraction, shown as "61%".
    Percent(f64),
    /// A fraction, shown as "+4.2%".
    Change(f64),
}

impl Cell {
    pub fn number(&self) -> Option<f64> {
        match *self {
            Cell::Count(count) => Some(count as f64),
            Cell::Price(value) | Cell::Number(value, _) | Cell::Percent(value) | Cell::Change(value) => {
                value.is_finite().then_some(value)
            }
            _ => None,
        }
    }

    /// As people read it, and safe on a terminal.
    pub fn shown(&self) -> Cow<'_, str> {
        match *self {
            Cell::Empty => "".into(),
            Cell::Text(ref text) | Cell::Toned(ref text, _) => words::printable(text),
            Cell::Day(day) => day.to_string().into(),
            Cell::Count(count) => words::number(count as f64, 0).into(),
            Cell::Price(price) => words::price(price).into(),
            Cell::Number(value, decimals) => words::number(value, decimals).into(),
            Cell::Percent(fraction) => words::percent(fraction).into(),
            Cell::Change(fraction) => words::change(fraction).into(),
        }
    }

    pub fn tone(&self) -> Tone {
        match *self {
            Cell::Toned(_, tone) => tone,
            // Colouring every small move would hide the large ones, and cost a slow link bytes on every row.
            Cell::Change(change) if change.abs() >= 0.045 => Tone::of_change(change),
            _ => Tone::Plain,
        }
    }

    /// The series' name, then the cells under `SeriesKey::FIELDS`.
    pub fn of_series(name: &str, key: &SeriesKey) -> Vec<Cell> {
        [name].into_iter().chain(key.parts()).map(Cell::from).collect()
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Cell {
        Cell::Text(text.into())
    }
}

impl From<&String> for Cell {
    fn from(text: &String) -> Cell {
        Cell::Text(text.clone())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Cell {
        Cell::Text(text)
    }
}

impl From<Day> for Cell {
    fn from(day: Day) -> Cell {
        Cell::Day(day)
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Cell {
        Cell::Count(count as i64)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Cell {
        value.map_or(Cell::Empty, Into::into)
    }
}

/// A row from anything that makes a cell: `row![name, day, Cell::Price(price)]`.
#[macro_export]
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($crate::export::Cell::from($cell)),*] };
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new<C: Into<String>>(
        columns: impl IntoIterator<Item = C>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Table {
        Table { columns: columns.into_iter().map(Into::into).collect(), rows: rows.into_iter().collect() }
    }

    /// Without the columns of these names.
    pub fn without(mut self, names: &[&str]) -> Table {
        let kept: Vec<bool> = self.columns.iter().map(|column| !names.contains(&column.as_str())).collect();
        self.columns.retain(|column| !names.contains(&column.as_str()));
        for row in &mut self.rows {
            let mut kept = kept.iter();
            row.retain(|_| kept.next() == Some(&true));
        }
        self
    }
}
