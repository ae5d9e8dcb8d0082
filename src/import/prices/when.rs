//! Where a price's date comes from: a column, several columns, its header, a title or the file's name.

use anyhow::{Result, bail, ensure};

use super::Role;
use super::captions::{date_in, titled_month, titled_year};
use super::columns::{Column, Columns};
use super::stamp::{PARTS, Stamp, part};
use crate::import::dates::{self, Spelling};
use crate::import::numbers::whole;
use crate::import::vocabulary::{Term, Vocabulary};
use crate::import::{Dates, Input, Row, Table, quoted};
use crate::market::{Day, Every};

#[derive(Default)]
pub struct When {
    pub dates: Option<Dates>,
    parts: [Option<usize>; 4],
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
        let months: Vec<u32> = table.header.iter().filter_map(|header| table.words.month(header)).collect();
        let mut when = When { crop_years: crosses_new_year(&months), ..When::default() };
        let in_parts = when.crop_years || PARTS.iter().any(|&(role, _)| !columns.told(role).is_empty());
        let found = date_column(columns).filter(|_| !in_parts);
        if let Some(&column) = columns.give(Role::Date, found).first() {
            let dates = table.dates(column)?;
            let named = [(Term::Month, Every::Month), (Term::Week, Every::Week)];
            let named = named.into_iter().find(|&(term, _)| columns.all[column].is(term)).map(|(_, every)| every);
            when.every = dates.every.or(named).or_else(|| span(columns, &dates));
            when.dates = Some(dates);
        } else {
            when.find_parts(columns)?;
            when.find_across(columns)?;
            when.complete(columns, input)?;
        }
        if table.options.date.is_some() && when.fixed == Stamp::default() {
            columns.notes.push("The file has its own dates, so --date only completes those that lack a year.".into());
        }
        Ok(when)
    }

    fn part(&self, role: Role, cell: &str, words: &Vocabulary) -> Option<u32> {
        part(role, if self.crop_years { cell.split(['-', '/', '–']).next()? } else { cell }, words)
    }

    fn find_parts(&mut self, columns: &mut Columns) -> Result<()> {
        let table = columns.table;
        for (slot, (role, term)) in PARTS.into_iter().enumerate() {
            let fits =
                |column: &Column| table.mostly(column.index, |cell| self.part(role, cell, table.words).is_some());
            let plain = |cell: &str| match role {
                Role::Year => whole(cell).is_some_and(|year| (1900..2100).contains(&year)),
                Role::Month => table.words.month(cell).is_some(),
                _ => false,
            };
            let unnamed =
                |column: &Column| column.sense.is_none() && column.index < 2 && table.mostly(column.index, plain);
            let named = columns.those(|column| (column.is(term) || column.is(Term::Date)) && fits(column));
            // A "Date" or "Period" of small numbers is a day beside a month, and a month without one.
            let named = named.into_iter().find(|&index| {
                columns.all[index].is(term) || role == Role::Day || {
                    let dated = |column: &Column| column.is(Term::Month);
                    role == Role::Month && !columns.all.iter().any(dated)
                }
            });
            let found = named.or(columns.those(unnamed).first().copied());
            self.parts[slot] = columns.give(role, found).first().copied();
        }
        if let [_, Some(_), Some(week), day] = self.parts {
            let of_month =
                table.taste(week).all(|cell| part(Role::Week, cell, table.words).is_none_or(|week| week <= 5));
            ensure!(
                day.is_some() || !of_month,
                "weeks counted within a month have no set dates; add a column of dates"
            );
            if day.is_some() {
                (columns.roles[week], self.parts[2]) = (Role::Ignore, None);
            }
        }
        Ok(())
    }

    fn find_across(&mut self, columns: &mut Columns) -> Result<()> {
        let table = columns.table;
        let candidates: Vec<&Column> = columns
            .all
            .iter()
            .filter(|c| matches!(columns.roles[c.index], Role::Ignore | Role::Price) && c.told != Some(Role::Ignore))
            .collect();
        // "Min 05/01/2024" is dated by what is left of it.
        let label = |column: &&Column| match table.header[column.index].as_str() {
            _ if column.sense.is_some_and(|term| (Term::Low..=Term::Value).contains(&term)) => {
                column.heading.rest.clone()
            }
            header => header.to_string(),
        };
        let labels: Vec<String> = candidates.iter().map(label).collect();
        let dated =
            dates::read_all(&labels.iter().map(String::as_str).collect::<Vec<_>>(), table.header_line(), table)?;
        if let Some(&(_, every)) = dated.iter().flatten().next().filter(|_| self.parts == [None; 4]) {
            let stamped =
                candidates.iter().zip(&dated).filter_map(|(column, date)| Some((column.index, Stamp::on((*date)?.0))));
            (self.across, self.every) = (stamped.collect(), Some(every).filter(|&every| every != Every::Day));
            return Ok(());
        }
        // Bare numbers are days after a month, and months or weeks after a year: whichever takes most columns.
        let numbered: Vec<u32> = labels.iter().filter_map(|label| whole(label)).collect();
        if self.parts[1..] == [None; 3] && numbered.len() > 1 && numbered.iter().all(|&number| number <= 31) {
            let whole_month = self.parts[0].is_none() && numbered.iter().any(|&number| number >= 28);
            let told = table.options.date.filter(|_| whole_month).map(Day::month);
            self.fixed.parts[1] = told.or(titled_month(table));
            ensure!(
                self.fixed.parts[1].is_some() || !whole_month,
                "the columns seem to be the days of one month; add --date with any day of that month"
            );
        }
        let [year, month, week, _] = std::array::from_fn(|at| self.gives(at));
        let wanted = [!year, !month && !week, !month && !week, month && self.parts[3].is_none()];
        for (slot, (role, _)) in PARTS.into_iter().enumerate().filter(|&(slot, _)| wanted[slot]) {
            let stamp = |(column, label): (&&Column, &String)| {
                let mut stamp = Stamp::default();
                stamp.parts[slot] =
                    Some(part(role, label, table.words).filter(|_| role != Role::Year || label.len() > 3)?);
                Some((column.index, stamp))
            };
            let stamped: Vec<_> = candidates.iter().zip(&labels).filter_map(stamp).collect();
            if stamped.len() > self.across.len().max(usize::from(!year)) {
                self.across = stamped;
            }
        }
        let months: Vec<u32> = self.across.iter().filter_map(|(_, stamp)| stamp.parts[1]).collect();
        if crosses_new_year(&months) {
            self.across.iter_mut().for_each(|(_, stamp)| stamp.next_year = stamp.parts[1] < Some(months[0]));
            columns.notes.push("The months from January on are taken to be of the following year.".into());
        }
        Ok(())
    }

    /// Whether a column or a title gives the part at this place in `PARTS`.
    fn gives(&self, at: usize) -> bool {
        self.parts[at].is_some() || self.fixed.parts[at].is_some()
    }

    /// Finds whatever the columns leave open.
    fn complete(&mut self, columns: &mut Columns, input: &Input) -> Result<()> {
        let table = columns.table;
        let header = self.across.first().map(|(_, stamp)| *stamp).unwrap_or_default();
        if header.date.is_some() {
            return Ok(());
        }
        let [year, month, week, day] = std::array::from_fn(|at| self.gives(at) || header.parts[at].is_some());
        if month || week {
            self.every = Some(if week {
                Every::Week
            } else if day {
                Every::Day
            } else {
                Every::Month
            })
            .filter(|&every| every != Every::Day);
            if !year {
                let Some(year) = table.options.date.map(|date| date.year() as u32).or(titled_year(table)) else {
                    bail!("no column gives the year; add --column year=NAME, or --date with any day of that year");
                };
                let months = self.parts[1].into_iter().flat_map(|column| table.taste(column));
                ensure!(
                    !crosses_new_year(
                        &months.filter_map(|cell| part(Role::Month, cell, table.words)).collect::<Vec<_>>()
                    ),
                    "the months run over New Year and no column gives the year; add one"
                );
                let month = self.fixed.parts[1].and_then(|month| Day::from_ymd(year as i32, month, 1));
                let taken = month.map_or(year.to_string(), |month| month.format("%B %Y"));
                columns.notes.push(format!("Every row is taken to be of {taken}."));
                self.fixed.parts[0] = Some(year);
            }
            return Ok(());
        }
        if let Some(date) = table.options.date {
            *self = When { fixed: Stamp::on(date), ..When::default() };
            return Ok(());
        }
        ensure!(
            !year,
            "the rows are dated by year alone, and a series is daily, weekly or monthly; if a column holds the month, add --column month=NAME"
        );
        if let Some(&column) = columns.those(|column| column.is(Term::Date) && !column.empty).first() {
            let cell = quoted(table.taste(column).next().unwrap_or(""));
            bail!("{cell} in {} is not a date; add --column date=NAME, or --date YYYY-MM-DD", table.list([column]));
        }
        let in_title = match date_in(&table.titles.join(" | "), 1, table) {
            Ok(None) => date_in(&table.grid.name, 0, table),
            found => found,
        };
        let in_name = date_in(&input.name(), 0, table).map_err(|error| anyhow::anyhow!("in the file's name, {error}"));
        let (date, place) = match (in_title, in_name) {
            (Ok(Some(one)), Ok(Some(other))) if one != other => {
                bail!("the title says {one} and the file's name {other}; add --date with the right one")
            }
            (Ok(Some(date)), _) => (date, "title"),
            (_, Ok(Some(date))) => (date, "file's name"),
            (Err(error), _) | (_, Err(error)) => return Err(error),
            _ if self.has_sections(table) => return Ok(()),
            _ => bail!(
                "no column holds dates; add --column date=NAME, or --date YYYY-MM-DD for the whole file. The columns are {}",
                table.list(0..table.header.len())
            ),
        };
        columns.notes.push(format!("The date, {}, is from the {place}.", date.format("%-d %B %Y")));
        self.fixed = Stamp::on(date);
        Ok(())
    }

    fn has_sections(&self, table: &Table) -> bool {
        table.sample.first().is_some_and(|row| !matches!(self.section(row, table), Ok(None)))
    }

    /// The date on a line of its own, in a table whose rows have none.
    pub fn section(&self, row: &Row, table: &Table) -> Result<Option<Stamp>> {
        if !self.is_fixed() || row.filled().count() > 2 {
            return Ok(None);
        }
        let text = row.filled().collect::<Vec<_>>().join(" | ");
        let is_heading = row.filled().all(|cell| !crate::import::numbers::is_number(cell, table.words));
        Ok(if is_heading { date_in(&text, row.line, table)?.map(Stamp::on) } else { None })
    }

    pub fn is_fixed(&self) -> bool {
        self.dates.is_none() && self.parts == [None; 4] && self.across.is_empty()
    }

    /// The columns that date a row.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.dates.iter().map(|dates| dates.column).chain(self.parts.into_iter().flatten())
    }

    /// A row's stamp, or the reason why it has none.
    pub fn stamp(&self, row: &Row, words: &Vocabulary) -> Result<Stamp, String> {
        if let Some(dates) = &self.dates {
            return dates.read(row)?.map(Stamp::on).ok_or_else(|| "no date".into());
        }
        let mut stamp = self.fixed;
        for (slot, column) in self.parts.iter().enumerate() {
            if let Some(cell) = column.map(|column| row.cell(column)) {
                let role = PARTS[slot].0;
                let reason = || {
                    if cell.is_empty() {
                        "no date".into()
                    } else {
                        format!("{} is not a {}", quoted(cell), role.name())
                    }
                };
                stamp.parts[slot] = Some(self.part(role, cell, words).ok_or_else(reason)?);
            }
        }
        Ok(stamp)
    }
}

/// Whether months that begin after January go on from December to January.
fn crosses_new_year(months: &[u32]) -> bool {
    months.windows(2).any(|pair| pair == [12, 1]) && months[0] > 1
}

/// By its header if its cells agree, else by its cells alone.
fn date_column(columns: &mut Columns) -> Option<usize> {
    let table = columns.table;
    let readable = |column: &Column| table.mostly(column.index, |cell| Spelling::of(cell, table.words).is_some());
    let named = |term| columns.those(|column| column.is(term) && readable(column));
    let dated = |senses: &[Option<Term>]| columns.those(|c| senses.contains(&c.sense) && table.holds_dates(c.index));
    let mut tries = [Term::Date, Term::Day, Term::Week, Term::Month, Term::Year, Term::Until].into_iter().map(named);
    let found = tries.find(|found| !found.is_empty()).unwrap_or_else(|| dated(&[None, Some(Term::Value)]));
    let first = found.iter().copied().min_by_key(|&index| !columns.all[index].heading.is_known())?;
    let differs = |&other: &usize| table.sample.iter().any(|row| row.cell(other) != row.cell(first));
    if let Some(other) = found.into_iter().find(differs).filter(|_| columns.told(Role::Date).is_empty()) {
        let note = format!(
            "Dates are from {}; for the other column add {}.",
            table.list([first]),
            columns.flag(Role::Date, other)
        );
        columns.notes.push(note);
    }
    Some(first)
}

/// The period of rows that give their last day too.
fn span(columns: &Columns, dates: &Dates) -> Option<Every> {
    let table = columns.table;
    let until = table.dates(*columns.those(|column| column.is(Term::Until)).first()?).ok()?;
    let length = |row: &Row| Some(until.read(row).ok()?? - dates.read(row).ok()??);
    let lengths: Vec<i32> = table.sample.iter().take(50).filter_map(length).collect();
    let all =
        |days: std::ops::RangeInclusive<i32>| !lengths.is_empty() && lengths.iter().all(|length| days.contains(length));
    [(27..=31, Every::Month), (4..=7, Every::Week)]
        .into_iter()
        .find(|(days, _)| all(days.clone()))
        .map(|(_, every)| every)
}
