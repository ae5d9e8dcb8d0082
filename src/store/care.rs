//! Backing up and checking a store while it is in use.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rusqlite::Connection;

use super::Store;
use super::summaries::digest;
use crate::catalogue::say;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// As SQLite words it.
    Page(String),
    /// A row of this table refers to nothing.
    Orphan(String),
    /// The quotes of this product do not match their digest.
    Quotes(String),
}

impl Store {
    /// Never replaces a file. The copy lacks the signing key, so that an office started from it is an office of its own.
    pub fn backup(&self, target: &Path) -> Result<()> {
        ensure!(!target.exists(), say!(store_backup_exists, path = target));
        self.copy_to(target, "PRAGMA secure_delete = ON; DELETE FROM signing_key")
            .with_context(|| say!(store_cannot_write, path = target))
    }

    /// The copy is private to its owner, and appears only once it is whole and `then` has been run on it.
    pub(super) fn copy_to(&self, target: &Path, then: &str) -> Result<()> {
        let target = std::path::absolute(target)?;
        let draft = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        // Inside a snapshot, so that other people's writes do not make the copy start again.
        self.snapshot(|| {
            self.db.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?;
            Ok(self.db.backup(rusqlite::MAIN_DB, draft.path(), None::<fn(rusqlite::backup::Progress)>)?)
        })?;
        let copy = Connection::open(draft.path())?;
        copy.execute_batch(then)?;
        copy.close().map_err(|(_, error)| error)?;
        draft.as_file().sync_all()?;
        draft.persist(target)?;
        Ok(())
    }

    /// Reads everything, and lists what is wrong.
    pub fn check(&self) -> Result<Vec<Fault>> {
        self.snapshot(|| {
            let pages = self.column::<String>("PRAGMA integrity_check", [])?.into_iter();
            let mut faults: Vec<_> = pages.filter(|verdict| verdict != "ok").map(Fault::Page).collect();
            faults.extend(self.column("PRAGMA foreign_key_check", [])?.into_iter().map(Fault::Orphan));
            let reader = self.reader()?;
            self.rows("SELECT id, product, digest FROM series LEFT JOIN summaries ON series = id", [], |row| {
                let found =
                    reader.marked(row.get(0)?).map(|quotes| (!quotes.is_empty()).then(|| digest(&quotes) as i64));
                if found.ok() != Some(row.get(2)?) {
                    faults.push(Fault::Quotes(row.get(1)?));
                }
                Ok(())
            })?;
            Ok(faults)
        })
    }
}
