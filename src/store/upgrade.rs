//! The part of opening a store of version 0.1 that SQL alone cannot do.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{Skipped, Store};
use crate::market::{Day, SeriesId, Skip};

impl Store {
    /// One transaction, which starts afresh if it is run again after a crash.
    pub(super) fn repack(&self) -> Result<()> {
        self.durably(|| {
            self.db.execute_batch("DELETE FROM skip_lists; DELETE FROM forecasts; DELETE FROM contested")?;
            self.repack_skipped()?;
            self.repack_issued()?;
            let folders = "SELECT value FROM preferences WHERE user = '' AND name LIKE 'watched %'";
            for files in self.column::<String>(folders, [])? {
                let digests: BTreeMap<String, u64> = serde_json::from_str(&files)?;
                digests.into_values().try_for_each(|digest| self.note_taken(digest))?;
            }
            let reader = self.reader()?;
            self.stored_keys()?.into_iter().try_for_each(|(id, _)| reader.summarise(id))?;
            Ok(((), true))
        })
    }

    fn repack_skipped(&self) -> Result<()> {
        for batch in self.column("SELECT DISTINCT batch FROM skipped", [])? {
            let rows = self.rows("SELECT line, reason FROM skipped WHERE batch = ?", [batch], |row| {
                Ok(Skipped { line: row.get(0)?, reason: Skip::from_stored(row.get_ref(1)?.as_str()?) })
            })?;
            self.insert_skipped(batch, &rows)?;
        }
        Ok(())
    }

    fn repack_issued(&self) -> Result<()> {
        let sql = "SELECT DISTINCT kind, series FROM issued";
        for (kind, series) in self.rows(sql, [], |row| Ok((row.get::<_, String>(0)?, row.get::<_, SeriesId>(1)?)))? {
            let sql =
                "SELECT origin, batch, time, forecast FROM issued WHERE kind = ? AND series = ? ORDER BY origin, batch";
            let records = self.rows(sql, rusqlite::params![kind, series], |row| {
                self.record(Day(row.get(0)?), row.get(1)?, row.get(2)?, row.get_ref(3)?.as_str()?)
            })?;
            self.insert_forecasts(&kind, series, &records)?;
        }
        Ok(())
    }
}
