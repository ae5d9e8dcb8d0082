//! Why a pull failed. It is stored, so it holds no address and no text of a reply, either of which may carry a key.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::catalogue::say;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Failure {
    Unreachable,
    Certificate,
    TimedOut,
    Status(u16),
    /// The publisher asked for a longer wait than a pull makes.
    AskedToWait {
        seconds: u64,
    },
    Cut,
    TooLarge {
        megabytes: u64,
    },
    TooManyRequests {
        most: usize,
    },
    Empty,
    /// Not the CSV or JSON that was asked for, as an error page is not.
    Unreadable,
    /// The reply itself says that it failed.
    Refused {
        field: String,
    },
    Layout {
        field: String,
    },
    MissingRows,
    FilterIgnored {
        field: String,
    },
    Redirected,
    NotListed,
    NoRows,
    NoKey {
        variable: Option<String>,
        origin: String,
    },
    /// The import had a question or an error, which is in the log.
    NotImported,
    Disk,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Failure::Unreachable => say!(pull_unreachable),
            Failure::Certificate => say!(pull_certificate),
            Failure::TimedOut => say!(pull_timed_out),
            Failure::Status(status @ (401 | 403)) => say!(pull_forbidden, status),
            Failure::Status(status) => say!(pull_status, status),
            Failure::AskedToWait { seconds } => say!(pull_asked_to_wait, minutes = seconds.div_ceil(60)),
            Failure::Cut => say!(pull_cut),
            Failure::TooLarge { megabytes } => say!(pull_too_large, megabytes),
            Failure::TooManyRequests { most } => say!(pull_too_many_requests, most),
            Failure::Empty => say!(pull_empty),
            Failure::Unreadable => say!(pull_unreadable),
            Failure::Refused { field } => say!(pull_refused, field),
            Failure::Layout { field } => say!(pull_layout, field),
            Failure::MissingRows => say!(pull_missing_rows),
            Failure::FilterIgnored { field } => say!(pull_filter_ignored, field),
            Failure::Redirected => say!(pull_redirected),
            Failure::NotListed => say!(pull_not_listed),
            Failure::NoRows => say!(pull_no_rows),
            Failure::NoKey { variable: Some(variable), origin } => say!(pull_no_key_or_variable, variable, origin),
            Failure::NoKey { variable: None, origin } => say!(pull_no_key, origin),
            Failure::NotImported => say!(pull_not_imported),
            Failure::Disk => say!(pull_disk),
        })
    }
}

impl std::error::Error for Failure {}
