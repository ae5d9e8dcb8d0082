//! Sorting a list by any of its columns.
//!
//! A view gives its rows in its own order, and never learns of the user's. Drawing the view yields a `Listed`, by which
//! the console turns "one row down the screen" into the move that the view understands.

use std::cmp::Ordering;

use foldhash::HashMap;

use super::Paint;
use crate::export::Cell;
use crate::jobs::fingerprint;
use crate::market::spelling::alphabetical;

/// Columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub column: usize,
    pub falling: bool,
}

/// What the user has chosen for one tab's lists, by `Listed::id`.
pub type Orders = HashMap<u64, Order>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rows {
    /// Places among `Desk::shown`.
    Series,
    /// The view's own rows, with its cursor.
    Own { cursor: usize },
}

/// A list as it was drawn.
pub struct Listed {
    pub id: u64,
    pub rows: Rows,
    pub titles: Vec<String>,
    /// For each column, whether it holds figures or dates, which sort largest first.
    pub numeric: Vec<bool>,
    pub order: Option<Order>,
    /// The rows from top to bottom. None for the view's own order.
    pub places: Option<Vec<usize>>,
}

/// Figures come before words, and empty cells last, whichever way a list runs.
enum SortKey {
    Figure(f64),
    Words(String),
    Empty,
}

impl SortKey {
    fn of(cell: Option<&Cell>) -> SortKey {
        match cell {
            Some(Cell::Day(day)) => SortKey::Figure((*day).into()),
            Some(Cell::Text(text) | Cell::Toned(text, _)) if !text.trim().is_empty() => {
                // A view may have spelt out a figure, to give it a tone.
                let figure = text.trim().trim_end_matches('%').replace(',', "").parse().ok();
                let figure = figure.filter(|figure: &f64| figure.is_finite());
                figure.map_or_else(|| SortKey::Words(alphabetical(text)), SortKey::Figure)
            }
            Some(term @ Cell::Term(..)) => SortKey::Words(alphabetical(&term.shown())),
            _ => cell.and_then(Cell::number).map_or(SortKey::Empty, SortKey::Figure),
        }
    }

    fn rank(&self) -> u8 {
        match self {
            SortKey::Figure(_) => 0,
            SortKey::Words(_) => 1,
            SortKey::Empty => 2,
        }
    }

    fn compare(&self, other: &SortKey, falling: bool) -> Ordering {
        let rising = match (self, other) {
            (SortKey::Figure(a), SortKey::Figure(b)) => a.total_cmp(b),
            (SortKey::Words(a), SortKey::Words(b)) => a.cmp(b),
            _ => return self.rank().cmp(&other.rank()),
        };
        if falling { rising.reverse() } else { rising }
    }
}

pub(super) fn is_numeric(rows: &[Vec<Cell>], column: usize) -> bool {
    rows.iter().any(|row| matches!(SortKey::of(row.get(column)), SortKey::Figure(_)))
}

impl Order {
    /// Rows that tie keep the order that they came in.
    pub(super) fn sort(self, places: impl Iterator<Item = usize>, row: impl Fn(usize) -> Vec<Cell>) -> Vec<usize> {
        let mut keyed: Vec<_> = places.map(|place| (SortKey::of(row(place).get(self.column)), place)).collect();
        keyed.sort_by(|a, b| a.0.compare(&b.0, self.falling));
        keyed.into_iter().map(|(_, place)| place).collect()
    }

    /// The title of the sorted column, with its arrow.
    pub(super) fn mark(order: Option<Order>, titles: &[String]) -> Vec<String> {
        let marked = |(column, title): (usize, &String)| match order {
            Some(order) if order.column == column => format!("{title}{}", if order.falling { '▼' } else { '▲' }),
            _ => title.clone(),
        };
        titles.iter().enumerate().map(marked).collect()
    }
}

impl Listed {
    /// A list is known by its columns. The first title is left out, since it may say what the list is narrowed to.
    pub(super) fn id_of(titles: &[String]) -> u64 {
        fingerprint(titles.get(1..))
    }

    /// By the next column that has a title, after the one in `chosen`. None after the last.
    pub fn next_order(&self, chosen: Option<Order>) -> Option<Order> {
        let first = chosen.map_or(0, |order| order.column + 1);
        let titled = (first..self.titles.len()).filter(|&column| !self.titles[column].is_empty());
        let mut orders = titled.map(|column| Order { column, falling: self.numeric[column] });
        orders.find(|&order| Some(order) != self.order)
    }
}

impl Paint<'_> {
    /// The order of the next list to be drawn, until the user chooses another.
    pub fn sort_by_default(&mut self, order: Order) {
        self.default_order = Some(order);
    }

    pub(super) fn order_of(&mut self, id: u64) -> Option<Order> {
        let default = self.default_order.take();
        self.orders.and_then(|orders| orders.get(&id).copied()).or(default)
    }
}
