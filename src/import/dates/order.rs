//! Whether a column's dates are day first, month first or year first.

use anyhow::{Result, bail};

use super::spelling::Spelling;
use crate::import::DateOrder::{self, Dmy, Mdy, Ym, Ymd};
use crate::import::quoted;
use crate::market::Day;

/// What one order makes of the cells.
#[derive(Clone, Default)]
struct Reading {
    failures: usize,
    failure: Option<(u32, String)>,
    span: Option<(Day, Day)>,
    past_the_first: bool,
}

impl Reading {
    fn days(&self) -> i32 {
        self.span.map_or(0, |(first, last)| last - first)
    }
}

/// What the cells of a column show, whose meaning depends on the order.
#[derive(Default)]
pub struct Evidence {
    readings: [Reading; 3],
    cells: usize,
    numeric: bool,
    /// The first cell that two orders read differently.
    doubtful: Option<(u32, String, Spelling)>,
    short: Option<Short>,
    /// Dates that a spreadsheet stored as dates, by whether their day could be a month.
    typed: [usize; 2],
}

/// Cells such as Jan-14.
struct Short {
    example: (u32, String),
    number_first: bool,
    last: (u32, u64),
    /// Steps to another month, and steps within one.
    steps: [usize; 2],
}

impl Evidence {
    pub fn see(&mut self, line: u32, cell: &str, spelling: Spelling, typed: bool) {
        match spelling {
            Spelling::Plain(day, _) if typed => self.typed[usize::from(day.format("%d").as_str() > "12")] += 1,
            Spelling::Plain(..) => {}
            Spelling::Short { month, number, month_first } => {
                let now = (month, number.value());
                let new = || Short { example: (line, cell.into()), number_first: false, last: now, steps: [0, 0] };
                let short = self.short.get_or_insert_with(new);
                if !month_first && !short.number_first && (1..=31).contains(&now.1) {
                    (short.example, short.number_first) = ((line, cell.into()), true);
                }
                if now != short.last {
                    short.steps[usize::from(month == short.last.0)] += 1;
                }
                short.last = now;
            }
            Spelling::Numeric(_) | Spelling::Named(..) => self.see_ordered(line, cell, spelling),
        }
    }

    fn see_ordered(&mut self, line: u32, cell: &str, spelling: Spelling) {
        let days = [Dmy, Mdy, Ymd].map(|order| spelling.read(Some(order)).map(|(day, _)| day));
        let Some(some) = days.into_iter().flatten().next() else { return };
        self.cells += 1;
        self.numeric |= matches!(spelling, Spelling::Numeric(_));
        if self.doubtful.is_none() && days.iter().flatten().any(|&day| day != some) {
            self.doubtful = Some((line, cell.into(), spelling));
        }
        for (reading, day) in self.readings.iter_mut().zip(days) {
            let Some(day) = day else {
                reading.failures += 1;
                reading.failure.get_or_insert_with(|| (line, cell.into()));
                continue;
            };
            reading.span = Some(reading.span.map_or((day, day), |(first, last)| (first.min(day), last.max(day))));
            reading.past_the_first = reading.past_the_first || day.format("%d") != "01";
        }
    }

    /// A spreadsheet set to the other order turns the dates that it can into wrong ones, and leaves the rest as text.
    pub fn flipped(&self) -> bool {
        let never = |order: DateOrder| self.readings[order as usize].failures == self.cells;
        self.numeric && self.typed[0] >= 3 && self.typed[1] == 0 && (never(Dmy) || never(Mdy))
    }

    /// `None` where no cell needs an order.
    pub fn settle(&self, told: Option<DateOrder>) -> Result<Option<DateOrder>> {
        if let Some(short) = self.short.as_ref().filter(|short| short.steps[0] + short.steps[1] >= self.cells) {
            let (line, cell) = &short.example;
            if told != Some(Ym) && (short.number_first || short.steps[0] <= short.steps[1]) {
                bail!(
                    "{}{} could be a month of a year or a day with no year; if the number is the year, add \
                     --date-order ym, and if it is the day, add --date with the file's last date",
                    at(*line),
                    quoted(cell)
                );
            }
            return Ok(Some(Ym));
        }
        if self.cells == 0 {
            return Ok(None);
        }
        let of = |order: DateOrder| &self.readings[order as usize];
        let best = [Dmy, Mdy, Ymd].into_iter().min_by_key(|&order| of(order).failures).unwrap_or(Dmy);
        if let Some(told) = told.filter(|&told| told != Ym) {
            if let Some((line, cell)) = of(told).failure.as_ref().filter(|_| of(told).failures > 2 * of(best).failures)
            {
                bail!("{}{} does not fit --date-order {}; try {}", at(*line), quoted(cell), told.name(), best.name());
            }
            return Ok(Some(told));
        }
        if let Some((line, cell)) = of(best).failure.as_ref().filter(|_| of(best).failures * 100 > self.cells) {
            bail!(
                "the dates are not all in one order: most fit {0} but {1} on line {line} does not; correct them, or \
                 add --date-order {0} to skip such rows",
                best.name(),
                quoted(cell)
            );
        }
        if self.flipped() {
            bail!(
                "a spreadsheet seems to have swapped day and month in the dates up to the 12th, and left the others \
                 as text; add --date-order {} to swap them back",
                best.name()
            );
        }
        let mut open: Vec<_> = [Dmy, Mdy, Ymd].into_iter().filter(|&o| of(o).failures == of(best).failures).collect();
        self.narrow(&mut open);
        match &self.doubtful {
            Some((line, cell, spelling)) if open.len() > 1 => {
                let choice = |&order: &DateOrder| {
                    let day = spelling.read(Some(order))?.0.format("%-d %B %Y");
                    Some(format!("--date-order {} for {day}", order.name()))
                };
                let choices: Vec<_> = open.iter().filter_map(choice).collect();
                bail!(
                    "{}the date {} can be read in more than one way; add {}",
                    at(*line),
                    quoted(cell),
                    choices.join(", or ")
                )
            }
            _ => Ok(open.first().copied()),
        }
    }

    /// Drops the orders that fit every cell but make nonsense of the column.
    fn narrow(&self, open: &mut Vec<DateOrder>) {
        let of = |order: DateOrder| &self.readings[order as usize];
        if !self.numeric {
            open.retain(|&order| order != Mdy);
        }
        // Days taken for years scatter a few weeks over decades.
        if let [first, .., Ymd] = open[..] {
            if of(first).days() > 8 * of(Ymd).days().max(30) && of(Ymd).past_the_first {
                *open = vec![Ymd];
            } else if !self.numeric || of(Ymd).days() > 8 * of(first).days().max(30) {
                open.pop();
            }
        }
        // The first of each month for years on end, rather than the first twelve days of each January.
        let monthly = |&order: &DateOrder| !of(order).past_the_first && of(order).days() > 366 && self.cells > 12;
        if let Some(order) = open.iter().copied().find(monthly) {
            *open = vec![order];
        }
    }
}

/// A date in a file's name or among JSON keys has no line.
fn at(line: u32) -> String {
    if line == 0 { String::new() } else { format!("line {line}: ") }
}
