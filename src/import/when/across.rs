//! Dates, or parts of dates, that run across the header.

use anyhow::Result;

use super::{DAY, MONTH, PARTS, Stamp, WEEK, When, YEAR, crosses_new_year, part};
use crate::catalogue::say;
use crate::import::columns::{Column, Columns};
use crate::import::dates::{self, are_crop_years};
use crate::import::numbers::whole;
use crate::import::vocabulary::Term;
use crate::import::{Hint, Role, Table, Unclear, captions};
use crate::market::{Day, Every};

impl When {
    pub(super) fn find_across(&mut self, columns: &mut Columns) -> Result<()> {
        let table = columns.table;
        let may_hold_figures = |column: &&Column| {
            matches!(columns.roles[column.index], Role::Ignore | Role::Price | Role::Low | Role::High)
                && column.told != Some(Role::Ignore)
        };
        let candidates = columns.all.iter().filter(may_hold_figures);
        let packed = candidates.clone().filter_map(|column| Some((column.index, column.fields.as_ref()?.stamp)));
        self.across = packed.filter(|(_, stamp)| stamp.parts[MONTH].is_some()).collect();
        if !self.across.is_empty() {
            return Ok(());
        }
        let (indexes, labels): (Vec<usize>, Vec<&str>) =
            candidates.map(|column| (column.index, label(column, table))).unzip();
        if are_crop_years(labels.iter().copied(), table.words) {
            let unclear = if self.gives(MONTH) { Unclear::CropYears(table.names(indexes)) } else { Unclear::Yearly };
            return Err(unclear.ask([]).into());
        }
        let dated = dates::read_all(&labels, table.header_line(), table)?;
        if let Some(&(_, every)) = dated.iter().flatten().next().filter(|_| self.parts == [None; 4]) {
            let stamped = indexes.iter().zip(&dated).filter_map(|(&index, date)| Some((index, Stamp::on((*date)?.0))));
            self.across = stamped.collect();
            self.every = Some(every).filter(|&every| every != Every::Day);
            return Ok(());
        }
        self.find_month_of_days(&labels, table)?;
        self.find_parts_across(&indexes, &labels, table);
        let months: Vec<u32> = self.across.iter().filter_map(|(_, stamp)| stamp.parts[MONTH]).collect();
        if crosses_new_year(&months) {
            self.across.iter_mut().for_each(|(_, stamp)| stamp.next_year = stamp.parts[MONTH] < Some(months[0]));
            columns.notes.push(say!(import_note_crop_year));
        }
        Ok(())
    }

    /// Small numbers across are days if a title names their month, and must be if they reach 28 with no year beside.
    fn find_month_of_days(&mut self, labels: &[&str], table: &Table) -> Result<()> {
        let numbers: Vec<u32> = labels.iter().filter_map(|label| whole(label)).collect();
        if self.parts[MONTH..] != [None; 3] || numbers.len() < 2 || numbers.iter().any(|&number| number > 31) {
            return Ok(());
        }
        let is_whole_month = self.parts[YEAR].is_none() && numbers.iter().any(|&number| number >= 28);
        let told = table.options.date.filter(|_| is_whole_month).map(Day::month);
        self.fixed.parts[MONTH] = told.or(captions::month(table));
        if self.fixed.parts[MONTH].is_none() && is_whole_month {
            return Err(Unclear::NoMonth.ask([Hint::DayInMonth]).into());
        }
        Ok(())
    }

    /// Bare numbers are days after a month, and months or weeks after a year: whichever takes most columns.
    fn find_parts_across(&mut self, indexes: &[usize], labels: &[&str], table: &Table) {
        let is_open = !self.gives(MONTH) && !self.gives(WEEK);
        let wanted = [!self.gives(YEAR), is_open, is_open, self.gives(MONTH) && self.parts[DAY].is_none()];
        let names_months = labels.iter().filter(|label| table.words.month(label).is_some()).count() > 1;
        for (slot, (role, _)) in PARTS.into_iter().enumerate().filter(|&(slot, _)| wanted[slot]) {
            let fits = |label: &str| match role {
                Role::Year => label.len() > 3,
                _ => !(names_months && whole(label).is_some()),
            };
            let stamp = |(&index, label): (&usize, &&str)| {
                let mut stamp = Stamp::default();
                stamp.parts[slot] = Some(part(role, label, table.words).filter(|_| fits(label))?);
                Some((index, stamp))
            };
            let stamped: Vec<_> = indexes.iter().zip(labels).filter_map(stamp).collect();
            if stamped.len() > self.across.len().max(usize::from(!self.gives(YEAR))) {
                self.across = stamped;
            }
        }
    }
}

/// "Min 05/01/2024" is dated by what is left of it.
fn label<'a>(column: &'a Column, table: &'a Table) -> &'a str {
    let is_figure = column.sense.is_some_and(Term::is_figure);
    table.words.unflagged(if is_figure { &column.heading.rest } else { &table.header[column.index] })
}
