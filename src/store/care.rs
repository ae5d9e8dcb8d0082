//! Backing up and checking a store while it is in use.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Store;
use crate::market::History;

impl Store {
    /// Never replaces a file.
    pub fn backup(&self, target: &Path) -> Result<()> {
        ensure!(!target.exists(), "{} already exists; name a new file", target.display());
        self.copy_to(target).with_context(|| format!("cannot write {}", target.display()))
    }

    /// The copy is private to its owner, and appears only once it is whole.
    pub(super) fn copy_to(&self, target: &Path) -> Result<()> {
        let target = std::path::absolute(target)?;
        let draft = tempfile::NamedTempFile::new_in(target.parent().context("it has no folder")?)?;
        // Inside a snapshot, so that other people's writes do not make the copy start again.
        self.snapshot(|| {
            self.db.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))?;
            Ok(self.db.backup(rusqlite::MAIN_DB, draft.path(), None::<fn(rusqlite::backup::Progress)>)?)
        })?;
        File::sync_all(draft.as_file())?;
        draft.persist(target)?;
        Ok(())
    }

    /// Reads everything, and lists what is wrong.
    pub fn check(&self) -> Result<Vec<String>> {
        self.snapshot(|| {
            let mut faults = self.rows("PRAGMA integrity_check", [], |row| Ok(row.get::<_, String>(0)?))?;
            faults.retain(|verdict| verdict != "ok");
            faults.extend(self.rows("PRAGMA foreign_key_check", [], |row| {
                Ok(format!("a row of {} refers to nothing", row.get::<_, String>(0)?))
            })?);
            let links = self.links()?;
            let sql = "SELECT id, product, digest FROM series LEFT JOIN summaries ON series = id";
            let listed =
                self.rows(sql, [], |row| Ok((row.get(0)?, row.get::<_, String>(1)?, row.get::<_, Option<i64>>(2)?)))?;
            for (id, product, digest) in listed {
                let found = self.linked_quotes(&links, id).map(|quotes| History::new(&quotes));
                let found = found.map(|history| (!history.all().is_empty()).then(|| history.all().digest() as i64));
                if found.ok() != Some(digest) {
                    faults.push(format!("the quotes of {product} are not the ones that were written"));
                }
            }
            Ok(faults)
        })
    }
}
