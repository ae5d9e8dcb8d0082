//! The augmented Dickey-Fuller and KPSS tests. They ask opposite questions, so they are read together.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal};

use super::{acf, difference, present};
use crate::methods::least_squares::{Fit, LeastSquares, dot};
use crate::methods::stats::mean;

/// The deterministic terms of the Dickey-Fuller regression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Terms {
    None,
    Constant,
    /// A constant and a linear trend.
    Trend,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adf {
    pub statistic: f64,
    /// Small when the series is stationary.
    pub p_value: f64,
    pub lags: usize,
    pub observations: usize,
    /// At 1%, 5% and 10%.
    pub critical: [f64; 3],
}

/// MacKinnon's response surfaces: 1994 for p-values, 2010 for critical values.
struct Surface {
    /// The lowest statistic covered, the one where `left` gives way to `right`, and the highest.
    limits: [f64; 3],
    left: [f64; 3],
    right: [f64; 4],
    critical: [[f64; 4]; 3],
}

const SURFACES: [Surface; 3] = [
    Surface {
        limits: [-19.04, -1.04, f64::INFINITY],
        left: [0.6344, 1.2378, 0.032496],
        right: [0.4797, 0.93557, -0.06999, 0.033066],
        critical: [
            [-2.56574, -2.2358, -3.627, 0.0],
            [-1.941, -0.2686, -3.365, 31.223],
            [-1.61682, 0.2656, -2.714, 25.364],
        ],
    },
    Surface {
        limits: [-18.83, -1.61, 2.74],
        left: [2.1659, 1.4412, 0.038269],
        right: [1.7339, 0.93202, -0.12745, -0.010368],
        critical: [
            [-3.43035, -6.5393, -16.786, -79.433],
            [-2.86154, -2.8903, -4.234, -40.04],
            [-2.56677, -1.5384, -2.809, 0.0],
        ],
    },
    Surface {
        limits: [-16.18, -2.89, 0.7],
        left: [3.2512, 1.6047, 0.049588],
        right: [2.5261, 0.61654, -0.37956, -0.060285],
        critical: [
            [-3.95877, -9.0531, -28.428, -134.155],
            [-3.41049, -4.3904, -9.036, -45.374],
            [-3.12705, -2.5856, -3.925, -22.38],
        ],
    },
];

fn polynomial(coefficients: &[f64], x: f64) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
}

/// The change on the level before it, the terms and `lags` earlier changes, from change number `first` on.
fn regress(values: &[f64], terms: Terms, lags: usize, first: usize) -> Option<Fit> {
    let changes = difference(values, 1);
    // A constant absorbs the level, and centring keeps the normal equations well conditioned.
    let centre = if terms == Terms::None { 0.0 } else { mean(&present(values)) };
    let columns = 1 + terms as usize + lags;
    let mut squares = LeastSquares::new(columns);
    let mut row: Vec<f64> = Vec::with_capacity(columns);
    for t in first..changes.len() {
        row.clear();
        row.extend(&[values[t] - centre, 1.0, t as f64][..=terms as usize]);
        row.extend(&changes[t - lags..t]);
        if changes[t].is_finite() && row.iter().all(|value| value.is_finite()) {
            squares.add(&row, changes[t]);
        }
    }
    squares.solve(0.0).filter(|fit| fit.rows > columns && fit.rss > 0.0)
}

/// With the number of lags chosen by AIC, up to Schwert's limit. NaN marks a missing value.
/// None for a series that is too short or does not vary.
pub fn adf(values: &[f64], terms: Terms) -> Option<Adf> {
    let n = values.len();
    let limit = ((12.0 * (n as f64 / 100.0).powf(0.25)).ceil() as usize).min((n / 2).checked_sub(terms as usize + 1)?);
    let aic = |lags: usize| {
        let fit = regress(values, terms, lags, limit)?;
        Some((fit.rows as f64 * (fit.rss / fit.rows as f64).ln() + 2.0 * lags as f64, lags))
    };
    // Gaps change the rows from one lag to the next, and AIC compares like with like only.
    let lags = if present(values).len() < n {
        usize::from(limit > 0)
    } else {
        (0..=limit).filter_map(aic).min_by(|a, b| a.0.total_cmp(&b.0))?.1
    };
    adf_with_lags(values, terms, lags)
}

fn adf_with_lags(values: &[f64], terms: Terms, lags: usize) -> Option<Adf> {
    let fit = regress(values, terms, lags, lags)?;
    let statistic = Some(fit.coefficients[0] / fit.standard_error(0)).filter(|value| value.is_finite())?;
    let surface = &SURFACES[terms as usize];
    let [lowest, turn, highest] = surface.limits;
    let p_value = match statistic {
        _ if statistic < lowest => 0.0,
        _ if statistic > highest => 1.0,
        _ if statistic <= turn => Normal::standard().cdf(polynomial(&surface.left, statistic)),
        _ => Normal::standard().cdf(polynomial(&surface.right, statistic)),
    };
    let critical = surface.critical.map(|curve| polynomial(&curve, 1.0 / fit.rows as f64));
    Some(Adf { statistic, p_value, lags, observations: fit.rows, critical })
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kpss {
    pub statistic: f64,
    /// Small when the series is not stationary. The published table covers 0.01 to 0.10 only.
    pub p_value: f64,
    pub lags: usize,
}

/// Tests for a stationary level, skipping missing values. Without `lags` they are chosen as Hobijn, Franses and
/// Ooms propose. None for a series that does not vary.
pub fn kpss(values: &[f64], lags: Option<usize>) -> Option<Kpss> {
    const TABLE: [(f64, f64); 4] = [(0.347, 0.1), (0.463, 0.05), (0.574, 0.025), (0.739, 0.01)];
    let values = present(values);
    let n = values.len() as f64;
    let lags = lags.unwrap_or_else(|| {
        let correlations = acf(&values, n.powf(2.0 / 9.0) as usize);
        let moment: f64 = correlations.iter().enumerate().map(|(lag, r)| 2.0 * lag as f64 * r).sum();
        let spectrum = 2.0 * correlations.iter().sum::<f64>() - 1.0;
        (1.1447 * ((moment / spectrum).powi(2) * n).cbrt()) as usize
    });
    let correlations = acf(&values, lags);
    let lags = correlations.len().checked_sub(1)?;
    let centre = mean(&values);
    let centred: Vec<f64> = values.iter().map(|value| value - centre).collect();
    let bartlett: f64 = (1..=lags).map(|lag| correlations[lag] * (1.0 - lag as f64 / (lags + 1) as f64)).sum();
    let long_run = dot(&centred, &centred) / n * (1.0 + 2.0 * bartlett);
    let (_, squares) =
        centred.iter().fold((0.0, 0.0), |(sum, squares), value| (sum + value, squares + (sum + value).powi(2)));
    let statistic = squares / (n * n * long_run);
    let within = statistic.clamp(TABLE[0].0, TABLE[3].0);
    let pair = TABLE.windows(2).find(|pair| within <= pair[1].0)?;
    let p_value = pair[0].1 + (pair[1].1 - pair[0].1) * (within - pair[0].0) / (pair[1].0 - pair[0].0);
    Some(Kpss { statistic, p_value, lags })
}
