//! Prices typed one line at a time.

use anyhow::{Result, ensure};

use crate::market::{Day, Quote, SeriesKey};
use crate::store::Store;

/// The source of a batch that someone typed.
pub const TYPED: &str = "typed";

/// One sitting at the keyboard. Each line is a batch, and their uids count on from a random start: eight random
/// bytes for every price would be a third of a change file.
#[derive(Clone, Copy, Debug)]
pub struct Sitting(i64);

impl Default for Sitting {
    fn default() -> Sitting {
        Sitting(rand::random())
    }
}

impl Sitting {
    /// For one call of `Store::type_quote`.
    pub fn next_line(&mut self) -> Sitting {
        self.0 = self.0.wrapping_add(1);
        *self
    }
}

impl Store {
    /// Sets one quote, or withdraws it. A weekly or monthly series keeps one quote a period, so one that is
    /// there already is corrected on its own date.
    pub fn type_quote(&self, line: Sitting, key: &SeriesKey, day: Day, quote: Option<Quote>) -> Result<()> {
        ensure!(quote.is_none_or(|quote| quote.price.is_finite() && quote.price > 0.0), "a price must be above zero");
        self.write("prices", TYPED, |batch| {
            batch.uid = line.0;
            self.execute("UPDATE batches SET uid = ? WHERE id = ?", [batch.uid, batch.id])?;
            let links = self.links()?;
            let stored = self.linked_quotes(&links, links.owner(self.ensure_series(key, batch)?).0)?;
            let mut days = stored.iter().map(|quote| quote.day);
            let day = days.rfind(|&other| key.every.period(other) == key.every.period(day)).unwrap_or(day);
            let (_, tally) = self.revise(batch, &links, key, [(day, quote.map(|quote| Quote { day, ..quote }))])?;
            if !tally.changes().is_empty() {
                batch.note = format!("{}: {} on {day}", tally.changes(), key.product);
            }
            Ok(())
        })
        .map(drop)
    }
}
