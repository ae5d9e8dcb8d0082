//! Pearson's correlation of two series with gaps.

use statrs::distribution::{ContinuousCDF, Normal};

#[derive(Clone, Copy, Default)]
pub struct Correlation {
    pub pairs: usize,
    sums: [f64; 2],
    squares: [f64; 2],
    products: f64,
}

impl Correlation {
    /// A pair with a NaN is left out.
    pub fn of(pairs: impl Iterator<Item = (f64, f64)>) -> Correlation {
        let mut all = Correlation::default();
        for (x, y) in pairs.filter(|(x, y)| !(x + y).is_nan()) {
            all.pairs += 1;
            all.sums = [all.sums[0] + x, all.sums[1] + y];
            all.squares = [all.squares[0] + x * x, all.squares[1] + y * y];
            all.products += x * y;
        }
        all
    }

    /// 0 if either side is constant.
    pub fn r(&self) -> f64 {
        let count = self.pairs as f64;
        let [x, y] = [0, 1].map(|side| self.squares[side] - self.sums[side].powi(2) / count);
        if x.min(y) > 1e-12 { (self.products - self.sums[0] * self.sums[1] / count) / (x * y).sqrt() } else { 0.0 }
    }

    /// Fisher's z: a standard normal between unrelated sides.
    pub fn z(&self) -> f64 {
        self.r().clamp(-0.999_999, 0.999_999).atanh() * (self.pairs.saturating_sub(3) as f64).sqrt()
    }

    /// The chance of so high a correlation between unrelated sides.
    pub fn p(&self) -> f64 {
        Normal::standard().sf(self.z())
    }
}
