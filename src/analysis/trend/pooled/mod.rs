//! The default model: one fit across all series of a period, which starts from how any price behaves and
//! learns as much more as the store's history supports.

mod crowd;
mod direction;
mod festivals;
mod habits;
mod seasons;
mod signals;
mod size;
mod track;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub(super) use crowd::Crowd;
use direction::Direction;
pub use direction::Driver;
pub use festivals::Festival;
pub(super) use signals::Reader;
use signals::Signals;
pub use signals::Theme;
use size::Size;

use super::steps::{Steps, span};
use super::{Cuts, Pool};
use crate::analysis::{Outcome, Progress, Reason};
use crate::market::{Day, Series, SeriesId};

/// A fit learns from about this many origins at most, however large the store.
const MOST_EXAMPLES: usize = 80_000;

/// The weeks or months in a stretch. It does not divide the year, so each half meets every season.
const STRETCH: i32 = 7;

/// The odds are tuned to the record of this many weeks or months before the refit.
const RECENT: i32 = 78;

/// A past origin, and the change in the logarithm of the mean that followed.
struct Example {
    series: SeriesId,
    signals: Signals,
    change: f64,
    period: i32,
    /// The weeks or months from its origin to the refit.
    age: i32,
    /// 0 or 1, by alternate stretches of time.
    half: usize,
}

impl Example {
    fn rose(&self) -> bool {
        self.change > 0.0
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pooled {
    direction: Direction,
    size: Size,
}

impl Pooled {
    /// Learns from the outcomes that were complete before `refit`.
    pub(super) fn fit(pool: &Pool, crowd: &Crowd, refit: Day, progress: &Progress) -> Outcome<Pooled> {
        let known = |series: &Series| series.history.until(refit - 1).len();
        let members: Vec<&Series> = pool.series.iter().copied().filter(|series| known(series) > 0).collect();
        let stride = stride(members.iter().map(|series| known(series)).sum());
        let stretch = STRETCH * span(pool.every) as i32;
        let each = members.par_iter().enumerate().filter(|_| !progress.cancelled());
        let examples: Vec<Example> = each
            .flat_map_iter(|(place, series)| {
                let steps = Steps::new(series.history.until(refit - 1), pool.every);
                let reader = Reader::new(pool, crowd, series, &steps);
                let origins = (2 * steps.span + place % stride..steps.len()).step_by(stride);
                let ended = origins.take_while(|&step| steps.end(step + steps.span) < refit);
                let example = |step| {
                    let change = steps.change(step + steps.span)?.max(-0.99).ln_1p();
                    let period = pool.every.period(steps.end(step));
                    let half = period.div_euclid(stretch).rem_euclid(2) as usize;
                    let age = (pool.every.period(refit) - period) / steps.span as i32;
                    Some(Example { age, series: series.id, signals: reader.signals(step), change, period, half })
                };
                ended.filter_map(example).collect::<Vec<_>>()
            })
            .collect();
        progress.check()?;
        // Origins on neighbouring days share most of their outcome, and series of one date share part of it.
        let overlap = (span(pool.every) as f64 / stride as f64).max(1.0) * herding(&examples).powf(0.4);
        let moved: Vec<&Example> = examples.iter().filter(|example| example.change != 0.0).collect();
        let (direction, margins) = Direction::fit(&moved, overlap).map_err(|error| Reason::Prose(error.to_string()))?;
        progress.check()?;
        let size = Size::fit(&examples, &moved, &margins, overlap);
        Ok(Pooled { direction, size })
    }

    /// The odds of each class, for each of a series' origins.
    pub(super) fn odds(
        &self,
        series: SeriesId,
        signals: &[Signals],
        cuts: impl Iterator<Item = Cuts>,
    ) -> Vec<Vec<f64>> {
        let each = signals.iter().zip(self.direction.margins(series, signals)).zip(cuts);
        each.map(|((signals, margin), cuts)| self.size.odds(signals, margin, cuts)).collect()
    }

    pub(super) fn drivers(&self, series: SeriesId, signals: &Signals) -> Outcome<Vec<Driver>> {
        self.direction.drivers(series, signals).map_err(|error| Reason::Prose(error.to_string()))
    }
}

/// How many examples of one date are worth one independent example, because series rise and fall together.
fn herding(examples: &[Example]) -> f64 {
    let mut balances = BTreeMap::<i32, i64>::new();
    let moved = examples.iter().filter(|example| example.change != 0.0);
    moved.clone().for_each(|example| *balances.entry(example.period).or_default() += example.change.signum() as i64);
    (balances.values().map(|balance| balance * balance).sum::<i64>() as f64 / moved.count() as f64).max(1.0)
}

/// Every how many steps an example is taken. Never a whole number of weeks, so that all weekdays are learnt.
fn stride(quotes: usize) -> usize {
    let stride = quotes.div_ceil(MOST_EXAMPLES).max(1);
    stride + usize::from(stride.is_multiple_of(7))
}
