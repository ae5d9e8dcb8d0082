//! What a model is fitted to.

use super::Shape;
use crate::methods::least_squares::LeastSquares;

/// The running total of a series of changes. With last period's levels among the regressors the model is an
/// error-correction model, in which a price that has strayed from the others, or from its own usual level, returns.
#[derive(Clone, Debug)]
pub struct Level {
    pub variable: usize,
    /// At the end of each row.
    pub values: Vec<f64>,
}

/// All equally long, with NaN for gaps.
#[derive(Clone, Debug)]
pub struct Data {
    pub series: Vec<Vec<f64>>,
    pub levels: Vec<Level>,
}

impl From<Vec<Vec<f64>>> for Data {
    fn from(series: Vec<Vec<f64>>) -> Data {
        Data { series, levels: Vec::new() }
    }
}

impl Data {
    pub fn rows(&self) -> usize {
        self.series[0].len()
    }

    pub fn shape(&self, lags: usize) -> Shape {
        Shape { variables: self.series.len(), lags, levels: self.levels.len() }
    }

    /// The rows that have all their values, and `lags` such rows before them.
    pub fn usable(&self, lags: usize) -> Vec<usize> {
        let whole = |row: usize| {
            self.series.iter().all(|values| values[row - lags..=row].iter().all(|value| value.is_finite()))
        };
        (lags.max(usize::from(!self.levels.is_empty()))..self.rows()).filter(|&row| whole(row)).collect()
    }

    /// Each series at each lag, and then last period's levels.
    pub(super) fn regressors(&self, row: usize, lags: usize) -> impl Iterator<Item = f64> {
        let lagged = (1..=lags).flat_map(move |lag| self.series.iter().map(move |values| values[row - lag]));
        lagged.chain(self.levels.iter().map(move |level| level.values[row - 1]))
    }
}

/// What a regression on `design`, a row to each value, leaves of `values`, with their gaps. Columns that the data cannot tell apart, such as
/// a month that is never quoted, do no harm.
pub fn residuals(values: &[f64], design: &[Vec<f64>]) -> Vec<f64> {
    const RIDGE: f64 = 1e-6;
    let mut sums = LeastSquares::new(design[0].len());
    for (&value, row) in values.iter().zip(design).filter(|(value, _)| value.is_finite()) {
        sums.add(row, value);
    }
    let fit = sums.solve(RIDGE);
    values.iter().zip(design).map(|(value, row)| value - fit.as_ref().map_or(0.0, |fit| fit.predict(row))).collect()
}
