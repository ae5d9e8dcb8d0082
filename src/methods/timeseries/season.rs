//! Trend, season and remainder.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use super::present;
use crate::methods::least_squares::{LeastSquares, dot};
use crate::methods::stats::{mean, variance};

/// The classical additive decomposition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decomposition {
    /// A centred moving average, so NaN for half a period at each end.
    pub trend: Vec<f64>,
    /// One effect for each place in the period, counted from the first value; NaN for a place never seen.
    pub season: Vec<f64>,
    pub remainder: Vec<f64>,
}

/// Straight lines across gaps, and level beyond the ends.
fn interpolate(values: &[f64]) -> Vec<f64> {
    let known: Vec<usize> = (0..values.len()).filter(|&at| !values[at].is_nan()).collect();
    let value = |at: usize| {
        let next = known.partition_point(|&place| place < at);
        match (known.get(next.wrapping_sub(1)), known.get(next)) {
            (Some(&a), Some(&b)) if b > at => values[a] + (values[b] - values[a]) * (at - a) as f64 / (b - a) as f64,
            (_, Some(&nearest)) | (Some(&nearest), None) => values[nearest],
            (None, None) => f64::NAN,
        }
    };
    (0..values.len()).map(value).collect()
}

/// None for less than two periods.
pub fn decompose(values: &[f64], period: usize) -> Option<Decomposition> {
    if period < 2 || values.len() < 2 * period {
        return None;
    }
    let whole = interpolate(values);
    let half = period / 2;
    let mut trend = vec![f64::NAN; values.len()];
    for (centre, window) in trend[half..].iter_mut().zip(whole.windows(2 * half + 1)) {
        let ends = if period.is_multiple_of(2) { (window[0] + window[2 * half]) / 2.0 } else { 0.0 };
        *centre = (window.iter().sum::<f64>() - ends) / period as f64;
    }
    let detrended: Vec<f64> = values.iter().zip(&trend).map(|(value, trend)| value - trend).collect();
    let effect = |place: usize| mean(&present(&detrended[place..].iter().copied().step_by(period).collect::<Vec<_>>()));
    let effects: Vec<f64> = (0..period).map(effect).collect();
    let centre = mean(&present(&effects));
    let season: Vec<f64> = effects.iter().map(|effect| effect - centre).collect();
    let remainder = detrended.iter().zip(season.iter().cycle()).map(|(value, season)| value - season).collect();
    Some(Decomposition { trend, season, remainder })
}

/// Interpolates along the usual season where that is known.
pub fn fill_gaps(values: &[f64], period: usize) -> Vec<f64> {
    let season = decompose(values, period).map(|parts| interpolate(&parts.season));
    let season = season.filter(|season| !season[0].is_nan()).unwrap_or_else(|| vec![0.0]);
    let adjusted: Vec<f64> = values.iter().zip(season.iter().cycle()).map(|(value, season)| value - season).collect();
    let filled = interpolate(&adjusted).into_iter().zip(season.iter().cycle()).map(|(value, season)| value + season);
    values.iter().zip(filled).map(|(&value, filled)| if value.is_nan() { filled } else { value }).collect()
}

/// The share of the detrended variance that the season explains in an STL decomposition, from 0 to 1.
/// `values` has no gaps.
pub fn seasonal_strength(values: &[f64], period: usize) -> f64 {
    let centred: Vec<f64> = values.iter().map(|value| value - values[0]).collect();
    let Ok(parts) = stlrs::Stl::params().seasonal_length(11).fit(&centred, period) else { return 0.0 };
    let detrended: Vec<f64> = parts.seasonal().iter().zip(parts.remainder()).map(|(a, b)| a + b).collect();
    (1.0 - variance(parts.remainder()) / variance(&detrended)).max(0.0)
}

/// Fills `row` with the cosine and sine of each multiple of the period's frequency at place `at`.
pub(super) fn waves(at: usize, period: f64, row: &mut [f64]) {
    for (index, cell) in row.iter_mut().enumerate() {
        let angle = TAU * (index / 2 + 1) as f64 * at as f64 / period;
        *cell = if index % 2 == 0 { angle.cos() } else { angle.sin() };
    }
}

/// A smooth season for a long period that need not be whole, such as the 52.18 weeks of a year.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Harmonics {
    period: f64,
    weights: Vec<f64>,
}

impl Harmonics {
    /// Flat for less than two periods.
    pub fn fit(values: &[f64], period: f64) -> Harmonics {
        let Some(parts) = decompose(values, period as usize) else { return Harmonics::default() };
        let mut row = [0.0; 8];
        let mut squares = LeastSquares::new(row.len());
        for (at, detrended) in values.iter().zip(&parts.trend).map(|(value, trend)| value - trend).enumerate() {
            if !detrended.is_nan() {
                waves(at, period, &mut row);
                squares.add(&row, detrended);
            }
        }
        // The ridge is worth a third of a period of flat prices, and keeps an off-season from swinging.
        Harmonics { period, weights: squares.solve(period / 6.0).map(|fit| fit.coefficients).unwrap_or_default() }
    }

    pub fn at(&self, at: usize) -> f64 {
        let mut row = vec![0.0; self.weights.len()];
        waves(at, self.period, &mut row);
        dot(&row, &self.weights)
    }
}
