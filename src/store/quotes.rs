//! Reading quotes: as they stand now, and every value that they have had.

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::packing::unpack_rows;
use super::replay::{Marked, Replay, Turn, counted, standing};
use super::statements::{PackedSeries, Reader, Statement, by_day, on_day};
use super::summaries::digest;
use super::{Batch, BatchId, Effect, Entry, Store, Verdict};
use crate::catalogue::say;
use crate::market::{Day, History, PriceRow, Quote, RawSeries, SeriesId, Summary};

/// Series that are fetched together and then unpacked in parallel, so that a large store is never held twice.
const UNPACKED_AT_ONCE: usize = 128;

/// One thing that a batch said of a quote.
#[derive(Clone, Debug)]
pub struct Version {
    pub batch: Batch,
    /// None where the batch withdrew the quote.
    pub quote: Option<Quote>,
    /// None where the batch is undone.
    pub effect: Option<Effect>,
    pub verdict: Option<Verdict>,
    /// The file's rows, where several were averaged.
    pub rows: Vec<PriceRow>,
}

impl Store {
    /// In date order, without those that a person has excluded.
    pub fn quotes(&self, id: SeriesId) -> Result<Vec<Quote>> {
        Ok(counted(&self.marked_quotes(id)?))
    }

    /// In date order, each with any word of a person on it.
    pub fn marked_quotes(&self, id: SeriesId) -> Result<Vec<(Quote, Option<Verdict>)>> {
        self.snapshot(|| self.reader()?.marked(id))
    }

    pub fn raw_series(&self, summary: &Summary) -> Result<RawSeries> {
        self.snapshot(|| {
            let quotes = self.reader()?.marked(summary.id)?;
            // `summary` may be older than the quotes.
            let stored = self.value::<i64>("SELECT digest FROM summaries WHERE series = ?", [summary.id])?;
            raw(summary, &quotes, stored.unwrap_or_default() as u64)
        })
    }

    /// `summaries` must be of the same snapshot.
    pub fn raw_market(&self, summaries: &[Summary]) -> Result<Vec<RawSeries>> {
        let reader = self.reader()?;
        let mut market = Vec::with_capacity(summaries.len());
        let unpacked = |(packed, summary): (PackedSeries, &Summary)| {
            raw(summary, &standing(&packed.statements(false)?), summary.digest)
        };
        for some in summaries.chunks(UNPACKED_AT_ONCE) {
            let packed: Vec<_> = some.iter().map(|summary| reader.packed(summary.id)).collect::<Result<_>>()?;
            market.extend(packed.into_par_iter().zip(some).map(unpacked).collect::<Result<Vec<_>>>()?);
        }
        Ok(market)
    }

    /// Each live statement that gave, replaced or withdrew a price of the series, by day and then oldest first.
    pub fn entries(&self, id: SeriesId) -> Result<Vec<(BatchId, Entry)>> {
        let statements = self.snapshot(|| self.reader()?.statements(id))?;
        let turns = by_day(&statements).flat_map(Replay::turns).filter(|turn| turn.effect == Effect::Sets);
        Ok(turns.map(|turn| (turn.statement.origin.batch, turn.statement.entry)).collect())
    }

    /// Oldest first, undone batches included, without the files that only repeated the price that stood.
    pub fn versions(&self, id: SeriesId, day: Day) -> Result<Vec<Version>> {
        self.snapshot(|| {
            let statements = self.reader()?.statements_with_undone(id)?;
            let statements = on_day(&statements, day);
            let turns = Replay::turns(statements);
            let mut versions: Vec<Version> = Vec::new();
            for statement in statements {
                let effect = Turn::effect_of(&turns, statement);
                // A batch that settles a conflict says its price once for each rival.
                let again = versions
                    .last()
                    .is_some_and(|last| (last.batch.id, last.quote) == (statement.origin.batch, statement.entry.quote));
                if effect != Some(Effect::Repeats) && !again {
                    versions.push(self.version_from(statement, effect)?);
                }
            }
            Ok(versions)
        })
    }

    fn version_from(&self, Statement { origin, entry }: &Statement, effect: Option<Effect>) -> Result<Version> {
        let sql = "SELECT rows FROM averaged WHERE series = ? AND batch = ?";
        let averaged = self.row(sql, [origin.stored, origin.batch], |row| unpack_rows(row.get_ref(0)?.as_blob()?))?;
        Ok(Version {
            batch: self.batch(origin.batch)?,
            quote: entry.quote,
            effect,
            verdict: origin.voice.verdict(),
            rows: averaged.into_iter().flatten().filter(|row| row.quote.day == entry.day).collect(),
        })
    }
}

impl Reader<'_> {
    pub fn marked(&self, id: SeriesId) -> Result<Vec<Marked>> {
        Ok(standing(&self.statements(id)?))
    }
}

fn raw(summary: &Summary, quotes: &[Marked], stored_digest: u64) -> Result<RawSeries> {
    ensure!(digest(quotes) == stored_digest, say!(store_quotes_damaged, name = summary.name));
    let vouched = quotes.iter().filter(|(_, verdict)| matches!(verdict, Some(Verdict::Fixed | Verdict::Confirmed)));
    Ok(RawSeries {
        id: summary.id,
        name: summary.name.clone(),
        key: summary.key.clone(),
        history: History::new(&counted(quotes)),
        confirmed: vouched.map(|(quote, _)| quote.day).collect(),
    })
}
