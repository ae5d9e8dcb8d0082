//! What a job or a command works with: the store, the market, and the cache of results.

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::guarded;
use crate::analysis::{Outcome, Progress, Reason};
use crate::market::{Market, Series, SeriesId, Summary, select};
use crate::store::{BatchId, Store};

/// How often finished series are saved, and so shown, while the rest are still being computed.
const SAVE_EVERY: Duration = Duration::from_millis(700);

/// Stands for a result's inputs. It includes the release, whose methods may differ from the last one's.
pub fn fingerprint(inputs: impl Hash) -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    (env!("CARGO_PKG_VERSION"), inputs).hash(&mut hasher);
    hasher.finish()
}

pub struct Work<'a> {
    pub store: &'a Store,
    pub progress: &'a Progress,
    /// The series that someone is looking at.
    pub focus: Option<SeriesId>,
    revision: OnceCell<BatchId>,
    summaries: OnceCell<Vec<Summary>>,
    market: OnceCell<Market>,
}

impl<'a> Work<'a> {
    pub fn new(store: &'a Store, progress: &'a Progress) -> Work<'a> {
        Work {
            store,
            progress,
            focus: None,
            revision: OnceCell::new(),
            summaries: OnceCell::new(),
            market: OnceCell::new(),
        }
    }

    pub fn focused(self, focus: Option<SeriesId>) -> Work<'a> {
        Work { focus, ..self }
    }

    /// The newest batch when this work began.
    pub fn revision(&self) -> Result<BatchId> {
        once(&self.revision, || self.store.revision()).copied()
    }

    /// What a job fingerprints. They are never newer than `market`, or an old result would pass for a current one.
    pub fn summaries(&self) -> Result<&[Summary]> {
        once(&self.summaries, || self.store.summaries()).map(Vec::as_slice)
    }

    /// Every quote, read on first use.
    pub fn market(&self) -> Result<&Market> {
        once(&self.market, || {
            self.store.snapshot(|| self.revision().and(self.summaries()).and_then(|_| self.store.market()))
        })
    }

    /// The series that a command's FILTER names, or all of them.
    pub fn select(&self, filter: Option<&str>) -> Result<Vec<Summary>> {
        let summaries = self.store.summaries()?;
        let Some(filter) = filter else { return Ok(summaries) };
        ensure!(!summaries.is_empty(), "the store has no prices yet; add some with `cropdesk import prices FILE`");
        Ok(select(&summaries, filter).map_err(|error| anyhow!(error))?.into_iter().cloned().collect())
    }

    /// The one series that `filter` names.
    pub fn select_one(&self, filter: &str) -> Result<Summary> {
        only(self.select(Some(filter))?, filter)
    }

    /// The stored result if it came from these inputs; otherwise computes and stores it.
    pub fn cached<T: Serialize + DeserializeOwned>(
        &self,
        kind: &str,
        key: &str,
        inputs: impl Hash,
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let inputs = fingerprint(inputs);
        match self.store.result(kind, key)? {
            Some((stored, value)) if stored == inputs => return Ok(value),
            // A run that is cut short may have replaced other results, and an undo may bring the old inputs back.
            Some(_) if !self.store.read_only() => self.store.outdate_result(kind, key)?,
            _ => {}
        }
        let value = compute()?;
        self.progress.check()?;
        if !self.store.read_only() {
            self.store.save_results(kind, &[(key.into(), inputs, postcard::to_stdvec(&value)?)])?;
        }
        Ok(value)
    }

    /// The last result, however stale.
    pub fn stored<T: DeserializeOwned>(&self, kind: &str, key: &str) -> Result<Option<T>> {
        Ok(self.store.result(kind, key)?.map(|(_, value)| value))
    }

    /// The last result that `each_series` gave for one series.
    pub fn stored_series<T: DeserializeOwned>(&self, kind: &str, id: SeriesId) -> Result<Option<Outcome<T>>> {
        self.stored(kind, &id.to_string())
    }

    /// The last results that `each_series` gave.
    pub fn stored_all<T: DeserializeOwned>(&self, kind: &str) -> Result<HashMap<SeriesId, Outcome<T>>> {
        let results = self.store.results(kind)?.into_iter();
        Ok(results.filter_map(|(key, value)| Some((key.parse().ok()?, value))).collect())
    }

    /// Recomputes and stores the result of every series whose inputs have changed: in parallel, the focused
    /// series first. A panic becomes that series' reason.
    pub fn each_series<T: Serialize, I: Hash>(
        &self,
        kind: &str,
        inputs: impl Fn(&Series) -> I,
        compute: impl Fn(&Series) -> Outcome<T> + Sync,
    ) -> Result<()> {
        let market = self.market()?;
        let mut stored = self.store.result_inputs(kind)?;
        let all = market.iter().map(|series| (series, fingerprint(inputs(series))));
        let mut stale: Vec<_> =
            all.filter(|(series, now)| stored.remove(&series.id.to_string()) != Some(*now)).collect();
        self.store.prune_results(kind, |key| !stored.contains_key(key))?;
        stale.sort_by_key(|(series, _)| Some(series.id) != self.focus);
        let progress = self.progress;
        progress.begin(stale.len());
        std::thread::scope(|scope| {
            let (finished, results) = mpsc::channel();
            let (stale, compute) = (&stale, &compute);
            scope.spawn(move || {
                stale.iter().par_bridge().try_for_each(|(series, inputs)| {
                    progress.check().ok()?;
                    let outcome =
                        guarded(|| Ok(compute(series))).unwrap_or_else(|error| Err(Reason(error.to_string())));
                    progress.check().ok()?;
                    progress.advance(1);
                    finished.send((series.id, *inputs, postcard::to_stdvec(&outcome))).ok()
                })
            });
            let (mut waiting, mut saved) = (Vec::new(), Instant::now());
            for (id, inputs, value) in results {
                waiting.push((id.to_string(), inputs, value?));
                if Some(id) == self.focus || saved.elapsed() >= SAVE_EVERY {
                    self.store.save_results(kind, &std::mem::take(&mut waiting))?;
                    saved = Instant::now();
                }
            }
            if waiting.is_empty() { Ok(()) } else { self.store.save_results(kind, &waiting) }
        })?;
        Ok(progress.check()?)
    }
}

/// For a command that works on exactly one series.
pub(super) fn only(mut found: Vec<Summary>, filter: &str) -> Result<Summary> {
    let names: Vec<_> = found.iter().take(4).map(|summary| format!("\"{}\"", summary.name)).collect();
    ensure!(found.len() == 1, "\"{filter}\" matches {} series, such as {}; name one", found.len(), names.join(", "));
    Ok(found.remove(0))
}

fn once<T>(cell: &OnceCell<T>, load: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => load().map(|value| cell.get_or_init(|| value)),
    }
}
