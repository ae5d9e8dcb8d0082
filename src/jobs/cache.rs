//! Typed results in the store. Each kind is declared once, with the version of the method that makes it.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Work, guarded};
use crate::analysis::{Outcome, Reason};
use crate::market::{Series, SeriesId};

/// How often finished series are saved, and so shown, while the rest are still being computed.
const SAVE_EVERY: Duration = Duration::from_millis(700);

/// Stands for a result's inputs. It includes the release, whose methods may differ from the last one's.
pub fn fingerprint(inputs: impl Hash) -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    (env!("CARGO_PKG_VERSION"), inputs).hash(&mut hasher);
    hasher.finish()
}

/// A result's key, the fingerprint of its inputs and its packed value.
type Packed = (String, u64, Vec<u8>);

/// Results of one kind, by key. Those of another version are never read, and go when this one is first saved.
pub struct Cache<T> {
    name: &'static str,
    version: u32,
    most: Option<usize>,
    holds: PhantomData<fn() -> T>,
}

impl<T> Cache<T> {
    /// Raise `version` whenever the same inputs would give another value, or `T` changes its shape.
    pub const fn new(name: &'static str, version: u32) -> Cache<T> {
        Cache { name, version, most: None, holds: PhantomData }
    }

    /// For keys without end, such as users' questions: only the `most` that were saved last are kept.
    pub const fn keeping(self, most: usize) -> Cache<T> {
        Cache { most: Some(most), ..self }
    }

    fn kind(&self) -> String {
        format!("{}@{}", self.name, self.version)
    }

    fn save(&self, work: &Work, results: &[Packed]) -> Result<()> {
        if results.is_empty() || !work.shares_results() {
            return Ok(());
        }
        let kind = self.kind();
        work.store.save_results(&kind, results)?;
        work.store.drop_result_kinds(&format!("{}@", self.name), &kind)?;
        self.most.map_or(Ok(()), |most| work.store.trim_results(&kind, most))
    }

    pub fn keep_only(&self, work: &Work, wanted: impl Fn(&str) -> bool) -> Result<()> {
        if work.shares_results() { work.store.prune_results(&self.kind(), wanted) } else { Ok(()) }
    }
}

impl<T: Serialize + DeserializeOwned> Cache<T> {
    /// The stored result if it came from these inputs; otherwise computes and stores it.
    pub fn get(&self, work: &Work, key: &str, inputs: impl Hash, compute: impl FnOnce() -> Result<T>) -> Result<T> {
        self.get_if(work, key, inputs, |_| true, compute)
    }

    /// As `get`, for a result that may hold too little though its inputs are the same.
    pub fn get_if(
        &self,
        work: &Work,
        key: &str,
        inputs: impl Hash,
        is_enough: impl FnOnce(&T) -> bool,
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let kind = self.kind();
        let inputs = work.fingerprint(inputs);
        match work.store.result(&kind, key)? {
            Some((stored, value)) if stored == inputs && is_enough(&value) => return Ok(value),
            // A run that is cut short may have replaced other results, and an undo may bring the old inputs back.
            Some(_) if work.shares_results() => work.store.outdate_result(&kind, key)?,
            _ => {}
        }
        let value = compute()?;
        work.progress.check()?;
        self.save(work, &[(key.into(), inputs, postcard::to_stdvec(&value)?)])?;
        Ok(value)
    }

    /// The last result, however stale.
    pub fn last(&self, work: &Work, key: &str) -> Result<Option<T>> {
        Ok(work.store.result(&self.kind(), key)?.map(|(_, value)| value))
    }
}

/// A result for each series, or the reason that it has none. A series that has gone takes its result with it.
pub struct SeriesCache<T>(Cache<Outcome<T>>);

impl<T> SeriesCache<T> {
    pub const fn new(name: &'static str, version: u32) -> SeriesCache<T> {
        SeriesCache(Cache::new(name, version))
    }
}

impl<T: Serialize + DeserializeOwned> SeriesCache<T> {
    /// However stale.
    pub fn last(&self, work: &Work, series: SeriesId) -> Result<Option<Outcome<T>>> {
        self.0.last(work, &series.to_string())
    }

    /// However stale.
    pub fn all(&self, work: &Work) -> Result<HashMap<SeriesId, Outcome<T>>> {
        let results = work.store.results(&self.0.kind())?.into_iter();
        Ok(results.filter_map(|(key, value)| Some((key.parse().ok()?, value))).collect())
    }

    /// Holds exactly these results from now on, each given with what stands for its inputs. Only those whose inputs
    /// have changed are written.
    pub fn replace<'a>(&self, work: &Work, all: impl Iterator<Item = (SeriesId, u64, Outcome<&'a T>)>) -> Result<()>
    where
        T: 'a,
    {
        let mut stored = work.store.result_inputs(&self.0.kind())?;
        let mut changed = Vec::new();
        for (id, inputs, outcome) in all {
            let inputs = work.fingerprint(inputs);
            if stored.remove(&id.to_string()) != Some(inputs) {
                changed.push((id.to_string(), inputs, postcard::to_stdvec(&outcome)?));
            }
        }
        self.0.keep_only(work, |key| !stored.contains_key(key))?;
        self.0.save(work, &changed)
    }

    /// Recomputes and stores the result of every series whose inputs have changed: in parallel, the focused
    /// series first. A panic becomes that series' reason.
    pub fn refresh<I: Hash>(
        &self,
        work: &Work,
        inputs: impl Fn(&Series) -> I,
        compute: impl Fn(&Series) -> Outcome<T> + Sync,
    ) -> Result<()> {
        let market = work.market()?;
        let stored = work.store.result_inputs(&self.0.kind())?;
        let keys: HashSet<String> = market.iter().map(|series| series.id.to_string()).collect();
        self.0.keep_only(work, |key| keys.contains(key))?;
        let all = market.iter().map(|series| (series, work.fingerprint(inputs(series))));
        let mut stale: Vec<_> = all.filter(|(series, now)| stored.get(&series.id.to_string()) != Some(now)).collect();
        stale.sort_by_key(|(series, _)| Some(series.id) != work.focus);
        let progress = work.progress;
        progress.begin(stale.len());
        let compute = |&(series, inputs): &(&Series, u64)| {
            progress.check().ok()?;
            let outcome = guarded(|| Ok(compute(series))).unwrap_or(Err(Reason::Failed));
            progress.check().ok()?;
            progress.advance(1);
            Some((series.id, inputs, postcard::to_stdvec(&outcome)))
        };
        std::thread::scope(|scope| {
            let (finished, results) = mpsc::channel();
            scope.spawn(move || stale.iter().par_bridge().try_for_each(|one| finished.send(compute(one)?).ok()));
            let mut waiting = Vec::new();
            let mut saved = Instant::now();
            for (id, inputs, value) in results {
                waiting.push((id.to_string(), inputs, value?));
                if Some(id) == work.focus || saved.elapsed() >= SAVE_EVERY {
                    self.0.save(work, &std::mem::take(&mut waiting))?;
                    saved = Instant::now();
                }
            }
            self.0.save(work, &waiting)
        })?;
        Ok(progress.check()?)
    }
}
