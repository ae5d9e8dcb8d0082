//! The weights of the default's members: shares that would have given the least error so far.

use std::array::from_fn;

use super::Model;
use crate::methods::least_squares::dot;

const MEMBERS: usize = Model::MEMBERS.len();
pub type Shares = [f64; MEMBERS];

/// The shares before any error is known.
const PRIOR: Shares = [0.8, 0.08, 0.01, 0.04, 0.07];
/// They count as much as the errors of this many dates.
const PRIOR_DATES: f64 = 15.0;

pub struct Blend {
    pub shares: Shares,
    /// Fading sums of the products of the members' errors, and of the number of rows and of dates behind them.
    products: [Shares; MEMBERS],
    rows: f64,
    dates: f64,
}

impl Blend {
    pub fn new() -> Blend {
        Blend { shares: PRIOR, products: Default::default(), rows: 0.0, dates: 0.0 }
    }

    /// `errors` are in units of a usual error.
    pub fn learn(&mut self, errors: &Shares) {
        let weight = 1.0 / dot(&self.shares, errors).abs().max(0.5);
        for (row, own) in self.products.iter_mut().zip(errors) {
            row.iter_mut().zip(errors).for_each(|(cell, other)| *cell += weight * own * other);
        }
        self.rows += 1.0;
    }

    /// Moves weight between pairs of members until no move helps. Shares stay positive and sum to one.
    pub fn refit(&mut self, fade: f64) {
        if self.rows == 0.0 {
            return;
        }
        self.dates += 1.0;
        let ridge = PRIOR_DATES * (self.rows / self.dates).max(1.0).sqrt();
        let cost: [Shares; MEMBERS] = from_fn(|i| from_fn(|j| self.products[i][j] + ridge * f64::from(i == j)));
        let pairs = (0..MEMBERS).flat_map(|i| (0..i).map(move |j| (i, j)));
        for (i, j) in pairs.cycle().take(100) {
            let slope = |at: usize| dot(&cost[at], &self.shares) - ridge * PRIOR[at];
            let best = (slope(j) - slope(i)) / (cost[i][i] + cost[j][j] - 2.0 * cost[i][j]);
            let moved = best.max(-self.shares[i]).min(self.shares[j]);
            self.shares[i] += moved;
            self.shares[j] -= moved;
        }
        self.products.as_flattened_mut().iter_mut().for_each(|cell| *cell *= fade);
        self.rows *= fade;
        self.dates *= fade;
    }
}
