//! Holds the change of a combined price near that of the series quoted both times, which is what a reader will check.
//!
//! A chain of such changes would drift, so the model's level still draws the price, but only a little in each period.

use super::effects::Report;

/// How far, in logs, a change may lie from that of one matched series. More of them leave less room, and
/// other reporters more: one matched series must not overrule many that were away.
const LEEWAY: f64 = 0.1;

pub(super) struct Matched {
    /// For each member: the number of the last price that it was part of, and its own log price then.
    last: Vec<(usize, f64)>,
    /// How many prices have been given, and the log of the last.
    given: usize,
    price: f64,
    changes: Vec<f64>,
}

impl Matched {
    pub fn new(members: usize) -> Matched {
        Matched { last: vec![(usize::MAX, 0.0); members], given: 0, price: 0.0, changes: Vec::new() }
    }

    /// The next log price, from the model's. A change may follow either the mean or the middle of the matched ones.
    pub fn hold(&mut self, estimate: f64, reports: &[Report]) -> f64 {
        self.changes.clear();
        for report in reports {
            let (part_of, before) =
                std::mem::replace(&mut self.last[report.member as usize], (self.given + 1, report.log));
            self.changes.extend((part_of == self.given).then_some(report.log - before));
        }
        self.given += 1;
        self.price = match self.changes.len() as f64 {
            0.0 => estimate,
            count => {
                let leeway = LEEWAY / count.sqrt() * reports.len() as f64 / count;
                let mean = self.changes.iter().sum::<f64>() / count;
                let change = estimate - self.price;
                if (change - mean).abs() <= leeway {
                    estimate
                } else {
                    let middle = median(&mut self.changes);
                    self.price + change.clamp(mean.min(middle) - leeway, mean.max(middle) + leeway)
                }
            }
        };
        self.price
    }
}

/// It reorders the values.
fn median(values: &mut [f64]) -> f64 {
    let count = values.len();
    let (lower, &mut upper, _) = values.select_nth_unstable_by(count / 2, f64::total_cmp);
    if count % 2 == 1 { upper } else { upper.midpoint(lower.iter().copied().fold(f64::MIN, f64::max)) }
}
