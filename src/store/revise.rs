//! Setting new quotes against stored ones, and writing only what differs.

use anyhow::{Result, ensure};
use rusqlite::params;
use serde::Serialize;

use super::edits::{Links, check_factor};
use super::packing::pack;
use super::{Batch, Entry, Store};
use crate::market::words::counted;
use crate::market::{Day, Quote, SeriesId, SeriesKey, words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Tally {
    pub added: usize,
    pub unchanged: usize,
    pub corrected: usize,
    /// Of the corrected, those whose price changed, not just their range or volume.
    pub repriced: usize,
    pub withdrawn: usize,
    /// Of the added and corrected.
    pub suspect: usize,
}

impl Tally {
    pub(super) fn add(&mut self, other: Tally) {
        self.added += other.added;
        self.unchanged += other.unchanged;
        self.corrected += other.corrected;
        self.repriced += other.repriced;
        self.withdrawn += other.withdrawn;
        self.suspect += other.suspect;
    }

    /// "12 added, 1 corrected"; empty when nothing changed.
    pub fn changes(&self) -> String {
        let counts = [(self.added, "added"), (self.corrected, CORRECTED), (self.withdrawn, WITHDRAWN)];
        let named =
            counts.iter().filter(|count| count.0 > 0).map(|(count, what)| format!("{} {what}", words::count(*count)));
        named.collect::<Vec<_>>().join(", ")
    }
}

/// A batch's note holds one of these words if it changed a stored quote.
pub(super) const CORRECTED: &str = "corrected";
pub(super) const WITHDRAWN: &str = "withdrawn";

/// Spreadsheets and unit factors disturb the last digits.
pub(super) fn same(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-11 * a.abs()
}

/// None if `new` says nothing that `old` does not.
fn correction(old: Quote, new: Quote) -> Option<Quote> {
    if !same(old.price, new.price) {
        return Some(new);
    }
    // A file without ranges or volumes does not wipe the ones that are stored.
    let pairs = [(old.low, new.low), (old.high, new.high), (old.volume, new.volume)];
    let differs = pairs.iter().any(|&(old, new)| new.is_some_and(|new| !old.is_some_and(|old| same(old, new))));
    let [low, high, volume] = pairs.map(|(old, new)| new.or(old));
    differs.then_some(Quote { low, high, volume, ..old })
}

impl Store {
    /// Writes `wanted`, which is in date order with each day once, under `key`. None withdraws a day's quote.
    pub(super) fn revise(
        &self,
        batch: &Batch,
        links: &Links,
        key: &SeriesKey,
        wanted: impl IntoIterator<Item = (Day, Option<Quote>)>,
    ) -> Result<(SeriesId, Tally)> {
        let stored = self.ensure_series(key, batch)?;
        let (owner, factor) = links.owner(stored);
        let mut before = self.linked_quotes(links, owner)?.into_iter().peekable();
        let (mut after, mut written, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        let mut tally = Tally::default();
        for (day, new) in wanted {
            after.extend(std::iter::from_fn(|| before.next_if(|quote| quote.day < day)));
            let shown = before.next_if(|quote| quote.day == day);
            let old = shown.map(|quote| quote.scaled(1.0 / factor));
            let quote = match (old, new) {
                (None, None) => continue,
                (None, Some(new)) => {
                    tally.added += 1;
                    Some(new)
                }
                (Some(_), None) => {
                    tally.withdrawn += 1;
                    None
                }
                (Some(old), Some(new)) => {
                    let Some(corrected) = correction(old, new) else {
                        tally.unchanged += 1;
                        after.extend(shown);
                        continue;
                    };
                    tally.corrected += 1;
                    tally.repriced += usize::from(corrected.price != old.price);
                    Some(corrected)
                }
            };
            entries.push(Entry { day, quote, replaces: old.map(|old| old.price) });
            if let Some(quote) = quote {
                written.push(after.len());
                after.push(quote.scaled(factor));
            }
        }
        if !entries.is_empty() {
            after.extend(before);
            self.insert_run(batch, stored, &entries)?;
            let history = crate::market::History::new(&after);
            let doubts = history.all().doubts(key.every);
            let written = |day| written.binary_search_by_key(&day, |&index| after[index].day).is_ok();
            tally.suspect = doubts.iter().filter(|doubt| written(doubt.day)).count();
            self.summarise(owner, history.all())?;
        }
        Ok((stored, tally))
    }

    pub(super) fn insert_run(&self, batch: &Batch, series: SeriesId, entries: &[Entry]) -> Result<()> {
        self.execute("INSERT INTO runs VALUES (?, ?, ?)", params![series, batch.id, pack(entries)?]).map(drop)
    }

    /// Multiplies the prices up to and including `last`, for a series whose currency or unit changed midway.
    /// Gives the batch's note.
    pub fn rescale(&self, id: SeriesId, last: Day, factor: f64) -> Result<String> {
        check_factor(factor)?;
        let (note, _) = self.write("series", "", |batch| {
            let (series, links) = (self.summary(id)?, self.links()?);
            let (_, own) = links.owner(self.ensure_series(&series.key, batch)?);
            let old = self.linked_quotes(&links, id)?.into_iter().take_while(|quote| quote.day <= last);
            let wanted = old.map(|quote| (quote.day, Some(quote.scaled(factor / own))));
            let (_, tally) = self.revise(batch, &links, &series.key, wanted)?;
            ensure!(tally.corrected > 0, "that changes no price of {}", series.name);
            batch.note = format!("multiplied {} of {} by {factor}", counted(tally.corrected, "price"), series.name);
            Ok(batch.note.clone())
        })?;
        Ok(note)
    }
}
