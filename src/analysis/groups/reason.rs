//! Why a series is in no group.

use serde::{Deserialize, Serialize};

use crate::market::Every;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoGroup {
    TooCoarse {
        own: Every,
        wanted: Every,
    },
    TooLong {
        quotes: usize,
        most: usize,
    },
    TooShort {
        quotes: usize,
        needed: usize,
    },
    /// It has `found` runs of `length` quotes without a gap.
    TooGappy {
        found: usize,
        needed: usize,
        length: usize,
    },
}
