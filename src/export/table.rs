//! A table of typed cells: the one shape that commands print and the console shows and exports.

use std::borrow::Cow;

use super::Column;
use crate::catalogue::{Label, label};
use crate::market::{Day, Every, SeriesKey, words};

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
    /// One of a fixed set: files get the code, and people the words.
    Term(&'static str, Label, Tone),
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
            Cell::Term(_, label, _) => label.text().into(),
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
            Cell::Toned(_, tone) | Cell::Term(.., tone) => tone,
            // Colouring every small move would hide the large ones, and cost a slow link bytes on every row.
            Cell::Change(change) if change.abs() >= 0.045 => Tone::of_change(change),
            _ => Tone::Plain,
        }
    }

    /// The series' name, then the cells under `SeriesKey::FIELDS`.
    pub fn of_series(name: &str, key: &SeriesKey) -> Vec<Cell> {
        let every = match key.every {
            Every::Day => label!(every_day),
            Every::Week => label!(every_week),
            Every::Month => label!(every_month),
        };
        let parts = [name].into_iter().chain(key.parts().into_iter().take(6)).map(Cell::from);
        parts.chain([Cell::Term(key.every.name(), every, Tone::Plain)]).collect()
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

impl From<Label> for Cell {
    fn from(label: Label) -> Cell {
        Cell::Text(label.text())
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
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(columns: impl IntoIterator<Item = Column>, rows: impl IntoIterator<Item = Vec<Cell>>) -> Table {
        Table { columns: columns.into_iter().collect(), rows: rows.into_iter().collect() }
    }

    /// A row for each record, with the columns that are then added, each in one place:
    /// `Table::of(calls).column(column!(origin), |call| call.origin).done()`.
    pub fn of<R>(records: impl IntoIterator<Item = R>) -> Tabulation<R> {
        let records: Vec<R> = records.into_iter().collect();
        Tabulation { table: Table { columns: Vec::new(), rows: vec![Vec::new(); records.len()] }, records }
    }

    pub fn headings(&self) -> Vec<String> {
        self.columns.iter().map(Column::heading).collect()
    }

    /// Without these columns, all of which it must have.
    pub fn without(mut self, unwanted: &[Column]) -> Table {
        for column in unwanted {
            let place = self.columns.iter().position(|own| own.field() == column.field());
            debug_assert!(place.is_some(), "no column {column:?}");
            let Some(place) = place else { continue };
            self.columns.remove(place);
            self.rows.iter_mut().filter(|row| place < row.len()).for_each(|row| drop(row.remove(place)));
        }
        self
    }
}

/// A table under construction, from `Table::of`.
pub struct Tabulation<R> {
    records: Vec<R>,
    table: Table,
}

impl<R> Tabulation<R> {
    pub fn column<C: Into<Cell>>(mut self, column: Column, cell: impl Fn(&R) -> C) -> Tabulation<R> {
        self.table.columns.push(column);
        self.table.rows.iter_mut().zip(&self.records).for_each(|(row, record)| row.push(cell(record).into()));
        self
    }

    pub fn column_if<C: Into<Cell>>(self, wanted: bool, column: Column, cell: impl Fn(&R) -> C) -> Tabulation<R> {
        if wanted { self.column(column, cell) } else { self }
    }

    pub fn done(self) -> Table {
        self.table
    }
}
