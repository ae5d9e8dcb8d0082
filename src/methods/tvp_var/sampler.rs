//! One sweep of the Gibbs sampler.
//!
//! Each walk is drawn alone, given the others. That is slow to mix where regressors or shocks are correlated, so
//! the levels of all the walks of a regression are then shifted together.

use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::mixture::Mixture;
use super::walk::{Evidence, Walk};
use super::{Block, Data, Prior, Shape};
use crate::methods::stats::{Generator, generator, variance};

type Columns = Vec<Vec<f64>>;

pub struct Sampler {
    pub walks: Vec<Walk>,
    shape: Shape,
    /// 1 at a date with all its values and 0 in a gap, through which the states drift unobserved.
    seen: Vec<f64>,
    regressors: Columns,
    /// y - X b, kept in step with b.
    residuals: Columns,
    /// exp(-h), or 0 in a gap.
    precisions: Columns,
    /// A' diag(exp(-h)) A, by row and column.
    joint: Columns,
    floors: Vec<f64>,
    evidence: Evidence,
    mixture: Mixture,
    random: Generator,
}

impl Sampler {
    /// `data` is demeaned.
    pub fn new(data: &Data, lags: usize, prior: Prior) -> Sampler {
        let shape = data.shape(lags);
        let dates = data.rows() - lags;
        let mut seen = vec![0.0; dates];
        let mut regressors = vec![seen.clone(); shape.regressors()];
        let mut residuals = vec![seen.clone(); shape.variables];
        for row in data.usable(lags) {
            let date = row - lags;
            seen[date] = 1.0;
            regressors.iter_mut().zip(data.regressors(row, lags)).for_each(|(column, value)| column[date] = value);
            residuals.iter_mut().zip(&data.series).for_each(|(column, values)| column[date] = values[row]);
        }
        let variances: Vec<f64> = residuals.iter().map(|values| variance(values)).collect();
        let walk = |state: usize| {
            let block = shape.block(state);
            let drift = prior.drift(block, dates);
            let (level, step) = match block {
                Block::Volatility => (variances[state - shape.h(0)].ln(), 0.1),
                _ => (0.0, drift.mean()),
            };
            Walk { path: vec![level; dates], step, first_variance: prior.first_variance(block), drift }
        };
        Sampler {
            walks: (0..shape.states()).map(walk).collect(),
            shape,
            regressors,
            residuals,
            precisions: variances.iter().map(|variance| seen.iter().map(|seen| seen / variance).collect()).collect(),
            joint: vec![vec![0.0; dates]; shape.variables.pow(2)],
            floors: variances.iter().map(|variance| variance * prior.floor()).collect(),
            evidence: Evidence::new(dates),
            mixture: Mixture::new(),
            random: generator(1),
            seen,
        }
    }

    /// None when the arithmetic has broken down.
    pub fn sweep(&mut self) -> Option<()> {
        self.update_joint();
        self.draw_lagged();
        self.shift_lagged()?;
        for variable in 0..self.shape.variables {
            let shocks = self.draw_simultaneous(variable)?;
            self.draw_volatility(variable, &shocks);
        }
        Some(())
    }

    fn update_joint(&mut self) {
        let Shape { variables, .. } = self.shape;
        let ones = &self.seen;
        let a = |row, column| if row == column { ones } else { &self.walks[self.shape.a(row, column)].path };
        for (cell, values) in self.joint.iter_mut().enumerate() {
            let (i, j) = (cell / variables, cell % variables);
            values.fill(0.0);
            for row in i.max(j)..variables {
                for (value, ((left, right), precision)) in
                    values.iter_mut().zip(a(row, i).iter().zip(a(row, j)).zip(&self.precisions[row]))
                {
                    *value += left * right * precision;
                }
            }
        }
    }

    /// The slope of the log likelihood in the fitted values of one equation.
    fn slope(&self, equation: usize) -> Vec<f64> {
        let mut slope = vec![0.0; self.seen.len()];
        for (joint, residuals) in self.joint[equation * self.shape.variables..].iter().zip(&self.residuals) {
            add_product(&mut slope, 1.0, joint, residuals);
        }
        slope
    }

    fn draw_lagged(&mut self) {
        for equation in 0..self.shape.variables {
            let mut slope = self.slope(equation);
            let own = &self.joint[equation * (self.shape.variables + 1)];
            let walks = &mut self.walks[self.shape.b(equation, 1, 0)..];
            for (walk, regressor) in walks.iter_mut().zip(&self.regressors) {
                let weighted = product(own, regressor);
                let residuals = &mut self.residuals[equation];
                add_product(&mut slope, 1.0, &weighted, &walk.path);
                add_product(residuals, 1.0, regressor, &walk.path);
                set_product(&mut self.evidence.weight, &weighted, regressor);
                set_product(&mut self.evidence.pull, &slope, regressor);
                walk.draw(&mut self.evidence, &mut self.random);
                add_product(&mut slope, -1.0, &weighted, &walk.path);
                add_product(residuals, -1.0, regressor, &walk.path);
            }
        }
    }

    fn shift_lagged(&mut self) -> Option<()> {
        let variables = self.shape.variables;
        let width = self.shape.regressors();
        let mut gram = DMatrix::zeros(variables * width, variables * width);
        let mut moment = DVector::zeros(variables * width);
        for i in 0..variables {
            let slope = self.slope(i);
            for (r, regressor) in self.regressors.iter().enumerate() {
                moment[i * width + r] = inner(&slope, regressor);
                for j in 0..=i {
                    let weighted = product(&self.joint[i * variables + j], regressor);
                    for (s, other) in self.regressors[..=r].iter().enumerate() {
                        let cell = inner(&weighted, other);
                        gram[(i * width + r, j * width + s)] = cell;
                        gram[(i * width + s, j * width + r)] = cell;
                    }
                }
            }
        }
        let shifts = shift(&mut self.walks[..variables * width], gram, moment, &mut self.random)?;
        for (state, shift) in shifts.iter().enumerate() {
            add_product(&mut self.residuals[state / width], -shift, &self.regressors[state % width], &self.seen);
        }
        Some(())
    }

    /// Draws one row of A, and gives that row's shocks: A (y - X b).
    fn draw_simultaneous(&mut self, row: usize) -> Option<Vec<f64>> {
        let mut shocks = self.residuals[row].clone();
        let walks = &mut self.walks[self.shape.a(row, 0)..][..row];
        let earlier = &self.residuals[..row];
        for (walk, residuals) in walks.iter().zip(earlier) {
            add_product(&mut shocks, 1.0, &walk.path, residuals);
        }
        let weighted: Columns = earlier.iter().map(|residuals| product(&self.precisions[row], residuals)).collect();
        for ((walk, residuals), weighted) in walks.iter_mut().zip(earlier).zip(&weighted) {
            add_product(&mut shocks, -1.0, &walk.path, residuals);
            set_product(&mut self.evidence.weight, weighted, residuals);
            self.evidence.pull.fill(0.0);
            add_product(&mut self.evidence.pull, -1.0, weighted, &shocks);
            walk.draw(&mut self.evidence, &mut self.random);
            add_product(&mut shocks, 1.0, &walk.path, residuals);
        }
        if row > 1 {
            let gram = DMatrix::from_fn(row, row, |i, j| inner(&weighted[i], &earlier[j]));
            let moment = DVector::from_fn(row, |i, _| -inner(&weighted[i], &shocks));
            for (&shift, residuals) in shift(walks, gram, moment, &mut self.random)?.iter().zip(earlier) {
                add_product(&mut shocks, shift, residuals, &self.seen);
            }
        }
        Some(shocks)
    }

    fn draw_volatility(&mut self, variable: usize, shocks: &[f64]) {
        let walk = &mut self.walks[self.shape.h(variable)];
        let log_squares: Vec<f64> = shocks.iter().map(|shock| (shock * shock + self.floors[variable]).ln()).collect();
        // The mixture's components and h hold each other in place, so this is the slowest part to mix.
        for _ in 0..2 {
            for (t, log_square) in log_squares.iter().enumerate() {
                let (mean, variance) = self.mixture.draw(log_square - walk.path[t], &mut self.random);
                self.evidence.weight[t] = self.seen[t] / variance;
                self.evidence.pull[t] = self.evidence.weight[t] * (log_square - mean);
            }
            walk.draw(&mut self.evidence, &mut self.random);
        }
        for ((precision, h), seen) in self.precisions[variable].iter_mut().zip(&walk.path).zip(&self.seen) {
            *precision = seen * (-h).exp();
        }
    }
}

/// Adds a constant to each walk, drawn jointly. The lower triangle of `gram` and `moment` are the likelihood's
/// curvature and slope in those constants.
fn shift(
    walks: &mut [Walk],
    mut gram: DMatrix<f64>,
    mut moment: DVector<f64>,
    random: &mut Generator,
) -> Option<DVector<f64>> {
    for (state, walk) in walks.iter().enumerate() {
        gram[(state, state)] += 1.0 / walk.first_variance;
        moment[state] -= walk.path[0] / walk.first_variance;
    }
    let factor = gram.cholesky()?;
    factor.l_dirty().solve_lower_triangular_unchecked_mut(&mut moment);
    moment.apply(|value| *value += random.sample::<f64, _>(StandardNormal));
    factor.l_dirty().tr_solve_lower_triangular_unchecked_mut(&mut moment);
    for (walk, shift) in walks.iter_mut().zip(&moment) {
        walk.path.iter_mut().for_each(|state| *state += shift);
    }
    moment.sum().is_finite().then_some(moment)
}

fn product(left: &[f64], right: &[f64]) -> Vec<f64> {
    left.iter().zip(right).map(|(left, right)| left * right).collect()
}

fn set_product(target: &mut [f64], left: &[f64], right: &[f64]) {
    for (target, (left, right)) in target.iter_mut().zip(left.iter().zip(right)) {
        *target = left * right;
    }
}

pub(super) fn add_product(target: &mut [f64], factor: f64, left: &[f64], right: &[f64]) {
    for (target, (left, right)) in target.iter_mut().zip(left.iter().zip(right)) {
        *target += factor * left * right;
    }
}

/// ndarray's product keeps several running sums, which a plain loop may not.
fn inner(left: &[f64], right: &[f64]) -> f64 {
    ndarray::aview1(left).dot(&ndarray::aview1(right))
}
