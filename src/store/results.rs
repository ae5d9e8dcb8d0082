//! The cache of results, and how each job last ended.

use anyhow::Result;
use foldhash::HashMap;
use rusqlite::params;
use serde::de::DeserializeOwned;

use super::Store;

#[derive(Clone, Debug, PartialEq)]
pub struct JobRecord {
    /// The fingerprint of what the job last ran on.
    pub inputs: u64,
    pub error: Option<String>,
}

impl Store {
    /// The fingerprint of a result's inputs, and its value. One that no longer decodes is as good as missing.
    pub fn result<T: DeserializeOwned>(&self, kind: &str, key: &str) -> Result<Option<(u64, T)>> {
        let found = self.row("SELECT inputs, value FROM results WHERE kind = ? AND key = ?", [kind, key], |row| {
            let inputs = row.get::<_, i64>(0)? as u64;
            Ok(postcard::from_bytes(row.get_ref(1)?.as_blob()?).ok().map(|value| (inputs, value)))
        })?;
        Ok(found.flatten())
    }

    pub fn results<T: DeserializeOwned>(&self, kind: &str) -> Result<Vec<(String, T)>> {
        let found = self.rows("SELECT key, value FROM results WHERE kind = ?", [kind], |row| {
            let key = row.get(0)?;
            Ok(postcard::from_bytes(row.get_ref(1)?.as_blob()?).ok().map(|value| (key, value)))
        })?;
        Ok(found.into_iter().flatten().collect())
    }

    pub fn result_inputs(&self, kind: &str) -> Result<HashMap<String, u64>> {
        let sql = "SELECT key, inputs FROM results WHERE kind = ?";
        Ok(self.rows(sql, [kind], |row| Ok((row.get(0)?, row.get::<_, i64>(1)? as u64)))?.into_iter().collect())
    }

    /// Each is a key, the fingerprint of its inputs and its packed value.
    pub fn save_results(&self, kind: &str, results: &[(String, u64, Vec<u8>)]) -> Result<()> {
        let transaction = self.begin()?;
        for (key, inputs, value) in results {
            self.execute("REPLACE INTO results VALUES (?, ?, ?, ?)", params![kind, key, *inputs as i64, value])?;
        }
        Ok(transaction.commit()?)
    }

    /// Keeps a result to be shown, but as the result of no inputs.
    pub fn outdate_result(&self, kind: &str, key: &str) -> Result<()> {
        self.execute("UPDATE results SET inputs = 0 WHERE kind = ? AND key = ?", [kind, key]).map(drop)
    }

    /// Drops the results of this kind whose key is not wanted any more.
    pub fn prune_results(&self, kind: &str, wanted: impl Fn(&str) -> bool) -> Result<()> {
        for key in self.result_inputs(kind)?.keys().filter(|key| !wanted(key)) {
            self.execute("DELETE FROM results WHERE kind = ? AND key = ?", [kind, key])?;
        }
        Ok(())
    }

    /// Keeps only the `most` results of this kind that were saved last.
    pub fn trim_results(&self, kind: &str, most: usize) -> Result<()> {
        let sql = "DELETE FROM results WHERE rowid IN
                   (SELECT rowid FROM results WHERE kind = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)";
        self.execute(sql, params![kind, most as i64]).map(drop)
    }

    /// Drops the results of every kind that starts with `prefix`, but for `kept`.
    pub fn drop_result_kinds(&self, prefix: &str, kept: &str) -> Result<()> {
        let sql = "DELETE FROM results WHERE kind > ?1 AND kind < ?1 || char(1114111) AND kind != ?2";
        self.execute(sql, [prefix, kept]).map(drop)
    }

    pub fn clear_results(&self) -> Result<()> {
        let transaction = self.begin()?;
        transaction.execute_batch("DELETE FROM results; DELETE FROM jobs")?;
        Ok(transaction.commit()?)
    }

    pub fn job_record(&self, name: &str) -> Result<Option<JobRecord>> {
        self.row("SELECT inputs, error FROM jobs WHERE name = ?", [name], |row| {
            Ok(JobRecord { inputs: row.get::<_, i64>(0)? as u64, error: row.get(1)? })
        })
    }

    pub fn save_job_record(&self, name: &str, record: &JobRecord) -> Result<()> {
        self.execute("REPLACE INTO jobs VALUES (?, ?, ?)", params![name, record.inputs as i64, record.error]).map(drop)
    }
}
