//! What a batch did, for its line in the list of batches.

use serde::{Deserialize, Serialize};

use super::review::Limits;
use super::{BatchId, Verdict};
use crate::market::Day;
use crate::market::posts::Lean;

/// Stores and change files keep these by name, so a variant may be added but never renamed. A series' `name` is the
/// one that it had then, and is empty for a combined series.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BatchNote {
    /// How many quotes were added, and how many corrected.
    Quotes(usize, usize),
    Typed(Typing, String, Day),
    Judged {
        name: String,
        day: Day,
        verdict: Verdict,
        price: f64,
    },
    Renamed {
        name: String,
        to: String,
        factor: f64,
    },
    Merged {
        name: String,
        into: String,
        factor: f64,
    },
    Rescaled {
        name: String,
        last: Day,
        factor: f64,
    },
    Hid {
        name: String,
    },
    Showed {
        name: String,
    },
    Noted {
        name: String,
        day: Day,
    },
    Limited {
        name: String,
        limits: Limits,
    },
    Placed {
        market: String,
        region: String,
    },
    Set {
        name: String,
        value: String,
    },
    Changed {
        name: String,
    },
    Reset {
        name: String,
    },
    Posts {
        added: usize,
        updated: usize,
    },
    Labelled {
        lean: Lean,
        excerpt: String,
    },
    Words {
        count: usize,
    },
    Consumers {
        table: String,
        purchases: bool,
        added: usize,
        changed: usize,
    },
    ConsumerChoices {
        table: String,
        count: usize,
    },
    Erased {
        table: String,
    },
    /// More markets came of batches that were here in part.
    Widened {
        batches: usize,
    },
    /// `source` and `note` are those of the batch at the end of the chain of undos, which is live again if `restores`.
    Undid {
        batch: BatchId,
        restores: bool,
        source: String,
        note: Box<BatchNote>,
    },
    /// A note that was stored as a sentence, by version 0.1.
    Written(String),
}

/// What a typed line did to its quote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Typing {
    Added,
    Corrected,
    Withdrawn,
}

impl BatchNote {
    pub(super) fn stored(&self) -> serde_json::Result<String> {
        match self {
            BatchNote::Written(text) => Ok(text.clone()),
            note => serde_json::to_string(note),
        }
    }

    pub(super) fn from_stored(text: &str) -> BatchNote {
        serde_json::from_str(text).unwrap_or_else(|_| BatchNote::Written(text.into()))
    }
}
