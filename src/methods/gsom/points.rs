//! Rows of scaled values, and their totals by group.

/// Values are within 0..1. NaN is a blank, which counts toward no distance and no mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Points {
    dimensions: usize,
    values: Vec<f32>,
}

impl Points {
    /// `values` holds one row after another.
    pub fn new(dimensions: usize, values: Vec<f32>) -> Points {
        assert!(dimensions > 0 && values.len().is_multiple_of(dimensions));
        Points { dimensions, values }
    }

    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    pub fn count(&self) -> usize {
        self.values.len() / self.dimensions
    }

    pub fn values(&self) -> &[f32] {
        &self.values
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.dimensions..][..self.dimensions]
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.dimensions)
    }

    pub fn column(&self, dimension: usize) -> impl Iterator<Item = f32> {
        self.rows().map(move |row| row[dimension])
    }

    pub fn pick(&self, rows: impl IntoIterator<Item = usize>) -> Points {
        let mut values = Vec::new();
        rows.into_iter().for_each(|row| values.extend_from_slice(self.row(row)));
        Points::new(self.dimensions, values)
    }

    /// Mid-range for a column that is all blank.
    pub fn means(&self) -> Vec<f32> {
        let mut totals = Totals::new(1, self.dimensions);
        self.rows().for_each(|row| totals.add(0, row, 1.0));
        totals.means(&vec![0.5; self.dimensions]).values
    }
}

/// For each group, the sum of every column and then the weight of the values in it.
#[derive(Clone, Debug)]
pub(super) struct Totals {
    dimensions: usize,
    pub cells: Vec<f32>,
}

impl Totals {
    pub fn new(groups: usize, dimensions: usize) -> Totals {
        Totals { dimensions, cells: vec![0.0; groups * 2 * dimensions] }
    }

    pub fn add(&mut self, group: usize, row: &[f32], weight: f32) {
        let cells = &mut self.cells[group * 2 * self.dimensions..][..2 * self.dimensions];
        let (sums, weights) = cells.split_at_mut(self.dimensions);
        for ((sum, total), &value) in sums.iter_mut().zip(weights).zip(row) {
            *sum += if value.is_nan() { 0.0 } else { weight * value };
            *total += if value.is_nan() { 0.0 } else { weight };
        }
    }

    pub fn mean(&self, group: usize, dimension: usize) -> Option<f32> {
        let at = group * 2 * self.dimensions + dimension;
        let weight = self.cells[at + self.dimensions];
        (weight > 1e-6).then(|| self.cells[at] / weight)
    }

    /// A row for each group, with `fallback` where the group has no value.
    pub fn means(&self, fallback: &[f32]) -> Points {
        let groups = self.cells.len() / (2 * self.dimensions);
        let row = |group| (0..self.dimensions).map(move |at| self.mean(group, at).unwrap_or(fallback[at]));
        Points::new(self.dimensions, (0..groups).flat_map(row).collect())
    }
}
