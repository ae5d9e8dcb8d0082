//! The console's background threads: one watches the store for changes, one recomputes what they make stale.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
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

/// What the console and the two threads tell each other.
#[derive(Default)]
struct Shared(Mutex<Status>);

#[derive(Default)]
struct Status {
    focus: Option<SeriesId>,
    running: Option<&'static Job>,
    progress: Arc<Progress>,
}

/// The threads end when this is dropped.
pub struct Workers {
    shared: Arc<Shared>,
    look: Arc<SyncSender<()>>,
}

impl Workers {
    /// `tell` is called from a background thread with each change after `revision`.
    pub fn start(store: &Store, revision: BatchId, tell: impl Fn(Result<Notice>) + Send + 'static) -> Result<Workers> {
        let (look, looks) = mpsc::sync_channel(1);
        let (wake, wakes) = mpsc::sync_channel(1);
        let workers = Workers { shared: Arc::default(), look: Arc::new(look) };
        let shared = workers.shared.clone();
        let watched = store.reopen()?;
        std::thread::spawn(move || {
            if let Err(error) = shared.watch(watched, revision, &looks, &wake, &tell) {
                log::error!("watching the store: {error:#}");
                tell(Err(error));
            }
            shared.status().progress.cancel();
        });
        if !store.read_only() {
            let shared = workers.shared.clone();
            let look = Arc::downgrade(&workers.look);
            let store = store.reopen()?;
            std::thread::spawn(move || shared.recompute(&store, &wakes, &look));
        }
        Ok(workers)
    }

    pub fn focus_on(&self, series: Option<SeriesId>) {
        self.shared.status().focus = series;
    }

    /// Looks at the store now, after a write of this process's own.
    pub fn look(&self) {
        // A full channel means that a look is already due.
        let _ = self.look.try_send(());
    }

    /// The running job, with its steps done and in all.
    pub fn running(&self) -> Option<(&'static Job, usize, usize)> {
        let status = self.shared.status();
        let (done, total) = status.progress.counts();
        Some((status.running?, done, total))
    }
}

impl Shared {
    fn status(&self) -> MutexGuard<'_, Status> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
                    self.status().progress.cancel();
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

    fn recompute(&self, store: &Store, wakes: &Receiver<()>, look: &Weak<SyncSender<()>>) {
        yield_to_keys();
        for () in wakes {
            let progress = Arc::new(Progress::default());
            self.status().progress = progress.clone();
            let mut work = Work::new(store, &progress);
            for job in all_jobs() {
                if progress.cancelled() || !job.state(store).is_ok_and(|state| state == JobState::Stale) {
                    continue;
                }
                work.focus = self.status().focus;
                self.status().running = Some(job);
                // An error is saved with the job, where every console sees it.
                let _ = work.update(job);
                let _ = look.upgrade().map(|look| look.try_send(()));
            }
            self.status().running = None;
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
