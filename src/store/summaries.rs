//! One row to a series, kept up with every batch, so that lists and start-up read no quotes.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use rusqlite::{Row, params};

use super::indicators::is_indicator;
use super::replay::{Marked, Verdict, standing};
use super::rules::Rules;
use super::series::{KEY_FIELDS, read_key};
use super::statements::{Reader, Statement};
use super::{BatchId, Store};
use crate::catalogue::say;
use crate::market::{Day, SeriesId, Summary};

const RECENT: usize = 30;
/// The `said_until` of a series whose every quote is excluded. It is hidden, not gone, so that they can be brought back.
const ALL_EXCLUDED: Day = Day(i32::MAX);
const FIELDS: &str = "first, last, quotes, price, previous, recent, digest";

/// From `FIELDS`, which start at the column `at`.
fn read_figures(row: &Row, at: usize) -> Result<Summary> {
    Ok(Summary {
        first: Day(row.get(at)?),
        last: Day(row.get(at + 1)?),
        quotes: row.get::<_, u32>(at + 2)? as usize,
        price: row.get(at + 3)?,
        previous: row.get(at + 4)?,
        recent: postcard::from_bytes(row.get_ref(at + 5)?.as_blob()?)?,
        digest: row.get::<_, i64>(at + 6)? as u64,
        ..Summary::default()
    })
}

/// A sum, so that a new day adds to it without a reading of the days before.
pub(super) fn digest(quotes: &[Marked]) -> u64 {
    let each = quotes.iter().map(|(quote, verdict)| {
        let values = [Some(quote.price), quote.low, quote.high, quote.volume];
        let bytes = values.map(|value| value.map_or(u64::MAX, f64::to_bits).to_le_bytes());
        let mark: u64 = match verdict {
            None => 0,
            Some(Verdict::Fixed | Verdict::Confirmed) => 1,
            Some(Verdict::Excluded) => 2,
        };
        xxhash_rust::xxh3::xxh3_64_with_seed(bytes.as_flattened(), mark << 32 | u64::from(quote.day.0 as u32))
    });
    each.fold(0, u64::wrapping_add)
}

/// Takes in quotes that are later than all before. An excluded one is counted, but is not the latest price.
pub(super) fn extend(summary: &mut Summary, quotes: &[Marked]) {
    if let Some((first, _)) = quotes.first().filter(|_| summary.quotes == 0) {
        summary.first = first.day;
    }
    summary.quotes += quotes.len();
    summary.digest = summary.digest.wrapping_add(digest(quotes));
    let counted = quotes.iter().filter(|(_, verdict)| *verdict != Some(Verdict::Excluded));
    let latest: Vec<_> = counted.rev().take(RECENT).collect();
    for (quote, _) in latest.into_iter().rev() {
        summary.previous = (!summary.recent.is_empty()).then_some(summary.price);
        summary.price = quote.price;
        summary.last = quote.day;
        summary.recent.push(quote.price as f32);
    }
    summary.recent.drain(..summary.recent.len().saturating_sub(RECENT));
}

impl Store {
    /// Every series that has a quote, hidden ones included, in the order of their keys.
    pub fn all_summaries(&self) -> Result<Vec<Summary>> {
        let sql = format!(
            "SELECT {KEY_FIELDS}, identity, id, {FIELDS}, said_until FROM summaries JOIN series s ON id = series"
        );
        let mut listed = self.snapshot(|| {
            let rules = self.rules()?;
            self.rows(&sql, [], |row| {
                let id = row.get(8)?;
                let (order, key): (String, _) = match rules.shown_key(id) {
                    Some(key) => (key.identity(), key.clone()),
                    None => (row.get(7)?, read_key(row)?),
                };
                let hidden = rules.is_hidden(id) || Day(row.get(16)?) == ALL_EXCLUDED;
                Ok((order, Summary { id, key, hidden, ..read_figures(row, 9)? }))
            })
        })?;
        listed.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let summaries = listed.into_iter().map(|(_, summary)| summary);
        let mut summaries: Vec<_> = summaries.filter(|summary| !is_indicator(&summary.key)).collect();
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
        self.all_summaries()?.into_iter().find(|summary| summary.id == id).with_context(|| say!(series_gone))
    }

    /// Brings up to date whatever these batches touch, now that they have come or gone, and whatever the edits show
    /// otherwise than they did `before`.
    pub(super) fn refresh(&self, before: &Rules, batches: &[BatchId]) -> Result<()> {
        self.forget_rules();
        let reader = self.reader()?;
        let mut with_bases: BTreeSet<BatchId> = batches.iter().copied().collect();
        for &batch in batches {
            with_bases.extend(self.undone_bases(batch)?.batches());
        }
        let mut touched = before.differing(&reader.rules);
        for batch in with_bases {
            let sql = "SELECT series FROM runs WHERE batch = ?1 UNION SELECT series FROM edits WHERE batch = ?1";
            touched.extend(self.column::<SeriesId>(sql, [batch])?);
        }
        let owners: BTreeSet<SeriesId> = touched.iter().map(|&stored| reader.rules.owner(stored)).collect();
        let members = owners.iter().flat_map(|&owner| reader.rules.members(owner));
        touched.extend(members.map(|(stored, _)| stored));
        let moved = reader.settle_periods(touched.iter().copied())?;
        touched.extend(moved.into_iter().map(|stored| reader.rules.owner(stored)));
        touched.into_iter().try_for_each(|id| reader.summarise(id))
    }

    fn save_summary(&self, id: SeriesId, summary: &Summary, said_until: Day) -> Result<()> {
        let Summary { first, last, quotes, price, previous, digest, .. } = *summary;
        let recent = postcard::to_stdvec(&summary.recent)?;
        let row = params![id, first.0, last.0, quotes as i64, price, previous, recent, digest as i64, said_until.0];
        self.execute("REPLACE INTO summaries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row).map(drop)
    }
}

impl Reader<'_> {
    pub fn summarise(&self, id: SeriesId) -> Result<()> {
        self.summarise_from(id, &self.statements(id)?).map(drop)
    }

    /// `statements` are all the live ones of the series. Gives the quotes that stand.
    pub fn summarise_from(&self, id: SeriesId, statements: &[Statement]) -> Result<Vec<Marked>> {
        self.note_conflicts(id, statements)?;
        let quotes = standing(statements);
        let (Some((newest, _)), Some(latest)) = (quotes.last(), statements.last()) else {
            self.store.execute("DELETE FROM summaries WHERE series = ?", [id])?;
            return Ok(quotes);
        };
        let mut summary = Summary::default();
        extend(&mut summary, &quotes);
        if summary.recent.is_empty() {
            let summary =
                Summary { last: newest.day, price: newest.price, recent: vec![newest.price as f32], ..summary };
            self.store.save_summary(id, &summary, ALL_EXCLUDED)?;
        } else {
            self.store.save_summary(id, &summary, latest.entry.day)?;
        }
        Ok(quotes)
    }

    /// The series' figures, if nothing has been said of `day` or of any later one.
    pub fn summary_before(&self, id: SeriesId, day: Day) -> Result<Option<Summary>> {
        let sql = format!("SELECT said_until, {FIELDS} FROM summaries WHERE series = ?");
        match self.store.row(&sql, [id], |row| Ok((Day(row.get(0)?), read_figures(row, 1)?)))? {
            Some((said_until, summary)) => Ok((said_until < day).then_some(summary)),
            None => Ok(self.statements(id)?.is_empty().then(Summary::default)),
        }
    }

    /// Saves what `summary_before` gave, once it has been extended.
    pub fn save_extended(&self, id: SeriesId, summary: &Summary) -> Result<()> {
        self.store.save_summary(id, summary, summary.last)
    }
}
