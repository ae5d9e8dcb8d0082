//! Whether a chain of draws can be trusted.

use rustfft::FftPlanner;
use rustfft::num_complex::Complex;
use serde::{Deserialize, Serialize};
use statrs::function::erf::erfc;

use super::Band;
use crate::methods::stats::{deviation, mean};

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
        let bandwidth = (chain.len() / 2).min(500);
        let mut long_run = |draws: &[f64]| long_run_variance(draws, bandwidth, planner);
        let (early, late) = (&chain[..chain.len() / 10], &chain[chain.len() / 2..]);
        let gap = (mean(early) - mean(late)).abs();
        let error = (long_run(early) / early.len() as f64 + long_run(late) / late.len() as f64).sqrt();
        let deviation = deviation(chain);
        Summary {
            band: Band::around(mean(chain), &mut chain.to_vec()),
            deviation,
            geweke: erfc(gap / error / std::f64::consts::SQRT_2),
            shift: gap / deviation,
            inefficiency: long_run(chain) / (deviation * deviation),
        }
    }

    /// Among dozens of parameters Geweke's test often rejects one by chance, so the shift must also be large.
    pub fn settled(&self, draws: usize) -> bool {
        draws as f64 / self.inefficiency >= 100.0 && (self.geweke >= 0.001 || self.shift < 0.25)
    }
}

/// With Parzen's window.
fn long_run_variance(draws: &[f64], bandwidth: usize, planner: &mut FftPlanner<f64>) -> f64 {
    let (count, centre) = (draws.len() as f64, mean(draws));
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
