//! Tests, correlations and smoothers for evenly spaced series. NaN marks a missing value throughout.

mod averages;
mod correlation;
mod ets;
mod lag_svr;
mod levenberg_marquardt;
mod median_regression;
mod season;
mod structural;
mod unit_root;

pub use averages::{Ewma, trimmed_mean};
pub use correlation::{LjungBox, acf, from_partials, ljung_box, pacf};
pub use ets::{Ets, Slope};
pub use lag_svr::LagSvr;
pub use levenberg_marquardt::{Parameter, levenberg_marquardt};
pub use median_regression::{Coefficients, MedianRegression, Prior};
pub use season::{Decomposition, Harmonics, decompose, fill_gaps, seasonal_strength};
pub use structural::{Reading, structural};
pub use unit_root::{Adf, Kpss, Terms, adf, kpss};

/// The most steps that a `Path` holds: a quarter of weeks, or a year of months.
pub const STEPS: usize = 13;

/// A value for each step ahead. Single precision, since years of them are kept for every series.
pub type Path = [f32; STEPS];

/// Each value less the one `lag` places before it; NaN where either is.
pub fn difference(values: &[f64], lag: usize) -> Vec<f64> {
    values.iter().skip(lag).zip(values).map(|(now, before)| now - before).collect()
}

/// The values that are not NaN.
pub fn present(values: &[f64]) -> Vec<f64> {
    values.iter().copied().filter(|value| !value.is_nan()).collect()
}

/// Akaike's criterion with the small-sample correction; infinite when there are too few observations.
pub fn aicc(log_likelihood: f64, parameters: usize, observations: usize) -> f64 {
    let k = parameters as f64;
    let n = observations as f64;
    if n > k + 1.0 { -2.0 * log_likelihood + 2.0 * k * n / (n - k - 1.0) } else { f64::INFINITY }
}

/// Of independent normal errors whose squares sum to `squares`, at the variance that suits them best.
pub fn log_likelihood(squares: f64, observations: usize) -> f64 {
    let n = observations as f64;
    -0.5 * n * ((std::f64::consts::TAU * (squares / n).max(1e-20)).ln() + 1.0)
}
