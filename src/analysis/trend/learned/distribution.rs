//! What the model expects of one price at one horizon. Every odds, class and band is read from this, so they agree.

use crate::methods::classify::Weibull;

/// No band reaches beyond this move in the logarithm of a price.
const FURTHEST: f64 = 2.5;

/// Of the logarithm of the later mean over the last quote: a rise, a fall, or exactly zero.
#[derive(Clone, Copy, Debug)]
pub struct Distribution {
    pub p_rise: f64,
    pub p_fall: f64,
    /// The size of a rise, and of a fall.
    pub rise: Weibull,
    pub fall: Weibull,
}

impl Distribution {
    pub fn p_still(&self) -> f64 {
        1.0 - self.p_rise - self.p_fall
    }

    /// The probability that the price moves, and by more than `threshold`, which may be below zero.
    pub fn p_moved_above(&self, threshold: f64) -> f64 {
        if threshold >= 0.0 {
            self.p_rise * self.rise.survival(threshold)
        } else {
            self.p_rise + self.p_fall * (1.0 - self.fall.survival(-threshold))
        }
    }

    pub fn quantile(&self, share: f64) -> f64 {
        if share < self.p_fall {
            -self.fall.inverse_survival(share / self.p_fall).min(FURTHEST)
        } else if 1.0 - share < self.p_rise {
            self.rise.inverse_survival((1.0 - share) / self.p_rise).min(FURTHEST)
        } else {
            0.0
        }
    }
}
