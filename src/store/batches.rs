//! Every write is a batch: one transaction with a user, a time and a source. Undoing one is another.

use anyhow::{Context, Result, ensure};
use foldhash::HashSet;
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};

use super::Store;

/// A batch's number in one store. Between stores a batch is known by its `uid`.
pub type BatchId = i64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// What it did, in a line.
    pub note: String,
    pub undoes: Option<i64>,
    /// False once undone.
    pub live: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    pub line: u32,
    pub reason: String,
}

pub(super) const BATCH_FIELDS: &str =
    "b.id, b.uid, b.clock, b.time, b.user, b.kind, b.source, b.note, b.undoes, b.live";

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
            note: row.get(7)?,
            undoes: row.get(8)?,
            live: row.get(9)?,
        })
    }
}

impl Store {
    /// Runs `write` in one transaction under a new batch. The batch is kept only if `write` gives it a note;
    /// otherwise, as for a dry run or a file that changes nothing, everything is rolled back.
    pub(super) fn write<T>(
        &self,
        kind: &str,
        source: &str,
        write: impl FnOnce(&mut Batch) -> Result<T>,
    ) -> Result<(T, Option<BatchId>)> {
        self.durably(|| {
            let now = chrono::Utc::now();
            let seen: i64 = self.db.query_row("SELECT coalesce(max(clock), 0) FROM batches", [], |row| row.get(0))?;
            let mut batch = Batch {
                id: 0,
                uid: rand::random(),
                clock: now.timestamp_millis().max(seen.saturating_add(1)),
                time: now.timestamp(),
                user: self.user.clone(),
                kind: kind.into(),
                source: source.into(),
                note: String::new(),
                undoes: None,
                live: true,
            };
            batch.id = self.insert_batch(&batch)?;
            let value = write(&mut batch)?;
            self.execute("UPDATE batches SET note = ? WHERE id = ?", params![batch.note, batch.id])?;
            let keep = !batch.note.is_empty();
            Ok(((value, keep.then_some(batch.id)), keep))
        })
    }

    /// One transaction, committed if `write` also answers true, and on the disk before this returns.
    pub(super) fn durably<T>(&self, write: impl FnOnce() -> Result<(T, bool)>) -> Result<T> {
        self.db.pragma_update(None, "synchronous", "FULL")?;
        let written = self.begin().and_then(|transaction| {
            let (value, keep) = write()?;
            if keep {
                transaction.commit()?;
            }
            Ok(value)
        });
        self.db.pragma_update(None, "synchronous", "NORMAL")?;
        written
    }

    pub(super) fn insert_batch(&self, batch: &Batch) -> Result<BatchId> {
        self.execute(
            "INSERT INTO batches (uid, clock, time, user, kind, source, note, undoes) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![batch.uid, batch.clock, batch.time, batch.user, batch.kind, batch.source, batch.note, batch.undoes],
        )?;
        Ok(self.db.last_insert_rowid())
    }

    pub(super) fn insert_skipped(&self, batch: BatchId, skipped: &[Skipped]) -> Result<()> {
        for row in skipped {
            self.execute("INSERT INTO skipped VALUES (?, ?, ?)", params![batch, row.line, row.reason])?;
        }
        Ok(())
    }

    /// The newest batch's number: it changes exactly when a fact does.
    pub fn revision(&self) -> Result<BatchId> {
        Ok(self.db.query_row("SELECT coalesce(max(id), 0) FROM batches", [], |row| row.get(0))?)
    }

    /// Newest first.
    pub fn batches(&self) -> Result<Vec<Batch>> {
        self.rows(&format!("SELECT {BATCH_FIELDS} FROM batches b ORDER BY id DESC"), [], Batch::read)
    }

    pub fn batch(&self, id: BatchId) -> Result<Batch> {
        self.row(&format!("SELECT {BATCH_FIELDS} FROM batches b WHERE id = ?"), [id], Batch::read)?
            .with_context(|| format!("there is no batch {id}; `cropdesk batches` lists them"))
    }

    pub fn skipped(&self, batch: BatchId) -> Result<Vec<Skipped>> {
        self.rows("SELECT line, reason FROM skipped WHERE batch = ? ORDER BY line", [batch], |row| {
            Ok(Skipped { line: row.get(0)?, reason: row.get(1)? })
        })
    }

    /// Undoes a batch, by default this user's newest, and gives the undo's own batch. Undoing that redoes it.
    pub fn undo(&self, id: Option<BatchId>) -> Result<Batch> {
        let (batch, _) = self.write("undo", "", |batch| {
            let newest = "SELECT id FROM batches WHERE live AND kind != 'undo' AND user = ?
                          AND id NOT IN (SELECT batch FROM arrivals) ORDER BY id DESC LIMIT 1";
            let id = match id {
                Some(id) => id,
                None => self
                    .row(newest, [&self.user], |row| Ok(row.get(0)?))?
                    .context("you have no batch to undo; `cropdesk batches` lists everyone's")?,
            };
            let target = self.batch(id)?;
            ensure!(target.id != batch.id, "there is no batch {id}; `cropdesk batches` lists them");
            ensure!(target.live, "batch {id} is already undone");
            self.execute("UPDATE batches SET undoes = ? WHERE id = ?", [target.uid, batch.id])?;
            self.settle_undos()?;
            batch.undoes = Some(target.uid);
            batch.note = format!("undid batch {id}: {}", target.note);
            Ok(batch.clone())
        })?;
        Ok(batch)
    }

    /// Works out which batches are live. An undo is always later than what it undoes, so one pass from the
    /// newest settles it, in whatever order the batches arrived.
    pub(super) fn settle_undos(&self) -> Result<()> {
        let concerned = format!(
            "SELECT {BATCH_FIELDS} FROM batches b WHERE undoes IS NOT NULL OR uid IN (SELECT undoes FROM batches)
             ORDER BY clock DESC, uid DESC"
        );
        let mut undone = HashSet::default();
        let mut turned = Vec::new();
        for batch in self.rows(&concerned, [], Batch::read)? {
            let live = !undone.contains(&batch.uid);
            undone.extend(batch.undoes.filter(|_| live));
            if live != batch.live {
                self.execute("UPDATE batches SET live = ? WHERE id = ?", params![live, batch.id])?;
                turned.push(batch.id);
            }
        }
        self.summarise_batches(&turned)
    }
}
