//! The forecasts from past period ends, and their scores.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Latest, NoForecast, Record, Replay, Settings, Step};
use crate::market::{Day, SeriesId};

/// A past forecast beside the mean that came, both in the currency of its origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    pub origin: Day,
    pub latest: Latest,
    pub step: Step,
    /// None for a period that is not over or had no quote.
    pub actual: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Backtest {
    pub settings: Settings,
    /// The number of series that had a forecast to score.
    pub scored: usize,
    pub unscored: HashMap<SeriesId, NoForecast>,
    pub record: Record,
}

/// The days between which origins lie, both included.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub from: Option<Day>,
    pub to: Option<Day>,
}

impl Replay<'_> {
    fn periods(&self, span: Span) -> RangeInclusive<i32> {
        let settings = self.origins.settings;
        let first = span.from.map_or(i32::MIN, |day| settings.every.period(day));
        first..=span.to.map_or(i32::MAX, |day| settings.complete_by(day))
    }

    fn why_unscored(&self, series: SeriesId) -> NoForecast {
        let current = self.seat(series).and_then(|(pool, index)| pool.at(index, self.origins.of(series)?.period));
        current.err().unwrap_or(NoForecast::NothingToScore)
    }

    pub fn trials(&self, series: SeriesId, span: Span, horizon: usize) -> Result<Vec<Trial>, NoForecast> {
        let (pool, index) = self.seat(series)?;
        let mut trials = Vec::new();
        let periods = self.periods(span);
        let last = pool.panel.members[index].last_complete().min(*periods.end());
        for (case, projection) in pool.past(index, *periods.start()..=last) {
            let origin = projection.every.end(projection.period);
            let series = case.member.series;
            let currency = series.scale_on(origin);
            let latest = Latest::of(series, origin).ok_or(NoForecast::NoQuotes)?;
            for step in projection.steps().take_while(|step| step.horizon <= horizon) {
                let over = case.period() + step.horizon as i32 <= case.member.last_complete();
                let mean = case.member.means.prices.get(case.place + step.horizon);
                let actual = mean.filter(|mean| over && !mean.is_nan()).map(|mean| mean * currency);
                trials.push(Trial { origin, latest, step: step.scaled(currency), actual });
            }
        }
        if trials.is_empty() { Err(self.why_unscored(series)) } else { Ok(trials) }
    }

    pub fn backtest(&self, series: &[SeriesId], span: Span) -> Backtest {
        let record = |&series: &SeriesId| {
            let (pool, index) = self.seat(series).ok()?;
            let record = pool.record(index, self.periods(span), i32::MIN..=pool.panel.members[index].last_complete());
            record.since.is_some().then_some(record)
        };
        let records: Vec<Option<Record>> = series.par_iter().map(record).collect();
        let mut backtest = Backtest {
            settings: self.origins.settings,
            scored: 0,
            unscored: HashMap::default(),
            record: Record::default(),
        };
        for (&series, record) in series.iter().zip(records) {
            match record {
                Some(record) => {
                    backtest.scored += 1;
                    backtest.record.merge(&record);
                }
                None => _ = backtest.unscored.insert(series, self.why_unscored(series)),
            }
        }
        backtest
    }
}
