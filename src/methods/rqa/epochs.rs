//! Measures of sliding windows. Each pair is measured once: as the window moves, its lines grow at one end and
//! shrink at the other, and the histograms follow.

use std::ops::Range;

use super::{LineRules, Measures, Space};

impl Space {
    /// The number of vectors and the measures in each window of places. Neither end of a window lies before
    /// that of the one before it, and none is wider than 65,535.
    pub fn epochs(&self, windows: &[Range<usize>], threshold: f64, rules: &LineRules) -> Vec<(usize, Measures)> {
        let limit = self.metric.limit(threshold);
        let width = windows.iter().map(Range::len).max().unwrap_or(0);
        let ring = width.next_power_of_two();
        let mut diagonals = Runs::new(ring, width);
        let mut columns = Runs::new(ring, width);
        // For each place in the window, how far ahead its neighbours are, itself first.
        let mut ahead: Vec<Vec<u16>> = vec![Vec::new(); ring];
        let mut held = 0..0;
        let mut vectors = 0;
        let mut found = Vec::new();
        let measure = |window: &Range<usize>| {
            for old in held.start..window.start.min(held.end) {
                vectors -= usize::from(self.holds(old));
                for offset in ahead[old & (ring - 1)].drain(..).map(usize::from) {
                    diagonals.shrink(offset, old, rules.weight(offset));
                    columns.shrink(old, old + offset, 1);
                    if offset > 0 {
                        columns.shrink(old + offset, old, 1);
                    }
                }
            }
            for new in held.end.max(window.start)..window.end {
                vectors += usize::from(self.holds(new));
                columns.forget(new);
                self.list(new, window.start..new + 1, limit, &mut found);
                for &(other, _) in &found {
                    let offset = new - other;
                    ahead[other & (ring - 1)].push(offset as u16);
                    diagonals.grow(offset, other, window.start, rules.weight(offset));
                    columns.grow(new, other, window.start, 1);
                    if offset > 0 {
                        columns.grow(other, new, window.start, 1);
                    }
                }
            }
            held = window.clone();
            (vectors, Measures::new(vectors, &diagonals.histogram, &columns.histogram, rules))
        };
        windows.iter().map(measure).collect()
    }
}

/// The lines in the lanes of the window: its diagonals, or its columns. Lanes and rows wrap around a ring.
struct Runs {
    ring: usize,
    /// A line's length, kept at its first row.
    lengths: Vec<u16>,
    /// The rows of each lane's newest line.
    newest: Vec<Range<usize>>,
    histogram: Vec<u64>,
}

impl Runs {
    fn new(ring: usize, width: usize) -> Runs {
        Runs { ring, lengths: vec![0; ring * ring], newest: vec![0..0; ring], histogram: vec![0; width + 1] }
    }

    fn forget(&mut self, lane: usize) {
        self.newest[lane & (self.ring - 1)] = 0..0;
    }

    #[inline]
    fn length(&mut self, lane: usize, row: usize) -> &mut u16 {
        &mut self.lengths[(row & (self.ring - 1)) * self.ring + (lane & (self.ring - 1))]
    }

    /// Adds a point after all the others of its lane, in a window that starts at row `top`.
    #[inline]
    fn grow(&mut self, lane: usize, row: usize, top: usize, weight: u64) {
        let newest = &mut self.newest[lane & (self.ring - 1)];
        let start = if newest.end == row { newest.start.max(top) } else { row };
        *newest = start..row + 1;
        let before = row - start;
        *self.length(lane, start) = before as u16 + 1;
        self.histogram[before] -= weight * u64::from(before > 0);
        self.histogram[before + 1] += weight;
    }

    /// Removes the first point of a lane.
    #[inline]
    fn shrink(&mut self, lane: usize, row: usize, weight: u64) {
        let left = usize::from(*self.length(lane, row)) - 1;
        *self.length(lane, row + usize::from(left > 0)) = left as u16;
        self.histogram[left + 1] -= weight;
        self.histogram[left] += weight * u64::from(left > 0);
    }
}
