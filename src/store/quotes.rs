//! Reading quotes: as they stand now, and every value that they have had.

use anyhow::{Result, ensure};

use super::batches::BATCH_FIELDS;
use super::edits::Links;
use super::packing::{unpack, unpack_rows};
use super::{Batch, BatchId, Entry, Store};
use crate::market::{Day, History, PriceRow, Quote, RawSeries, SeriesId, Summary};

/// One value that a quote has had.
#[derive(Clone, Debug)]
pub struct Version {
    pub batch: Batch,
    /// None where the batch withdrew the quote.
    pub quote: Option<Quote>,
    /// The file's rows, where several were averaged.
    pub rows: Vec<PriceRow>,
}

impl Store {
    /// In date order.
    pub fn quotes(&self, id: SeriesId) -> Result<Vec<Quote>> {
        self.snapshot(|| self.linked_quotes(&self.links()?, id))
    }

    pub fn raw_series(&self, summary: &Summary) -> Result<RawSeries> {
        self.snapshot(|| self.linked_series(&self.links()?, summary))
    }

    /// `summaries` must be of the same snapshot.
    pub fn raw_market(&self, summaries: &[Summary]) -> Result<Vec<RawSeries>> {
        let links = self.links()?;
        let load = |summary: &Summary| {
            let series = self.linked_series(&links, summary)?;
            let whole = series.history.all().digest() == summary.digest;
            ensure!(whole, "the quotes of {} are damaged; restore a backup", series.name);
            Ok(series)
        };
        summaries.iter().map(load).collect()
    }

    fn linked_series(&self, links: &Links, summary: &Summary) -> Result<RawSeries> {
        Ok(RawSeries {
            id: summary.id,
            name: summary.name.clone(),
            key: summary.key.clone(),
            history: History::new(&self.linked_quotes(links, summary.id)?),
            confirmed: Vec::new(),
        })
    }

    pub(super) fn linked_quotes(&self, links: &Links, id: SeriesId) -> Result<Vec<Quote>> {
        let entries = self.linked_entries(links, id)?;
        let days = entries.chunk_by(|a, b| a.1.day == b.1.day);
        Ok(days.filter_map(|day| day[day.len() - 1].1.quote).collect())
    }

    /// What the live batches have said of a series, by day and then oldest first. The last of a day stands.
    pub fn entries(&self, id: SeriesId) -> Result<Vec<(BatchId, Entry)>> {
        self.snapshot(|| self.linked_entries(&self.links()?, id))
    }

    fn linked_entries(&self, links: &Links, id: SeriesId) -> Result<Vec<(BatchId, Entry)>> {
        let sql = "SELECT clock, uid, id, entries FROM runs JOIN batches ON id = batch WHERE series = ? AND live";
        let mut runs = Vec::new();
        for (stored, factor) in links.members(id) {
            runs.extend(self.rows(sql, [stored], |row| {
                let order: (i64, i64, SeriesId) = (row.get(0)?, row.get(1)?, stored);
                Ok((order, row.get::<_, BatchId>(2)?, factor, unpack(row.get_ref(3)?.as_blob()?)?))
            })?);
        }
        runs.sort_unstable_by_key(|run| run.0);
        let mut entries = Vec::new();
        for (_, batch, factor, run) in runs {
            entries.extend(run.map(|entry| (batch, entry.scaled(factor))));
        }
        entries.sort_by_key(|(_, entry)| entry.day);
        Ok(entries)
    }

    /// Oldest first, undone batches included.
    pub fn versions(&self, id: SeriesId, day: Day) -> Result<Vec<Version>> {
        let sql = format!(
            "SELECT {BATCH_FIELDS}, entries, rows FROM runs JOIN batches b ON id = batch
             LEFT JOIN averaged USING (series, batch) WHERE series = ?"
        );
        let mut versions = Vec::new();
        for (stored, factor) in self.links()?.members(id) {
            let found = self.rows(&sql, [stored], |row| {
                let Some(entry) = unpack(row.get_ref(10)?.as_blob()?)?.find(|entry| entry.day == day) else {
                    return Ok(None);
                };
                let averaged = row.get_ref(11)?.as_blob_or_null()?.map(unpack_rows).transpose()?;
                let rows = averaged.into_iter().flatten().filter(|row| row.quote.day == day).collect();
                Ok(Some(Version { batch: Batch::read(row)?, quote: entry.scaled(factor).quote, rows }))
            })?;
            versions.extend(found.into_iter().flatten());
        }
        versions.sort_by_key(|version| (version.batch.clock, version.batch.uid));
        Ok(versions)
    }
}

impl Entry {
    pub(super) fn scaled(self, factor: f64) -> Entry {
        let quote = self.quote.map(|quote| quote.scaled(factor));
        Entry { day: self.day, quote, replaces: self.replaces.map(|price| price * factor) }
    }
}
