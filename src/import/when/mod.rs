//! Where a figure's date comes from: a column, several columns, its header, a title or the file's name.

mod across;
mod fixed;
mod stamp;

use anyhow::Result;
use foldhash::HashSet;

use self::stamp::{DAY, MONTH, PARTS, WEEK, YEAR};
pub use self::stamp::{Stamp, part};
use super::columns::{Column, Columns};
use super::dates::{Spelling, are_crop_years, crop_year};
use super::numbers::{is_number, whole};
use super::vocabulary::{Term, Vocabulary};
use super::{Dates, Input, Role, Row, Table, Unclear, captions};
use crate::catalogue::say;
use crate::market::{Day, Every, Skip};

/// A row that covers more days than this is of a quarter or a year.
const LONGEST_PERIOD: i32 = 35;

#[derive(Default)]
pub struct When {
    dates: Option<Dates>,
    /// The last day that each row covers.
    until: Option<Dates>,
    /// Columns beside the dates that may call a row "Annual".
    periods: Vec<usize>,
    /// The columns of the year, month, week and day.
    parts: [Option<usize>; 4],
    day_of_year: Option<usize>,
    /// For every row, until a line of its own gives another date.
    pub fixed: Stamp,
    /// The columns whose headers are dates or parts of dates.
    pub across: Vec<(usize, Stamp)>,
    pub every: Option<Every>,
    /// The months across run over New Year, so a row's year may be written as 2022-23.
    crop_years: bool,
}

impl When {
    pub fn find(columns: &mut Columns, input: &Input) -> Result<When> {
        let table = columns.table;
        let words = table.words;
        let months: Vec<u32> = table.header.iter().filter_map(|header| words.month(words.unflagged(header))).collect();
        let mut when = When { crop_years: crosses_new_year(&months), ..When::default() };
        let in_parts = when.crop_years || PARTS.iter().any(|&(role, _)| !columns.told(role).is_empty());
        let found = if in_parts { None } else { date_column(columns) };
        if let Some(&column) = columns.give(Role::Date, found).first() {
            when.take_dates(columns, column)?;
        } else {
            when.find_parts(columns)?;
            when.find_across(columns)?;
            when.complete(columns, input)?;
        }
        if table.options.date.is_some() && when.fixed == Stamp::default() {
            columns.notes.push(say!(import_note_own_dates));
        }
        Ok(when)
    }

    fn take_dates(&mut self, columns: &Columns, column: usize) -> Result<()> {
        let table = columns.table;
        if are_crop_years(table.taste(column), table.words) {
            return Err(Unclear::Yearly.ask([]).into());
        }
        let dates = table.dates(column)?;
        if table.options.every.is_none() && columns.told(Role::Every).is_empty() && are_years(&dates, table) {
            return Err(Unclear::Yearly.ask([]).into());
        }
        self.until = columns.of_sense(Term::Until).first().and_then(|&until| table.dates(until).ok());
        self.periods = columns.those(|column| column.is_text() && column.sense.is_some_and(Term::is_calendar));
        self.periods.retain(|&column| !table.holds_dates(column));
        let headed = match columns.all[column].sense {
            Some(Term::Month) => Some(Every::Month),
            Some(Term::Week) => Some(Every::Week),
            _ => None,
        };
        self.every = dates.every.or(headed).or_else(|| self.spanned(&dates, table));
        self.dates = Some(dates);
        Ok(())
    }

    /// The period of rows that give their last day too.
    fn spanned(&self, dates: &Dates, table: &Table) -> Option<Every> {
        let length = |row: &Row| Some(self.until.as_ref()?.read(row).ok()?? - dates.read(row).ok()??);
        let mut lengths =
            table.sample.iter().filter_map(length).filter(|&days| days <= LONGEST_PERIOD).map(|days| match days {
                27..=31 => Some(Every::Month),
                4..=7 => Some(Every::Week),
                _ => None,
            });
        lengths.next()?.filter(|&first| lengths.take(50).all(|other| other == Some(first)))
    }

    fn part(&self, role: Role, cell: &str, words: &Vocabulary) -> Option<u32> {
        let cell = words.unflagged(cell);
        part(role, if self.crop_years { cell.split(['-', '/', '–']).next()? } else { cell }, words)
    }

    fn find_parts(&mut self, columns: &mut Columns) -> Result<()> {
        for (slot, (role, term)) in PARTS.into_iter().enumerate() {
            let found = self.headed_part(columns, role, term).or_else(|| self.unheaded_part(columns, role));
            self.parts[slot] = columns.give(role, found).first().copied();
        }
        if let [Some(_), None, None, None] = self.parts {
            self.day_of_year = columns.of_sense(Term::Ordinal).first().copied();
            columns.give(Role::Day, self.day_of_year);
        }
        if let [_, Some(_), Some(week), day] = self.parts {
            let table = columns.table;
            if day.is_some() {
                columns.roles[week] = Role::Ignore;
                self.parts[WEEK] = None;
            } else if table.taste(week).all(|cell| part(Role::Week, cell, table.words).is_none_or(|week| week <= 5)) {
                return Err(Unclear::WeeksOfMonths.ask([]).into());
            }
        }
        Ok(())
    }

    /// A "Date" or "Period" of small numbers is a day beside a month, and a month without one.
    fn headed_part(&self, columns: &Columns, role: Role, term: Term) -> Option<usize> {
        let table = columns.table;
        let has_month = columns.all.iter().any(|column| column.is(Term::Month));
        let may_be_date = role == Role::Day || (role == Role::Month && !has_month);
        let fits = |column: &Column| table.mostly(column.index, |cell| self.part(role, cell, table.words).is_some());
        columns
            .those(|column| (column.is(term) || (column.is(Term::Date) && may_be_date)) && fits(column))
            .first()
            .copied()
    }

    fn unheaded_part(&self, columns: &Columns, role: Role) -> Option<usize> {
        let table = columns.table;
        let is_plain = |cell: &str| match role {
            Role::Year if self.crop_years && crop_year(table.words.unflagged(cell)).is_some() => true,
            Role::Year => whole(cell).is_some_and(|year| (1900..2100).contains(&year)),
            Role::Month => table.words.month(cell).is_some(),
            _ => false,
        };
        let leading = if self.crop_years { 4 } else { 2 };
        let fits = |column: &Column| column.index < leading && table.mostly(column.index, is_plain);
        columns.those(|column| column.sense.is_none() && fits(column)).first().copied()
    }

    /// Whether a column or a title gives the part at this place in `PARTS`.
    fn gives(&self, slot: usize) -> bool {
        self.parts[slot].is_some() || self.fixed.parts[slot].is_some()
    }

    /// The date on a line of its own, in a table whose rows have none.
    #[inline]
    pub fn section(&self, row: &Row, table: &Table) -> Result<Option<Stamp>> {
        if !self.is_fixed() || row.filled().count() > 2 || row.filled().any(|cell| is_number(cell, table.words)) {
            return Ok(None);
        }
        let text = row.filled().collect::<Vec<_>>().join(" | ");
        Ok(captions::date_in(&text, row.line, table)?.map(Stamp::on))
    }

    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.dates.is_none() && self.parts == [None; 4] && self.across.is_empty()
    }

    /// The columns that date a row.
    pub fn columns(&self) -> Vec<usize> {
        let dates = self.dates.iter().map(|dates| dates.column);
        dates.chain(self.parts.into_iter().flatten()).chain(self.day_of_year).collect()
    }

    /// The columns that `stamp` reads.
    pub fn columns_read(&self) -> Vec<usize> {
        let mut read = self.columns();
        read.extend(self.until.iter().map(|until| until.column).chain(self.periods.iter().copied()));
        read
    }

    /// Whether a header is a year, over the figure that sums up its months.
    pub fn is_year(&self, header: &str, table: &Table) -> bool {
        header.len() >= 4 && part(Role::Year, table.words.unflagged(header), table.words).is_some()
    }

    /// What a column's header says of the date.
    pub fn over(&self, column: usize) -> Option<Stamp> {
        let at = self.across.binary_search_by_key(&column, |&(index, _)| index).ok()?;
        Some(self.across[at].1)
    }

    /// A row's stamp, or the reason why it has none.
    #[inline]
    pub fn stamp(&self, row: &Row, words: &Vocabulary) -> Result<Stamp, Skip> {
        let Some(dates) = &self.dates else { return self.stamp_of_parts(row, words) };
        let day = dates.read(row)?.ok_or(Skip::NoDate)?;
        let last = self.until.as_ref().and_then(|until| until.read(row).ok()?);
        let is_called_long = self.periods.iter().any(|&column| words.long_periods.has(row.cell(column)));
        if is_called_long || last.is_some_and(|last| last - day > LONGEST_PERIOD) {
            return Err(Skip::LongPeriod);
        }
        Ok(Stamp::on(day))
    }

    fn stamp_of_parts(&self, row: &Row, words: &Vocabulary) -> Result<Stamp, Skip> {
        let mut stamp = self.fixed;
        for (slot, column) in self.parts.iter().enumerate() {
            let Some(cell) = column.map(|column| row.cell(column)) else { continue };
            stamp.parts[slot] = Some(self.part(PARTS[slot].0, cell, words).ok_or_else(|| match cell {
                "" => Skip::NoDate,
                _ if words.long_periods.has(cell) => Skip::LongPeriod,
                _ => Skip::NotDate(cell.into()),
            })?);
        }
        let Some(column) = self.day_of_year else { return Ok(stamp) };
        let day = stamp.parts[YEAR].zip(whole(row.cell(column)));
        let day = day.and_then(|(year, day)| chrono::NaiveDate::from_yo_opt(year as i32, day));
        day.map(|day| Stamp::on(Day::from(day))).ok_or(Skip::NoSuchDate)
    }
}

/// Whether the first or last day of each year stands for all of it.
fn are_years(dates: &Dates, table: &Table) -> bool {
    let days: HashSet<Day> = table.sample.iter().filter_map(|row| dates.read(row).ok()?).collect();
    let all_on = |month, day| days.iter().all(|&date| Day::from_ymd(date.year(), month, day) == Some(date));
    days.len() >= 3 && (all_on(1, 1) || all_on(12, 31))
}

/// Whether months that begin after January go on from December to January.
fn crosses_new_year(months: &[u32]) -> bool {
    months.windows(2).any(|pair| pair == [12, 1]) && months[0] > 1
}

/// By its header if its cells agree, else by its cells alone.
fn date_column(columns: &mut Columns) -> Option<usize> {
    use Term::*;
    let table = columns.table;
    let readable = |column: &Column| table.mostly(column.index, |cell| Spelling::of(cell, table.words).is_some());
    let headed =
        [Date, Day, Week, Month, Year, Until].map(|term| columns.those(|column| column.is(term) && readable(column)));
    let unheaded = columns.those(|column| {
        matches!(column.sense, None | Some(Value | Indicator | Every | Price)) && table.holds_dates(column.index)
    });
    let mut tries = headed.into_iter().chain([unheaded]).map(|mut found| {
        found.retain(|&index| !are_crop_years(table.taste(index), table.words));
        found
    });
    let found = tries.find(|found| !found.is_empty())?;
    let first = found.iter().copied().min_by_key(|&index| !columns.all[index].heading.is_known())?;
    let differs = |&other: &usize| table.sample.iter().any(|row| row.cell(other) != row.cell(first));
    if let Some(other) = found.into_iter().find(differs).filter(|_| columns.told(Role::Date).is_empty()) {
        let flag = table.answer(Role::Date.name(), other).to_string();
        columns.notes.push(say!(import_note_other_dates, column = table.list([first]), flag));
    }
    Some(first)
}
