//! Gathering a file's rows by series, and committing them as one batch.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use foldhash::{HashMap, HashSet};
use rusqlite::{Connection, params};
use serde::Serialize;

use super::packing::{pack_rows, unpack_rows};
use super::series::{KEY_FIELDS, read_key};
use super::spacing::Spacing;
use super::{BatchId, Skipped, Store, Tally};
use crate::market::words::{count, counted};
use crate::market::{Every, PriceRow, PriceSink, Quote, SeriesKey, Source};

/// Beyond this many rows the rest waits in a scratch database, so that memory does not grow with the file.
const ROWS_IN_MEMORY: usize = 500_000;
pub(super) const SKIPPED_KEPT: usize = 100_000;
const MOST_SERIES: usize = 200_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct IntakeRules {
    /// Report what would happen, and change nothing.
    pub dry_run: bool,
    /// The user has said that the file corrects stored prices, however many.
    pub correct: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Imported {
    /// None when nothing was written.
    pub batch: Option<BatchId>,
    pub series: usize,
    pub quotes: Tally,
    /// Rows identical to another in the file.
    pub repeated: usize,
    /// Quotes that are the mean of several rows.
    pub averaged: usize,
    pub skipped: usize,
    /// The first 100,000 of them.
    pub skipped_rows: Vec<Skipped>,
}

impl Imported {
    /// "300,350 added, 0 unchanged, 0 corrected, 115 skipped; 138 series; 52 suspect"
    pub fn sentence(&self) -> String {
        let Tally { added, unchanged, corrected, suspect, .. } = self.quotes;
        let [added, unchanged, corrected, skipped] = [added, unchanged, corrected, self.skipped].map(count);
        let mut text = format!("{added} added, {unchanged} unchanged, {corrected} corrected, {skipped} skipped");
        text += &format!("; {}", counted(self.series, "series"));
        for (number, what) in [(self.repeated, "repeated"), (self.averaged, "averaged"), (suspect, "suspect")] {
            if number > 0 {
                text += &format!("; {} {what}", count(number));
            }
        }
        text
    }
}

/// Holds no lock while the file is read.
#[derive(Default)]
pub struct Intake {
    sources: Vec<Source>,
    numbers: HashMap<(String, Option<Every>), usize>,
    rows: Vec<Vec<PriceRow>>,
    held: usize,
    scratch: Option<Connection>,
    spacing: Spacing,
    /// The periods that sources keep to by themselves, which may not be the rest of the file's.
    rhythms: Vec<Option<Every>>,
    report: Imported,
    markets: HashSet<String>,
}

impl PriceSink for Intake {
    fn markets(&self) -> HashSet<String> {
        self.markets.clone()
    }

    fn series(&mut self, mut source: Source) -> usize {
        source.key.every = source.every.unwrap_or_default();
        *self.numbers.entry((source.key.identity(), source.every)).or_insert_with(|| {
            self.sources.push(source);
            self.rows.push(Vec::new());
            self.sources.len() - 1
        })
    }

    fn row(&mut self, series: usize, row: PriceRow) -> Result<()> {
        ensure!(
            series < MOST_SERIES,
            "line {}: the file names more than {} series; is a column of ids being read as the product or market?",
            row.line,
            count(MOST_SERIES)
        );
        self.rows[series].push(row);
        self.held += 1;
        if self.held >= ROWS_IN_MEMORY { self.spill() } else { Ok(()) }
    }

    fn skip(&mut self, line: u32, reason: crate::market::Skip) {
        self.report.skipped += 1;
        if self.report.skipped_rows.len() < SKIPPED_KEPT {
            self.report.skipped_rows.push(Skipped { line, reason: reason.to_string() });
        }
    }
}

impl Intake {
    pub fn new(store: &Store) -> Result<Intake> {
        let markets = store
            .rows("SELECT DISTINCT market FROM series", [], |row| Ok(crate::market::fold(row.get_ref(0)?.as_str()?)))?;
        Ok(Intake { markets: markets.into_iter().collect(), ..Intake::default() })
    }

    /// Once, on the rows that fit in memory, which is plenty.
    fn measure_spacing(&mut self) {
        if self.scratch.is_none() {
            let each = self.rows.iter().zip(&self.sources).map(|(rows, source)| {
                source.every.or_else(|| self.spacing.add(rows.iter().map(|row| row.quote.day).collect()))
            });
            self.rhythms = each.collect();
        }
    }

    fn spill(&mut self) -> Result<()> {
        self.measure_spacing();
        let scratch = match &mut self.scratch {
            Some(scratch) => scratch,
            none => {
                // An empty name is a private file that is gone when the connection or the process ends.
                let scratch = Connection::open("")?;
                scratch.execute_batch(
                    "PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; BEGIN;
                     CREATE TABLE spilled (source INTEGER, rows BLOB); CREATE INDEX by_source ON spilled (source)",
                )?;
                none.insert(scratch)
            }
        };
        let mut insert = scratch.prepare_cached("INSERT INTO spilled VALUES (?, ?)")?;
        for (source, rows) in self.rows.iter_mut().enumerate().filter(|(_, rows)| !rows.is_empty()) {
            insert.execute(params![source as i64, pack_rows(&std::mem::take(rows))?])?;
        }
        self.held = 0;
        Ok(())
    }

    fn take_rows(&mut self, sources: &[usize]) -> Result<Vec<PriceRow>> {
        let mut rows = Vec::new();
        for &source in sources {
            if let Some(scratch) = &self.scratch {
                let mut select = scratch.prepare_cached("SELECT rows FROM spilled WHERE source = ? ORDER BY rowid")?;
                let mut chunks = select.query([source as i64])?;
                while let Some(chunk) = chunks.next()? {
                    rows.extend(unpack_rows(chunk.get_ref(0)?.as_blob()?)?);
                }
            }
            rows.extend(std::mem::take(&mut self.rows[source]));
        }
        rows.sort_by_key(|row| row.quote.day);
        Ok(rows)
    }

    /// The key to store a source under. A file that names no currency, or is too short to show its period,
    /// joins the stored series that it otherwise matches.
    fn settle_key(&self, number: usize, stored: &HashMap<String, Vec<SeriesKey>>) -> SeriesKey {
        let source = &self.sources[number];
        let mut key = source.key.clone();
        let mut namesakes = stored.get(&without_currency(&key)).cloned().unwrap_or_default();
        let currency = |key: &SeriesKey| crate::market::fold(&key.currency);
        if let Some(first) = namesakes.first()
            && key.currency.is_empty()
            && namesakes.iter().all(|other| currency(other) == currency(first))
        {
            key.currency = first.currency.clone();
        }
        namesakes.retain(|other| currency(other) == currency(&key));
        let likeliest = self.spacing.likeliest();
        let joinable = namesakes.iter().map(|other| other.every).filter(|&every| self.spacing.allows(every));
        let joined = joinable.min_by_key(|&every| (every != likeliest, every)).filter(|_| !self.spacing.certain());
        let own = self
            .rhythms
            .get(number)
            .copied()
            .flatten()
            .filter(|_| namesakes.iter().all(|other| other.every != likeliest));
        key.every = source.every.or(joined).or(own).unwrap_or(likeliest);
        key
    }

    /// All of the file or none of it. `source` is the file's name.
    pub fn commit(mut self, store: &Store, source: &str, rules: IntakeRules) -> Result<Imported> {
        self.measure_spacing();
        let (_, batch) = store.write("prices", source, |batch| {
            let (links, stored) = (store.links()?, store.keys_in_use()?);
            let mut targets: BTreeMap<String, (SeriesKey, Vec<usize>)> = BTreeMap::new();
            for number in 0..self.sources.len() {
                let key = self.settle_key(number, &stored);
                targets.entry(key.identity()).or_insert((key, Vec::new())).1.push(number);
            }
            let mut unplaced = Tally::default();
            for (key, sources) in targets.into_values() {
                let rows = self.take_rows(&sources)?;
                if rows.is_empty() {
                    continue;
                }
                let mut averaged = Vec::new();
                let days = rows.chunk_by(|a, b| a.quote.day == b.quote.day);
                let quotes = days.map(|day| (day[0].quote.day, Some(combine(day, &mut averaged, &mut self.report))));
                let (series, tally) = store.revise(batch, &links, &key, quotes)?;
                if !averaged.is_empty() && tally.added + tally.corrected > 0 {
                    store.execute(
                        "INSERT INTO averaged VALUES (?, ?, ?)",
                        params![series, batch.id, pack_rows(&averaged)?],
                    )?;
                }
                self.report.series += 1;
                self.report.quotes.add(tally);
                if key.market.is_empty() {
                    unplaced.add(tally);
                }
            }
            ensure!(
                rules.correct || !looks_like_another_market(unplaced),
                "the file names no market and would change {}; add --market NAME if it is another market's, or \
                 --correct if it corrects this one's",
                counted(unplaced.repriced, "stored price")
            );
            store.insert_skipped(batch.id, &self.report.skipped_rows)?;
            if !rules.dry_run {
                batch.note = self.report.quotes.changes();
            }
            Ok(())
        })?;
        Ok(Imported { batch, ..self.report })
    }
}

impl Store {
    /// The keys that live batches have written to or renamed to, by their identity without currency and period.
    fn keys_in_use(&self) -> Result<HashMap<String, Vec<SeriesKey>>> {
        let sql = format!(
            "SELECT {KEY_FIELDS} FROM series s
             WHERE EXISTS (SELECT 1 FROM runs JOIN batches b ON b.id = batch WHERE series = s.id AND live)"
        );
        let mut keys: HashMap<_, Vec<_>> = HashMap::default();
        for key in self.rows(&sql, [], read_key)?.into_iter().chain(self.links()?.keys.into_values()) {
            keys.entry(without_currency(&key)).or_default().push(key);
        }
        Ok(keys)
    }
}

fn without_currency(key: &SeriesKey) -> String {
    SeriesKey { currency: String::new(), every: Every::Day, ..key.clone() }.identity()
}

/// Corrections are few; another market's prices differ nearly everywhere that the two overlap.
fn looks_like_another_market(tally: Tally) -> bool {
    tally.repriced >= 200 || (tally.repriced >= 5 && tally.repriced * 5 >= tally.corrected + tally.unchanged)
}

/// One quote from a day's rows: identical rows count once, and differing ones are averaged, by volume if all
/// have one.
fn combine(day: &[PriceRow], averaged: &mut Vec<PriceRow>, report: &mut Imported) -> Quote {
    if let [only] = day {
        return only.quote;
    }
    let values = |PriceRow { quote, .. }: &PriceRow| {
        [Some(quote.price), quote.low, quote.high, quote.volume].map(|value| value.map(f64::to_bits))
    };
    let mut rows = day.to_vec();
    rows.sort_by_key(values);
    rows.dedup_by_key(|row| values(row));
    report.repeated += day.len() - rows.len();
    let quotes: Vec<Quote> = rows.iter().map(|row| row.quote).collect();
    if let [only] = quotes[..] {
        return only;
    }
    report.averaged += 1;
    rows.sort_by_key(|row| row.line);
    averaged.extend(rows);
    let mut quote = Quote::resample(&quotes, Every::Day)[0];
    if let Some(total) = quote.volume.filter(|&total| total > 0.0 && quotes.iter().all(|row| row.volume.is_some())) {
        let base = quotes[0].price;
        quote.price =
            base + quotes.iter().map(|row| (row.price - base) * row.volume.unwrap_or(0.0)).sum::<f64>() / total;
    }
    quote
}
