//! A part of the recurrence matrix, reduced to a grid of cells.

use std::ops::Range;

use super::Space;

impl Space {
    /// The share of recurring pairs in each cell, row by row. `rows` and `columns` hold each cell's places, in order.
    pub fn plot(&self, rows: &[Range<usize>], columns: &[Range<usize>], threshold: f64) -> Vec<f32> {
        let limit = self.metric.limit(threshold);
        let among =
            columns.first().map_or(0, |cell| cell.start)..columns.last().map_or(0, |cell| cell.end.min(self.places));
        let mut shares = Vec::with_capacity(rows.len() * columns.len());
        let mut found = Vec::new();
        for row in rows {
            let mut counts = vec![0; columns.len()];
            for place in row.clone() {
                self.list(place, among.clone(), limit, &mut found);
                let mut from = 0;
                let mut to = 0;
                for (count, cell) in counts.iter_mut().zip(columns) {
                    from += found[from..].iter().take_while(|(other, _)| *other < cell.start).count();
                    to += found[to..].iter().take_while(|(other, _)| *other < cell.end).count();
                    *count += to - from;
                }
            }
            let cells = counts.iter().zip(columns);
            shares.extend(cells.map(|(&count, cell)| count as f32 / (row.len() * cell.len()).max(1) as f32));
        }
        shares
    }
}
