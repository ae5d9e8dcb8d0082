//! Batches carried between stores.
//!
//! A batch travels whole or not at all, and keeps its uid and clock. The store orders batches by those, so files
//! may arrive in any order, and any number of times.

mod facts;
mod file;
mod receive;
mod send;

use serde::Serialize;

pub use self::file::{Changes, MOST_BYTES};
pub use self::receive::Received;

/// What may travel besides quotes. Consumers' answers, watchlists and marks never do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
pub enum Extra {
    /// Notes on charts
    Notes,
    /// Floors and ceilings
    Limits,
    /// Renames, merges and hidings
    Edits,
    /// Posts and their labels
    Posts,
    /// Settings, and the desk's own words
    Settings,
}
