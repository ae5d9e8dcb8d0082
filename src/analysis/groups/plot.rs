//! A recurrence plot, and the part of it that is in view.

use std::ops::Range;

use crate::market::Day;
use crate::methods::stats::quantile;

/// The share of a picture's dots that are set.
const INK: f64 = 0.16;

/// A square of the recurrence matrix: its earliest row and column and its side, as shares of the whole side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub row: f64,
    pub column: f64,
    pub side: f64,
}

impl Default for Window {
    fn default() -> Window {
        Window { row: 0.0, column: 0.0, side: 1.0 }
    }
}

impl Window {
    /// Keeps the newest corner in place.
    pub fn zoomed(self, factor: f64) -> Window {
        let side = (self.side / factor).min(1.0);
        Window { row: self.row + self.side - side, column: self.column + self.side - side, side }.moved(0.0, 0.0)
    }

    /// By shares of its own side.
    pub fn moved(self, rows: f64, columns: f64) -> Window {
        let shift = |start: f64, by: f64| (start + by * self.side).clamp(0.0, 1.0 - self.side);
        Window { row: shift(self.row, rows), column: shift(self.column, columns), ..self }
    }
}

/// A window of the matrix, in cells. They are numbered from the earliest.
#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    /// The day on which each row and each column of cells starts.
    pub rows: Vec<Day>,
    pub columns: Vec<Day>,
    /// The share of pairs that recur in each cell, row by row.
    pub shares: Vec<f32>,
}

impl Plot {
    /// The dots to set in a picture of this size, as columns and rows: the fullest, up to a fixed share of all.
    /// A dot stands for many pairs, and setting it for any one of them would blacken the picture.
    pub fn dots(&self, across: usize, down: usize) -> Vec<(usize, usize)> {
        let width = self.columns.len();
        let mean = |dot: usize| {
            let columns = part(0..width, dot % across, across);
            let rows = part(0..self.rows.len(), dot / across, down);
            let count = (rows.len() * columns.len()) as f64;
            rows.flat_map(|row| &self.shares[row * width..][columns.clone()])
                .map(|&share| f64::from(share))
                .sum::<f64>()
                / count
        };
        let means: Vec<f64> = (0..if self.shares.is_empty() { 0 } else { across * down }).map(mean).collect();
        let least = quantile(&mut means.clone(), 1.0 - INK).max(f64::MIN_POSITIVE);
        (0..means.len()).filter(|&dot| means[dot] >= least).map(|dot| (dot % across, dot / across)).collect()
    }
}

/// One of `count` nearly equal parts of a range. Parts repeat rather than be empty.
pub(super) fn part(whole: Range<usize>, index: usize, count: usize) -> Range<usize> {
    let edge = |index: usize| whole.start + index * whole.len() / count;
    edge(index)..edge(index + 1).max(edge(index) + 1)
}
