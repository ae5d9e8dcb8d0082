//! Ridge regression of several outputs on the same rows.

use nalgebra::DMatrix;
use ndarray::ArrayView2;
use serde::{Deserialize, Serialize};

use super::{OUTPUTS, Outputs};

/// The sums of products of some rows: all that a fit needs of them.
#[derive(Clone, Debug)]
pub struct Moments {
    /// X'X
    gram: DMatrix<f64>,
    /// X'Y
    cross: DMatrix<f64>,
}

/// A weight for each column and output. An intercept is a column of ones, and is penalised like any other.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ridge {
    weights: Vec<Outputs>,
}

impl Moments {
    /// A missing target (NaN) counts as zero.
    pub fn of<R>(width: usize, examples: impl Iterator<Item = (R, Outputs)>) -> Moments
    where
        R: IntoIterator<Item = f32>,
    {
        let mut table = Vec::new();
        for (row, targets) in examples {
            table.extend(row);
            table.extend(targets.map(|target| if target.is_nan() { 0.0 } else { target }));
        }
        let shape = (table.len() / (width + OUTPUTS), width + OUTPUTS);
        let table = ArrayView2::from_shape(shape, &table).expect("rows are of equal width");
        let products = table.t().dot(&table);
        Moments {
            gram: DMatrix::from_fn(width, width, |row, column| products[[row, column]].into()),
            cross: DMatrix::from_fn(width, OUTPUTS, |row, output| products[[row, width + output]].into()),
        }
    }

    pub fn with(&self, other: &Moments) -> Moments {
        Moments { gram: &self.gram + &other.gram, cross: &self.cross + &other.cross }
    }

    pub fn without(&self, part: &Moments) -> Moments {
        Moments { gram: &self.gram - &part.gram, cross: &self.cross - &part.cross }
    }

    /// `penalty` must be above zero, which makes the equations solvable.
    pub fn solve(&self, penalty: f64) -> Ridge {
        let width = self.gram.nrows();
        let penalised = &self.gram + DMatrix::from_diagonal_element(width, width, penalty);
        let solution = penalised.cholesky().expect("a penalised Gram matrix is positive definite").solve(&self.cross);
        let weights = (0..width).map(|column| std::array::from_fn(|output| solution[(column, output)] as f32));
        Ridge { weights: weights.collect() }
    }

    /// How far a regression lowers the squared error of one output on these rows.
    pub fn gain(&self, ridge: &Ridge, output: usize) -> f64 {
        let weights = DMatrix::from_fn(ridge.weights.len(), 1, |column, _| f64::from(ridge.weights[column][output]));
        2.0 * weights.dot(&self.cross.column(output)) - weights.dot(&(&self.gram * &weights))
    }
}

impl Ridge {
    /// What one column's value adds to each output.
    pub fn term(&self, column: usize, value: f32) -> Outputs {
        self.weights[column].map(|weight| weight * value)
    }

    pub fn predict(&self, row: impl IntoIterator<Item = f32>) -> Outputs {
        let mut sums = [0.0; OUTPUTS];
        for (value, weights) in row.into_iter().zip(&self.weights) {
            for output in 0..OUTPUTS {
                sums[output] += value * weights[output];
            }
        }
        sums
    }
}
