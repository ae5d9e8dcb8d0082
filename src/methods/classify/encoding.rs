//! Features as the learners of several outputs take them: standardised for a regression, and in bins for trees.

use serde::{Deserialize, Serialize};

use crate::methods::stats::{deviation, mean};

/// The first bin is for missing values.
pub(super) const BINS: usize = 32;
/// Enough rows to place the edges of the bins.
const SAMPLE: usize = 3000;
/// In standard deviations, so that a value never seen in training is not extrapolated.
const FURTHEST: f32 = 4.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Column {
    place: usize,
    mean: f32,
    deviation: f32,
    /// Quantiles, in rising order.
    edges: Vec<f32>,
}

/// Leaves out the columns that never varied.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Encoder {
    columns: Vec<Column>,
}

/// One row. A missing value is 0 in `scaled`, and has a bin of its own.
#[derive(Clone, Debug)]
pub struct Encoded {
    pub scaled: Vec<f32>,
    pub bins: Vec<u8>,
}

impl Encoder {
    /// NaN is a missing value.
    pub fn fit(rows: &[&[f32]]) -> Encoder {
        let width = rows.first().map_or(0, |row| row.len());
        let sample = rows.iter().step_by(rows.len().div_ceil(SAMPLE).max(1));
        let column = |place| Column::fit(place, sample.clone().map(|row| row[place]));
        Encoder { columns: (0..width).filter_map(column).collect() }
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// For each encoded column, its place in a row as it was given.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.columns.iter().map(|column| column.place)
    }

    pub fn encode(&self, row: &[f32]) -> Encoded {
        Encoded {
            scaled: self.columns.iter().map(|column| column.scale(row[column.place])).collect(),
            bins: self.columns.iter().map(|column| column.bin(row[column.place])).collect(),
        }
    }

    /// The row with the columns at these places set to their means.
    pub fn neutralise(&self, row: &Encoded, chosen: impl Fn(usize) -> bool) -> Encoded {
        let mut row = row.clone();
        for (at, column) in self.columns.iter().enumerate() {
            if chosen(column.place) && row.bins[at] != 0 {
                row.scaled[at] = 0.0;
                row.bins[at] = column.bin(column.mean);
            }
        }
        row
    }
}

impl Column {
    fn fit(place: usize, values: impl Iterator<Item = f32>) -> Option<Column> {
        let mut known: Vec<f64> = values.filter(|value| !value.is_nan()).map(f64::from).collect();
        known.sort_unstable_by(f64::total_cmp);
        if known.last()? - known.first()? < 1e-6 {
            return None;
        }
        let mut edges: Vec<f32> = (1..BINS - 1).map(|bin| known[bin * known.len() / (BINS - 1)] as f32).collect();
        edges.dedup();
        Some(Column { place, mean: mean(&known) as f32, deviation: deviation(&known) as f32, edges })
    }

    fn scale(&self, value: f32) -> f32 {
        if value.is_nan() { 0.0 } else { ((value - self.mean) / self.deviation).clamp(-FURTHEST, FURTHEST) }
    }

    fn bin(&self, value: f32) -> u8 {
        if value.is_nan() { 0 } else { 1 + self.edges.partition_point(|&edge| edge < value) as u8 }
    }
}
