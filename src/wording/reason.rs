//! Why there is no result.

use std::fmt;

use crate::analysis::Reason;
use crate::catalogue::say;

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Reason::Cancelled => say!(reason_cancelled),
            Reason::Failed => say!(reason_failed),
            Reason::Consumers(reason) => reason.to_string(),
            Reason::Groups(reason) => reason.to_string(),
            Reason::Impulse(reason) => reason.to_string(),
            Reason::Leaders(reason) => reason.to_string(),
            Reason::Outlook(reason) => reason.to_string(),
            Reason::Sentiment(reason) => reason.to_string(),
            Reason::Trend(reason) => reason.to_string(),
        })
    }
}

impl std::error::Error for Reason {}
