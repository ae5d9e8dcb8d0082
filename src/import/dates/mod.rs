//! The dates of one column.

mod order;
mod spelling;

use anyhow::Result;
use chrono::Datelike;

use self::order::Evidence;
pub(super) use self::spelling::{Spelling, monday, year};
use super::vocabulary::Vocabulary;
use super::{DateOrder, Row, Table, quoted};
use crate::market::{Day, Every};

/// Reads one column's cells as dates. Made by `Table::dates`.
#[derive(Clone)]
pub struct Dates {
    pub column: usize,
    /// Set where the dates are spelled as months or weeks.
    pub every: Option<Every>,
    order: Option<DateOrder>,
    flipped: bool,
    republic: bool,
    /// The last day that a date without a year can be.
    until: Option<Day>,
    words: &'static Vocabulary,
}

impl Dates {
    pub(super) fn of_column(table: &Table, column: usize) -> Result<Dates> {
        let (words, until) = (table.words, until(table));
        let mut cells: Vec<&str> = table.sample.iter().map(|row| row.cell(column)).collect();
        cells.dedup();
        let spellings: Vec<_> = cells.iter().filter_map(|cell| Spelling::by(until, cell, words)).collect();
        let mut dates = Dates {
            column,
            every: None,
            order: table.options.date_order,
            flipped: false,
            republic: false,
            until,
            words,
        };
        if spellings.iter().any(|spelling| !matches!(spelling, Spelling::Plain(..))) {
            let mut evidence = Evidence::default();
            let mut last = (String::new(), None);
            table.scan(|row| {
                let cell = row.cell(column);
                if cell != last.0 {
                    last = (cell.into(), Spelling::by(until, cell, words));
                    dates.republic |=
                        matches!(last.1, Some(Spelling::Plain(..))) && cell.find(['/', '.', '-']) == Some(3);
                    last.1.inspect(|&spelling| evidence.see(row.line, cell, spelling, row.is_typed(column)));
                }
            })?;
            dates.order = if dates.republic { Some(DateOrder::Ymd) } else { evidence.settle(dates.order)? };
            dates.flipped = evidence.flipped();
        }
        let periods: Vec<_> = spellings.iter().filter_map(|spelling| Some(spelling.read(dates.order)?.1)).collect();
        let usual = |every: &Every| periods.iter().filter(|period| *period == every).count() * 2 > periods.len();
        dates.every = [Every::Week, Every::Month].into_iter().find(usual);
        Ok(dates)
    }

    /// `None` for an empty or missing cell, and a reason for one that is not a date. A month gives its first day,
    /// and a week its Monday.
    pub fn read(&self, row: &Row) -> Result<Option<Day>, String> {
        let cell = row.cell(self.column);
        let spelling = match Spelling::by(self.until, cell, self.words) {
            None if self.words.is_missing(cell) => return Ok(None),
            Some(Spelling::Numeric([year, month, day])) if self.republic => {
                Some(Spelling::Numeric([year.in_republic(), month, day]))
            }
            other => other,
        };
        let typed = row.is_typed(self.column);
        match spelling.and_then(|spelling| spelling.read(self.order)) {
            Some((day, _)) if typed && self.flipped => Ok(Day::from_ymd(day.year(), day.date().day(), day.month())),
            Some((_, Every::Month)) if cell.ends_with(".1") => {
                Err(format!("{} could be January, or October without its zero", quoted(cell)))
            }
            Some((day, every)) if every == Every::Day || Some(every) == self.every => Ok(Some(day)),
            None if self.order.is_none() && matches!(spelling, Some(Spelling::Numeric(_))) => {
                Err(format!("{} could be day first or month first; add --date-order dmy or mdy", quoted(cell)))
            }
            _ => Err(format!("{} is not a date", quoted(cell))),
        }
    }
}

fn until(table: &Table) -> Option<Day> {
    table.options.date.filter(|_| table.options.date_order != Some(DateOrder::Ym))
}

/// Dates that stand outside any column, as headers do or the date in a file's name. `line` is for messages.
pub(super) fn read_all(cells: &[&str], line: u32, table: &Table) -> Result<Vec<Option<(Day, Every)>>> {
    let spellings: Vec<_> = cells.iter().map(|cell| Spelling::by(until(table), cell, table.words)).collect();
    let mut evidence = Evidence::default();
    for (cell, spelling) in cells.iter().zip(&spellings) {
        spelling.inspect(|&spelling| evidence.see(line, cell, spelling, false));
    }
    let order = evidence.settle(table.options.date_order)?;
    Ok(spellings.into_iter().map(|spelling| spelling?.read(order)).collect())
}

/// Whether a cell is a date that could not as well be a number.
pub(super) fn is_date(cell: &str, words: &Vocabulary) -> bool {
    let could_be_number = || super::numbers::is_number(cell, words) && cell.find('-') != Some(4);
    Spelling::of(cell, words).is_some() && !could_be_number()
}
