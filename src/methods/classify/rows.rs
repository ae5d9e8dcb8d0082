//! A table of features, and its standardisation.

use ndarray::ArrayView2;
use serde::{Deserialize, Serialize};

/// Rows of equal width, one after another. NaN is a missing value.
#[derive(Clone, Debug, PartialEq)]
pub struct Rows {
    width: usize,
    values: Vec<f64>,
}

impl Rows {
    pub fn new(width: usize) -> Rows {
        assert!(width > 0, "a row has at least one column");
        Rows { width, values: Vec::new() }
    }

    pub fn of<R: AsRef<[f64]>>(width: usize, rows: impl IntoIterator<Item = R>) -> Rows {
        let mut table = Rows::new(width);
        rows.into_iter().for_each(|row| table.push(row.as_ref()));
        table
    }

    pub fn push(&mut self, row: &[f64]) {
        assert_eq!(row.len(), self.width);
        self.values.extend_from_slice(row);
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn len(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn iter(&self) -> std::slice::ChunksExact<'_, f64> {
        self.values.chunks_exact(self.width)
    }

    pub(super) fn view(&self) -> ArrayView2<'_, f64> {
        ArrayView2::from_shape((self.len(), self.width), &self.values).expect("rows are of equal width")
    }

    pub(super) fn narrowed(&self) -> Vec<f32> {
        self.values.iter().map(|&value| value as f32).collect()
    }
}

/// Centres each column and gives it unit variance. A missing value becomes the column's mean.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scaler {
    means: Vec<f64>,
    /// Zero for a column that never varied, so that it cannot count later either.
    factors: Vec<f64>,
}

impl Scaler {
    pub fn fit(rows: &Rows) -> Scaler {
        let means = column_means(rows, |_, value| value);
        let variances = column_means(rows, |column, value| (value - means[column]).powi(2));
        let factor = |(variance, mean): (&f64, &f64)| {
            if *variance > 1e-20 * mean * mean { variance.sqrt().recip() } else { 0.0 }
        };
        Scaler { factors: variances.iter().zip(&means).map(factor).collect(), means }
    }

    pub fn scale(&self, row: &[f64]) -> Vec<f64> {
        let columns = row.iter().zip(&self.means).zip(&self.factors);
        columns.map(|((value, mean), factor)| if value.is_nan() { 0.0 } else { (value - mean) * factor }).collect()
    }

    pub fn scale_all(&self, rows: &Rows) -> Rows {
        Rows::of(rows.width, rows.iter().map(|row| self.scale(row)))
    }
}

fn column_means(rows: &Rows, term: impl Fn(usize, f64) -> f64) -> Vec<f64> {
    let mut totals = vec![(0.0, 0.0); rows.width];
    for row in rows.iter() {
        for (column, &value) in row.iter().enumerate().filter(|(_, value)| !value.is_nan()) {
            totals[column].0 += term(column, value);
            totals[column].1 += 1.0;
        }
    }
    totals.iter().map(|&(sum, count)| sum / f64::max(count, 1.0)).collect()
}
