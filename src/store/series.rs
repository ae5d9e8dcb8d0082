//! The keys of series, and the summaries that lists are drawn from.

use std::collections::BTreeSet;

use anyhow::{Context, Result, anyhow};
use rusqlite::{Row, params};

use super::{Batch, BatchId, Store};
use crate::market::{Day, History, Quotes, SeriesId, SeriesKey, Summary};

const RECENT: usize = 30;

pub(super) const KEY_FIELDS: &str = "s.product, s.variety, s.market, s.level, s.unit, s.currency, s.every";

/// From a row that starts with `KEY_FIELDS`.
pub(super) fn read_key(row: &Row) -> Result<SeriesKey> {
    Ok(SeriesKey {
        product: row.get(0)?,
        variety: row.get(1)?,
        market: row.get(2)?,
        level: row.get(3)?,
        unit: row.get(4)?,
        currency: row.get(5)?,
        every: row.get_ref(6)?.as_str()?.parse().map_err(|error: String| anyhow!(error))?,
    })
}

impl Store {
    pub(super) fn find_series(&self, key: &SeriesKey) -> Result<Option<SeriesId>> {
        self.row("SELECT id FROM series WHERE identity = ?", [key.identity()], |row| Ok(row.get(0)?))
    }

    /// The earliest batch's spelling stands, in whatever order batches arrive, unless it has been undone.
    pub(super) fn ensure_series(&self, key: &SeriesKey, batch: &Batch) -> Result<SeriesId> {
        let [product, variety, market, level, unit, currency, every] = key.parts();
        self.execute(
            "INSERT INTO series VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE
             SET (product, variety, market, level, unit, currency, spelled) = (?2, ?3, ?4, ?5, ?6, ?7, ?9)
             WHERE ?9 < spelled OR NOT EXISTS (SELECT 1 FROM batches WHERE clock = spelled AND live)",
            params![key.identity(), product, variety, market, level, unit, currency, every, batch.clock],
        )?;
        self.find_series(key)?.context("a series was not stored")
    }

    /// Every series that has a quote, hidden ones included, in the order of their keys.
    pub fn all_summaries(&self) -> Result<Vec<Summary>> {
        let sql = format!(
            "SELECT {KEY_FIELDS}, identity, id, first, last, quotes, price, previous, recent, digest
             FROM summaries JOIN series s ON id = series"
        );
        let mut listed = self.snapshot(|| {
            let mut links = self.links()?;
            self.rows(&sql, [], |row| {
                let id = row.get(8)?;
                let (order, key): (String, _) = match links.keys.remove(&id) {
                    Some(key) => (key.identity(), key),
                    None => (row.get(7)?, read_key(row)?),
                };
                let summary = Summary {
                    id,
                    name: String::new(),
                    family: String::new(),
                    region: String::new(),
                    key,
                    hidden: links.hidden.contains(&id),
                    first: Day(row.get(9)?),
                    last: Day(row.get(10)?),
                    quotes: row.get::<_, u32>(11)? as usize,
                    price: row.get(12)?,
                    previous: row.get(13)?,
                    recent: postcard::from_bytes(row.get_ref(14)?.as_blob()?)?,
                    digest: row.get::<_, i64>(15)? as u64,
                };
                Ok((order, summary))
            })
        })?;
        listed.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let mut summaries: Vec<_> = listed.into_iter().map(|(_, summary)| summary).collect();
        Summary::name_all(&mut summaries);
        Ok(summaries)
    }

    /// The series that are not hidden.
    pub fn summaries(&self) -> Result<Vec<Summary>> {
        let mut summaries = self.all_summaries()?;
        summaries.retain(|summary| !summary.hidden);
        Ok(summaries)
    }

    pub fn summary(&self, id: SeriesId) -> Result<Summary> {
        self.all_summaries()?.into_iter().find(|summary| summary.id == id).context("that series is no longer there")
    }

    /// Brings up to date the summary of every series that these batches touch.
    pub(super) fn summarise_batches(&self, batches: &[BatchId]) -> Result<()> {
        let links = self.links()?;
        let ids = |sql: &str, batch: BatchId| self.rows(sql, [batch], |row| Ok(row.get::<_, SeriesId>(0)?));
        let mut touched = BTreeSet::new();
        for &batch in batches {
            touched.extend(ids("SELECT series FROM runs WHERE batch = ?", batch)?);
            // An edit can move quotes between any of the series that edits name.
            if !ids("SELECT series FROM edits WHERE batch = ?", batch)?.is_empty() {
                for (series, edit) in self.rows("SELECT series, edit FROM edits", [], |row| {
                    Ok((row.get(0)?, serde_json::from_str(row.get_ref(1)?.as_str()?)?))
                })? {
                    touched.insert(series);
                    if let super::Edit::Rename { to: key, .. } | super::Edit::Merge { into: key, .. } = edit {
                        touched.extend(self.find_series(&key)?);
                    }
                }
            }
        }
        touched.extend(touched.iter().map(|&stored| links.owner(stored).0).collect::<Vec<_>>());
        touched.into_iter().try_for_each(|id| self.summarise(id, History::new(&self.linked_quotes(&links, id)?).all()))
    }

    pub(super) fn summarise(&self, id: SeriesId, quotes: Quotes) -> Result<()> {
        let Some((last, price)) = quotes.last() else {
            return self.execute("DELETE FROM summaries WHERE series = ?", [id]).map(drop);
        };
        let previous = quotes.prices.iter().nth_back(1);
        let recent = quotes.prices[quotes.len().saturating_sub(RECENT)..].iter().map(|&price| price as f32);
        let recent = postcard::to_stdvec(&recent.collect::<Vec<_>>())?;
        self.execute(
            "REPLACE INTO summaries VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![id, quotes.days[0].0, last.0, quotes.len() as i64, price, previous, recent, quotes.digest() as i64],
        )
        .map(drop)
    }
}
