//! Whether a column's dates are day first, month first or year first.

use chrono::Datelike;

use super::spelling::Spelling;
use crate::import::DateOrder::{self, Dmy, Mdy, Ym, Ymd};
use crate::import::{Hint, Question, Unclear};
use crate::market::{Day, Excerpt};

const ORDERS: [DateOrder; 3] = [Dmy, Mdy, Ymd];

/// What one order makes of the cells.
#[derive(Clone, Default)]
struct Reading {
    failures: usize,
    failure: Option<(u32, Excerpt)>,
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
    doubtful: Option<(u32, Excerpt, Spelling)>,
    short: Option<Short>,
    /// The first cell that has no year, where nothing else gives one.
    yearless: Option<(u32, Excerpt)>,
    /// Dates that a spreadsheet stored as dates, by whether their day could be a month.
    typed: [usize; 2],
}

/// Cells such as Jan-14.
struct Short {
    example: (u32, Excerpt),
    number_first: bool,
    last: (u32, u64),
    /// Steps to another month, and steps within one.
    steps: [usize; 2],
}

impl Evidence {
    pub fn see(&mut self, line: u32, cell: &str, spelling: Spelling, typed: bool) {
        match spelling {
            Spelling::Plain(day, _) if typed => self.typed[usize::from(day.date().day() > 12)] += 1,
            Spelling::Plain(..) => {}
            Spelling::Short { month, number, month_first } => {
                let now = (month, number.value());
                let new = || Short { example: (line, cell.into()), number_first: false, last: now, steps: [0, 0] };
                let short = self.short.get_or_insert_with(new);
                if !month_first && !short.number_first && (1..=31).contains(&now.1) {
                    short.example = (line, cell.into());
                    short.number_first = true;
                }
                if now != short.last {
                    short.steps[usize::from(month == short.last.0)] += 1;
                }
                short.last = now;
            }
            Spelling::Yearless { until: None, .. } => _ = self.yearless.get_or_insert_with(|| (line, cell.into())),
            Spelling::Numeric(_) | Spelling::Named(..) | Spelling::Yearless { .. } => {
                self.see_ordered(line, cell, spelling)
            }
        }
    }

    fn see_ordered(&mut self, line: u32, cell: &str, spelling: Spelling) {
        let days = ORDERS.map(|order| spelling.read(Some(order)).map(|(day, _)| day));
        let Some(some) = days.into_iter().flatten().next() else { return };
        self.cells += 1;
        self.numeric |= !matches!(spelling, Spelling::Named(..));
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
            reading.past_the_first |= day.date().day() != 1;
        }
    }

    /// A spreadsheet set to the other order turns the dates that it can into wrong ones, and leaves the rest as text.
    pub fn flipped(&self) -> bool {
        let never = |order: DateOrder| self.readings[order as usize].failures == self.cells;
        self.numeric && self.typed[0] >= 3 && self.typed[1] == 0 && (never(Dmy) || never(Mdy))
    }

    /// Whether cells such as 7-Feb and 14-Feb step through the days of a month, and so hold no years.
    pub fn has_days_without_year(&self) -> bool {
        self.yearless.is_some() || self.short.as_ref().is_some_and(|short| short.steps[1] >= short.steps[0].max(1))
    }

    fn of(&self, order: DateOrder) -> &Reading {
        &self.readings[order as usize]
    }

    /// `None` where no cell needs an order.
    pub fn settle(&self, told: Option<DateOrder>) -> Result<Option<DateOrder>, Question> {
        if let Some((line, cell)) = &self.yearless {
            return Err(Unclear::DateWithoutYear(cell.clone()).ask([Hint::LastDate]).on_line(*line));
        }
        if let Some(short) = self.short.as_ref().filter(|short| short.steps[0] + short.steps[1] >= self.cells) {
            let (line, cell) = &short.example;
            if told != Some(Ym) && (short.number_first || short.steps[0] <= short.steps[1]) {
                // Numbers that step on within one month after another are days.
                let may_be_years = short.steps[1] <= short.steps[0].max(2);
                let hints = may_be_years.then_some(Hint::NumberIsYear).into_iter().chain([Hint::LastDate]);
                return Err(Unclear::DayOrYear(cell.clone()).ask(hints).on_line(*line));
            }
            return Ok(Some(Ym));
        }
        if self.cells == 0 {
            return Ok(None);
        }
        let best = ORDERS.into_iter().min_by_key(|&order| self.of(order).failures).unwrap_or(Dmy);
        match told.filter(|&told| told != Ym) {
            Some(told) => self.check(told, best).map(|()| Some(told)),
            None => self.choose(best),
        }
    }

    fn check(&self, told: DateOrder, best: DateOrder) -> Result<(), Question> {
        match &self.of(told).failure {
            Some((line, cell)) if self.of(told).failures > 2 * self.of(best).failures => {
                Err(Unclear::AgainstOrder { cell: cell.clone(), told }.ask([Hint::OrderThatFits(best)]).on_line(*line))
            }
            _ => Ok(()),
        }
    }

    fn choose(&self, best: DateOrder) -> Result<Option<DateOrder>, Question> {
        let fewest = self.of(best).failures;
        if let Some((line, cell)) = self.of(best).failure.as_ref().filter(|_| fewest * 100 > self.cells) {
            let unclear = Unclear::MixedOrders { cell: cell.clone(), most: best };
            return Err(unclear.ask([Hint::OrderThatFits(best)]).on_line(*line));
        }
        if self.flipped() {
            return Err(Unclear::SwappedDates.ask([Hint::SwapBack(best)]));
        }
        let mut open: Vec<_> = ORDERS.into_iter().filter(|&order| self.of(order).failures == fewest).collect();
        self.narrow(&mut open);
        match &self.doubtful {
            Some((line, cell, spelling)) if open.len() > 1 => {
                let hint = |&order: &DateOrder| Some(Hint::Order(order, spelling.read(Some(order))?.0));
                Err(Unclear::DateOrder(cell.clone()).ask(open.iter().filter_map(hint)).on_line(*line))
            }
            _ => Ok(open.first().copied()),
        }
    }

    /// Drops the orders that fit every cell but make nonsense of the column.
    fn narrow(&self, open: &mut Vec<DateOrder>) {
        let of = |order: DateOrder| self.of(order);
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
