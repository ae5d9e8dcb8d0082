//! Least absolute deviations, learnt date by date and shrunk toward prior coefficients.
//!
//! Each row is weighted once, by the inverse of the error that it met, which is one round of iteratively reweighted
//! least squares. So no row need be kept.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use crate::methods::least_squares::LeastSquares;

/// Errors below this many usual ones count as squares, or an exact hit would have infinite weight.
const LEAST_ERROR: f64 = 0.3;
/// What is learnt is never applied to an input of more than this many usual errors.
const LARGEST_INPUT: f64 = 6.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Prior {
    mean: f64,
    /// The standard deviation, relative to the other coefficients'. At 0 the coefficient is fixed.
    spread: f64,
}

impl Prior {
    pub const fn new(mean: f64, spread: f64) -> Prior {
        Prior { mean, spread }
    }

    fn standardised(&self, input: f64, scale: f64) -> f64 {
        (input * self.spread / scale).clamp(-LARGEST_INPUT, LARGEST_INPUT)
    }
}

/// Each prior, with the departure from it that was learnt.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Coefficients(Vec<(Prior, f64)>);

impl Coefficients {
    /// What each input adds to the prediction. `scale` is the size of a usual error in this row.
    pub fn terms(&self, inputs: &[f64], scale: f64) -> impl Iterator<Item = f64> {
        let each = self.0.iter().zip(inputs);
        each.map(move |((prior, learnt), &input)| {
            prior.mean * input + learnt * prior.standardised(input, scale) * scale
        })
    }

    pub fn predict(&self, inputs: &[f64], scale: f64) -> f64 {
        self.terms(inputs, scale).sum()
    }
}

#[derive(Clone)]
pub struct MedianRegression<const N: usize> {
    coefficients: Coefficients,
    prior_rows: f64,
    squares: LeastSquares,
    /// By coefficient: the sum of the scores of this date, the sum of the squares of such sums, and the sum of the
    /// squares of single scores.
    date_scores: [f64; N],
    date_squares: [f64; N],
    row_squares: [f64; N],
    learnt_since_refit: bool,
}

impl<const N: usize> MedianRegression<N> {
    /// The priors count as much as `prior_rows` independent rows.
    pub fn new(priors: [Prior; N], prior_rows: f64) -> MedianRegression<N> {
        MedianRegression {
            coefficients: Coefficients(priors.map(|prior| (prior, 0.0)).into()),
            prior_rows,
            squares: LeastSquares::new(N),
            date_scores: [0.0; N],
            date_squares: [0.0; N],
            row_squares: [0.0; N],
            learnt_since_refit: false,
        }
    }

    /// Gives the error that the coefficients so far made of this row.
    pub fn learn(&mut self, inputs: &[f64; N], scale: f64, target: f64) -> f64 {
        let priors = &self.coefficients.0;
        let row: [f64; N] = from_fn(|at| priors[at].0.standardised(inputs[at], scale));
        let beyond_prior = (target - (0..N).map(|at| priors[at].0.mean * inputs[at]).sum::<f64>()) / scale;
        let error = beyond_prior - (0..N).map(|at| priors[at].1 * row[at]).sum::<f64>();
        let weight = 1.0 / error.abs().max(LEAST_ERROR);
        self.squares.add_weighted(&row, beyond_prior, weight);
        for (at, input) in row.iter().enumerate() {
            let score = input * weight * error;
            self.date_scores[at] += score;
            self.row_squares[at] += score * score;
        }
        self.learnt_since_refit = true;
        error * scale
    }

    /// To be called after the rows of each date. A hundred markets that move as one are one lesson, not a hundred,
    /// so each coefficient's ridge grows by its design effect: how much the rows of a date agree about it.
    pub fn refit(&mut self) -> &Coefficients {
        if std::mem::take(&mut self.learnt_since_refit) {
            for (squares, sum) in self.date_squares.iter_mut().zip(&mut self.date_scores) {
                *squares += std::mem::take(sum).powi(2);
            }
            let ridge = |at: usize| self.prior_rows * (self.date_squares[at] / self.row_squares[at]).max(1.0);
            if let Some(fit) = self.squares.solve_with(ridge) {
                self.coefficients.0.iter_mut().zip(fit.coefficients).for_each(|((_, learnt), new)| *learnt = new);
            }
        }
        &self.coefficients
    }
}
