//! The console's background threads: one watches the store for changes, one recomputes what they make stale.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;

use super::memory::release_memory;
use super::{Job, JobState, Work, all_jobs, gateway, job_states};
use crate::analysis::Progress;
use crate::market::{SeriesId, Summary};
use crate::store::{BatchId, Store};

/// How soon another process's write is seen. Each look costs a few microseconds.
const LOOK_EVERY: Duration = Duration::from_millis(250);

/// The store has changed.
pub struct Notice {
    pub revision: BatchId,
    /// Given when facts have changed, not just results.
    pub series: Option<Vec<Summary>>,
    pub jobs: Vec<(&'static Job, JobState)>,
}

#[derive(Default)]
struct Shared {
    focus: Option<SeriesId>,
    running: Option<&'static Job>,
    progress: Arc<Progress>,
}

#[derive(Clone)]
pub struct Workers {
    shared: Arc<Mutex<Shared>>,
    look: SyncSender<()>,
}

impl Workers {
    /// `tell` is called from a background thread with each change after `revision`.
    pub fn start(store: &Store, revision: BatchId, tell: impl Fn(Result<Notice>) + Send + 'static) -> Result<Workers> {
        let (look, looks) = mpsc::sync_channel(1);
        let (wake, wakes) = mpsc::sync_channel(1);
        let workers = Workers { shared: Arc::default(), look };
        let (watcher, watched) = (workers.clone(), store.reopen()?);
        std::thread::spawn(move || {
            if let Err(error) = watcher.watch(watched, revision, &looks, &wake, &tell) {
                tell(Err(error));
            }
        });
        if !store.read_only() {
            let (worker, store) = (workers.clone(), store.reopen()?);
            std::thread::spawn(move || worker.recompute(&store, &wakes));
        }
        Ok(workers)
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn focus_on(&self, series: Option<SeriesId>) {
        self.shared().focus = series;
    }

    /// Looks at the store now, after a write of this process's own.
    pub fn look(&self) {
        // A full channel means that a look is already due.
        let _ = self.look.try_send(());
    }

    /// The running job, with its steps done and in all.
    pub fn running(&self) -> Option<(&'static Job, usize, usize)> {
        let shared = self.shared();
        let (done, total) = shared.progress.counts();
        Some((shared.running?, done, total))
    }

    fn watch(
        &self,
        mut store: Store,
        mut seen: BatchId,
        looks: &Receiver<()>,
        wake: &SyncSender<()>,
        tell: &impl Fn(Result<Notice>),
    ) -> Result<()> {
        let mut version = None;
        let mut combining = JobState::Stale;
        loop {
            let now = Some(store.version()?);
            if std::mem::replace(&mut version, now) != now {
                if store.read_only() {
                    store = store.reopen()?;
                }
                let notice = store.snapshot(|| {
                    let revision = store.revision()?;
                    // Combined series follow a little after the facts, when their job has run.
                    let now = gateway::JOB.state(&store)?;
                    let changed = std::mem::replace(&mut combining, now.clone()) != now || revision != seen;
                    let series = changed.then(|| gateway::summaries(&store)).transpose()?;
                    Ok(Notice { revision, series, jobs: job_states(&store)? })
                })?;
                if std::mem::replace(&mut seen, notice.revision) != notice.revision {
                    self.shared().progress.cancel();
                }
                if notice.jobs.iter().any(|(_, state)| *state == JobState::Stale) {
                    let _ = wake.try_send(());
                }
                tell(Ok(notice));
            }
            if looks.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Disconnected) {
                return Ok(());
            }
        }
    }

    fn recompute(&self, store: &Store, wakes: &Receiver<()>) {
        yield_to_keys();
        for () in wakes {
            let progress = Arc::new(Progress::default());
            self.shared().progress = progress.clone();
            let mut work = Work::new(store, &progress);
            for job in all_jobs() {
                if progress.cancelled() || !job.state(store).is_ok_and(|state| state == JobState::Stale) {
                    continue;
                }
                work.focus = self.shared().focus;
                self.shared().running = Some(job);
                // An error is saved with the job, where every console sees it.
                let _ = work.update(job);
                self.look();
            }
            self.shared().running = None;
            drop(work);
            release_memory();
        }
    }
}

/// Lowers the calling thread's priority, so that the screen never waits for it.
pub fn yield_to_keys() {
    // SAFETY: no pointers are involved. Only on Linux does this apply to one thread.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::nice(10);
    }
}
