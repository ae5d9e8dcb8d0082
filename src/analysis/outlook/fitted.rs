//! ARIMA, ETS and the SVRs of one series, and their forecasts from every period end so far. They are slow, so they
//! are fitted only when asked for, and reused wherever the prices that they came from are unchanged.

use std::array::from_fn;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::means::Means;
use super::{Model, Origins, Settings};
use crate::analysis::Progress;
use crate::market::{Every, Series};
use crate::methods::arima::Arima;
use crate::methods::timeseries::{Ets, Harmonics, LagSvr, Path, STEPS, present};

/// ARIMA and ETS learn from this many years of months, or of weeks.
const YEARS: [usize; 2] = [20, 6];
/// The SVR learns from this many periods.
const SVR_PERIODS: usize = 120;
const FEWEST: usize = 12;

/// Models as chosen on one calendar date.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fits {
    /// The places of the first and the last period that they saw.
    pub start: usize,
    pub end: usize,
    /// A year has too many weeks for a seasonal model, so for weeks a smooth season is taken out first.
    season: Harmonics,
    pub arima: Option<Arima>,
    pub ets: Option<Ets>,
}

/// Log changes from the latest mean, in the order of `Model::FITTED`. NaN where a model could not be fitted.
type Paths = [Path; Model::FITTED.len()];

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Vintage {
    fits: Fits,
    /// From each period end until the next refit.
    forecasts: Vec<Paths>,
    /// Of the prices behind the fits, and of those behind the last forecast.
    digests: [u64; 2],
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fitted {
    vintages: Vec<Vintage>,
}

/// The digest of everything up to each place.
fn digests(means: &Means, settings: &Settings) -> Vec<u64> {
    let mut hasher = Xxh3Default::new();
    hasher.update(format!("{} {} {:?}", means.first, settings.every, settings.order).as_bytes());
    let digest = |log: &f64| {
        hasher.update(&log.to_le_bytes());
        hasher.digest()
    };
    means.logs.iter().map(digest).collect()
}

/// The end of each year, and of each quarter while a series is young.
fn refits(means: &Means, settings: &Settings) -> Vec<usize> {
    let month = |place: usize| Every::Month.period(settings.every.start(means.first + place as i32));
    let due = |&place: &usize| {
        let standing = &means.standings[place];
        let months = if standing.known < settings.years(2) { 3 } else { 12 };
        standing.known >= FEWEST && means.can_forecast(place) && month(place) / months < month(place + 1) / months
    };
    (0..means.logs.len()).filter(due).collect()
}

impl Fits {
    fn new(logs: &[f64], settings: &Settings) -> Fits {
        let weekly = settings.every == Every::Week;
        let start = logs.len().saturating_sub(settings.years(YEARS[usize::from(weekly)]));
        let start = start + logs[start..].iter().take_while(|log| log.is_nan()).count();
        let season = if weekly { Harmonics::fit(&logs[start..], settings.year()) } else { Harmonics::default() };
        let mut fits = Fits { start, end: logs.len() - 1, season, arima: None, ets: None };
        let values = fits.adjusted(logs);
        let period = if weekly { 1 } else { 12 };
        if present(&values).len() >= FEWEST {
            fits.ets = Ets::choose(&values, period);
            fits.arima = match settings.order {
                Some(order) => Arima::fit(&values, order, period),
                None => Arima::choose(&values, period),
            };
        }
        fits
    }

    /// The values that the models take, from `start` on.
    pub fn adjusted(&self, logs: &[f64]) -> Vec<f64> {
        logs[self.start..].iter().enumerate().map(|(at, log)| log - self.season.at(at)).collect()
    }

    /// From the refit date and each later period end before `until`. Only the filters move.
    fn forecasts(&self, means: &Means, until: usize) -> Vec<Paths> {
        let values = self.adjusted(&means.logs[..until]);
        let seen = self.end + 1 - self.start;
        let learn = |values: &[f64]| LagSvr::fit(&values[seen.saturating_sub(SVR_PERIODS)..seen]);
        let residuals = self.arima.as_ref().map(|arima| arima.residuals(&values)).unwrap_or_default();
        let svr = learn(&values);
        let residual_svr = self.arima.as_ref().and_then(|_| learn(&residuals));
        let mut filter = self.arima.as_ref().map(Arima::filter);
        let mut forecasts = Vec::new();
        for count in 1..=values.len() {
            filter.as_mut().map(|filter| filter.take(values[count - 1]));
            if count < seen {
                continue;
            }
            let arima = filter.as_ref().map(|filter| filter.forecast(STEPS));
            let mut hybrid = arima.clone();
            if let (Some(hybrid), Some(svr)) = (&mut hybrid, &residual_svr) {
                hybrid.iter_mut().zip(svr.forecast(&residuals[..count], STEPS)).for_each(|(sum, more)| *sum += more);
            }
            let svr = svr.as_ref().map(|svr| svr.forecast(&values[..count], STEPS));
            let ets = self.ets.as_ref().map(|ets| ets.forecast(&values[..count], STEPS));
            let level = means.standings[self.start + count - 1].level;
            let offsets: [f64; STEPS] = from_fn(|step| self.season.at(count + step) - level);
            let path = |logs: Option<Vec<f64>>| match logs {
                Some(logs) => from_fn(|step| (logs[step] + offsets[step]) as f32),
                None => [f32::NAN; STEPS],
            };
            forecasts.push([arima, svr, hybrid, ets].map(path));
        }
        forecasts
    }
}

impl Fitted {
    /// Brings the fits up to the series' origin. After a cancellation they are incomplete.
    pub fn update(self, series: &Series, origins: &Origins, progress: &Progress) -> Fitted {
        match origins.of(series.id) {
            Ok(_) => self.extend(&Means::new(series, origins.settings, origins.end(series)), progress),
            Err(_) => Fitted::default(),
        }
    }

    pub(super) fn extend(self, means: &Means, progress: &Progress) -> Fitted {
        let settings = &means.settings;
        let digests = digests(means, settings);
        let mut old = self.vintages;
        let refits = refits(means, settings);
        let spans = refits.iter().zip(refits.iter().skip(1).copied().chain([means.logs.len()]));
        let vintages = spans.take_while(|_| !progress.cancelled()).map(|(&end, until)| {
            let wanted = [digests[end], digests[until - 1]];
            let fits = match old.iter().position(|old| old.digests[0] == wanted[0]).map(|at| old.swap_remove(at)) {
                Some(old) if old.digests == wanted => return old,
                Some(old) => old.fits,
                None => Fits::new(&means.logs[..=end], settings),
            };
            Vintage { forecasts: fits.forecasts(means, until), fits, digests: wanted }
        });
        Fitted { vintages: vintages.collect() }
    }

    fn vintage(&self, place: usize) -> Option<&Vintage> {
        self.vintages[..self.vintages.partition_point(|vintage| vintage.fits.end <= place)].last()
    }

    /// The models in force at the end of the period at `place`.
    pub(super) fn fits(&self, place: usize) -> Option<&Fits> {
        Some(&self.vintage(place)?.fits)
    }

    /// What one of `Model::FITTED` said then, as a log change from the latest price.
    pub(super) fn forecast(&self, model: Model, means: &Means, place: usize, step: usize) -> Option<f64> {
        if means.is_fixed(place) {
            return Some(0.0);
        }
        let vintage = self.vintage(place)?;
        let paths = vintage.forecasts.get(place - vintage.fits.end)?;
        let from_mean = paths[Model::FITTED.iter().position(|&fitted| fitted == model)?][step];
        means.standings[place].change_from_latest(from_mean.into())
    }
}
