//! What batches have said of quotes.
//!
//! A run is what one batch said under one key. A file that has only grown names its forerunner as its base, and its
//! runs hold just what is new, with the stretches of days in which it repeats the base; where it has no run it repeats
//! the base whole. A repeat changes nothing while its base is live, so repeats are read only from bases that are undone.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result};
use foldhash::HashMap;
use rusqlite::params;

use super::packing::{Span, pack, pack_spans, unpack, unpack_spans};
use super::rules::{Conversion, Rules};
use super::{BatchId, Entry, Store};
use crate::catalogue::say;
use crate::market::{Day, SeriesId};

const ALL_DAYS: Span = (Day(i32::MIN), Day(i32::MAX));
/// Fewer than a float holds, so that a typed price comes back as typed from the unit that it is stored in.
const TYPED_DIGITS: usize = 14;

/// Who speaks in a run. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Voice {
    /// A file, by version 0.1, which kept only the rows that changed something.
    Change = 0,
    File = 1,
    Typed = 2,
    Fixed = 3,
    Excluded = 4,
    Confirmed = 5,
}

impl Voice {
    pub fn from_number(number: u8) -> Result<Voice> {
        let all = [Voice::Change, Voice::File, Voice::Typed, Voice::Fixed, Voice::Excluded, Voice::Confirmed];
        all.into_iter().find(|&voice| voice as u8 == number).with_context(|| say!(store_bytes_damaged))
    }

    pub fn is_person(self) -> bool {
        !matches!(self, Voice::Change | Voice::File)
    }
}

/// A run, as it is stored and sent.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub voice: Voice,
    pub provisional: bool,
    pub entries: Vec<u8>,
    pub repeats: Option<Vec<u8>>,
}

pub(super) const RUN_FIELDS: &str = "r.voice, r.provisional, r.entries, r.repeats";

impl Run {
    pub fn new(voice: Voice, provisional: bool, entries: &[Entry], repeats: &[Span]) -> Result<Run> {
        let repeats = (!repeats.is_empty()).then(|| pack_spans(repeats)).transpose()?;
        Ok(Run { voice, provisional, entries: pack(entries), repeats })
    }

    /// From a row that starts with `RUN_FIELDS`.
    pub fn read(row: &rusqlite::Row) -> Result<Run> {
        let voice = Voice::from_number(row.get(0)?)?;
        Ok(Run { voice, provisional: row.get(1)?, entries: row.get(2)?, repeats: row.get(3)? })
    }

    pub fn spans(&self) -> Result<Vec<Span>> {
        self.repeats.as_deref().map_or(Ok(Vec::new()), unpack_spans)
    }
}

/// Where a statement comes from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Origin {
    pub batch: BatchId,
    /// The batch's clock and uid, by which every store orders batches alike.
    pub order: (i64, i64),
    pub live: bool,
    pub received: bool,
    /// The key that it is stored under, which need not be the series that shows it.
    pub stored: SeriesId,
    pub voice: Voice,
    pub provisional: bool,
}

/// What one batch said of one day, in the unit and currency that the series is shown in.
#[derive(Clone, Debug)]
pub(super) struct Statement {
    pub origin: Rc<Origin>,
    pub entry: Entry,
}

pub(super) fn by_day(statements: &[Statement]) -> impl Iterator<Item = &[Statement]> {
    statements.chunk_by(|a, b| a.entry.day == b.entry.day)
}

pub(super) fn on_day(statements: &[Statement], day: Day) -> &[Statement] {
    let later = &statements[statements.partition_point(|statement| statement.entry.day < day)..];
    &later[..later.partition_point(|statement| statement.entry.day == day)]
}

/// An import, its base, that one's base and so on, each with its distance from the first.
#[derive(Default)]
pub(super) struct Lineage(HashMap<BatchId, usize>);

impl Lineage {
    pub fn batches(&self) -> impl Iterator<Item = BatchId> {
        self.0.keys().copied()
    }

    /// All that its first import said within `spans`, in date order, given the runs of one key.
    fn said(&self, runs: &[(Origin, Run)], mut spans: Vec<Span>) -> Result<Vec<Entry>> {
        let mut own: Vec<_> = runs.iter().filter_map(|(origin, run)| Some((self.0.get(&origin.batch)?, run))).collect();
        own.sort_by_key(|&(distance, _)| distance);
        let mut entries = Vec::new();
        for (_, run) in own {
            if spans.is_empty() {
                break;
            }
            entries.extend(unpack(&run.entries)?.filter(|entry| covers(&spans, entry.day)));
            spans = overlap(&spans, &run.spans()?);
        }
        entries.sort_by_key(|entry| entry.day);
        Ok(entries)
    }
}

fn covers(spans: &[Span], day: Day) -> bool {
    spans.get(spans.partition_point(|&(_, last)| last < day)).is_some_and(|&(first, _)| first <= day)
}

fn overlap(mut left: &[Span], mut right: &[Span]) -> Vec<Span> {
    let mut both = Vec::new();
    while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right) {
        both.extend(Some((a.0.max(b.0), a.1.min(b.1))).filter(|(first, last)| first <= last));
        if a.1 < b.1 { left = left_rest } else { right = right_rest }
    }
    both
}

/// A live import whose base is undone, so that its repeats count.
struct Heir {
    batch: BatchId,
    order: (i64, i64),
    received: bool,
    undone: Lineage,
}

/// Reads statements under the edits and undos that held when it was made.
pub(super) struct Reader<'a> {
    pub store: &'a Store,
    pub rules: Arc<Rules>,
    heirs: Vec<Heir>,
}

impl Store {
    pub(super) fn reader(&self) -> Result<Reader<'_>> {
        let sql = "SELECT heir.id, heir.clock, heir.uid, heir.arrived IS NOT NULL
                   FROM batches undone INDEXED BY undone_batches CROSS JOIN batches heir ON heir.base = undone.uid
                   WHERE NOT undone.live AND heir.live";
        let heirs = self.rows(sql, [], |row| {
            let batch = row.get(0)?;
            let undone = self.undone_bases(batch)?;
            Ok(Heir { batch, order: (row.get(1)?, row.get(2)?), received: row.get(3)?, undone })
        })?;
        Ok(Reader { store: self, rules: self.rules()?, heirs })
    }

    pub(super) fn bases(&self, batch: BatchId) -> Result<Lineage> {
        self.lineage(batch, true)
    }

    /// The batch's bases, up to the first that is live.
    pub(super) fn undone_bases(&self, batch: BatchId) -> Result<Lineage> {
        self.lineage(batch, false)
    }

    fn lineage(&self, mut batch: BatchId, live_too: bool) -> Result<Lineage> {
        // A base is always older, so that no change file can make a circle.
        let sql = "SELECT base.id FROM batches own CROSS JOIN batches base ON base.uid = own.base
                   WHERE own.id = ? AND base.clock < own.clock AND (? OR NOT base.live)";
        let mut distances = HashMap::default();
        while let Some(base) = self.value(sql, params![batch, live_too])? {
            distances.insert(base, distances.len());
            batch = base;
        }
        Ok(Lineage(distances))
    }

    /// Undone ones included.
    pub(super) fn runs(&self, stored: SeriesId) -> Result<Vec<(Origin, Run)>> {
        let sql = format!(
            "SELECT {RUN_FIELDS}, id, clock, uid, live, arrived IS NOT NULL
             FROM runs r CROSS JOIN batches ON id = batch WHERE series = ?"
        );
        self.rows(&sql, [stored], |row| {
            let run = Run::read(row)?;
            let origin = Origin {
                batch: row.get(4)?,
                order: (row.get(5)?, row.get(6)?),
                live: row.get(7)?,
                received: row.get(8)?,
                stored,
                voice: run.voice,
                provisional: run.provisional,
            };
            Ok((origin, run))
        })
    }

    /// All that the first import of `lineage` said under one key, as it is stored.
    pub(super) fn said_by(&self, lineage: &Lineage, stored: SeriesId) -> Result<Vec<Entry>> {
        if lineage.0.is_empty() { Ok(Vec::new()) } else { lineage.said(&self.runs(stored)?, vec![ALL_DAYS]) }
    }

    /// False if the batch has a run under this key already.
    pub(super) fn insert_run(&self, batch: BatchId, stored: SeriesId, run: &Run) -> Result<bool> {
        let row = params![stored, batch, run.entries, run.voice as u8, run.provisional, run.repeats];
        Ok(self.execute("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", row)? > 0)
    }

    /// Spares the search for corrections the batches that only added quotes, which are nearly all of them.
    pub(super) fn note_correcting(&self, batch: BatchId) -> Result<()> {
        self.execute("UPDATE batches SET corrects = 1 WHERE id = ?", [batch]).map(drop)
    }
}

impl Reader<'_> {
    /// What the live batches say of a series, by day and then oldest first.
    pub fn statements(&self, id: SeriesId) -> Result<Vec<Statement>> {
        self.packed(id)?.statements(false)
    }

    pub fn statements_with_undone(&self, id: SeriesId) -> Result<Vec<Statement>> {
        self.packed(id)?.statements(true)
    }

    pub fn packed(&self, id: SeriesId) -> Result<PackedSeries<'_>> {
        let members = self.rules.members(id).into_iter();
        let members = members.map(|(stored, conversion)| Ok((stored, conversion, self.store.runs(stored)?)));
        Ok(PackedSeries { members: members.collect::<Result<_>>()?, heirs: &self.heirs })
    }
}

/// A series' runs as they came from the store, for any thread to unpack.
pub(super) struct PackedSeries<'a> {
    members: Vec<(SeriesId, &'a Conversion, Runs)>,
    heirs: &'a [Heir],
}

type Runs = Vec<(Origin, Run)>;

impl PackedSeries<'_> {
    /// By day and then oldest first.
    pub fn statements(&self, undone_too: bool) -> Result<Vec<Statement>> {
        let mut statements = Vec::new();
        for &(stored, conversion, ref runs) in &self.members {
            for (origin, run) in runs.iter().filter(|(origin, _)| origin.live || undone_too) {
                statements.extend(shown(*origin, conversion, unpack(&run.entries)?));
            }
            for heir in self.heirs.iter().filter(|_| runs.iter().any(|(origin, _)| !origin.live)) {
                let own = runs.iter().find(|(origin, _)| origin.batch == heir.batch);
                let spans = own.map_or(Ok(vec![ALL_DAYS]), |(_, run)| run.spans())?;
                let Heir { batch, order, received, .. } = *heir;
                let origin =
                    Origin { batch, order, live: true, received, stored, voice: Voice::File, provisional: false };
                statements.extend(shown(origin, conversion, heir.undone.said(runs, spans)?.into_iter()));
            }
        }
        statements.sort_by_key(|statement| (statement.entry.day, statement.origin.order));
        Ok(statements)
    }
}

fn shown(
    origin: Origin,
    conversion: &Conversion,
    entries: impl Iterator<Item = Entry>,
) -> impl Iterator<Item = Statement> {
    let origin = Rc::new(origin);
    entries.map(move |mut entry| {
        let factor = conversion.on(entry.day);
        if factor != 1.0 {
            entry = entry.scaled(factor);
            if let Some(quote) = entry.quote.as_mut().filter(|_| origin.voice.is_person()) {
                quote.price = as_typed(quote.price);
                quote.low = quote.low.map(as_typed);
                quote.high = quote.high.map(as_typed);
            }
        }
        Statement { origin: origin.clone(), entry }
    })
}

fn as_typed(price: f64) -> f64 {
    format!("{price:.*e}", TYPED_DIGITS - 1).parse().unwrap_or(price)
}
