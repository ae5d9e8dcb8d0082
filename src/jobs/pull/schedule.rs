//! When each source is next pulled, pulling them in the background, and which need a person.

use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{LOCK, Manner, Source, Status, all, pull_alone};
use crate::analysis::Progress;
use crate::catalogue::say;
use crate::jobs::{Work, guarded};
use crate::market::Day;
use crate::pull::Failure;
use crate::store::Store;

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// After one failure. Each further one doubles it, up to the source's own interval.
const FIRST_RETRY_SECONDS: i64 = 5 * 60;
const LONGEST_PUT_OFF_SECONDS: u64 = 7 * 24 * 3600;
const FAILURES_TO_RAISE: u32 = 3;
/// A plain address may hold monthly figures.
const STALE_DAYS_FOR_AN_ADDRESS: i32 = 45;

impl Source {
    /// In seconds since 1970; None if it is due because it has never been tried.
    pub fn next_run(&self, status: &Status) -> Option<i64> {
        let interval = i64::from(self.hours.max(1)) * 3600;
        let wait = match status.failure {
            None => interval,
            Some(Failure::AskedToWait { seconds }) => {
                FIRST_RETRY_SECONDS.max(seconds.min(LONGEST_PUT_OFF_SECONDS) as i64)
            }
            Some(_) => interval.min(FIRST_RETRY_SECONDS << status.failures.saturating_sub(1).min(16)),
        };
        Some(status.tried? + wait)
    }

    pub fn trouble(&self, status: &Status, today: Day) -> Option<Trouble> {
        if let Some(failure) = status.failure.clone().filter(|_| status.failures >= FAILURES_TO_RAISE) {
            return Some(Trouble::Failing { times: status.failures, failure, succeeded: status.succeeded });
        }
        let newest = status.seen.newest.or(status.changed)?;
        let limit = self.publisher().map_or(STALE_DAYS_FOR_AN_ADDRESS, |publisher| publisher.stale_days);
        (today - newest > limit).then_some(Trouble::Stale { newest })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Trouble {
    /// `succeeded` is when it last did, in seconds since 1970.
    Failing {
        times: u32,
        failure: Failure,
        succeeded: Option<i64>,
    },
    Stale {
        newest: Day,
    },
}

/// By the source's name.
pub fn troubles(store: &Store, today: Day) -> Result<Vec<(String, Trouble)>> {
    let each = all(store)?
        .into_iter()
        .map(|source| Ok(source.trouble(&source.status(store)?, today).map(|trouble| (source.name, trouble))));
    each.filter_map(Result::transpose).collect()
}

/// The sources that this user's process should pull, each with when. One that needs another user's key or publisher
/// is left to that user.
fn timetable(store: &Store) -> Result<Vec<(i64, Source)>> {
    let mine = all(store)?.into_iter().filter(|source| source.user == store.user() || source.key().is_ok());
    mine.map(|source| Ok((source.next_run(&source.status(store)?).unwrap_or(0), source))).collect()
}

/// Pulls each source when it is due, on a thread of its own, for as long as the process runs. Of all the processes on
/// one store, only the first to see that it is due does so. `tell` hears what arrived, and what failed.
pub fn keep_pulling(store: &Store, tell: impl Fn(Result<String>) + Send + 'static) -> Result<()> {
    if store.read_only() {
        return Ok(());
    }
    let store = store.reopen()?;
    std::thread::spawn(move || {
        let mut version = None;
        let mut next = i64::MAX;
        loop {
            let now = store.version().ok();
            if std::mem::replace(&mut version, now) != now || chrono::Utc::now().timestamp() >= next {
                next = guarded(|| pull_due(&store, &tell)).unwrap_or_else(|error| {
                    log::warn!("pull: {error:#}");
                    chrono::Utc::now().timestamp() + FIRST_RETRY_SECONDS
                });
            }
            std::thread::sleep(LOOK_EVERY);
        }
    });
    Ok(())
}

/// Gives the time of the next run.
fn pull_due(store: &Store, tell: &impl Fn(Result<String>)) -> Result<i64> {
    let due = || -> Result<Vec<Source>> {
        let now = chrono::Utc::now().timestamp();
        Ok(timetable(store)?.into_iter().filter(|(when, _)| *when <= now).map(|(_, source)| source).collect())
    };
    if !due()?.is_empty() {
        let _alone = store.lock(LOCK, || false)?;
        for source in due()? {
            let progress = Progress::default();
            let pulled = store.unattended(|| pull_alone(&Work::new(store, &progress), &source, Manner::default()));
            let told = pulled.with_context(|| say!(pull_failed, name = source.name));
            let news =
                told.map(|pulled| pulled.sentence.map(|sentence| say!(pull_brought, name = source.name, sentence)));
            news.transpose().into_iter().for_each(tell);
        }
    }
    // A source whose status could not be saved must not be tried again at once.
    let soonest = chrono::Utc::now().timestamp() + 60;
    Ok(timetable(store)?.iter().map(|(when, _)| soonest.max(*when)).min().unwrap_or(i64::MAX))
}
