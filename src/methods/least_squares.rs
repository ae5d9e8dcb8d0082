//! Least squares from accumulated normal equations, so that rows need not be kept.

use nalgebra::{DMatrix, DVector};

#[derive(Clone, Debug)]
pub struct LeastSquares {
    /// Only the lower triangle of X'WX is filled.
    gram: DMatrix<f64>,
    moment: DVector<f64>,
    square: f64,
    rows: usize,
}

#[derive(Clone, Debug)]
pub struct Fit {
    pub coefficients: Vec<f64>,
    /// The weighted sum of squared residuals; with a ridge it includes the penalty.
    pub rss: f64,
    pub rows: usize,
    factor: nalgebra::Cholesky<f64, nalgebra::Dyn>,
}

impl LeastSquares {
    pub fn new(columns: usize) -> LeastSquares {
        LeastSquares { gram: DMatrix::zeros(columns, columns), moment: DVector::zeros(columns), square: 0.0, rows: 0 }
    }

    pub fn add(&mut self, row: &[f64], target: f64) {
        self.add_weighted(row, target, 1.0);
    }

    pub fn add_weighted(&mut self, row: &[f64], target: f64, weight: f64) {
        for (j, column) in self.gram.as_mut_slice().chunks_exact_mut(row.len()).enumerate() {
            let scaled = row[j] * weight;
            for (cell, value) in column[j..].iter_mut().zip(&row[j..]) {
                *cell += scaled * value;
            }
            self.moment[j] += scaled * target;
        }
        self.square += weight * target * target;
        self.rows += 1;
    }

    /// Adds `ridge` to the diagonal. None when the columns are collinear.
    pub fn solve(&self, ridge: f64) -> Option<Fit> {
        self.solve_with(|_| ridge)
    }

    /// With a ridge for each column.
    pub fn solve_with(&self, ridge: impl Fn(usize) -> f64) -> Option<Fit> {
        let mut gram = self.gram.clone();
        let columns = gram.nrows();
        for j in 0..columns {
            gram[(j, j)] += ridge(j);
        }
        let factor = gram.cholesky()?;
        // Rounding can leave a tiny positive pivot where the true one is zero.
        if (0..columns).any(|j| factor.l_dirty()[(j, j)].powi(2) < 1e-13 * self.gram[(j, j)]) {
            return None;
        }
        let solution = factor.solve(&self.moment);
        let rss = (self.square - solution.dot(&self.moment)).max(0.0);
        Some(Fit { coefficients: solution.as_slice().to_vec(), rss, rows: self.rows, factor })
    }
}

impl Fit {
    pub fn predict(&self, row: &[f64]) -> f64 {
        dot(&self.coefficients, row)
    }

    /// x' (X'X)^-1 x
    pub fn leverage(&self, row: &[f64]) -> f64 {
        let row = DVector::from_column_slice(row);
        row.dot(&self.factor.solve(&row))
    }

    pub fn standard_error(&self, column: usize) -> f64 {
        let mut unit = vec![0.0; self.coefficients.len()];
        unit[column] = 1.0;
        (self.leverage(&unit) * self.rss / (self.rows as f64 - unit.len() as f64)).sqrt()
    }
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
