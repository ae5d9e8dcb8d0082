//! Batches carried between stores.
//!
//! A batch keeps its uid and clock, and every store orders batches by those. So files may arrive in any order, and
//! any number of times.

mod facts;
mod file;
mod offices;
mod receive;
mod send;

pub use self::file::{Changes, MOST_BYTES};
pub use self::offices::{Office, fingerprint};
pub use self::receive::{Hold, Received, Receiver, Reception};
pub use self::send::{Contents, Selection, Since};

/// What may travel besides quotes, indicators, places and rescales. Consumers' answers, watchlists and marks never do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    Notes,
    Limits,
    /// Renames, merges and hidings.
    Edits,
    Posts,
    /// With the desk's own words.
    Settings,
}

impl Extra {
    pub const ALL: [Extra; 5] = [Extra::Notes, Extra::Limits, Extra::Edits, Extra::Posts, Extra::Settings];

    pub fn name(self) -> &'static str {
        match self {
            Extra::Notes => "notes",
            Extra::Limits => "limits",
            Extra::Edits => "edits",
            Extra::Posts => "posts",
            Extra::Settings => "settings",
        }
    }
}
