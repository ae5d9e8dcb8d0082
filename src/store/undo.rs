//! Undoing batches. An undo is a batch too, and undoing that brings the first one back.

use anyhow::{Context, Result, ensure};
use foldhash::HashSet;
use rusqlite::params;

use super::batches::BATCH_FIELDS;
use super::{Batch, BatchId, BatchNote, Store};
use crate::catalogue::say;

#[derive(Clone, Debug)]
pub struct Undone {
    /// The undo's own batches: one for each batch of the command, newest first.
    pub undos: Vec<Batch>,
}

impl Store {
    /// Undoes a batch, or else every batch of this user's last command.
    pub fn undo(&self, id: Option<BatchId>) -> Result<Undone> {
        self.durably(|| {
            let targets = id.map_or_else(|| self.last_command(), |id| self.named_for_undo(id))?;
            let before = self.rules()?;
            let command = self.revision()? + 1;
            let mut undos = Vec::new();
            for target in targets {
                ensure!(
                    !matches!(target.note, BatchNote::Erased { .. }),
                    say!(store_erased_for_good, batch = target.id)
                );
                let undo = self.draft("undo", "")?.id;
                self.finish(undo, &undoing(&target))?;
                self.execute("UPDATE batches SET undoes = ?, command = ? WHERE id = ?", [target.uid, command, undo])?;
                undos.push(self.batch(undo)?);
            }
            self.refresh(&before, &self.settle_undos()?)?;
            Ok((Undone { undos }, true))
        })
    }

    fn last_command(&self) -> Result<Vec<Batch>> {
        let sql = "SELECT command FROM batches WHERE live AND undoes IS NULL AND user = ? AND command IS NOT NULL
                   ORDER BY id DESC LIMIT 1";
        self.of_command(self.value(sql, [&self.user])?.with_context(|| say!(store_nothing_to_undo))?)
    }

    /// The undos of one command go together, so that one number brings the whole command back.
    fn named_for_undo(&self, id: BatchId) -> Result<Vec<Batch>> {
        let batch = self.batch(id)?;
        ensure!(batch.live, say!(store_already_undone, batch = id));
        let sql = "SELECT command FROM batches WHERE id = ? AND undoes IS NOT NULL";
        self.value(sql, [id])?.flatten().map_or(Ok(vec![batch]), |command| self.of_command(command))
    }

    fn of_command(&self, command: BatchId) -> Result<Vec<Batch>> {
        let sql =
            format!("SELECT {BATCH_FIELDS} FROM batches b WHERE id >= ?1 AND command = ?1 AND live ORDER BY id DESC");
        self.rows(&sql, [command], Batch::read)
    }

    /// Works out which batches are live, and gives those for which that has changed. An undo is always later than
    /// what it undoes, so one pass from the newest settles it, in whatever order the batches arrived.
    pub(super) fn settle_undos(&self) -> Result<Vec<BatchId>> {
        let concerned = format!(
            "SELECT {BATCH_FIELDS} FROM batches b WHERE id IN (
                 SELECT id FROM batches WHERE undoes IS NOT NULL UNION
                 SELECT target.id FROM batches undo CROSS JOIN batches target ON target.uid = undo.undoes
                 WHERE undo.undoes IS NOT NULL)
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
        Ok(turned)
    }
}

fn undoing(target: &Batch) -> BatchNote {
    let batch = target.id;
    match target.note.clone() {
        BatchNote::Undid { restores, source, note, .. } => {
            BatchNote::Undid { batch, restores: !restores, source, note }
        }
        note => BatchNote::Undid { batch, restores: false, source: target.source.clone(), note: note.into() },
    }
}
