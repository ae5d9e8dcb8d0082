//! Whether a ratio is large for its series, judged by the series' own past.

use crate::market::{Day, Every};
use crate::methods::stats::quantile;

/// With fewer earlier ratios than this, a series has no habits to judge by.
const FEWEST_RATIOS: usize = 24;

/// A large ratio is beyond `quantile` of those in the last `years`, and at least `least`.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    pub quantile: f64,
    pub years: i32,
    pub least: f64,
    /// What is taken as large in a series without habits.
    pub at_first: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Bar {
    /// Above 1; a fall is held against its inverse.
    pub ratio: f64,
    pub by_habit: bool,
}

pub(super) struct Gauge<'a> {
    rule: Rule,
    days: &'a [Day],
    /// One for each day; NaN where there is none.
    ratios: Vec<f64>,
    /// The month last asked about, with its bar.
    known: Option<(i32, Bar)>,
}

impl<'a> Gauge<'a> {
    pub fn new(rule: Rule, days: &'a [Day], ratios: Vec<f64>) -> Gauge<'a> {
        Gauge { rule, days, ratios, known: None }
    }

    /// The ratio at `index` with its bar, if it is a large rise (`sign` 1) or a large fall (-1).
    pub fn large(&mut self, index: usize, sign: i32) -> Option<(f64, Bar)> {
        let ratio = Some(self.ratios[index]).filter(|ratio| ratio.powi(sign) > self.rule.least)?;
        let bar = self.bar(Every::Month.period(self.days[index]));
        (ratio.powi(sign) > bar.ratio).then_some((ratio, bar))
    }

    /// Set from the ratios before the month began, so that later quotes never move it.
    fn bar(&mut self, month: i32) -> Bar {
        if let Some((_, bar)) = self.known.filter(|(known, _)| *known == month) {
            return bar;
        }
        let place = |day: Day| self.days.partition_point(|&other| other < day);
        let start = Every::Month.start(month);
        let earlier = &self.ratios[place(start - 365 * self.rule.years)..place(start)];
        let mut sizes: Vec<f64> =
            earlier.iter().filter(|ratio| !ratio.is_nan()).map(|ratio| ratio.max(ratio.recip())).collect();
        let by_habit = sizes.len() >= FEWEST_RATIOS;
        let ratio = if by_habit { quantile(&mut sizes, self.rule.quantile) } else { self.rule.at_first };
        let bar = Bar { ratio: ratio.max(self.rule.least), by_habit };
        self.known = Some((month, bar));
        bar
    }
}

/// For each day, the mean of the values of the `recent` days up to it, and that of the `earlier` days before those.
/// A mean of fewer than `fewest` values is NaN.
pub(super) fn trailing_means(
    days: &[Day],
    values: &[f64],
    recent: i32,
    earlier: i32,
    fewest: usize,
) -> Vec<(f64, f64)> {
    let mut totals = vec![0.0];
    totals.extend(values.iter().scan(0.0, |total, value| {
        *total += value;
        Some(*total)
    }));
    let mean = |from: usize, to: usize| {
        if to - from < fewest { f64::NAN } else { (totals[to] - totals[from]) / (to - from) as f64 }
    };
    let mut middle = 0;
    let mut first = 0;
    let means = days.iter().enumerate().map(|(at, &day)| {
        middle += days[middle..].iter().take_while(|&&other| other <= day - recent).count();
        first += days[first..].iter().take_while(|&&other| other <= day - recent - earlier).count();
        (mean(middle, at + 1), mean(first, middle))
    });
    means.collect()
}
