//! The SQLite store, and the only SQL.
//!
//! A batch records what its source said, and is never changed. The quotes that stand are worked out from the live
//! batches: `statements` reads what they said, `rules` says which series shows it and in what unit, and `replay`
//! decides between the statements about one day. Summaries and results are caches of that.

mod access;
mod batches;
mod care;
pub mod consumers;
mod edits;
mod erase;
pub mod exchange;
mod indicators;
mod intake;
mod issued;
mod locks;
mod note;
mod open;
mod packing;
mod periods;
mod person;
mod places;
pub mod posts;
mod quotes;
mod replay;
mod results;
pub mod review;
mod rules;
mod series;
mod settings;
mod skipped;
mod spacing;
mod statements;
mod summaries;
mod undo;
mod upgrade;
mod watched;

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use rusqlite::{Connection, Params, Row};

pub use batches::{Batch, BatchId};
pub use care::Fault;
pub use edits::Edit;
pub use intake::{Ahead, Counts, Imported, Intake, IntakeQuestion, IntakeRules};
pub use note::{BatchNote, Typing};
pub use open::network_file_system;
pub use packing::Entry;
pub use person::Fix;
pub use quotes::Version;
pub use replay::{Effect, Verdict};
pub use results::JobRecord;
pub use undo::Undone;

use crate::catalogue::say;
pub use crate::market::Skipped;

/// One connection. Each thread opens its own with `reopen`.
pub struct Store {
    db: Connection,
    path: PathBuf,
    user: String,
    read_only: bool,
    command: Cell<batches::Command>,
    rules: RefCell<Option<rules::Cached>>,
    /// Dropped after the connection.
    _viewing: Option<access::ViewerLock>,
    /// The folder of a store that lasts only for a dry run.
    scratch: Option<Arc<tempfile::TempDir>>,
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

    /// The first column of every row.
    fn column<T: rusqlite::types::FromSql>(&self, sql: &str, params: impl Params) -> Result<Vec<T>> {
        self.rows(sql, params, |row| Ok(row.get(0)?))
    }

    /// The first column of the first row.
    fn value<T: rusqlite::types::FromSql>(&self, sql: &str, params: impl Params) -> Result<Option<T>> {
        self.row(sql, params, |row| Ok(row.get(0)?))
    }

    fn exists(&self, sql: &str, params: impl Params) -> Result<bool> {
        Ok(self.db.prepare_cached(sql)?.exists(params)?)
    }

    fn execute(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.db.prepare_cached(sql)?.execute(params)?)
    }

    /// Takes the write lock at once: a reader that upgrades later fails instead of waiting its turn.
    fn begin(&self) -> Result<rusqlite::Transaction<'_>> {
        anyhow::ensure!(!self.read_only, say!(store_read_only, path = self.path));
        Ok(rusqlite::Transaction::new_unchecked(&self.db, rusqlite::TransactionBehavior::Immediate)?)
    }
}

/// A path beside the store, such as its write-ahead log.
fn sibling(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
