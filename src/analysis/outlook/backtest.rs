//! The forecasts from past period ends, and their scores.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Ledger, Record, Settings, Step};
use crate::analysis::{Outcome, Reason};
use crate::market::{Day, SeriesId, words};

/// A past forecast beside the mean that came.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub origin: Day,
    pub step: Step,
    /// None for a period that is not over or had no quote.
    pub actual: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backtest {
    pub settings: Settings,
    /// The series that had a forecast to score.
    pub series: Vec<SeriesId>,
    pub record: Record,
}

/// The days between which origins lie, both included.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub from: Option<Day>,
    pub to: Option<Day>,
}

impl Backtest {
    pub fn sentence(&self, horizon: usize) -> String {
        let (tally, settings) = (self.record.up_to(horizon), self.settings);
        let count = tally.of(settings.model).count;
        if count == 0 {
            return "No forecast from those dates has an outcome yet.".into();
        }
        let [near, far] = tally.coverage(settings.model).map(words::percent);
        format!(
            "{} of {}, {}, were {} The 80% band held {near} of the outcomes, the 95% band {far}.",
            words::counted(count, "forecast"),
            words::counted(self.series.len(), "series"),
            settings.ahead(horizon),
            settings.verdict(&tally)
        )
    }
}

impl Ledger<'_> {
    fn periods(&self, span: Span) -> std::ops::RangeInclusive<i32> {
        let every = self.settings.every;
        span.from.map_or(i32::MIN, |day| every.period(day))..=span.to.map_or(i32::MAX, |day| every.period(day + 1)) - 1
    }

    pub fn trials(&self, series: SeriesId, span: Span, horizon: usize) -> Outcome<Vec<Trial>> {
        let (pool, index) = self.seat(series).map(|(pool, index)| (&self.pools[pool], index))?;
        let sheet = &pool.sheets[index];
        let mut trials = Vec::new();
        for (origin, place) in pool.origins(index, self.periods(span)) {
            for step in pool.steps(index, place, origin, None).into_iter().filter(|step| step.horizon <= horizon) {
                let over = self.settings.every.period(step.period) <= sheet.last_complete();
                let actual =
                    sheet.prices.quoted.get(place + step.horizon).copied().filter(|mean| over && !mean.is_nan());
                trials.push(Trial { origin, step, actual });
            }
        }
        if trials.is_empty() {
            pool.base(index, sheet.origin)?;
            return Err(Reason::new("had no forecast between those dates"));
        }
        Ok(trials)
    }

    pub fn backtest(&self, series: &[SeriesId], span: Span) -> Backtest {
        let record = |&series: &SeriesId| {
            let (pool, index) = self.seat(series).map(|(pool, index)| (&self.pools[pool], index)).ok()?;
            let record = pool.record(index, self.periods(span), pool.sheets[index].last_complete());
            (!record.0.is_empty()).then_some((series, record))
        };
        let (series, records): (Vec<SeriesId>, Vec<Record>) = series.par_iter().filter_map(record).unzip();
        let mut record = Record::default();
        for (horizon, tally) in records.iter().flat_map(|own| (1..).zip(&own.0)) {
            *record.at(horizon) += tally;
        }
        Backtest { settings: self.settings, series, record }
    }
}
