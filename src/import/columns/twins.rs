//! Columns that say again, in a second language, what another says.

use foldhash::HashMap;

use super::Column;
use crate::import::Table;

/// Bilingual tables are narrow, and the search is quadratic.
const SEARCHED: usize = 60;

/// Of each pair, the column whose header is the less well understood.
pub fn translations(all: &[Column], table: &Table) -> Vec<usize> {
    let all = &all[..all.len().min(SEARCHED)];
    let pairs = all.iter().flat_map(|one| all[one.index + 1..].iter().map(move |other| (one, other)));
    let (alike, beside): (Vec<_>, Vec<_>) =
        pairs.filter(|(one, other)| are_twins(one, other, table)).partition(|(one, other)| one.sense == other.sense);
    // An unknown header is taken for its neighbour's translation only in a table that has other such pairs.
    let is_bilingual = alike.len() + beside.len() >= 2;
    let pairs = alike.into_iter().chain(beside.into_iter().filter(|_| is_bilingual));
    pairs
        .map(|(one, other)| if one.sense.is_none() && other.sense.is_some() { one.index } else { other.index })
        .collect()
}

fn are_twins(one: &Column, other: &Column, table: &Table) -> bool {
    let [first, second] = [one, other].map(|column| script(&table.header[column.index]));
    let alike = match (one.sense, other.sense) {
        (Some(own), Some(theirs)) => own == theirs,
        _ => other.index == one.index + 1 && table.distinct(one.index).len() > 1,
    };
    let is_free = |column: &Column| column.told.is_none() && !column.empty;
    first.zip(second).is_some_and(|(first, second)| first != second)
        && alike
        && is_free(one)
        && is_free(other)
        && one.numeric == other.numeric
        && table.holds_dates(one.index) == table.holds_dates(other.index)
        && correspond(one, other, table)
}

/// Whether a header has letters beyond the Latin ones, if it has any.
fn script(header: &str) -> Option<bool> {
    header.chars().filter(|c| c.is_alphabetic()).map(|c| c > '\u{24f}').max()
}

/// Numbers are equal, and words match one to one.
fn correspond(one: &Column, other: &Column, table: &Table) -> bool {
    let mut cells = table.sample.iter().map(|row| (row.cell(one.index), row.cell(other.index)));
    if one.numeric {
        return cells.all(|(own, theirs)| own == theirs);
    }
    let mut forward = HashMap::default();
    let mut back = HashMap::default();
    cells.all(|(own, theirs)| {
        *forward.entry(own).or_insert(theirs) == theirs && *back.entry(theirs).or_insert(own) == own
    })
}
