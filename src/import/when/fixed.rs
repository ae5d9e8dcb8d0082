//! What the columns leave open of a date, from a title, the file's name or the person's word.

use anyhow::Result;

use super::{DAY, MONTH, Stamp, WEEK, When, YEAR, crosses_new_year, part};
use crate::catalogue::{calendar, say};
use crate::import::columns::Columns;
use crate::import::dates::are_crop_years;
use crate::import::vocabulary::Term;
use crate::import::{Hint, Input, Role, Table, Unclear, captions};
use crate::market::{Day, Every};

impl When {
    pub(super) fn complete(&mut self, columns: &mut Columns, input: &Input) -> Result<()> {
        let table = columns.table;
        let header = self.across.first().map(|(_, stamp)| *stamp).unwrap_or_default();
        if header.date.is_some() || self.day_of_year.is_some() {
            return Ok(());
        }
        let known: [bool; 4] = std::array::from_fn(|slot| self.gives(slot) || header.parts[slot].is_some());
        let crop_years = columns.those(|column| are_crop_years(table.taste(column.index), table.words));
        if known[MONTH] || known[WEEK] {
            self.every = if known[WEEK] { Some(Every::Week) } else { (!known[DAY]).then_some(Every::Month) };
            return match (known[YEAR], crop_years.is_empty()) {
                (true, _) => Ok(()),
                (false, true) => self.find_year(columns),
                (false, false) => Err(Unclear::CropYears(table.names(crop_years)).ask([]).into()),
            };
        }
        let one_year = self.across.is_empty() && self.parts[YEAR].is_none_or(|year| table.distinct(year).len() == 1);
        if let Some(date) = table.options.date.filter(|_| one_year && crop_years.is_empty()) {
            *self = When { fixed: Stamp::on(date), ..When::default() };
            return Ok(());
        }
        if known[YEAR] || !crop_years.is_empty() {
            let may_hold_months = self.across.is_empty() && columns.free().any(|column| column.sense.is_none());
            return Err(Unclear::Yearly.ask(may_hold_months.then_some(Hint::Role(Role::Month.name()))).into());
        }
        if let Some(&column) = columns.those(|column| column.is(Term::Date) && !column.empty).first() {
            let cell = table.taste(column).next().unwrap_or("").into();
            // One date for the file would put the rows of different days together.
            let of_one_day = (table.distinct(column).len() == 1).then_some(Hint::DateOfFile(None));
            let hints = of_one_day.into_iter().chain([Hint::Role(Role::Date.name())]);
            return Err(Unclear::NotDates { cell, column: table.names([column]) }.ask(hints).into());
        }
        self.find_date(columns, input)
    }

    fn find_year(&mut self, columns: &mut Columns) -> Result<()> {
        let table = columns.table;
        let cells = self.parts[MONTH].into_iter().flat_map(|column| table.taste(column));
        let months: Vec<u32> = cells.filter_map(|cell| part(Role::Month, cell, table.words)).collect();
        if crosses_new_year(&months) {
            return Err(Unclear::OverNewYear.ask([Hint::Role(Role::Year.name())]).into());
        }
        let Some(year) = table.options.date.map(|date| date.year() as u32).or(captions::year(table)) else {
            return Err(Unclear::NoYear.ask([Hint::Role(Role::Year.name()), Hint::DayInYear]).into());
        };
        let month = self.fixed.parts[MONTH].and_then(|month| Day::from_ymd(year as i32, month, 1));
        columns.notes.push(say!(import_note_period, period = month.map_or(year.to_string(), calendar::long_month)));
        self.fixed.parts[YEAR] = Some(year);
        Ok(())
    }

    fn find_date(&mut self, columns: &mut Columns, input: &Input) -> Result<()> {
        let table = columns.table;
        let in_title = match captions::date_in(&table.titles.join(" | "), 1, table) {
            Ok(None) => captions::date_in(&table.grid.name, 0, table),
            found => found,
        };
        let (date, note) = match (in_title, captions::date_in(&input.name(), 0, table)) {
            (Ok(Some(title)), Ok(Some(name))) if title != name => {
                let hints = [title, name].map(|day| Hint::DateOfFile(Some(day)));
                return Err(Unclear::TwoDates { title, name }.ask(hints).into());
            }
            (Ok(Some(date)), _) => (date, say!(import_note_date_in_title, date = calendar::long_date(date))),
            (_, Ok(Some(date))) => (date, say!(import_note_date_in_name, date = calendar::long_date(date))),
            (Err(question), _) | (_, Err(question)) => return Err(question),
            _ if self.has_sections(table) => return Ok(()),
            _ => {
                let hints = [Hint::Role(Role::Date.name()), Hint::DateOfFile(None)];
                return Err(Unclear::NoDates(table.names(0..table.header.len())).ask(hints).into());
            }
        };
        columns.notes.push(note);
        self.fixed = Stamp::on(date);
        Ok(())
    }

    fn has_sections(&self, table: &Table) -> bool {
        table.sample.first().is_some_and(|row| !matches!(self.section(row, table), Ok(None)))
    }
}
