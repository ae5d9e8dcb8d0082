//! Settings, which everyone shares and which are batches, and each user's own preferences.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use rusqlite::params;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{BatchId, BatchNote, Store};
use crate::catalogue::say;

const EVERYONE: &str = "";
/// A longer value is left out of its batch's note.
const LONGEST_QUOTED: usize = 40;

impl Store {
    /// The setting that marks the demo's store.
    pub const DEMO: &str = "demo";

    pub fn simulated(&self) -> Result<bool> {
        Ok(self.setting(Store::DEMO)?.is_some())
    }

    pub fn settings(&self) -> Result<BTreeMap<String, String>> {
        let sql = "SELECT name, value FROM settings CROSS JOIN batches ON id = batch WHERE live ORDER BY clock, uid";
        let latest: BTreeMap<String, Option<String>> =
            self.rows(sql, [], |row| Ok((row.get(0)?, row.get(1)?)))?.into_iter().collect();
        Ok(latest.into_iter().filter_map(|(name, value)| Some((name, value?))).collect())
    }

    pub fn setting(&self, name: &str) -> Result<Option<String>> {
        let sql = "SELECT value FROM settings CROSS JOIN batches ON id = batch WHERE name = ? AND live
                   ORDER BY clock DESC, uid DESC LIMIT 1";
        Ok(self.value(sql, [name])?.flatten())
    }

    /// None returns to the default.
    pub fn set_setting(&self, name: &str, value: Option<&str>) -> Result<()> {
        self.write("setting", "", |batch| {
            if self.setting(name)?.as_deref() != value {
                self.insert_setting(batch.id, name, value)?;
                batch.note = Some(match value {
                    None => BatchNote::Reset { name: name.into() },
                    Some(value) if value.len() > LONGEST_QUOTED => BatchNote::Changed { name: name.into() },
                    Some(value) => BatchNote::Set { name: name.into(), value: value.into() },
                });
            }
            Ok(())
        })
        .map(drop)
    }

    pub(super) fn insert_setting(&self, batch: BatchId, name: &str, value: Option<&str>) -> Result<()> {
        self.execute("INSERT INTO settings VALUES (?, ?, ?)", params![batch, name, value]).map(drop)
    }

    pub fn preference<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.recall(&self.user, name)
    }

    pub fn set_preference(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.remember(&self.user, name, value)
    }

    /// What the store remembers for all its users, outside any batch.
    pub fn memory<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.recall(EVERYONE, name)
    }

    pub fn set_memory(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.remember(EVERYONE, name, value)
    }

    fn recall<T: DeserializeOwned>(&self, user: &str, name: &str) -> Result<Option<T>> {
        self.row("SELECT value FROM preferences WHERE user = ? AND name = ?", [user, name], |row| {
            serde_json::from_str(row.get_ref(0)?.as_str()?).with_context(|| say!(store_saved_damaged, name))
        })
    }

    fn remember(&self, user: &str, name: &str, value: &impl Serialize) -> Result<()> {
        let transaction = self.begin()?;
        self.execute("REPLACE INTO preferences VALUES (?, ?, ?)", [user, name, &serde_json::to_string(value)?])?;
        Ok(transaction.commit()?)
    }
}
