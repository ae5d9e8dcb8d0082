//! Prices that look like slips. Only earlier quotes are consulted, so a mark never looks ahead.

use serde::{Deserialize, Serialize};

use super::{History, Quote, Quotes};

const JUMP: f64 = 10.0;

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

impl Quotes<'_> {
    pub fn suspect(&self, index: usize) -> Option<Suspect> {
        let price = self.prices[index];
        let far = |other: &f64| price >= other * JUMP || price * JUMP <= *other;
        // Far from both of the last two, so that the return from a spike is not marked as well.
        let before = &self.prices[index.saturating_sub(2)..index];
        if !before.is_empty() && before.iter().all(far) {
            return Some(Suspect::Jump);
        }
        let rounded = price as f32;
        (rounded < self.lows[index] || rounded > self.highs[index]).then_some(Suspect::OutsideRange)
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
