//! The SQLite store, and the only SQL.
//!
//! Facts are appended in batches and never changed. Results are a cache.

mod batches;
mod care;
pub mod consumers;
mod edits;
pub mod exchange;
mod intake;
mod issued;
mod locks;
mod open;
mod packing;
pub mod posts;
mod quotes;
mod results;
pub mod review;
mod revise;
mod series;
mod settings;
mod spacing;

use std::path::{Path, PathBuf};

use anyhow::Result;
use rusqlite::{Connection, Params, Row};

pub use batches::{Batch, BatchId, Skipped};
pub use edits::Edit;
pub use intake::{Imported, Intake, IntakeRules};
pub use issued::Issued;
pub use locks::JobLock;
pub use open::network_file_system;
pub use packing::Entry;
pub use quotes::Version;
pub use results::JobRecord;
pub use revise::Tally;

/// One connection. Each thread opens its own with `reopen`.
pub struct Store {
    db: Connection,
    path: PathBuf,
    user: String,
    read_only: bool,
}

impl Store {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whose batches, marks and watchlist these are.
    pub fn user(&self) -> &str {
        &self.user
    }

    pub fn read_only(&self) -> bool {
        self.read_only
    }

    /// Runs several reads against one state of the store, whatever others write meanwhile.
    pub fn snapshot<T>(&self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        let _transaction = self.db.is_autocommit().then(|| self.db.unchecked_transaction()).transpose()?;
        read()
    }

    fn rows<T>(&self, sql: &str, params: impl Params, read: impl FnMut(&Row) -> Result<T>) -> Result<Vec<T>> {
        self.db.prepare_cached(sql)?.query_and_then(params, read)?.collect()
    }

    fn row<T>(&self, sql: &str, params: impl Params, read: impl FnMut(&Row) -> Result<T>) -> Result<Option<T>> {
        self.db.prepare_cached(sql)?.query_and_then(params, read)?.next().transpose()
    }

    fn execute(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.db.prepare_cached(sql)?.execute(params)?)
    }

    /// Takes the write lock at once: a reader that upgrades later fails instead of waiting its turn.
    fn begin(&self) -> Result<rusqlite::Transaction<'_>> {
        anyhow::ensure!(!self.read_only, "{} is read-only: it can be viewed but not changed", self.path.display());
        Ok(rusqlite::Transaction::new_unchecked(&self.db, rusqlite::TransactionBehavior::Immediate)?)
    }
}

/// A path beside the store, such as its write-ahead log.
fn sibling(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
