//! Taking in another store's batches.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::facts::Fact;
use super::offices::{OfficeId, fingerprint};
use super::{Changes, Contents};
use crate::catalogue::say;
use crate::market::{SeriesKey, tidy};
use crate::store::packing::unpack;
use crate::store::statements::{Reader, Run};
use crate::store::{Batch, BatchId, BatchNote, Store};

/// A day and a half, in milliseconds: more than a clock in the wrong time zone is out by.
const CLOCK_AHEAD: i64 = 36 * 3_600_000;
/// The start of 2025, in seconds. No store is older, so an earlier time is that of a clock without a battery.
const EARLIEST_TIME: i64 = 1_735_689_600;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Receiver {
    /// A watched folder, which takes files only from the offices that a person has accepted.
    Unattended,
    /// By receiving a file a person accepts its office.
    #[default]
    Person,
    /// One who also accepts its clock.
    Forewarned,
}

#[derive(Clone, Debug, Default)]
pub struct Reception {
    pub receiver: Receiver,
    /// What to call the sender from now on.
    pub from: Option<String>,
    pub dry_run: bool,
}

/// Why a sound file waits for a person. Stores keep these by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hold {
    Unsigned,
    UnknownOffice {
        name: String,
        key: String,
    },
    /// In seconds since 1970.
    Clock {
        time: i64,
    },
}

impl std::error::Error for Hold {}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Received {
    /// What was new here.
    pub new: Contents,
    /// The batches that were here already.
    pub known: usize,
    /// How many more quotes are in conflict than before.
    pub conflicts: usize,
    /// The sender's name here; None if the file is unsigned.
    pub office: Option<String>,
    /// Its key's fingerprint, if this is its first file.
    pub introduced: Option<String>,
    /// Whether an earlier file of the sender's has not arrived.
    pub gap: bool,
}

/// A batch of the file, as it stands in this store.
#[derive(Clone, Copy)]
struct Admitted {
    id: BatchId,
    clock: i64,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    New,
    /// It came in an earlier file, perhaps without some of its markets.
    Received,
    Own,
}

impl Store {
    /// All of the changes or none of them. Where they wait for a person, the error is a `Hold`.
    pub fn receive(&self, changes: &Changes, reception: &Reception) -> Result<Received> {
        self.durably(|| {
            self.check_clocks(changes, reception.receiver)?;
            let mut received = Received::default();
            let office = self.sender(changes, reception, &mut received)?;
            let conflicts = self.contested()?.len();
            let reader = self.reader()?;
            let batches: Vec<Admitted> =
                changes.batches.iter().map(|batch| self.admit(batch)).collect::<Result<_>>()?;
            let mut grown: BTreeSet<BatchId> = BTreeSet::new();
            for (batch, key, run) in &changes.runs {
                if reader.receive_run(batches[*batch], &changes.keys[*key], run)? {
                    received.new.add_run(run);
                    grown.insert(batches[*batch].id);
                }
            }
            for (batch, fact) in &changes.facts {
                if self.receive_fact(batches[*batch], fact)? {
                    received.new.others += 1;
                    grown.insert(batches[*batch].id);
                }
            }
            let new: BTreeSet<BatchId> =
                batches.iter().filter(|batch| batch.state == State::New).map(|batch| batch.id).collect();
            self.note_widened(grown.difference(&new).copied().collect())?;
            grown.extend(new);
            received.new.batches = grown.len();
            received.known = batches.len() - grown.len();
            grown.extend(self.settle_undos()?);
            self.refresh(&reader.rules, &Vec::from_iter(grown))?;
            received.conflicts = self.contested()?.len().saturating_sub(conflicts);
            if let Some(office) = office {
                received.gap = self.note_carried(office, changes, &batches)?;
            }
            Ok((received, !reception.dry_run))
        })
    }

    /// A batch from the future would outrank whatever other offices write until then.
    fn check_clocks(&self, changes: &Changes, receiver: Receiver) -> Result<()> {
        let latest = chrono::Utc::now().timestamp_millis().max(self.latest_clock()?) + CLOCK_AHEAD;
        for batch in changes.batches.iter().filter(|batch| batch.clock > latest || batch.time < EARLIEST_TIME) {
            let time = if batch.clock > latest { batch.clock / 1000 } else { batch.time };
            ensure!(receiver == Receiver::Forewarned || self.batch_by_uid(batch.uid)?.is_some(), Hold::Clock { time });
        }
        Ok(())
    }

    /// None for an unsigned file, and for one of this store's own.
    fn sender(&self, changes: &Changes, reception: &Reception, received: &mut Received) -> Result<Option<OfficeId>> {
        let unattended = reception.receiver == Receiver::Unattended;
        let Some(key) = changes.signer else { return if unattended { bail!(Hold::Unsigned) } else { Ok(None) } };
        if self.public_key()? == Some(key) {
            return Ok(None);
        }
        if self.office_with(&key)?.is_none() {
            ensure!(!unattended, Hold::UnknownOffice { name: tidy(&changes.from), key: fingerprint(&key) });
            received.introduced = Some(fingerprint(&key));
        }
        if !changes.to.is_empty() {
            self.note_addressed(&tidy(&changes.to))?;
        }
        let (office, name) = self.hear_from(&key, &changes.from, reception.from.as_deref())?;
        received.office = Some(name);
        Ok(Some(office))
    }

    fn admit(&self, batch: &Batch) -> Result<Admitted> {
        let Batch { uid, clock, time, undoes, base, .. } = *batch;
        let known = self.row("SELECT id, clock, arrived IS NULL FROM batches WHERE uid = ?", [uid], |row| {
            Ok(Admitted {
                id: row.get(0)?,
                clock: row.get(1)?,
                state: if row.get(2)? { State::Own } else { State::Received },
            })
        })?;
        if let Some(known) = known {
            ensure!(known.clock == clock, say!(exchange_uid_taken, uid = format!("{uid:016x}")));
            return Ok(known);
        }
        let arrived = chrono::Utc::now().timestamp();
        self.execute(
            "INSERT INTO batches (uid, clock, time, user, kind, source, note, undoes, base, arrived)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                uid,
                clock,
                time,
                batch.user,
                batch.kind,
                batch.source,
                batch.note.stored()?,
                undoes,
                base,
                arrived
            ],
        )?;
        Ok(Admitted { id: self.db.last_insert_rowid(), clock, state: State::New })
    }

    /// Whether it was new.
    fn receive_fact(&self, batch: Admitted, fact: &Fact) -> Result<bool> {
        let stored = |key: &SeriesKey| self.ensure_series(key, batch.clock);
        match fact {
            _ if batch.state == State::Own => Ok(false),
            Fact::Edit(key, edit) => self.insert_edit(batch.id, stored(key)?, None, edit),
            Fact::SeenEdit(key, seen, edit) => self.insert_edit(batch.id, stored(key)?, Some(seen), edit),
            Fact::Note(key, day, text) => self.insert_note(batch.id, stored(key)?, *day, text),
            Fact::Limits(key, limits) => self.insert_limits(batch.id, stored(key)?, *limits),
            Fact::CombinedNote(id, day, text) => self.insert_note(batch.id, *id, *day, text),
            Fact::CombinedLimits(id, limits) => self.insert_limits(batch.id, *id, *limits),
            Fact::Places(by_person, placings) => self.insert_places(batch.id, *by_person, placings),
            // These are of no market, so they came whole.
            Fact::Setting(..) | Fact::Post(_) if batch.state == State::Received => Ok(false),
            Fact::Setting(name, value) => self.insert_setting(batch.id, name, value.as_deref()).map(|()| true),
            Fact::Post(post) => self.restore_post(batch.id, post).map(|()| true),
        }
    }

    /// A batch of its own marks the change, so that results go stale and the offices further on are sent the rest.
    fn note_widened(&self, batches: Vec<BatchId>) -> Result<()> {
        if !batches.is_empty() {
            let mark = self.draft("received", "")?.id;
            self.unattended(|| self.finish(mark, &BatchNote::Widened { batches: batches.len() }))?;
            for batch in batches {
                self.execute("UPDATE batches SET widened = ? WHERE id = ?", [mark, batch])?;
            }
        }
        Ok(())
    }

    /// Remembers what the office has, and what it takes this store to have. Says whether any of that is missing.
    fn note_carried(&self, office: OfficeId, changes: &Changes, batches: &[Admitted]) -> Result<bool> {
        for batch in batches.iter().filter(|batch| batch.state != State::Own) {
            self.execute("INSERT OR IGNORE INTO carried VALUES (?, ?)", [office, batch.id])?;
        }
        let sql = "INSERT OR IGNORE INTO awaited SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM batches WHERE uid = ?2)";
        changes.follows.map(|uid| self.execute(sql, [office, uid])).transpose()?;
        self.has_gap(office)
    }
}

impl Reader<'_> {
    /// Whether it was new.
    fn receive_run(&self, batch: Admitted, key: &SeriesKey, run: &Run) -> Result<bool> {
        if batch.state == State::Own {
            return Ok(false);
        }
        // It may have been filed under another period, here or by the sender.
        if batch.state == State::Received && run.provisional {
            for stored in self.in_any_period(key)? {
                if self.store.exists("SELECT 1 FROM runs WHERE series = ? AND batch = ?", [stored, batch.id])? {
                    return Ok(false);
                }
            }
        }
        let new = self.store.insert_run(batch.id, self.store.ensure_series(key, batch.clock)?, run)?;
        if new && unpack(&run.entries)?.any(|entry| entry.replaces.is_some()) {
            self.store.note_correcting(batch.id)?;
        }
        Ok(new)
    }
}
