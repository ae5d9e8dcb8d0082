//! Where a series stands at each step, and how much it has been moving. Prices are logarithms here.

use super::smoothing::{Ewma, PrefixSums, exact, sign, soften};
use crate::analysis::trend::timeline::Timeline;
use crate::market::Every;

/// The usual size of a week's or month's change before any is known.
pub const PRIOR_VOLATILITY: f64 = 0.06;
/// Keeps moves finite in units of a price that never moves.
pub const LEAST_VOLATILITY: f64 = 0.003;
/// A larger change adds no more to the volatility.
pub const LARGEST_CHANGE: f64 = 0.7;

/// Lengths of time in steps. A monthly series looks further back, in proportion to what it calls.
#[derive(Clone, Copy)]
pub struct Lengths {
    pub span: isize,
    pub month: isize,
    pub quarter: isize,
    pub year: isize,
    days_per_step: f64,
}

impl Lengths {
    pub fn of(every: Every) -> Lengths {
        match every {
            Every::Day => Lengths { span: 7, month: 28, quarter: 91, year: 364, days_per_step: 1.0 },
            Every::Week => Lengths { span: 1, month: 4, quarter: 13, year: 52, days_per_step: 7.0 },
            Every::Month => Lengths { span: 1, month: 3, quarter: 6, year: 12, days_per_step: 365.25 / 12.0 },
        }
    }

    pub fn steps(self, days: f64) -> isize {
        (days / self.days_per_step).round() as isize
    }
}

/// The share of recent quotes that differed from the one before.
pub fn liveliness() -> Ewma {
    Ewma::new(30.0, 0.5, 1.0)
}

#[derive(Clone, Copy)]
pub struct State {
    /// The newest quote.
    pub last: f64,
    /// The span's mean; NaN without one.
    pub level: f64,
    /// The newest quote less the mean.
    pub gap: f64,
    /// The mean less that of the span before.
    pub change: f64,
    /// This step's quote less the one before it; NaN without one.
    pub moved: f64,
    /// The usual size of `change`, by which other moves are measured.
    pub volatility: f64,
    pub liveliness: f64,
}

impl State {
    /// A move in units of the usual one.
    pub fn measure(&self, change: f64) -> f64 {
        soften(exact(change) / self.volatility)
    }
}

pub struct States {
    pub each: Vec<State>,
    /// Of the quotes.
    pub prices: PrefixSums,
}

impl States {
    pub fn new(timeline: &Timeline) -> States {
        let span = timeline.span as f64;
        let mut recent = Ewma::new(4.3 * span, PRIOR_VOLATILITY, 0.3 * span);
        let mut lasting = Ewma::new(26.0 * span, PRIOR_VOLATILITY, 0.3 * span);
        let mut liveliness = liveliness();
        let quotes = timeline.log_prices();
        let mut each: Vec<State> = Vec::with_capacity(timeline.len());
        for (step, &quote) in quotes.iter().enumerate() {
            let before = each.last().map_or(f64::NAN, |state| state.last);
            let last = if quote.is_nan() { before } else { quote };
            let level = timeline.means[step].ln();
            let change = step.checked_sub(timeline.span).map_or(f64::NAN, |then| exact(level - each[then].level));
            let moved = exact(quote - before);
            let size = change.abs().clamp(0.0, LARGEST_CHANGE);
            recent.add(size);
            lasting.add(size);
            liveliness.add(sign(moved).abs());
            each.push(State {
                last,
                level,
                gap: exact(last - level),
                change,
                moved,
                volatility: recent.mean.midpoint(lasting.mean) + LEAST_VOLATILITY,
                liveliness: liveliness.mean,
            });
        }
        States { each, prices: PrefixSums::new(quotes.into_iter()) }
    }

    /// The newest quote as of a step; NaN before the series began.
    pub fn last(&self, step: isize) -> f64 {
        if step < 0 { f64::NAN } else { self.each[step as usize].last }
    }

    /// The newest quote less the mean of the `length` steps that end on `step`.
    pub fn above_mean(&self, step: isize, length: isize) -> f64 {
        self.last(step) - self.prices.trailing(step, length)
    }
}
