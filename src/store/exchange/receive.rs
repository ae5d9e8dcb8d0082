//! Taking in another store's batches.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use rusqlite::params;
use serde::Serialize;

use super::Changes;
use super::facts::Fact;
use super::send::describe;
use crate::market::words::counted;
use crate::store::packing::unpack;
use crate::store::{Batch, Store};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Received {
    /// Those that were new here.
    pub batches: usize,
    /// Those that were here already.
    pub known: usize,
    pub quotes: usize,
    /// Notes, posts and the like.
    pub others: usize,
    /// How many more quotes are in conflict than before.
    pub conflicts: usize,
}

impl Received {
    /// "100 quotes in 1 batch; 2 conflicts to settle on Today"
    pub fn sentence(&self) -> String {
        let mut text =
            if self.batches == 0 { "nothing new".into() } else { describe(self.quotes, self.others, self.batches) };
        if self.known > 0 {
            text += &format!("; {} here already", counted(self.known, "batch"));
        }
        if self.conflicts > 0 {
            text += &format!("; {} to settle on Today", counted(self.conflicts, "conflict"));
        }
        text
    }
}

impl Store {
    /// All of the changes or none of them.
    pub fn receive(&self, changes: &Changes, dry_run: bool) -> Result<Received> {
        self.durably(|| {
            let (mut received, conflicts) = (Received::default(), self.conflicts()?.len());
            let batches = changes.batches.iter().map(|batch| self.admit(batch)).collect::<Result<Vec<_>>>()?;
            let mut touched = BTreeSet::new();
            for (batch, key, packed) in &changes.runs {
                let Some(batch) = &batches[*batch] else { continue };
                let (series, entries) =
                    (self.ensure_series(&changes.keys[*key], batch)?, Vec::from_iter(unpack(packed)?));
                self.insert_run(batch, series, &entries)?;
                received.quotes += entries.len();
                touched.insert(series);
            }
            for (batch, fact) in &changes.facts {
                let Some(batch) = &batches[*batch] else { continue };
                self.insert_fact(batch, serde_json::from_str(fact)?)?;
                received.others += 1;
            }
            let new: Vec<_> = batches.iter().flatten().map(|batch| batch.id).collect();
            self.settle_undos()?;
            self.summarise_batches(&new)?;
            touched.into_iter().try_for_each(|series| self.note_contested(series))?;
            (received.batches, received.known) = (new.len(), batches.len() - new.len());
            received.conflicts = self.conflicts()?.len().saturating_sub(conflicts);
            Ok((received, !dry_run))
        })
    }

    /// The batch with its number in this store; None if it is here already.
    fn admit(&self, batch: &Batch) -> Result<Option<Batch>> {
        let sql = "SELECT clock FROM batches WHERE uid = ?";
        if let Some(clock) = self.row(sql, [batch.uid], |row| Ok(row.get::<_, i64>(0)?))? {
            ensure!(clock == batch.clock, "it holds another batch under the uid {:016x}", batch.uid);
            return Ok(None);
        }
        let id = self.insert_batch(batch)?;
        self.execute("INSERT INTO arrivals VALUES (?, ?)", [id, chrono::Utc::now().timestamp()])?;
        Ok(Some(Batch { id, ..batch.clone() }))
    }

    fn insert_fact(&self, batch: &Batch, fact: Fact) -> Result<()> {
        match fact {
            Fact::Edit(key, edit) => self.insert_edit(batch, self.ensure_series(&key, batch)?, &edit),
            Fact::Note(key, day, text) => self.insert_note(batch, self.ensure_series(&key, batch)?, day, &text),
            Fact::Limits(key, limits) => self.insert_limits(batch, self.ensure_series(&key, batch)?, limits),
            Fact::Setting(name, value) => {
                self.execute("INSERT INTO settings VALUES (?, ?, ?)", params![batch.id, name, value]).map(drop)
            }
            Fact::Post(post) => self.restore_post(batch.id, &post),
        }
    }
}
