//! Tests, correlations and smoothers for evenly spaced series.

mod correlation;
mod unit_root;

pub use correlation::{LjungBox, acf, ljung_box, pacf};
pub use unit_root::{Adf, Kpss, Terms, adf, adf_with_lags, kpss};

/// Each value less the one `lag` places before it; NaN where either is.
pub fn difference(values: &[f64], lag: usize) -> Vec<f64> {
    values.iter().skip(lag).zip(values).map(|(now, before)| now - before).collect()
}

/// The values that are not NaN.
pub fn present(values: &[f64]) -> Vec<f64> {
    values.iter().copied().filter(|value| !value.is_nan()).collect()
}
