//! Line histograms, and the measures that follow from them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineRules {
    /// Diagonals nearer than this to the main one are left out of the diagonal lines.
    pub theiler: usize,
    pub shortest_diagonal: usize,
    pub shortest_vertical: usize,
}

impl Default for LineRules {
    fn default() -> LineRules {
        LineRules { theiler: 1, shortest_diagonal: 2, shortest_vertical: 2 }
    }
}

impl LineRules {
    /// How often a line on this diagonal of the upper triangle counts in the whole matrix.
    pub(super) fn weight(&self, offset: usize) -> u64 {
        u64::from(offset >= self.theiler) << u64::from(offset > 0)
    }
}

/// The number of lines of each length, over both triangles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines {
    pub vectors: usize,
    pub diagonal: Vec<u64>,
    pub vertical: Vec<u64>,
}

/// A measure with no line to count is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Measures {
    /// Recurrence rate.
    pub rr: f64,
    /// Determinism: the share of recurrences on diagonal lines.
    pub det: f64,
    /// Mean and longest diagonal line.
    pub l: f64,
    pub lmax: usize,
    /// Of the diagonal lines' lengths, in nats.
    pub entropy: f64,
    /// Laminarity: the share of recurrences on vertical lines.
    pub lam: f64,
    /// Trapping time: the mean vertical line.
    pub tt: f64,
    pub vmax: usize,
}

impl Lines {
    pub fn measures(&self, rules: &LineRules) -> Measures {
        Measures::new(self.vectors, &self.diagonal, &self.vertical, rules)
    }
}

impl Measures {
    pub(super) fn new(vectors: usize, diagonal: &[u64], vertical: &[u64], rules: &LineRules) -> Measures {
        let (along, down) =
            (LineCounts::new(diagonal, rules.shortest_diagonal), LineCounts::new(vertical, rules.shortest_vertical));
        let counts = diagonal[..=along.longest].iter().skip(rules.shortest_diagonal).filter(|&&count| count > 0);
        let shares = counts.map(|&count| ratio(count, along.lines));
        Measures {
            rr: ratio(down.points, (vectors as u64).pow(2)),
            det: ratio(along.on_lines, along.points),
            l: ratio(along.on_lines, along.lines),
            lmax: along.longest,
            entropy: shares.fold(0.0, |entropy, share| entropy - share * share.ln()),
            lam: ratio(down.on_lines, down.points),
            tt: ratio(down.on_lines, down.lines),
            vmax: down.longest,
        }
    }
}

fn ratio(part: u64, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}

#[derive(Default)]
struct LineCounts {
    points: u64,
    on_lines: u64,
    lines: u64,
    longest: usize,
}

impl LineCounts {
    fn new(histogram: &[u64], shortest: usize) -> LineCounts {
        let longest = histogram.iter().rposition(|&count| count > 0).unwrap_or(0);
        let mut counts = LineCounts { longest, ..LineCounts::default() };
        for (length, &count) in histogram[..=longest].iter().enumerate().skip(1) {
            counts.points += length as u64 * count;
            if length >= shortest {
                counts.on_lines += length as u64 * count;
                counts.lines += count;
            }
        }
        counts
    }
}
