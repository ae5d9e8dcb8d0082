//! Why a series has no forecast.

use serde::{Deserialize, Serialize};

use super::Model;
use crate::market::{Day, Every};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoForecast {
    TooShort {
        every: Every,
        needs: usize,
        has: usize,
    },
    TooShortFor {
        every: Every,
        model: Model,
    },
    /// It is back after more than a year, and has had no whole period since.
    JustResumed {
        every: Every,
    },
    /// A weekly outlook of a monthly series.
    QuotedMonthly,
    NoQuotes,
    Ended,
    /// Its market has changed currency since its last quote.
    OldCurrency,
    OutOfSeason {
        every: Every,
        back: Option<Day>,
    },
    NothingToScore,
}
