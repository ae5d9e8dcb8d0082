//! The Kalman filter of an ARIMA model, for series with gaps and for forecasts.

use super::arma::{Arma, continuation, divide, multiply, terms};

/// The variance of the values before the first, which stands for "unknown".
const DIFFUSE: f64 = 1e7;

/// The state is the expected path of the series from the next value on.
#[derive(Clone, Debug)]
pub struct Filter {
    ar: Vec<(usize, f64)>,
    response: Vec<f64>,
    state: Vec<f64>,
    covariance: Vec<Vec<f64>>,
    /// The fixed part of the next value, and its rise for each period.
    line: (f64, f64),
    /// Differencing removes the level, so it is taken from the first value to keep rounding errors small.
    awaits_level: bool,
}

impl Filter {
    pub(super) fn new(arma: &Arma, differences: &[f64], line: (f64, f64)) -> Filter {
        let ar = multiply(&arma.ar, differences);
        let size = (ar.len() - 1).max(arma.ma.len());
        let mut response = arma.response(size);
        let mut changes = vec![arma.autocovariances(size - 1)];
        for i in 1..size {
            let cell = |j: usize| match j {
                _ if j < i => changes[j][i],
                _ => changes[i - 1][j - 1] - response[i - 1] * response[j - 1],
            };
            changes.push((0..size).map(cell).collect());
        }
        // The series sums its changes, and unknown starting values act as huge first changes.
        (0..differences.len() - 1).for_each(|at| changes[at][at] += DIFFUSE);
        changes.iter_mut().for_each(|row| divide(row, differences));
        let mut covariance: Vec<Vec<f64>> = (0..size).map(|j| changes.iter().map(|row| row[j]).collect()).collect();
        covariance.iter_mut().for_each(|row| divide(row, differences));
        divide(&mut response, differences);
        let awaits_level = differences.len() > 1;
        Filter { ar: terms(&ar), response, state: vec![0.0; size], covariance, line, awaits_level }
    }

    /// Takes in the next value. Gives its error and that error's variance in units of a shock's, unless the
    /// value is missing or was not predictable at all.
    pub fn take(&mut self, value: f64) -> Option<(f64, f64)> {
        let surprise = (!value.is_nan()).then(|| self.observe(value));
        self.advance();
        surprise.filter(|&(_, variance)| variance < DIFFUSE / 1e3)
    }

    fn observe(&mut self, value: f64) -> (f64, f64) {
        if std::mem::take(&mut self.awaits_level) {
            self.line.0 = value;
        }
        let shared = self.covariance[0].clone();
        let error = value - self.line.0 - self.state[0];
        for ((state, row), own) in self.state.iter_mut().zip(&mut self.covariance).zip(&shared) {
            let gain = own / shared[0];
            *state += gain * error;
            row.iter_mut().zip(&shared).for_each(|(cell, shared)| *cell -= gain * shared);
        }
        (error, shared[0])
    }

    fn advance(&mut self) {
        let size = self.state.len();
        let shift = |path: &mut Vec<f64>| {
            let next = continuation(&self.ar, path);
            path.copy_within(1.., 0);
            path[size - 1] = next;
        };
        shift(&mut self.state);
        self.covariance.iter_mut().for_each(shift);
        let mut last = vec![0.0; size];
        for &(lag, weight) in &self.ar[1..] {
            last.iter_mut().zip(&self.covariance[size - lag]).for_each(|(cell, earlier)| *cell -= weight * earlier);
        }
        self.covariance[0] = last;
        self.covariance.rotate_left(1);
        for (row, own) in self.covariance.iter_mut().zip(&self.response) {
            row.iter_mut().zip(&self.response).for_each(|(cell, other)| *cell += own * other);
        }
        self.line.0 += self.line.1;
    }

    pub fn forecast(&self, steps: usize) -> Vec<f64> {
        let mut path = self.state.clone();
        while path.len() < steps {
            path.push(continuation(&self.ar, &path));
        }
        (0..steps).map(|step| path[step] + self.line.0 + self.line.1 * step as f64).collect()
    }
}
