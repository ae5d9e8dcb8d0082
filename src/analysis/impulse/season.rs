//! Takes the time of year out of each variable. Otherwise a crop whose price peaks in June seems to lead every crop
//! whose price peaks in July.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, FisherSnedecor};

use super::Panel;
use crate::market::{Day, Every};
use crate::methods::stats::variance;
use crate::methods::timeseries::present;
use crate::methods::tvp_var::{Data, Level, residuals};

const DAYS_IN_YEAR: f64 = 365.2425;
/// Waves of a year down to a month, which can follow a price that drops within a few weeks of the harvest.
const WEEKLY_HARMONICS: usize = 12;
/// With less, the season cannot be told from what happened in one year.
const FEWEST_DAYS: i32 = 700;
/// A season too faint to show at this level in any variable is too faint to pass for an effect.
const SIGNIFICANCE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Season {
    Removed,
    /// No variable shows one, and estimating it would only blur the result.
    Absent,
    Kept,
    /// Kept for want of two years.
    Unknown,
}

pub(super) struct Adjusted {
    pub data: Data,
    pub season: Season,
    /// How many coefficients were estimated for each variable, besides its mean.
    pub terms: usize,
}

/// They span a constant.
fn seasonal_terms(every: Every, start: Day) -> Vec<f64> {
    if every == Every::Month {
        return (1..=12).map(|month| f64::from(start.month() == month)).collect();
    }
    let angle = TAU * f64::from(start.0) / DAYS_IN_YEAR;
    let waves = (1..=WEEKLY_HARMONICS).map(|harmonic| harmonic as f64 * angle);
    waves.flat_map(|angle| [angle.sin(), angle.cos()]).chain([1.0]).collect()
}

/// By the F test of the seasonal terms. Values too few to test are taken to be seasonal.
fn is_seasonal(values: &[f64], design: &[Vec<f64>]) -> bool {
    let all = present(values);
    let left = variance(&present(&residuals(values, design))) / variance(&all);
    let terms = design[0].len() as f64 - 1.0;
    let freedom = all.len() as f64 - terms - 1.0;
    let statistic = (1.0 - left) / terms / (left / freedom);
    FisherSnedecor::new(terms, freedom)
        .ok()
        .is_none_or(|f| !statistic.is_finite() || f.sf(statistic.max(0.0)) < SIGNIFICANCE)
}

/// The levels also lose their trend, so that inflation is not taken for a bond between two prices.
pub(super) fn adjust(panel: &Panel, remove: bool) -> Adjusted {
    let span = panel.starts[panel.starts.len() - 1] - panel.starts[0];
    let seasonal: Vec<Vec<f64>> = panel.starts.iter().map(|&start| seasonal_terms(panel.every, start)).collect();
    let season = match remove {
        false => Season::Kept,
        true if span < FEWEST_DAYS => Season::Unknown,
        true if panel.values.iter().any(|values| is_seasonal(values, &seasonal)) => Season::Removed,
        true => Season::Absent,
    };
    let mut design = if season == Season::Removed { seasonal } else { vec![vec![1.0]; seasonal.len()] };
    let terms = design[0].len() - 1;
    let series = panel.values.iter().map(|values| residuals(values, &design)).collect();
    for (row, regressors) in design.iter_mut().enumerate() {
        regressors.push(row as f64 / panel.starts.len() as f64);
    }
    let level =
        |(variable, values): &(usize, Vec<f64>)| Level { variable: *variable, values: residuals(values, &design) };
    Adjusted { data: Data { series, levels: panel.levels.iter().map(level).collect() }, season, terms }
}
