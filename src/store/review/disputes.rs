//! Quotes that have had more than one value: corrections, and conflicts between offices.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use rusqlite::params;

use crate::market::{Day, Quote, SeriesId};
use crate::store::batches::BATCH_FIELDS;
use crate::store::packing::unpack;
use crate::store::revise::same;
use crate::store::revise::{CORRECTED, WITHDRAWN};
use crate::store::{Batch, Entry, Store};

/// How long a correction is news, in seconds.
const NEWS_FOR: i64 = 31 * 86_400;

/// The prices that one batch changed or withdrew.
#[derive(Clone, Debug)]
pub struct Correction {
    pub batch: Batch,
    /// Whether it came from another store.
    pub received: bool,
    pub entries: BTreeMap<SeriesId, Vec<Entry>>,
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
        self.entry.quote.map(|quote| quote.price)
    }
}

/// Values of one quote whose writers did not know of each other.
#[derive(Clone, Debug)]
pub struct Conflict {
    pub series: SeriesId,
    pub day: Day,
    /// Two or more, newest first. The first stands.
    pub claims: Vec<Claim>,
    stored: SeriesId,
}

/// Of a day's claims, newest first, those that no later writer had seen. Each comes with whether it was made under
/// the key in question, rather than one merged with it.
fn rivals(claims: Vec<(bool, Claim)>) -> Vec<Claim> {
    let alike = |a: Option<f64>, b: Option<f64>| a.zip(b).map_or(a == b, |(a, b)| same(a, b));
    let (mut seen, mut rivals) = (Vec::new(), Vec::new());
    for (own, claim) in claims {
        let known = seen.iter().any(|&price| alike(price, claim.price()));
        match (own, known, claim.batch.live) {
            // A merge hid whatever is older, and that is no conflict.
            (false, true, _) => break,
            // An undone value is no rival, but whoever replaced it knew of what it had replaced.
            (true, true, _) => seen.push(claim.entry.replaces),
            (true, false, true) => {
                seen.extend([claim.price(), claim.entry.replaces]);
                rivals.push(claim);
            }
            _ => {}
        }
    }
    rivals
}

impl Store {
    /// Those made or received in the month up to the newest batch.
    pub fn corrections(&self) -> Result<Vec<Correction>> {
        // The note spares unpacking the batches that only added quotes, which are nearly all of them.
        let sql = format!(
            "SELECT {BATCH_FIELDS}, a.batch IS NOT NULL FROM batches b LEFT JOIN arrivals a ON a.batch = b.id
             WHERE live AND kind = 'prices' AND (note LIKE '%{CORRECTED}%' OR note LIKE '%{WITHDRAWN}%')
             AND coalesce(a.time, b.time) >= (SELECT coalesce(arrivals.time, batches.time) - ? FROM batches
                 LEFT JOIN arrivals ON batch = id ORDER BY id DESC LIMIT 1)"
        );
        let links = self.links()?;
        self.rows(&sql, [NEWS_FOR], |row| {
            let (batch, mut entries) = (Batch::read(row)?, BTreeMap::<_, Vec<_>>::new());
            self.rows("SELECT series, entries FROM runs WHERE batch = ?", [batch.id], |run| {
                let (owner, factor) = links.owner(run.get(0)?);
                for entry in unpack(run.get_ref(1)?.as_blob()?)? {
                    if entry.replaces.is_some() && entry.replaces != entry.quote.map(|quote| quote.price) {
                        entries.entry(owner).or_default().push(entry.scaled(factor));
                    }
                }
                Ok(())
            })?;
            Ok(Correction { batch, received: row.get(10)?, entries })
        })
    }

    /// Records the days on which a stored series has had different prices.
    pub(in crate::store) fn note_contested(&self, stored: SeriesId) -> Result<()> {
        let mut said = Vec::new();
        self.rows("SELECT entries FROM runs WHERE series = ?", [stored], |row| {
            let entries = unpack(row.get_ref(0)?.as_blob()?)?;
            said.extend(entries.map(|entry| (entry.day, entry.quote.map(|quote| quote.price))));
            Ok(())
        })?;
        said.sort_by_key(|&(day, _)| day);
        for pair in said.windows(2).filter(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1) {
            self.execute("INSERT OR IGNORE INTO contested VALUES (?, ?)", params![stored, pair[0].0.0])?;
        }
        Ok(())
    }

    /// Those that nobody has settled.
    pub fn conflicts(&self) -> Result<Vec<Conflict>> {
        let runs = format!("SELECT {BATCH_FIELDS}, entries FROM runs JOIN batches b ON id = batch WHERE series = ?");
        let contested = self.rows("SELECT series, day FROM contested ORDER BY series", [], |row| {
            Ok((row.get::<_, SeriesId>(0)?, Day(row.get(1)?)))
        })?;
        let (links, mut conflicts) = (self.links()?, Vec::new());
        for days in contested.chunk_by(|a, b| a.0 == b.0) {
            let (stored, days) = (days[0].0, days.iter().map(|pair| pair.1).collect::<BTreeSet<_>>());
            let (series, mut claims) = (links.owner(stored).0, BTreeMap::<Day, Vec<_>>::new());
            for (member, factor) in links.members(series) {
                self.rows(&runs, [member], |row| {
                    for entry in unpack(row.get_ref(10)?.as_blob()?)?.filter(|entry| days.contains(&entry.day)) {
                        let claim = Claim { batch: Batch::read(row)?, entry: entry.scaled(factor) };
                        claims.entry(entry.day).or_default().push((member == stored, claim));
                    }
                    Ok(())
                })?;
            }
            for (day, mut claims) in claims {
                claims.sort_by_key(|(_, claim)| Reverse((claim.batch.clock, claim.batch.uid)));
                let claims = rivals(claims);
                conflicts.extend((claims.len() > 1).then_some(Conflict { series, day, claims, stored }));
            }
        }
        conflicts.sort_by_key(|conflict| (conflict.day, conflict.claims[0].batch.clock, conflict.claims[0].batch.uid));
        Ok(conflicts)
    }

    /// Ends a conflict, here and wherever this batch travels, by replacing every rival value with `quote`.
    /// One of the rivals' prices, given alone, keeps that rival's range and volume. Gives the batch's note.
    pub fn settle(&self, series: SeriesId, day: Day, quote: Option<Quote>) -> Result<String> {
        ensure!(quote.is_none_or(|quote| quote.price.is_finite() && quote.price > 0.0), "a price must be above zero");
        let (said, _) = self.write("prices", "settled", |batch| {
            let conflict = self.conflicts()?.into_iter().find(|found| (found.series, found.day) == (series, day));
            let Conflict { claims, stored, .. } = conflict.context("that conflict has been settled already")?;
            let chosen = |typed: Quote| {
                let mut rivals = claims.iter().filter_map(|claim| claim.entry.quote);
                rivals.find(|rival| typed.low.is_none() && same(rival.price, typed.price)).unwrap_or(typed)
            };
            let (quote, factor) = (quote.map(chosen), self.links()?.owner(stored).1);
            let entries = claims.iter().map(|claim| Entry { day, quote, replaces: claim.price() }.scaled(1.0 / factor));
            self.insert_run(batch, stored, &entries.collect::<Vec<_>>())?;
            self.summarise_batches(&[batch.id])?;
            batch.note = format!("settled a conflict on {day}");
            Ok(batch.note.clone())
        })?;
        Ok(said)
    }
}
