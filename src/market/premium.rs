//! How far one price stands above another, now and usually.

use serde::{Deserialize, Serialize};

use super::Periods;

const MONTHS_REMEMBERED: i32 = 36;
const FEWEST_MONTHS: usize = 6;
/// The least spread that a premium is credited with, in logs, so that a hair's breadth is never unusual.
const LEAST_DEVIATION: f64 = 0.05;
const UNUSUAL_SCORE: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Premium {
    /// In the price's last month, as a fraction of the other.
    pub now: f64,
    /// Over the three years before it.
    pub usual: f64,
    /// How far `now` is from `usual`, in its standard deviations. It does not depend on the units.
    pub score: f64,
    deviation: f64,
}

impl Premium {
    /// From monthly means. None unless both have the price's last month, and six before it.
    pub fn of(price: &Periods, other: &Periods) -> Option<Premium> {
        let gap = |month: i32| Some((price.get(month)? / other.get(month)?).ln());
        let last = price.last()?;
        let now = gap(last)?;
        let earlier: Vec<f64> = (last - MONTHS_REMEMBERED..last).filter_map(gap).collect();
        if earlier.len() < FEWEST_MONTHS {
            return None;
        }
        let count = earlier.len() as f64;
        let usual = earlier.iter().sum::<f64>() / count;
        let variance = earlier.iter().map(|gap| (gap - usual).powi(2)).sum::<f64>() / (count - 1.0);
        let deviation = variance.sqrt().max(LEAST_DEVIATION);
        Some(Premium { now: now.exp_m1(), usual: usual.exp_m1(), score: (now - usual) / deviation, deviation })
    }

    /// One market's leap lifts the price of all, and so makes every other look cheap. This scores the premiums of one
    /// month by how far each has moved beyond the middle one.
    pub fn among(peers: &mut [&mut Premium]) {
        let mut moves: Vec<f64> = peers.iter().map(|premium| premium.excess().ln_1p()).collect();
        if moves.len() < 3 {
            return;
        }
        moves.sort_by(f64::total_cmp);
        let common = (moves[moves.len() / 2] + moves[(moves.len() - 1) / 2]) / 2.0;
        for premium in peers {
            premium.score = (premium.excess().ln_1p() - common) / premium.deviation;
        }
    }

    pub fn is_unusual(&self) -> bool {
        self.score.abs() >= UNUSUAL_SCORE
    }

    /// How far the price is from where the other would usually put it, as a fraction.
    pub fn excess(&self) -> f64 {
        (1.0 + self.now) / (1.0 + self.usual) - 1.0
    }
}
