//! The threshold for a recurrence rate, found exactly without keeping the distances.
//!
//! A sample bounds the search. Each pass then counts the pairs within that bound into bins, and the next pass
//! looks closer at the bin where the rate is reached. Prices on a tick usually need one pass.

use rand::RngExt;

use super::Space;
use crate::methods::stats::generator;

/// Distances this close, for values of size 1, differ by rounding alone.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Copy)]
struct Bin {
    pairs: u64,
    least: f64,
    most: f64,
}

impl Space {
    /// Midway between the distance at which the recurrence rate reaches `rate` and the next that occurs, so that
    /// tied pairs recur together whatever the unit.
    pub fn threshold(&self, rate: f64) -> f64 {
        let vectors = self.vectors() as f64;
        // The main diagonal recurs at any threshold, and every other pair counts twice.
        let wanted = ((rate * vectors * vectors - vectors) / 2.0).ceil().max(0.0) as u64;
        let bound = self.sampled_bound(rate);
        let (mut reached, mut next) = self.straddle(wanted, bound);
        if next.is_none() && bound < f64::MAX {
            (reached, next) = self.straddle(wanted, f64::MAX);
        }
        next.map_or(reached + self.magnitude.max(f64::MIN_POSITIVE.sqrt()), |next| (reached + next) / 2.0)
    }

    /// A threshold that leaves out the pairs at exactly `distance`, however they were rounded.
    pub fn just_under(&self, distance: f64) -> f64 {
        (distance - ROUNDING * self.magnitude).max(distance / 2.0)
    }

    /// A cost that is very likely above both distances that are sought.
    fn sampled_bound(&self, rate: f64) -> f64 {
        let places: Vec<usize> = (0..self.places).filter(|&place| self.holds(place)).collect();
        let mut random = generator(0);
        let mut pick = || places[random.random_range(0..places.len())];
        let mut costs: Vec<f64> = (0..2 * places.len()).map(|_| self.cost(pick(), pick())).collect();
        let expected = rate * costs.len() as f64;
        let rank = (expected + 3.0 * expected.sqrt()) as usize;
        if rank >= costs.len() {
            return f64::MAX;
        }
        let (_, &mut cost, higher) = costs.select_nth_unstable_by(rank, f64::total_cmp);
        let next = higher.iter().copied().filter(|&other| other > cost * 1.001).reduce(f64::min);
        next.map_or(f64::MAX, |next| next * 1.001)
    }

    /// The distance of the `wanted`th nearest pair, and the next distance if any costs less than `bound`.
    fn straddle(&self, wanted: u64, bound: f64) -> (f64, Option<f64>) {
        let gap = |low: f64, high: f64| self.metric.distance(high) - self.metric.distance(low);
        let tied = |low: f64, high: f64| gap(low, high) <= ROUNDING * self.magnitude;
        let mut low = 0.0;
        let mut high = bound;
        loop {
            let bins = self.count(low, high, bound);
            let mut total = 0;
            let Some(at) = bins.iter().position(|bin| {
                total += bin.pairs;
                total >= wanted
            }) else {
                return (0.0, None);
            };
            // Rounding can spread one distance over neighbouring bins.
            let last = at + bins[at..].windows(2).take_while(|pair| tied(pair[0].most, pair[1].least)).count();
            let least = bins[at].least;
            let most = bins[last].most;
            if tied(least, most) || most - least > (high - low) / 2.0 {
                return (self.metric.distance(most), bins.get(last + 1).map(|bin| self.metric.distance(bin.least)));
            }
            (low, high) = (least, most);
        }
    }

    /// The occupied bins of the costs below `bound`: fine from `low` to `high`, with one more on either side.
    fn count(&self, low: f64, high: f64, bound: f64) -> Vec<Bin> {
        let fine = 2 * self.places + 64;
        let scale = fine as f64 / (high - low);
        let mut bins = vec![Bin { pairs: 0, least: f64::INFINITY, most: f64::NEG_INFINITY }; fine + 3];
        let mut add = |cost: f64, pairs: u64| {
            let bin = &mut bins[(((cost - low) * scale + 1.0) as u32 as usize).min(fine + 2)];
            bin.pairs += pairs;
            if cost < bin.least {
                bin.least = cost;
            }
            if cost > bin.most {
                bin.most = cost;
            }
        };
        // The main diagonal: it is not among the pairs, but its distance occurs.
        add(0.0, 0);
        let mut found = Vec::new();
        for place in 0..self.places {
            self.list(place, place + 1..self.places, bound, &mut found);
            found.iter().for_each(|&(_, cost)| add(cost, 1));
        }
        bins.retain(|bin| bin.least <= bin.most);
        bins
    }
}
