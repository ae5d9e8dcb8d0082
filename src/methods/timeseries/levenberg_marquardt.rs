//! Levenberg-Marquardt within bounds. A Gaussian likelihood is a sum of squares, so this needs several times
//! fewer evaluations than a general optimiser.

use nalgebra::{DMatrix, DVector};

use crate::methods::least_squares::dot;

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub start: f64,
    pub low: f64,
    pub high: f64,
}

impl Parameter {
    pub fn free(start: f64) -> Parameter {
        Parameter { start, low: f64::NEG_INFINITY, high: f64::INFINITY }
    }
}

/// Large enough to rise above the rounding errors of a Kalman filter with a diffuse start.
const NUDGE: f64 = 1e-5;
const ROUNDS: usize = 60;

/// The parameters that minimise the sum of squared residuals, and that sum. Stops when a round gains less than
/// the share `tolerance`. `residuals` fills an empty vector.
pub fn levenberg_marquardt(
    parameters: &[Parameter],
    tolerance: f64,
    residuals: impl Fn(&[f64], &mut Vec<f64>),
) -> (Vec<f64>, f64) {
    let evaluate = |point: &[f64]| {
        let mut errors = Vec::new();
        residuals(point, &mut errors);
        errors
    };
    let mut point: Vec<f64> = parameters.iter().map(|one| one.start.clamp(one.low, one.high)).collect();
    let mut errors = evaluate(&point);
    let mut squares = dot(&errors, &errors);
    let mut damping = 1e-3;
    for _ in 0..ROUNDS {
        // A parameter that presses against its bound sits this round out.
        let movable = |(at, bounds): (usize, &Parameter)| {
            let mut nudged = point.clone();
            nudged[at] += NUDGE;
            let mut slopes = evaluate(&nudged);
            slopes.iter_mut().zip(&errors).for_each(|(slope, error)| *slope = (*slope - error) / NUDGE);
            let pull = -dot(&slopes, &errors);
            let room = if pull > 0.0 { point[at] < bounds.high } else { pull < 0.0 && point[at] > bounds.low };
            (room && slopes.len() == errors.len()).then(|| (at, pull, DVector::from_vec(slopes)))
        };
        let free: Vec<_> = parameters.iter().enumerate().filter_map(movable).collect();
        let size = free.len();
        let curvature = DMatrix::from_fn(size, size, |i, j| if i < j { 0.0 } else { free[i].2.dot(&free[j].2) });
        let pulls = DVector::from_iterator(size, free.iter().map(|(_, pull, _)| *pull));
        let before = squares;
        while size > 0 && damping < 1e5 && squares >= before {
            let mut damped = curvature.clone();
            damped.set_diagonal(&(curvature.diagonal() * (1.0 + damping)));
            let Some(factor) = damped.cholesky() else { break };
            let mut trial = point.clone();
            for (&(at, ..), step) in free.iter().zip(&factor.solve(&pulls)) {
                trial[at] = (trial[at] + step).clamp(parameters[at].low, parameters[at].high);
            }
            let trial_errors = evaluate(&trial);
            let trial_squares = dot(&trial_errors, &trial_errors);
            if trial_squares < squares {
                (point, errors, squares) = (trial, trial_errors, trial_squares);
                damping /= 4.0;
            } else {
                damping = f64::max(damping * 8.0, 0.02);
            }
        }
        if squares.is_nan() || before - squares <= tolerance * before {
            break;
        }
    }
    (point, squares)
}
