//! Summaries of samples, and the seeded generator that every method draws from.

use rand::SeedableRng;
pub use rand::rngs::ChaCha8Rng as Generator;

/// The same stream on every machine.
pub fn generator(seed: u64) -> Generator {
    Generator::seed_from_u64(seed)
}

/// NaN for no values.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Divided by n.
pub fn variance(values: &[f64]) -> f64 {
    let centre = mean(values);
    values.iter().map(|value| (value - centre).powi(2)).sum::<f64>() / values.len() as f64
}

/// The sample standard deviation, divided by n - 1.
pub fn deviation(values: &[f64]) -> f64 {
    let n = values.len() as f64;
    (variance(values) * n / (n - 1.0)).sqrt()
}

/// Interpolated as numpy does by default; NaN for no values. Reorders `values`.
pub fn quantile(values: &mut [f64], share: f64) -> f64 {
    if values.is_empty() {
        return f64::NAN;
    }
    let place = share * (values.len() - 1) as f64;
    let (_, &mut below, above) = values.select_nth_unstable_by(place as usize, f64::total_cmp);
    let next = above.iter().copied().reduce(f64::min).unwrap_or(below);
    below + (next - below) * place.fract()
}

/// Reorders `values`.
pub fn median(values: &mut [f64]) -> f64 {
    quantile(values, 0.5)
}

/// The lowest and highest values, ignoring NaN.
pub fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    values.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

/// Wilson's 95% interval for a share of successes.
pub fn share_interval(successes: f64, trials: f64) -> (f64, f64) {
    const Z: f64 = 1.959_964;
    let centre = (successes + Z * Z / 2.0) / (trials + Z * Z);
    let reach = Z / (trials + Z * Z) * (successes * (trials - successes) / trials + Z * Z / 4.0).sqrt();
    (centre - reach, centre + reach)
}
