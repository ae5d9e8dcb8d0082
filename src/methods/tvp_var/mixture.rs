//! The ten normals of Omori, Chib, Shephard and Nakajima that stand in for the log of a squared normal.

use std::array::from_fn;

use rand::RngExt;

use crate::methods::stats::Generator;

const SHARES: [f64; 10] = [0.00609, 0.04775, 0.13057, 0.20674, 0.22715, 0.18842, 0.12047, 0.05591, 0.01575, 0.00115];
const MEANS: [f64; 10] = [1.92677, 1.34744, 0.73504, 0.02266, -0.85173, -1.97278, -3.46788, -5.55246, -8.68384, -14.65];
const VARIANCES: [f64; 10] = [0.11265, 0.17788, 0.26768, 0.40611, 0.62699, 0.98583, 1.57469, 2.54498, 4.16591, 7.33342];

/// Beyond these one component has all the weight.
const LOWEST: f64 = -30.0;
const HIGHEST: f64 = 14.0;
const POINTS_PER_UNIT: f64 = 32.0;

/// The components' cumulative probabilities on a grid. Interpolating spares ten exponentials a draw, and errs by far less
/// than the mixture itself does.
pub struct Mixture(Vec<[f32; 10]>);

impl Mixture {
    pub fn new() -> Mixture {
        let probabilities = |point: usize| {
            let value = LOWEST + point as f64 / POINTS_PER_UNIT;
            let densities: [f64; 10] = from_fn(|part| {
                SHARES[part] / VARIANCES[part].sqrt() * (-(value - MEANS[part]).powi(2) / (2.0 * VARIANCES[part])).exp()
            });
            let total: f64 = densities.iter().sum();
            from_fn(|part| (densities[..=part].iter().sum::<f64>() / total) as f32)
        };
        Mixture((0..((HIGHEST - LOWEST) * POINTS_PER_UNIT) as usize + 2).map(probabilities).collect())
    }

    /// The mean and variance of a component that `value` may have come from.
    pub fn draw(&self, value: f64, random: &mut Generator) -> (f64, f64) {
        let place = (value.clamp(LOWEST, HIGHEST) - LOWEST) * POINTS_PER_UNIT;
        let point = place as usize;
        let (between, chance) = ((place - point as f64) as f32, random.random::<f32>());
        let totals = self.0[point][..9].iter().zip(&self.0[point + 1]);
        let part =
            totals.map(|(below, above)| u32::from(below + (above - below) * between <= chance)).sum::<u32>() as usize;
        (MEANS[part], VARIANCES[part])
    }
}
