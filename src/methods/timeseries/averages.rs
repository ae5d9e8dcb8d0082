//! Averages that forget, and averages that resist outliers.

/// An exponentially weighted moving average.
#[derive(Clone, Copy, Debug)]
pub struct Ewma {
    decay: f64,
    sum: f64,
    weight: f64,
}

impl Ewma {
    /// Each new value leaves the earlier ones `decay` of their weight.
    pub fn new(decay: f64) -> Ewma {
        Ewma { decay, sum: 0.0, weight: 0.0 }
    }

    pub fn add(&mut self, value: f64) {
        self.sum = self.sum * self.decay + value;
        self.weight = self.weight * self.decay + 1.0;
    }

    /// The mean, with `prior` counted as `weight` more values.
    pub fn shrunk(&self, prior: f64, weight: f64) -> f64 {
        (self.sum + prior * weight) / (self.weight + weight)
    }
}

/// The mean without the share `trim` at each end. A value on the border counts in part. Sorts `values`.
pub fn trimmed_mean(values: &mut [f64], trim: f64) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    let from = trim * values.len() as f64;
    let to = values.len() as f64 - from;
    let weight = |at: usize| ((at + 1) as f64).min(to) - (at as f64).max(from);
    values.iter().enumerate().map(|(at, value)| weight(at).max(0.0) * value).sum::<f64>() / (to - from)
}
