//! Every write is a batch: one transaction with a user, a time and a source.

use anyhow::{Context, Result};
use rusqlite::{Row, params};

use super::{BatchNote, Store};
use crate::catalogue::say;

/// A batch's number in one store. Between stores a batch is known by its `uid`.
pub type BatchId = i64;

#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    pub id: BatchId,
    pub uid: i64,
    pub clock: i64,
    /// Seconds since 1970.
    pub time: i64,
    pub user: String,
    /// "prices", "posts", "undo" and so on.
    pub kind: String,
    /// The file, or "typed".
    pub source: String,
    pub note: BatchNote,
    /// The uid of the batch that this one undoes.
    pub undoes: Option<i64>,
    /// The uid of the import that this one repeats in part.
    pub base: Option<i64>,
    /// False once undone.
    pub live: bool,
}

/// A batch that is being written.
pub(super) struct Draft {
    pub id: BatchId,
    pub clock: i64,
    /// Without one, as for a dry run or a file that changes nothing, everything is rolled back.
    pub note: Option<BatchNote>,
}

/// What the next batch belongs to, for a bare `undo`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Command {
    #[default]
    OnItsOwn,
    /// With the command's first batch, once there is one.
    Shared(Option<BatchId>),
    Unattended,
}

pub(super) const BATCH_FIELDS: &str =
    "b.id, b.uid, b.clock, b.time, b.user, b.kind, b.source, b.note, b.undoes, b.base, b.live";

impl Batch {
    /// From a row that starts with `BATCH_FIELDS`.
    pub(super) fn read(row: &Row) -> Result<Batch> {
        Ok(Batch {
            id: row.get(0)?,
            uid: row.get(1)?,
            clock: row.get(2)?,
            time: row.get(3)?,
            user: row.get(4)?,
            kind: row.get(5)?,
            source: row.get(6)?,
            note: BatchNote::from_stored(row.get_ref(7)?.as_str()?),
            undoes: row.get(8)?,
            base: row.get(9)?,
            live: row.get(10)?,
        })
    }
}

impl Store {
    /// Whatever `run` writes is one command, which a bare `undo` takes back whole.
    pub fn one_command<T>(&self, run: impl FnOnce() -> T) -> T {
        self.under(Command::Shared(None), run)
    }

    /// No person asked for what `run` writes, so a bare `undo` passes it by.
    pub fn unattended<T>(&self, run: impl FnOnce() -> T) -> T {
        self.under(Command::Unattended, run)
    }

    fn under<T>(&self, command: Command, run: impl FnOnce() -> T) -> T {
        let outer = self.command.replace(command);
        let value = run();
        self.command.set(outer);
        value
    }

    /// Runs `write` in one transaction under a new batch, which is kept only if `write` gives it a note.
    pub(super) fn write<T>(
        &self,
        kind: &str,
        source: &str,
        write: impl FnOnce(&mut Draft) -> Result<T>,
    ) -> Result<(T, Option<BatchId>)> {
        let (value, kept) = self.durably(|| {
            let mut draft = self.draft(kind, source)?;
            let value = write(&mut draft)?;
            if let Some(note) = &draft.note {
                self.finish(draft.id, note)?;
            }
            let kept = draft.note.map(|_| draft.id);
            Ok(((value, kept), kept.is_some()))
        })?;
        if self.command.get() == Command::Shared(None) {
            self.command.set(Command::Shared(kept));
        }
        Ok((value, kept))
    }

    /// As `write`, for a change that always makes a batch. Gives its note, in words.
    pub(super) fn write_noted(
        &self,
        kind: &str,
        source: &str,
        write: impl FnOnce(&Draft) -> Result<BatchNote>,
    ) -> Result<String> {
        let (said, _) = self.write(kind, source, |batch| {
            let note = write(batch)?;
            Ok(batch.note.insert(note).to_string())
        })?;
        Ok(said)
    }

    /// Starts a batch within the caller's transaction.
    pub(super) fn draft(&self, kind: &str, source: &str) -> Result<Draft> {
        let now = chrono::Utc::now();
        let clock = now.timestamp_millis().max(self.latest_clock()?.saturating_add(1));
        self.execute(
            "INSERT INTO batches (uid, clock, time, user, kind, source, note) VALUES (?, ?, ?, ?, ?, ?, '')",
            params![rand::random::<i64>(), clock, now.timestamp(), self.user, kind, source],
        )?;
        Ok(Draft { id: self.db.last_insert_rowid(), clock, note: None })
    }

    pub(super) fn finish(&self, batch: BatchId, note: &BatchNote) -> Result<()> {
        let command = match self.command.get() {
            Command::OnItsOwn => Some(batch),
            Command::Shared(first) => first.or(Some(batch)),
            Command::Unattended => None,
        };
        let sql = "UPDATE batches SET note = ?, command = ? WHERE id = ?";
        self.execute(sql, params![note.stored()?, command, batch]).map(drop)
    }

    pub(super) fn latest_clock(&self) -> Result<i64> {
        Ok(self.value("SELECT max(clock) FROM batches", [])?.flatten().unwrap_or(0))
    }

    /// One transaction, committed if `write` also answers true, and on the disk before this returns.
    pub(super) fn durably<T>(&self, write: impl FnOnce() -> Result<(T, bool)>) -> Result<T> {
        self.db.pragma_update(None, "synchronous", "FULL")?;
        let written = self.begin().and_then(|transaction| {
            let (value, keep) = write()?;
            if keep {
                transaction.commit()?;
            }
            Ok((value, keep))
        });
        if !matches!(written, Ok((_, true))) {
            self.forget_rules();
        }
        self.db.pragma_update(None, "synchronous", "NORMAL")?;
        Ok(written?.0)
    }

    /// The newest batch's number: it changes whenever a fact does.
    pub fn revision(&self) -> Result<BatchId> {
        Ok(self.value("SELECT max(id) FROM batches", [])?.flatten().unwrap_or(0))
    }

    /// The newest batch that is not of one of these kinds, so that a job can tell what cannot concern it.
    pub fn revision_apart_from(&self, kinds: &[&str]) -> Result<BatchId> {
        let sql = "SELECT id FROM batches WHERE kind NOT IN (SELECT value FROM json_each(?)) ORDER BY id DESC LIMIT 1";
        Ok(self.value(sql, [serde_json::to_string(kinds)?])?.unwrap_or(0))
    }

    /// Newest first.
    pub fn batches(&self) -> Result<Vec<Batch>> {
        self.rows(&format!("SELECT {BATCH_FIELDS} FROM batches b ORDER BY id DESC"), [], Batch::read)
    }

    pub fn batch(&self, id: BatchId) -> Result<Batch> {
        self.row(&format!("SELECT {BATCH_FIELDS} FROM batches b WHERE id = ?"), [id], Batch::read)?
            .with_context(|| say!(store_no_batch, batch = id))
    }

    pub(super) fn batch_by_uid(&self, uid: i64) -> Result<Option<Batch>> {
        self.row(&format!("SELECT {BATCH_FIELDS} FROM batches b WHERE uid = ?"), [uid], Batch::read)
    }
}
