//! What a file of prices hands to the store.

use serde::{Deserialize, Serialize};

use super::{Every, Indicator, Place, Quote, SeriesKey, Skip};

/// A quote as one line of a file gave it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PriceRow {
    /// Counted from 1.
    pub line: u32,
    pub quote: Quote,
}

/// A series as a file names it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    /// Tidied. Its `every` is not read.
    pub key: SeriesKey,
    /// Set where a flag, a column or the spelling of the dates ("2024-07", "W12") says so. Otherwise the
    /// spacing of the dates and the series already stored decide.
    pub every: Option<Every>,
    /// Of the key's market. It is no part of the series' identity.
    pub place: Place,
}

/// Takes a file's rows as they are read, so that the file is never held whole.
pub trait PriceSink {
    /// Called once for each spelling of a series; the answer stands for it in `row`.
    fn series(&mut self, source: Source) -> usize;
    fn row(&mut self, series: usize, row: PriceRow) -> anyhow::Result<()>;
    /// A line that should have held a price and gave none.
    fn skip(&mut self, line: u32, reason: Skip);
    /// An exchange rate that the file's prices imply, for the same batch.
    fn indicator(&mut self, _indicator: Indicator) {}
    /// The markets that are known already, folded.
    fn markets(&self) -> foldhash::HashSet<String> {
        Default::default()
    }
}
