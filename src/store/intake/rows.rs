//! A file's rows, gathered by series.

use anyhow::Result;
use rusqlite::{Connection, params};

use super::Imported;
use crate::market::{Every, PriceRow, Quote};
use crate::store::packing::{pack_rows, unpack_rows};

/// Beyond this many rows the rest waits in a scratch database, so that memory does not grow with the file.
const ROWS_IN_MEMORY: usize = 500_000;

#[derive(Default)]
pub(super) struct Gathered {
    /// Those in memory, for each source.
    pub rows: Vec<Vec<PriceRow>>,
    held: usize,
    scratch: Option<Connection>,
}

impl Gathered {
    pub fn push(&mut self, source: usize, row: PriceRow) {
        self.rows[source].push(row);
        self.held += 1;
    }

    pub fn is_full(&self) -> bool {
        self.held >= ROWS_IN_MEMORY
    }

    pub fn has_spilled(&self) -> bool {
        self.scratch.is_some()
    }

    pub fn spill(&mut self) -> Result<()> {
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

    /// In date order.
    pub fn take(&mut self, sources: &[usize]) -> Result<Vec<PriceRow>> {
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
}

/// One quote from a day's rows: identical rows count once, and differing ones are averaged, by volume if all
/// have one.
pub(super) fn combine(day: &[PriceRow], averaged: &mut Vec<PriceRow>, report: &mut Imported) -> Quote {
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
