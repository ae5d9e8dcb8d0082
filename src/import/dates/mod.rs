//! The dates of one column.

mod order;
mod spelling;

use anyhow::Result;
use chrono::Datelike;

use self::order::Evidence;
pub(super) use self::spelling::{Spelling, crop_year, iso, monday, year};
use super::vocabulary::Vocabulary;
use super::{DateOrder, Row, Table};
use crate::market::{Day, Every, Skip};

/// Reads one column's cells as dates. Made by `Table::dates`.
#[derive(Clone)]
pub struct Dates {
    pub column: usize,
    /// Set where the dates are spelled as months or weeks.
    pub every: Option<Every>,
    order: Option<DateOrder>,
    flipped: bool,
    republic: bool,
    /// The month of 2021.1, where the column's other months show whether they lose their last zero.
    point_one: Option<u32>,
    /// The last day that a date without a year can be.
    until: Option<Day>,
    words: &'static Vocabulary,
}

impl Dates {
    pub(super) fn of_column(table: &Table, column: usize) -> Result<Dates> {
        let mut cells: Vec<&str> = table.sample.iter().map(|row| row.cell(column)).collect();
        cells.dedup();
        let mut dates = Dates {
            column,
            every: None,
            order: table.options.date_order,
            flipped: false,
            republic: false,
            point_one: point_one(&cells),
            until: until(&cells, table),
            words: table.words,
        };
        let spellings: Vec<_> = cells.iter().filter_map(|cell| dates.spelling(cell)).collect();
        if spellings.iter().any(|spelling| !matches!(spelling, Spelling::Plain(..))) {
            dates.find_order(table)?;
        }
        let periods: Vec<_> = spellings.iter().filter_map(|spelling| Some(spelling.read(dates.order)?.1)).collect();
        let usual = |every: &Every| periods.iter().filter(|period| *period == every).count() * 2 > periods.len();
        dates.every = [Every::Week, Every::Month].into_iter().find(usual);
        Ok(dates)
    }

    fn spelling(&self, cell: &str) -> Option<Spelling> {
        Spelling::by(self.until, cell, self.words)
    }

    /// From the whole file, since the first day above 12 may come late.
    fn find_order(&mut self, table: &Table) -> Result<()> {
        let mut evidence = Evidence::default();
        let mut last = String::new();
        table.scan(|row| {
            let cell = row.cell(self.column);
            if cell == last {
                return;
            }
            cell.clone_into(&mut last);
            if let Some(spelling) = self.spelling(cell) {
                self.republic |= matches!(spelling, Spelling::Plain(..)) && cell.find(['/', '.', '-']) == Some(3);
                evidence.see(row.line, cell, spelling, row.is_typed(self.column));
            }
        })?;
        self.order = if self.republic { Some(DateOrder::Ymd) } else { evidence.settle(self.order)? };
        self.flipped = evidence.flipped();
        Ok(())
    }

    /// `None` for an empty or missing cell, and a reason for one that is not a date. A month gives its first day,
    /// and a week its Monday.
    #[inline]
    pub fn read(&self, row: &Row) -> Result<Option<Day>, Skip> {
        let cell = row.cell(self.column);
        match iso(cell) {
            Some(day) if !self.flipped => Ok(Some(day)),
            _ => self.spell_out(cell, row.is_typed(self.column)),
        }
    }

    fn spell_out(&self, cell: &str, typed: bool) -> Result<Option<Day>, Skip> {
        let spelling = match self.spelling(cell) {
            None if self.words.is_missing(cell) => return Ok(None),
            Some(Spelling::Numeric([year, month, day])) if self.republic => {
                Some(Spelling::Numeric([year.in_republic(), month, day]))
            }
            other => other,
        };
        match spelling.and_then(|spelling| spelling.read(self.order)) {
            Some((day, _)) if typed && self.flipped => Ok(Day::from_ymd(day.year(), day.date().day(), day.month())),
            Some((day, Every::Month)) if cell.ends_with(".1") => match self.point_one {
                Some(month) => Ok(Day::from_ymd(day.year(), month, 1)),
                None => Err(Skip::JanuaryOrOctober(cell.into())),
            },
            Some((day, every)) if every == Every::Day || Some(every) == self.every => Ok(Some(day)),
            None if self.order.is_none() && matches!(spelling, Some(Spelling::Numeric(_))) => {
                Err(Skip::DayOrMonth(cell.into()))
            }
            _ => Err(Skip::NotDate(cell.into())),
        }
    }
}

/// Beside 2021.02 it is October, and beside 2021.10 January. Beside 2021.2 alone it may be both.
fn point_one(cells: &[&str]) -> Option<u32> {
    let months = || cells.iter().filter_map(|cell| Some(cell.split_once('.')?.1));
    let padded = months().any(|month| month.starts_with('0'));
    let keeps_zero = months().any(|month| month == "10");
    (padded != keeps_zero).then_some(if padded { 10 } else { 1 })
}

/// `--date`, or the end of the one year that the titles name, if days without a year stay within it.
fn until(cells: &[&str], table: &Table) -> Option<Day> {
    if table.options.date.is_some() || table.options.date_order == Some(DateOrder::Ym) {
        return table.options.date.filter(|_| table.options.date_order != Some(DateOrder::Ym));
    }
    let year_end = Day::from_ymd(super::captions::year(table)? as i32, 12, 31)?;
    let days = cells.iter().filter_map(|cell| Spelling::by(Some(year_end), cell, table.words)?.read(None));
    let days: Vec<Day> = days.map(|(day, _)| day).collect();
    let in_order = days.is_sorted() || days.iter().rev().is_sorted();
    let passes_new_year = days.windows(2).any(|pair| (pair[1] - pair[0]).abs() > 180);
    Some(year_end).filter(|_| in_order && !passes_new_year && evidence(cells, 0, None, table).has_days_without_year())
}

fn evidence(cells: &[&str], line: u32, until: Option<Day>, table: &Table) -> Evidence {
    let mut evidence = Evidence::default();
    for cell in cells {
        Spelling::by(until, cell, table.words).inspect(|&spelling| evidence.see(line, cell, spelling, false));
    }
    evidence
}

/// Dates that stand outside any column, as headers do or the date in a file's name. `line` is for messages.
pub(super) fn read_all(cells: &[&str], line: u32, table: &Table) -> Result<Vec<Option<(Day, Every)>>> {
    let until = until(cells, table);
    let order = evidence(cells, line, until, table).settle(table.options.date_order)?;
    let october = point_one(cells) == Some(10);
    let read = |cell: &&str| match Spelling::by(until, cell, table.words)?.read(order)? {
        (day, Every::Month) if october && cell.ends_with(".1") => {
            Some((Day::from_ymd(day.year(), 10, 1)?, Every::Month))
        }
        date => Some(date),
    };
    Ok(cells.iter().map(read).collect())
}

/// The longest period that sorted days keep to, if there are two or more: no two share one, and most are one apart or more.
pub(super) fn spacing(days: &[Day]) -> Option<Every> {
    let keeps_to = |every: &Every| {
        let steps: Vec<i32> = days.windows(2).map(|pair| every.period(pair[1]) - every.period(pair[0])).collect();
        let gaps_fit = days.windows(2).filter(|pair| pair[1] - pair[0] >= every.days() - 3).count() * 2 > steps.len();
        !steps.contains(&0) && gaps_fit
    };
    (days.len() > 1).then(|| [Every::Month, Every::Week].into_iter().find(keeps_to).unwrap_or(Every::Day))
}

/// Whether cells such as 2001/02 are crop years, as they are when most of their kind are.
pub(super) fn are_crop_years<'a>(cells: impl IntoIterator<Item = &'a str>, words: &Vocabulary) -> bool {
    let cells: foldhash::HashSet<&str> = cells.into_iter().map(|cell| words.unflagged(cell)).collect();
    let years = cells.iter().filter(|cell| crop_year(cell).is_some()).count();
    let months = cells.iter().filter(|cell| crop_year(cell).is_none() && is_date(cell, words)).count();
    years >= 2 && years > months
}

/// Whether a cell is a date that could not as well be a number.
pub(super) fn is_date(cell: &str, words: &Vocabulary) -> bool {
    let could_be_number = || super::numbers::is_number(cell, words) && cell.find('-') != Some(4);
    iso(cell).is_some() || (Spelling::of(cell, words).is_some() && !could_be_number())
}
