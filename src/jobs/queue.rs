//! The background jobs, in the order that they run, and whether each is up to date.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow};

use super::memory::release_memory;
use super::{Work, consumers, fingerprint, groups, impulse, outlook, review, sentiment, trend};
use crate::store::{BatchId, JobRecord, Store};

pub struct Job {
    /// As the status line shows it.
    pub name: &'static str,
    /// Raised whenever the same data would give another result.
    pub version: u32,
    /// Called after every batch, so it must find out cheaply that its own inputs have not changed.
    pub run: fn(&Work) -> Result<()>,
}

/// Today opens the console, so its prices wait for no model. The calls are next, being what a new quote changes
/// most. The review reads all the others.
pub const JOBS: [&Job; 8] = [
    &review::PRICES_JOB,
    &trend::JOB,
    &outlook::JOB,
    &groups::JOB,
    &sentiment::JOB,
    &impulse::JOB,
    &consumers::JOB,
    &review::JOB,
];

#[derive(Clone, Debug, PartialEq)]
pub enum JobState {
    Current,
    Stale,
    Failed(String),
}

impl Job {
    fn inputs(&self, revision: BatchId) -> u64 {
        fingerprint((self.version, revision))
    }

    pub fn state(&self, store: &Store) -> Result<JobState> {
        let inputs = self.inputs(store.revision()?);
        Ok(match store.job_record(self.name)? {
            Some(record) if record.inputs == inputs => record.error.map_or(JobState::Current, JobState::Failed),
            _ => JobState::Stale,
        })
    }
}

pub fn job_states(store: &Store) -> Result<Vec<(&'static str, JobState)>> {
    JOBS.iter().map(|job| Ok((job.name, job.state(store)?))).collect()
}

impl Work<'_> {
    /// Runs a job unless its results are current. If another process is at it, waits for that one instead.
    pub fn update(&self, job: &Job) -> Result<()> {
        let current = || anyhow::Ok(job.state(self.store)? == JobState::Current);
        if current()? {
            return Ok(());
        }
        anyhow::ensure!(
            !self.store.read_only(),
            "{} is out of date and the store is read-only; ask its owner to run `cropdesk update`, or work on a \
             copy from `cropdesk backup`",
            job.name
        );
        let _alone = self.store.lock(job.name, || self.progress.cancelled())?;
        if current()? {
            return Ok(());
        }
        // Results of an older market must not replace those that another process has saved since.
        let fresh = Work::new(self.store, self.progress).focused(self.focus);
        let work = if self.revision()? == self.store.revision()? { self } else { &fresh };
        let inputs = job.inputs(work.revision()?);
        self.progress.begin(0);
        let ended = guarded(|| (job.run)(work));
        release_memory();
        self.progress.check()?;
        let error = ended.as_ref().err().map(|error| format!("{error:#}"));
        self.store.save_job_record(job.name, &JobRecord { inputs, error })?;
        ended
    }
}

/// Turns a panic into an error.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(anyhow!("internal error: {}", text.unwrap_or("unknown")))
    })
}
