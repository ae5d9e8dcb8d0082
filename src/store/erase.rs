//! Erasing a table of consumers for good: the one change that cannot be undone.

use anyhow::{Result, ensure};

use super::{BatchId, BatchNote, Store};
use crate::catalogue::say;
use crate::market::fold;

impl Store {
    /// Takes every part that the table has had, undone ones too, and whatever was chosen about it or worked out from
    /// it. Says what was done.
    pub fn erase_consumers(&self, name: &str) -> Result<String> {
        let said = self.write_noted("erasure", "", |_| {
            let mut parts = self.rows("SELECT batch, name FROM consumer_parts", [], |row| {
                Ok((row.get::<_, BatchId>(0)?, row.get::<_, String>(1)?))
            })?;
            parts.retain(|(_, table)| fold(table) == fold(name));
            ensure!(!parts.is_empty(), say!(store_no_table, name));
            for (batch, table) in &parts {
                for holder in ["consumer_columns", "consumer_parts", "skip_lists"] {
                    self.execute(&format!("DELETE FROM {holder} WHERE batch = ?"), [batch])?;
                }
                // Those that version 0.1 wrote quote the choices.
                let sql =
                    "UPDATE batches SET note = '' WHERE id IN (SELECT batch FROM consumer_choices WHERE name = ?)";
                self.execute(sql, [table])?;
                self.execute("DELETE FROM consumer_choices WHERE name = ?", [table])?;
                self.execute("DELETE FROM preferences WHERE name = 'consumers.roster.' || ?", [table])?;
            }
            self.db.execute_batch("DELETE FROM results; DELETE FROM jobs")?;
            Ok(BatchNote::Erased { table: parts[0].1.clone() })
        })?;
        // Deleted rows stay in free pages and in the log until both are rewritten.
        self.db.execute_batch("VACUUM")?;
        ensure!(self.value("PRAGMA wal_checkpoint(TRUNCATE)", [])? == Some(0), say!(store_erased_but_logged));
        Ok(said)
    }
}
