//! Quotes that have had more than one value: corrections, and conflicts between offices.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rusqlite::params;

use crate::market::{Day, SeriesId};
use crate::store::batches::BATCH_FIELDS;
use crate::store::indicators::is_indicator;
use crate::store::replay::{Replay, Turn, alike};
use crate::store::statements::{Origin, Reader, Statement, Voice, by_day, on_day};
use crate::store::{Batch, BatchId, Effect, Entry, Store};

/// How long a correction is news, in seconds.
const NEWS_FOR: i64 = 31 * 86_400;

/// The prices that one batch changed or withdrew.
#[derive(Clone, Debug)]
pub struct Correction {
    pub batch: Batch,
    /// Whether it came from another store.
    pub received: bool,
    /// Each with the price that it took the place of.
    pub entries: BTreeMap<SeriesId, Vec<Entry>>,
    /// Not among `entries`.
    pub republished: Vec<Republished>,
}

/// A file's new price for a quote that a person had fixed, confirmed or excluded. The file's stands.
#[derive(Clone, Debug)]
pub struct Republished {
    pub series: SeriesId,
    pub published: Entry,
    /// Without a quote if that was excluded or withdrawn.
    pub fixed: Claim,
}

/// What one batch said of a quote.
#[derive(Clone, Debug)]
pub struct Claim {
    pub batch: Batch,
    pub entry: Entry,
}

impl Claim {
    /// None where the quote was withdrawn.
    pub fn price(&self) -> Option<f64> {
        self.entry.price()
    }
}

/// Values of one quote whose writers did not know of each other.
#[derive(Clone, Debug)]
pub struct Conflict {
    pub series: SeriesId,
    pub day: Day,
    /// Two or more, newest first. The first stands.
    pub claims: Vec<Claim>,
}

impl Reader<'_> {
    /// Of a day's statements, undone ones included, those that no later writer had seen, newest first. Empty unless
    /// there are several, and the store has had batches from another.
    pub fn rivals<'s>(&self, series: SeriesId, day: &'s [Statement]) -> Result<Vec<&'s Statement>> {
        let turns = Replay::turns(day);
        let mut seen: Vec<Option<f64>> = Vec::new();
        let mut rivals: Vec<&Statement> = Vec::new();
        let mut next: Option<&Origin> = None;
        for statement in day.iter().rev() {
            let Statement { origin, entry } = statement;
            let known = seen.iter().any(|&price| alike(price, entry.price()));
            match Turn::effect_of(&turns, statement) {
                Some(Effect::Judges) if !alike(entry.replaces, entry.price()) => seen.push(entry.replaces),
                // An undone value is no rival, but whoever replaced it knew of what it had replaced.
                Some(Effect::Sets) | None if known => {
                    seen.push(entry.replaces);
                    next = Some(origin);
                }
                Some(Effect::Sets) if next.is_some_and(|next| self.merged_over(series, origin, next)) => break,
                Some(Effect::Sets) => {
                    seen.extend([entry.price(), entry.replaces]);
                    rivals.push(statement);
                    next = Some(origin);
                }
                _ => {}
            }
        }
        Ok(if rivals.len() > 1 && self.store.has_received()? { rivals } else { Vec::new() })
    }

    /// Whether the two were prices of different series, until someone who saw both merged those.
    fn merged_over(&self, series: SeriesId, older: &Origin, newer: &Origin) -> bool {
        older.stored != newer.stored && (older.batch == newer.batch || self.rules.merged_after(series, newer.order.0))
    }

    /// Records the days of a series that are in conflict, given its live statements.
    pub fn note_conflicts(&self, series: SeriesId, live: &[Statement]) -> Result<()> {
        self.store.execute("DELETE FROM contested WHERE series = ?", [series])?;
        let disputable = |day: &&[Statement]| day.iter().any(|other| !alike(other.entry.price(), day[0].entry.price()));
        let days: Vec<Day> = by_day(live).filter(disputable).map(|day| day[0].entry.day).collect();
        if days.is_empty() || !self.store.has_received()? || is_indicator(&self.store.stored_key(series)?) {
            return Ok(());
        }
        let mut all = self.statements_with_undone(series)?;
        all.retain(|statement| !statement.origin.live);
        all.extend_from_slice(live);
        all.sort_by_key(|statement| (statement.entry.day, statement.origin.order));
        for day in days {
            if !self.rivals(series, on_day(&all, day))?.is_empty() {
                self.store.execute("INSERT INTO contested VALUES (?, ?)", params![series, day.0])?;
            }
        }
        Ok(())
    }
}

impl Store {
    /// Those made or received in the month up to the newest batch.
    pub fn corrections(&self) -> Result<Vec<Correction>> {
        let sql = format!(
            "SELECT {BATCH_FIELDS}, arrived IS NOT NULL FROM batches b
             WHERE corrects AND live AND kind = 'prices' AND source != 'settled' AND coalesce(arrived, time) >=
                 (SELECT coalesce(arrived, time) - ? FROM batches ORDER BY id DESC LIMIT 1)"
        );
        self.snapshot(|| {
            let reader = self.reader()?;
            let mut corrections: BTreeMap<BatchId, Correction> = BTreeMap::new();
            let mut touched = BTreeSet::new();
            for (batch, received) in self.rows(&sql, [NEWS_FOR], |row| Ok((Batch::read(row)?, row.get(11)?)))? {
                let stored = self.column("SELECT series FROM runs WHERE batch = ?", [batch.id])?;
                touched.extend(stored.into_iter().map(|stored| reader.rules.owner(stored)));
                corrections.insert(
                    batch.id,
                    Correction { batch, received, entries: BTreeMap::new(), republished: Vec::new() },
                );
            }
            for series in touched {
                let statements = reader.statements(series)?;
                for turn in by_day(&statements).filter(|day| day.len() > 1).flat_map(Replay::turns) {
                    if let Some(correction) = corrections.get_mut(&turn.statement.origin.batch) {
                        self.add_to(correction, series, &turn)?;
                    }
                }
            }
            Ok(corrections.into_values().collect())
        })
    }

    fn add_to(&self, correction: &mut Correction, series: SeriesId, turn: &Turn) -> Result<()> {
        let Statement { origin, entry } = turn.statement;
        let entry = Entry { replaces: turn.before.quote.map(|old| old.price), ..*entry };
        let earlier = turn.before.origin.is_some_and(|before| before.batch != origin.batch);
        if turn.effect != Effect::Sets || !earlier || alike(entry.replaces, entry.price()) {
            return Ok(());
        }
        // A line typed into an empty cell is no word on what a file said.
        let is_fix = |word: &&Statement| word.entry.replaces.is_some() || word.origin.voice != Voice::Typed;
        match turn.before.word().filter(is_fix).filter(|_| !origin.voice.is_person()) {
            Some(word) => {
                let mut fixed = self.claim(word)?;
                fixed.entry.quote.take_if(|_| word.origin.voice == Voice::Excluded);
                correction.republished.push(Republished { series, published: entry, fixed });
            }
            None if entry.replaces.is_some() => correction.entries.entry(series).or_default().push(entry),
            None => {}
        }
        Ok(())
    }

    fn has_received(&self) -> Result<bool> {
        self.exists("SELECT 1 FROM batches WHERE arrived IS NOT NULL", [])
    }

    fn claim(&self, statement: &Statement) -> Result<Claim> {
        Ok(Claim { batch: self.batch(statement.origin.batch)?, entry: statement.entry })
    }

    /// Those that nobody has settled, by day.
    pub fn conflicts(&self) -> Result<Vec<Conflict>> {
        self.snapshot(|| {
            let contested = self.contested()?;
            let reader = self.reader()?;
            let mut conflicts = Vec::new();
            for days in contested.chunk_by(|a, b| a.0 == b.0) {
                let statements = reader.statements_with_undone(days[0].0)?;
                for &(series, day) in days {
                    let rivals = reader.rivals(series, on_day(&statements, day))?;
                    let claims: Vec<Claim> =
                        rivals.into_iter().map(|rival| self.claim(rival)).collect::<Result<_>>()?;
                    conflicts.extend((!claims.is_empty()).then_some(Conflict { series, day, claims }));
                }
            }
            conflicts
                .sort_by_key(|conflict| (conflict.day, conflict.claims[0].batch.clock, conflict.claims[0].batch.uid));
            Ok(conflicts)
        })
    }

    pub(in crate::store) fn contested(&self) -> Result<Vec<(SeriesId, Day)>> {
        self.rows("SELECT series, day FROM contested ORDER BY series", [], |row| Ok((row.get(0)?, Day(row.get(1)?))))
    }
}
