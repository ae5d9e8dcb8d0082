//! Counts the lines of a whole series from the upper triangle, two rows of bits at a time.
//!
//! Work is done only where a line starts or ends. The matrix is symmetric, so a column is followed down to the
//! main diagonal and from there along the row.

use super::{LineRules, Lines, Space, ones};

impl Space {
    /// A pair recurs if its distance is below `threshold`, which is above 0.
    pub fn lines(&self, threshold: f64, rules: &LineRules) -> Lines {
        let limit = self.metric.limit(threshold);
        let size = self.places + 1;
        let mut above = vec![0u64; size.div_ceil(64)];
        let mut row = vec![0u64; size.div_ceil(64)];
        // The row at which each diagonal, and each column, last changed.
        let mut diagonal_since = vec![0; size];
        let mut column_since = vec![0; size];
        let mut diagonal = vec![0; size];
        let mut vertical = vec![0; size];
        // The row past the last is empty and ends every line.
        for i in 0..size {
            let first = i.saturating_sub(1) / 64;
            row[first..].fill(0);
            self.mark(i, i..self.places, limit, &mut row);
            let mut above_carry = 0;
            let mut row_carry = 0;
            let mut run_since = 0;
            for word in first..row.len() {
                let now = row[word];
                let before = above[word];
                if now | before | above_carry | row_carry == 0 {
                    continue;
                }
                // A start is counted as a line of length 0, which is cheaper than a branch.
                let shifted = before << 1 | above_carry;
                for bit in ones(now ^ shifted) {
                    let offset = word * 64 + bit - i;
                    let ended = (shifted >> bit & 1) as usize;
                    diagonal[ended * (i - diagonal_since[offset])] += rules.weight(offset);
                    diagonal_since[offset] = i;
                }
                for bit in ones(now ^ before) {
                    let column = word * 64 + bit;
                    let ended = (before >> bit & 1) as usize & usize::from(column >= i);
                    vertical[ended * (i - column_since[column])] += 1;
                    column_since[column] = i;
                }
                for bit in ones(now ^ (now << 1 | row_carry)) {
                    let column = word * 64 + bit;
                    let ended = (!now >> bit & 1) as usize;
                    vertical[ended * (column - run_since)] += 1;
                    run_since = if column == i { column_since[i] } else { column };
                }
                (above_carry, row_carry) = (before >> 63, now >> 63);
            }
            std::mem::swap(&mut above, &mut row);
        }
        (diagonal[0], vertical[0]) = (0, 0);
        Lines { vectors: self.vectors(), diagonal, vertical }
    }
}
