//! Taking in a file's rows, and committing them as one batch.

mod keys;
mod prepare;
mod questions;
mod revise;
mod rows;
mod sketch;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use rusqlite::params;
use serde::Serialize;

use self::keys::{Dating, Target};
use self::prepare::Prepared;
pub use self::questions::{Ahead, IntakeQuestion};
use self::revise::Reviser;
use self::rows::Gathered;
use self::sketch::Sketch;
use super::batches::Draft;
use super::indicators::{is_indicator, series_key};
use super::places::{Placing, check_place};
use super::skipped::SKIPPED_KEPT;
use super::spacing::Spacing;
use super::{BatchId, BatchNote, Skipped, Store};
use crate::catalogue::say;
use crate::market::{Day, Every, Indicator, Place, PriceRow, PriceSink, Quote, SeriesKey, Skip, Source, fold};

const MOST_SERIES: usize = 200_000;
/// Series that are prepared in parallel while the last so many are written. So few stay in the processor's cache.
const PREPARED_AT_ONCE: usize = 32;

#[derive(Clone, Copy, Debug, Default)]
pub struct IntakeRules {
    /// Report what would happen, and change nothing.
    pub dry_run: bool,
    /// The user has said that the file corrects stored prices, however many.
    pub correct: bool,
    /// What the user has said of dates well ahead of today. Without an answer they stop the import.
    pub ahead: Option<Ahead>,
    /// Pass over a file whose rows have been imported before, even if that was undone.
    pub once: bool,
}

/// What became of a file's quotes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Counts {
    pub added: usize,
    pub unchanged: usize,
    pub corrected: usize,
    /// Of the unchanged, those that repeat a price which has since been corrected.
    pub overruled: usize,
    /// Of the added and corrected.
    pub suspect: usize,
}

impl Counts {
    fn add(&mut self, other: Counts) {
        self.added += other.added;
        self.unchanged += other.unchanged;
        self.corrected += other.corrected;
        self.overruled += other.overruled;
        self.suspect += other.suspect;
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Imported {
    /// None when nothing was written.
    pub batch: Option<BatchId>,
    pub series: usize,
    pub quotes: Counts,
    /// Rows identical to another in the file.
    pub repeated: usize,
    /// Quotes that are the mean of several rows.
    pub averaged: usize,
    pub skipped: usize,
    /// The first 100,000 of them.
    pub skipped_rows: Vec<Skipped>,
}

/// A series as the file names it.
struct Named {
    key: SeriesKey,
    /// The period, where the file states it.
    stated: Option<Every>,
    /// The period that its dates keep to by themselves, which may not be the rest of the file's.
    rhythm: Option<Every>,
    /// Its first and last date.
    span: Option<(Day, Day)>,
    hash: u64,
}

/// Holds no lock while the file is read.
#[derive(Default)]
pub struct Intake {
    named: Vec<Named>,
    numbers: HashMap<(String, Option<Every>), usize>,
    gathered: Gathered,
    spacing: Spacing,
    sketch: Sketch,
    places: BTreeMap<String, Placing>,
    report: Imported,
    markets: HashSet<String>,
}

impl PriceSink for Intake {
    fn markets(&self) -> HashSet<String> {
        self.markets.clone()
    }

    fn series(&mut self, source: Source) -> usize {
        let Source { key, every, place } = source;
        if place != Place::default() && !key.market.is_empty() && check_place(&place).is_ok() {
            self.places.entry(fold(&key.market)).or_insert((key.market.clone(), place));
        }
        self.name(key, every)
    }

    fn row(&mut self, series: usize, row: PriceRow) -> Result<()> {
        ensure!(series < MOST_SERIES, say!(store_too_many_series, line = row.line, most = MOST_SERIES));
        self.gather(series, row);
        if self.gathered.is_full() {
            self.measure_spacing();
            self.gathered.spill()?;
        }
        Ok(())
    }

    fn skip(&mut self, line: u32, reason: Skip) {
        self.report.skip(Skipped { line, reason });
    }

    fn indicator(&mut self, Indicator { key, days, values }: Indicator) {
        let every = key.every;
        let number = self.name(series_key(key), Some(every));
        for (day, value) in days.into_iter().zip(values) {
            self.gather(number, PriceRow { line: 0, quote: Quote::new(day, value) });
        }
    }
}

impl Imported {
    fn skip(&mut self, row: Skipped) {
        self.skipped += 1;
        if self.skipped_rows.len() < SKIPPED_KEPT {
            self.skipped_rows.push(row);
        }
    }
}

impl Intake {
    pub fn new(store: &Store) -> Result<Intake> {
        let markets = store.column::<String>("SELECT DISTINCT market FROM series", [])?;
        Ok(Intake { markets: markets.iter().map(|market| fold(market)).collect(), ..Intake::default() })
    }

    fn name(&mut self, key: SeriesKey, stated: Option<Every>) -> usize {
        let key = SeriesKey { every: stated.unwrap_or_default(), ..key };
        *self.numbers.entry((key.identity(), stated)).or_insert_with_key(|(identity, _)| {
            let hash = xxhash_rust::xxh3::xxh3_64(identity.as_bytes());
            self.named.push(Named { key, stated, rhythm: None, span: None, hash });
            self.gathered.rows.push(Vec::new());
            self.named.len() - 1
        })
    }

    #[inline]
    fn gather(&mut self, number: usize, row: PriceRow) {
        let named = &mut self.named[number];
        let day = row.quote.day;
        named.span = Some(named.span.map_or((day, day), |(first, last)| (first.min(day), last.max(day))));
        self.sketch.add(named.hash, &row.quote);
        self.gathered.push(number, row);
    }

    /// Once, on the rows that fit in memory, which is plenty.
    fn measure_spacing(&mut self) {
        if !self.gathered.has_spilled() {
            for (named, rows) in
                self.named.iter_mut().zip(&self.gathered.rows).filter(|(named, _)| named.stated.is_none())
            {
                named.rhythm = self.spacing.add(rows.iter().map(|row| row.day).collect());
            }
        }
    }

    /// All of the file or none of it. `source` is the file's name. Where the file needs an answer from its user, the
    /// error is an `IntakeQuestion`.
    pub fn commit(mut self, store: &Store, source: &str, rules: IntakeRules) -> Result<Imported> {
        self.measure_spacing();
        let of_prices = !self.named.iter().all(|named| is_indicator(&named.key));
        let kind = if of_prices { "prices" } else { "indicators" };
        let (_, batch) = store.write(kind, source, |batch| {
            if self.write(store, batch, source, rules, of_prices)? && !rules.dry_run {
                batch.note = Some(BatchNote::Quotes(self.report.quotes.added, self.report.quotes.corrected));
            }
            Ok(())
        })?;
        Ok(Imported { batch, ..self.report })
    }

    /// Whether the batch is worth keeping: it changes something, or says something that no one live import says.
    fn write(
        &mut self,
        store: &Store,
        batch: &Draft,
        source: &str,
        rules: IntakeRules,
        of_prices: bool,
    ) -> Result<bool> {
        let digest = self.sketch.digest(&serde_json::to_vec(&self.places)?);
        let before = store.imported_before(digest)?;
        if rules.once && before.is_some() {
            self.report.quotes.unchanged = self.sketch.rows();
            return Ok(false);
        }
        let reader = store.reader()?;
        let targets = Dating::new(&reader, &self.spacing, &self.named)?.targets()?;
        // A provisional run may move to another key, where what repeats it would not find it.
        let sketch = targets.iter().all(|target| !target.provisional).then_some(&self.sketch);
        let base = sketch.map(|sketch| store.forerunner(sketch)).transpose()?.flatten();
        store.record_import(batch.id, digest, sketch, base)?;
        let mut reviser = Reviser::new(reader, batch, source, rules.correct)?;
        let mut ahead = questions::DatedAhead::new(rules.ahead);
        let mut ready = Vec::new();
        for some in targets.chunks(PREPARED_AT_ONCE).chain([&[][..]]) {
            let taken = some.iter().map(|target| self.gathered.take(&target.sources)).collect::<Result<Vec<_>>>()?;
            let prepare = |(taken, target)| Ok((target, Prepared::new(target, taken, &ahead)?));
            let mut next = anyhow::Ok(Vec::new());
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| next = taken.into_par_iter().zip(some).map(prepare).collect());
                ready
                    .drain(..)
                    .try_for_each(|(target, prepared)| self.write_series(target, prepared, &mut reviser, of_prices))
            })?;
            ready = next?;
            ready.iter().for_each(|(_, prepared)| ahead.add(&prepared.ahead));
        }
        ahead.ask()?;
        let revised = reviser.finish()?;
        let placings: Vec<Placing> = std::mem::take(&mut self.places).into_values().collect();
        store.insert_places(batch.id, false, &placings)?;
        store.insert_skipped(batch.id, &self.report.skipped_rows)?;
        let mut all_in_base = false;
        if let Some(base) = base {
            store.share_skipped(base, batch.id)?;
            all_in_base = !revised.has_runs && store.place_ids(base)? == store.place_ids(batch.id)?;
        }
        Ok(revised.changed || (self.report.series > 0 && before != Some(true) && !all_in_base))
    }

    fn write_series(
        &mut self,
        target: &Target,
        prepared: Prepared,
        reviser: &mut Reviser,
        of_prices: bool,
    ) -> Result<()> {
        for &PriceRow { line, quote } in &prepared.ahead {
            self.report.skip(Skipped { line, reason: Skip::Future(quote.day) });
        }
        if prepared.quotes.is_empty() {
            return Ok(());
        }
        self.report.repeated += prepared.repeated;
        self.report.averaged += prepared.averaged;
        let counts = reviser.state(target, prepared)?;
        // The rates that come with a file of prices are not counted among its quotes.
        if is_indicator(&target.key) != of_prices {
            self.report.series += 1;
            self.report.quotes.add(counts);
        }
        Ok(())
    }
}

impl Store {
    /// If a file with this digest has been imported here: whether any such batch is live.
    fn imported_before(&self, digest: u64) -> Result<Option<bool>> {
        let sql = "SELECT max(live) FROM imports CROSS JOIN batches ON id = batch WHERE digest = ?";
        Ok(self.value(sql, [digest as i64])?.flatten())
    }

    fn record_import(&self, batch: BatchId, digest: u64, sketch: Option<&Sketch>, base: Option<BatchId>) -> Result<()> {
        self.execute(
            "INSERT INTO imports VALUES (?, ?, ?)",
            params![batch, digest as i64, sketch.map(Sketch::stored)],
        )?;
        let sql = "UPDATE batches SET base = (SELECT uid FROM batches WHERE id = ?) WHERE id = ?";
        self.execute(sql, params![base, batch]).map(drop)
    }
}
