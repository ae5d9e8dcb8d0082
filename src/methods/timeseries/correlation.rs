//! Autocorrelation, partial autocorrelation and the Ljung-Box test. NaN marks a missing value.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::present;
use crate::methods::least_squares::dot;
use crate::methods::stats::mean;

/// Lags 0 to `lags`, or as many as the series has. Empty for a series that does not vary.
pub fn acf(values: &[f64], lags: usize) -> Vec<f64> {
    let known = present(values);
    if known.iter().all(|&value| value == known[0]) {
        return Vec::new();
    }
    let centre = mean(&known);
    let centred: Vec<f64> = values.iter().map(|value| if value.is_nan() { 0.0 } else { value - centre }).collect();
    let square = dot(&centred, &centred);
    (0..=lags.min(values.len() - 1)).map(|lag| dot(&centred[lag..], &centred) / square).collect()
}

/// From lag 0 like `acf`, by the Durbin-Levinson recursion.
pub fn pacf(values: &[f64], lags: usize) -> Vec<f64> {
    let correlations = acf(values, lags);
    let mut partials = correlations.clone();
    let mut weights: Vec<f64> = Vec::new();
    let mut unexplained = 1.0;
    for lag in 1..correlations.len() {
        let explained: f64 = weights.iter().zip(correlations[..lag].iter().rev()).map(|(w, r)| w * r).sum();
        let partial = (correlations[lag] - explained) / unexplained;
        lengthen(&mut weights, partial);
        unexplained *= 1.0 - partial * partial;
        partials[lag] = partial;
    }
    partials
}

/// The coefficients of the autoregression with these partial autocorrelations. It is stationary when all lie
/// between -1 and 1.
pub fn from_partials(partials: &[f64]) -> Vec<f64> {
    let mut weights = Vec::new();
    partials.iter().for_each(|&partial| lengthen(&mut weights, partial));
    weights
}

fn lengthen(weights: &mut Vec<f64>, partial: f64) {
    *weights = weights.iter().zip(weights.iter().rev()).map(|(w, back)| w - partial * back).chain([partial]).collect();
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LjungBox {
    pub statistic: f64,
    /// Small when the values are not white noise.
    pub p_value: f64,
    pub lags: usize,
}

/// `fitted` counts the ARMA coefficients behind the residuals. None unless `fitted < lags < n`.
pub fn ljung_box(residuals: &[f64], lags: usize, fitted: usize) -> Option<LjungBox> {
    let n = present(residuals).len();
    let correlations = acf(residuals, lags);
    if lags >= n || correlations.is_empty() {
        return None;
    }
    let sum: f64 = (1..=lags).map(|lag| correlations[lag].powi(2) / (n - lag) as f64).sum();
    let statistic = (n * (n + 2)) as f64 * sum;
    let p_value = ChiSquared::new(lags.checked_sub(fitted)? as f64).ok()?.sf(statistic);
    Some(LjungBox { statistic, p_value, lags })
}
