//! Whether a chain of draws can be trusted.

use rustfft::FftPlanner;
use rustfft::num_complex::Complex;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::Band;
use crate::methods::stats::{deviation, mean};

/// Nakajima's bandwidth, for the inefficiency of a whole chain.
const WIDEST_WINDOW: usize = 500;
/// The integral of the square of Parzen's window, which gives an estimate's degrees of freedom.
const PARZEN_SQUARED: f64 = 151.0 / 280.0;
const FEWEST_EFFECTIVE: f64 = 100.0;
const SUSPECT_P: f64 = 0.001;
const LARGE_SHIFT: f64 = 0.25;

/// One row of the parameter table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub band: Band,
    pub deviation: f64,
    /// The p-value of Geweke's test that the first tenth and the last half have one mean.
    pub geweke: f64,
    /// How far apart those two means are, in standard deviations.
    pub shift: f64,
    /// How many draws are worth one independent draw.
    pub inefficiency: f64,
}

impl Summary {
    /// Of several chains of one length.
    pub fn all(chains: &[Vec<f64>]) -> Vec<Summary> {
        let mut planner = FftPlanner::new();
        chains.iter().map(|chain| Summary::of(chain, &mut planner)).collect()
    }

    fn of(chain: &[f64], planner: &mut FftPlanner<f64>) -> Summary {
        let early = Stretch::of(&chain[..chain.len() / 10], planner);
        let late = Stretch::of(&chain[chain.len() / 2..], planner);
        let deviation = deviation(chain);
        let long_run = long_run_variance(chain, (chain.len() / 2).min(WIDEST_WINDOW), planner);
        Summary {
            band: Band::around(mean(chain), &mut chain.to_vec()),
            deviation,
            geweke: early.same_mean(&late),
            shift: (early.mean - late.mean).abs() / deviation,
            inefficiency: long_run / (deviation * deviation),
        }
    }

    /// Among dozens of parameters Geweke's test often rejects one by chance, so the shift must also be large.
    pub fn settled(&self, draws: usize) -> bool {
        draws as f64 / self.inefficiency >= FEWEST_EFFECTIVE && (self.geweke >= SUSPECT_P || self.shift < LARGE_SHIFT)
    }
}

/// The mean of part of a chain.
struct Stretch {
    mean: f64,
    variance: f64,
    /// Of the variance.
    freedom: f64,
}

impl Stretch {
    /// The bandwidth follows the stretch's own length. The whole chain's would leave its first tenth with a variance so
    /// rough that three times too many sound chains were rejected.
    fn of(draws: &[f64], planner: &mut FftPlanner<f64>) -> Stretch {
        let count = draws.len() as f64;
        let bandwidth = (2.0 * count.sqrt()).min(count / 2.0);
        // Taking out the mean takes this share of the variance with it.
        let lost = 0.75 * bandwidth / count;
        let variance = long_run_variance(draws, bandwidth as usize, planner) / count / (1.0 - lost);
        Stretch { mean: mean(draws), variance, freedom: count / (bandwidth * PARZEN_SQUARED) }
    }

    /// The p-value of Welch's test.
    fn same_mean(&self, other: &Stretch) -> f64 {
        let variance = self.variance + other.variance;
        let freedom =
            variance.powi(2) / (self.variance.powi(2) / self.freedom + other.variance.powi(2) / other.freedom);
        let statistic = (self.mean - other.mean).abs() / variance.sqrt();
        let distribution = StudentsT::new(0.0, 1.0, freedom).ok().filter(|_| statistic.is_finite());
        distribution.map_or(f64::NAN, |t| 2.0 * t.sf(statistic))
    }
}

/// With Parzen's window.
fn long_run_variance(draws: &[f64], bandwidth: usize, planner: &mut FftPlanner<f64>) -> f64 {
    let count = draws.len() as f64;
    let centre = mean(draws);
    let size = (draws.len() + bandwidth + 1).next_power_of_two();
    let mut buffer: Vec<_> = draws.iter().map(|draw| Complex::from(draw - centre)).collect();
    buffer.resize(size, Complex::ZERO);
    // The power spectrum is real and even, so a second forward transform inverts it.
    let transform = planner.plan_fft_forward(size);
    transform.process(&mut buffer);
    buffer.iter_mut().for_each(|value| *value = value.norm_sqr().into());
    transform.process(&mut buffer);
    let covariance = |lag: usize| buffer[lag].re / (size as f64 * count);
    let window = |z: f64| if z <= 0.5 { 1.0 - 6.0 * z * z * (1.0 - z) } else { 2.0 * (1.0 - z).powi(3) };
    let sum: f64 = (1..=bandwidth).map(|lag| window(lag as f64 / bandwidth as f64) * covariance(lag)).sum();
    covariance(0) + 2.0 * count / (count - 1.0) * sum
}
