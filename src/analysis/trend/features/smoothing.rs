//! Means over windows, exponentially weighted means, and the curves that tame outliers.

/// Nearly linear up to 1, and slower beyond, so that one wild move cannot dominate.
pub fn soften(value: f64) -> f64 {
    let value = value.clamp(-15.0, 15.0);
    value / (1.0 + 0.6 * value.abs()).sqrt()
}

/// An S-curve from -1 to 1, cheaper than tanh.
pub fn squash(value: f64) -> f64 {
    value / (1.0 + value * value).sqrt()
}

pub fn sign(value: f64) -> f64 {
    if value == 0.0 { 0.0 } else { value.signum() }
}

/// Zero for a difference of logarithms that is only rounding.
pub fn exact(difference: f64) -> f64 {
    if difference.abs() < 1e-9 { 0.0 } else { difference }
}

/// The mean of the values that are finite, as if there were `zeros` more that were zero.
pub fn shrunk_mean(values: impl IntoIterator<Item = f64>, zeros: f64) -> f64 {
    let mut sum = 0.0;
    let mut count = zeros;
    for value in values.into_iter().filter(|value| value.is_finite()) {
        sum += value;
        count += 1.0;
    }
    sum / count
}

/// NaN if no value is finite.
pub fn known_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    shrunk_mean(values, 0.0)
}

/// The mean of any window of values in constant time. NaN is left out.
pub struct PrefixSums {
    sums: Vec<f64>,
    counts: Vec<u32>,
}

impl PrefixSums {
    pub fn new(values: impl ExactSizeIterator<Item = f64>) -> PrefixSums {
        let mut sums = vec![0.0; values.len() + 1];
        let mut counts = vec![0; values.len() + 1];
        for (at, value) in values.enumerate() {
            sums[at + 1] = if value.is_nan() { sums[at] } else { sums[at] + value };
            counts[at + 1] = counts[at] + u32::from(!value.is_nan());
        }
        PrefixSums { sums, counts }
    }

    fn bounded(&self, place: isize) -> usize {
        (place.max(0) as usize).min(self.sums.len() - 1)
    }

    /// How many values there are from `first` to `last`.
    pub fn count(&self, first: isize, last: isize) -> f64 {
        f64::from(self.counts[self.bounded(last + 1)] - self.counts[self.bounded(first)])
    }

    /// NaN for a window without values.
    pub fn mean(&self, first: isize, last: isize) -> f64 {
        let start = self.bounded(first);
        let end = self.bounded(last + 1);
        (self.sums[end] - self.sums[start]) / f64::from(self.counts[end] - self.counts[start])
    }

    /// Of the `length` values that end on `last`.
    pub fn trailing(&self, last: isize, length: isize) -> f64 {
        self.mean(last + 1 - length, last)
    }

    pub fn around(&self, middle: isize, reach: isize) -> f64 {
        self.mean(middle - reach, middle + reach)
    }
}

/// An exponentially weighted moving average. It starts as a plain mean, from a prior that counts for `weight` values.
#[derive(Clone, Copy)]
pub struct Ewma {
    pub mean: f64,
    weight: f64,
    decay: f64,
}

impl Ewma {
    pub fn new(half_life: f64, prior: f64, weight: f64) -> Ewma {
        Ewma { mean: prior, weight, decay: 0.5f64.powf(1.0 / half_life) }
    }

    /// NaN is left out.
    pub fn add(&mut self, value: f64) {
        if !value.is_nan() {
            self.weight = self.weight * self.decay + 1.0;
            self.mean += (value - self.mean) / self.weight;
        }
    }
}

/// The slope of one value on another through the origin, forgetting as an `Ewma` does.
#[derive(Clone, Copy)]
pub struct EwmaSlope {
    products: Ewma,
    squares: Ewma,
}

impl EwmaSlope {
    /// It starts at zero, as if after `weight` values of ordinary size.
    pub fn new(half_life: f64, weight: f64) -> EwmaSlope {
        EwmaSlope { products: Ewma::new(half_life, 0.0, weight), squares: Ewma::new(half_life, 0.4, weight) }
    }

    pub fn add(&mut self, cause: f64, effect: f64) {
        self.products.add(cause * effect);
        self.squares.add(cause * cause);
    }

    pub fn slope(&self) -> f64 {
        self.products.mean / (self.squares.mean + 0.03)
    }
}
