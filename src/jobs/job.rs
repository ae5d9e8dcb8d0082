//! A background job: what it needs, whether it is up to date, and running it once for all who share a store.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow, ensure};

use super::memory::release_memory;
use super::{AnySetting, Lens, Work, fingerprint};
use crate::catalogue::{Label, say};
use crate::store::{BatchId, JobRecord, Store};

pub struct Job {
    /// Names the job to scripts, and its record and lock in the store.
    pub id: &'static str,
    pub label: Label,
    /// Raised whenever the same data would give another result.
    pub version: u32,
    /// Called after every batch, so it must find out cheaply that its own inputs have not changed.
    pub run: fn(&Work) -> Result<()>,
    /// The jobs whose results it reads. They run before it, and it must do without any that fail.
    pub needs: &'static [&'static Job],
    pub settings: &'static [&'static dyn AnySetting],
}

impl PartialEq for Job {
    fn eq(&self, other: &Job) -> bool {
        self.id == other.id
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum JobState {
    Current,
    Stale,
    Failed(String),
}

impl Job {
    pub const fn new(id: &'static str, label: Label, version: u32, run: fn(&Work) -> Result<()>) -> Job {
        Job { id, label, version, run, needs: &[], settings: &[] }
    }

    fn inputs(&self, revision: BatchId) -> u64 {
        fingerprint((self.version, revision))
    }

    pub fn state(&self, store: &Store) -> Result<JobState> {
        let inputs = self.inputs(store.revision()?);
        Ok(match store.job_record(self.id)? {
            Some(record) if record.inputs == inputs => record.error.map_or(JobState::Current, JobState::Failed),
            _ => JobState::Stale,
        })
    }
}

impl Work<'_> {
    /// Runs a job unless its results are current. If another process is at it, waits for that one instead.
    pub fn update(&self, job: &Job) -> Result<()> {
        let current = || anyhow::Ok(job.state(self.store)? == JobState::Current);
        if current()? {
            return Ok(());
        }
        if !self.lens.terms.is_as_quoted() {
            return self.through(Lens::default()).update(job);
        }
        ensure!(self.shares_results(), say!(job_read_only, job = job.label));
        let _alone = self.store.lock(job.id, || self.progress.cancelled())?;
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
        error.iter().for_each(|error| log::error!("{}: {error}", job.id));
        self.store.save_job_record(job.id, &JobRecord { inputs, error })?;
        ended
    }
}

/// Turns a panic into an error.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        log::error!("panic: {}", text.unwrap_or_default());
        Err(anyhow!(say!(job_panicked, text = text.unwrap_or_default())))
    })
}
