//! Why a series has no call.

use serde::{Deserialize, Serialize};

use crate::market::{Day, Every};

/// `every` is what is counted: weeks or months.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoCall {
    NoQuotes,
    Quiet {
        days: i32,
        every: Every,
    },
    TooShort {
        needs: usize,
        has: usize,
        every: Every,
    },
    NeverMoved,
    NoMoveYet {
        every: Every,
    },
    NothingToScore {
        from: Day,
        to: Day,
    },
    NotFitted {
        refit: Day,
    },
    /// Of the window that the paper's models decompose.
    WindowTooShort {
        needs: usize,
        has: usize,
        every: Every,
    },
    WindowTooThin {
        needs: usize,
        has: usize,
        of: usize,
        every: Every,
    },
    TooFewExamples {
        needs: usize,
        has: usize,
        every: Every,
    },
    FitFailed,
}
