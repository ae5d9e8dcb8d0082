//! Prices that look like slips. Only earlier quotes are consulted, so a mark never looks ahead.

use serde::{Deserialize, Serialize};

use super::{Every, History, Quote, Quotes};

/// Produce does not move this far from one quote to the next. It is short of tenfold, so that an extra zero is caught
/// in a price that has also fallen.
pub fn jumped(a: f64, b: f64) -> bool {
    a >= b * 8.0 || b >= a * 8.0
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Suspect {
    OutsideRange,
    Jump,
}

impl Suspect {
    pub fn reason(self) -> &'static str {
        match self {
            Suspect::OutsideRange => "outside its low and high",
            Suspect::Jump => "tenfold jump",
        }
    }
}

impl<'a> Quotes<'a> {
    /// From the last jump that lasted, which was a change of currency or unit.
    pub fn in_last_currency(&self, every: Every) -> Quotes<'a> {
        let lasting = every.quotes_to_settle();
        let changed =
            |around: &[f64]| around[lasting..].iter().all(|&new| around[..lasting].iter().all(|&old| jumped(new, old)));
        self.slice(self.prices.windows(2 * lasting).rposition(changed).map_or(0, |at| at + lasting)..self.len())
    }

    pub fn suspect(&self, index: usize) -> Option<Suspect> {
        let price = self.prices[index];
        let far = |&other: &f64| jumped(price, other);
        // Far from both of the last two, so that the return from a spike is not marked as well.
        let before = &self.prices[index.saturating_sub(2)..index];
        if !before.is_empty() && before.iter().all(far) {
            return Some(Suspect::Jump);
        }
        let rounded = price as f32;
        (rounded < self.lows[index] || rounded > self.highs[index]).then_some(Suspect::OutsideRange)
    }
}

impl Every {
    /// This many quotes in a row at a new level show that a jump was no slip.
    pub fn quotes_to_settle(self) -> usize {
        if self == Every::Day { 3 } else { 2 }
    }
}

impl Quote {
    /// The mark of each quote of a series.
    pub fn suspects(quotes: &[Quote]) -> Vec<Option<Suspect>> {
        let history = History::new(quotes);
        let all = history.all();
        (0..all.len()).map(|index| all.suspect(index)).collect()
    }
}
