//! Weibull regression: the distribution of a size, with its scale and its shape both log-linear in features.

use serde::{Deserialize, Serialize};

use crate::methods::least_squares::{LeastSquares, dot};

const ITERATIONS: usize = 7;
/// The Fisher information of one size about the logarithm of the shape: (1 - Euler's constant)^2 + pi^2 / 6.
const SHAPE_INFORMATION: f64 = 1.824;
/// Bounds on a size's standardised logarithm, so that one wild size cannot steer the fit.
const LEAST_RESIDUAL: f64 = -6.0;
const MOST_RESIDUAL: f64 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weibull {
    pub scale: f64,
    pub shape: f64,
}

impl Weibull {
    /// The probability of more than `size`.
    pub fn survival(self, size: f64) -> f64 {
        (-(size / self.scale).powf(self.shape)).exp()
    }

    /// The size that is passed with this probability.
    pub fn inverse_survival(self, probability: f64) -> f64 {
        self.scale * (-probability.ln()).powf(self.shape.recip())
    }
}

/// What the scale and the shape depend on. An intercept is a feature that is always 1.
#[derive(Clone, Copy, Debug)]
pub struct Covariates<const SCALE: usize, const SHAPE: usize> {
    /// The logarithm of the scale before anything is learnt. The shape is then 1.
    pub offset: f64,
    pub of_scale: [f64; SCALE],
    pub of_shape: [f64; SHAPE],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WeibullRegression {
    scale_weights: Vec<f64>,
    shape_weights: Vec<f64>,
}

impl WeibullRegression {
    /// Maximum likelihood with an L2 penalty, by Fisher scoring. The sizes are above zero.
    pub fn fit<const SCALE: usize, const SHAPE: usize>(
        cases: &[(Covariates<SCALE, SHAPE>, f64)],
        penalty: f64,
    ) -> WeibullRegression {
        let mut model = WeibullRegression { scale_weights: vec![0.0; SCALE], shape_weights: vec![0.0; SHAPE] };
        let logarithms: Vec<f64> = cases.iter().map(|(_, size)| size.ln()).collect();
        for _ in 0..ITERATIONS {
            let mut scales = LeastSquares::new(SCALE);
            let mut shapes = LeastSquares::new(SHAPE);
            for ((covariates, _), log_size) in cases.iter().zip(&logarithms) {
                let learnt_scale = dot(&model.scale_weights, &covariates.of_scale);
                let log_shape = model.log_shape(&covariates.of_shape);
                let shape = log_shape.exp();
                let residual = shape * (log_size - covariates.offset - learnt_scale);
                let residual = residual.clamp(LEAST_RESIDUAL, MOST_RESIDUAL);
                let excess = residual.exp() - 1.0;
                scales.add_weighted(&covariates.of_scale, learnt_scale + excess / shape, shape * shape);
                // Half steps, because the scale moves at the same time.
                let shape_step = 0.5 * (1.0 - residual * excess) / SHAPE_INFORMATION;
                shapes.add_weighted(&covariates.of_shape, log_shape + shape_step, SHAPE_INFORMATION);
            }
            let (Some(scales), Some(shapes)) = (scales.solve(penalty), shapes.solve(penalty)) else { break };
            model = WeibullRegression { scale_weights: scales.coefficients, shape_weights: shapes.coefficients };
        }
        model
    }

    pub fn predict<const SCALE: usize, const SHAPE: usize>(&self, covariates: &Covariates<SCALE, SHAPE>) -> Weibull {
        Weibull {
            scale: (covariates.offset + dot(&self.scale_weights, &covariates.of_scale).clamp(-5.0, 3.0)).exp(),
            shape: self.log_shape(&covariates.of_shape).exp(),
        }
    }

    fn log_shape(&self, features: &[f64]) -> f64 {
        dot(&self.shape_weights, features).clamp(-0.5, 1.2)
    }
}
