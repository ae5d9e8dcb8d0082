//! What the store remembers for its watched folders.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rusqlite::params;

use super::Store;
use super::exchange::Hold;

impl Store {
    /// Whether a watched folder has taken a file with this digest. Without that a restart, a copy or a colleague's
    /// watcher would bring back an undone batch.
    pub fn has_taken(&self, digest: u64) -> Result<bool> {
        self.exists("SELECT 1 FROM taken_files WHERE digest = ?", [digest as i64])
    }

    pub fn note_taken(&self, digest: u64) -> Result<()> {
        self.execute("INSERT OR IGNORE INTO taken_files VALUES (?)", [digest as i64]).map(drop)
    }

    /// The change files that wait for a person to accept them.
    pub fn held_files(&self) -> Result<Vec<(PathBuf, Hold)>> {
        let mut held = self.rows("SELECT path, reason FROM held_files ORDER BY path", [], |row| {
            Ok((PathBuf::from(row.get::<_, String>(0)?), serde_json::from_str(row.get_ref(1)?.as_str()?)?))
        })?;
        held.retain(|(path, _)| path.exists());
        Ok(held)
    }

    /// None once the file is taken.
    pub fn set_held(&self, path: &Path, hold: Option<&Hold>) -> Result<()> {
        let path = path.canonicalize()?;
        let path = path.to_string_lossy();
        match hold {
            Some(hold) => {
                self.execute("REPLACE INTO held_files VALUES (?, ?)", params![path, serde_json::to_string(hold)?])
            }
            None => self.execute("DELETE FROM held_files WHERE path = ?", [path]),
        }
        .map(drop)
    }
}
