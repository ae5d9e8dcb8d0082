//! Work that the console hands to other threads, so that keys never wait for the store or a model.

use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, mpsc};

use anyhow::Result;

use super::Desk;
use super::paint::{Paint, Rect};
use crate::analysis::{Progress, Reason};
use crate::catalogue::say;
use crate::export::Tone;
use crate::jobs::{Work, fingerprint, guarded, yield_to_keys};
use crate::store::Store;

type Errand = Box<dyn FnOnce(&Store) + Send>;
pub(super) type Wake = Arc<dyn Fn() + Send + Sync>;

/// A thread with its own connection, which runs errands in order.
pub(super) struct Lane {
    errands: mpsc::Sender<Errand>,
    waiting: Arc<AtomicUsize>,
}

impl Lane {
    pub fn start(store: &Store, wake: Wake) -> Result<Lane> {
        let (errands, queue) = mpsc::channel::<Errand>();
        let lane = Lane { errands, waiting: Arc::default() };
        let (store, waiting) = (store.reopen()?, lane.waiting.clone());
        std::thread::spawn(move || {
            for errand in queue {
                // A read-only connection does not notice other people's writes.
                let fresh = store.read_only().then(|| store.reopen().ok()).flatten();
                errand(fresh.as_ref().unwrap_or(&store));
                waiting.fetch_sub(1, SeqCst);
                wake();
            }
        });
        Ok(lane)
    }

    pub fn send(&self, errand: impl FnOnce(&Store) + Send + 'static) {
        self.waiting.fetch_add(1, SeqCst);
        // The thread lives as long as this sender does.
        let _ = self.errands.send(Box::new(errand));
    }

    pub fn waiting(&self) -> usize {
        self.waiting.load(SeqCst)
    }
}

/// A value that a view has asked for. The newest request replaces and cancels the one before.
///
/// Call `read` or `compute` from `Tab::refresh` with a key that stands for the request: nothing is done unless
/// the key or the store has changed. When only the store has, the old value shows until the new one arrives.
pub struct Slot<T> {
    key: Option<u64>,
    stamp: u64,
    value: Option<Result<T>>,
    pending: Option<(mpsc::Receiver<Result<T>>, Arc<Progress>)>,
}

impl<T> Default for Slot<T> {
    fn default() -> Slot<T> {
        Slot { key: None, stamp: 0, value: None, pending: None }
    }
}

impl<T> Drop for Slot<T> {
    fn drop(&mut self) {
        self.pending.iter().for_each(|(_, progress)| progress.cancel());
    }
}

impl<T: Send + 'static> Slot<T> {
    /// For reading the store, in a few milliseconds. Read again whenever anything in the store changes.
    pub fn read(&mut self, desk: &Desk, key: impl Hash, load: impl FnOnce(&Work) -> Result<T> + Send + 'static) {
        // While a read is under way, changes to the store do not start another: it would never finish.
        let stamp = if self.collect() { self.stamp } else { desk.changes };
        if let Some(errand) = self.request(desk, fingerprint(key), stamp, load) {
            desk.reads.send(errand);
        }
        desk.awaiting.set(desk.awaiting.get() || self.pending.is_some());
    }

    /// For longer work, on a thread of its own. Computed again when a batch is written.
    pub fn compute(&mut self, desk: &Desk, key: impl Hash, load: impl FnOnce(&Work) -> Result<T> + Send + 'static) {
        if self.collect() {
            desk.computing.set(true);
        }
        if let Some(errand) = self.request(desk, fingerprint(key), desk.revision as u64, load) {
            desk.computing.set(true);
            let wake = desk.wake.clone();
            desk.reads.send(move |store| {
                let Ok(own) = store.reopen() else { return errand(store) };
                std::thread::spawn(move || {
                    yield_to_keys();
                    errand(&own);
                    wake();
                });
            });
        }
    }

    /// Takes in a value that has arrived. True if one is still awaited.
    fn collect(&mut self) -> bool {
        if let Some(value) = self.pending.as_ref().and_then(|(arrival, _)| arrival.try_recv().ok()) {
            (self.value, self.pending) = (Some(value), None);
        }
        self.pending.is_some()
    }

    fn request<F: FnOnce(&Work) -> Result<T> + Send + 'static>(
        &mut self,
        desk: &Desk,
        key: u64,
        stamp: u64,
        load: F,
    ) -> Option<impl FnOnce(&Store) + Send + use<T, F>> {
        let key = Some(key);
        if (self.key, self.stamp) == (key, stamp) {
            return None;
        }
        let (deliver, arrival) = mpsc::channel();
        let progress = Arc::new(Progress::default());
        let value = self.value.take().filter(|_| self.key == key);
        *self = Slot { key, stamp, value, pending: Some((arrival, progress.clone())) };
        let focus = desk.selected().map(|series| series.id);
        Some(move |store: &Store| {
            if !progress.cancelled() {
                let _ = deliver.send(guarded(|| load(&Work::new(store, &progress).focused(focus))));
            }
        })
    }
}

impl<T> Slot<T> {
    pub fn get(&self) -> Option<&T> {
        self.value.as_ref()?.as_ref().ok()
    }

    /// To show a change at once, before the store has it.
    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.value.as_mut()?.as_mut().ok()
    }

    /// The value; or else None, having drawn why there is none: the error, the reason, or the progress so far.
    pub fn or_explain(&self, paint: &mut Paint, mut area: Rect) -> Option<&T> {
        match (&self.value, self.pending.as_ref().map(|(_, progress)| progress.counts())) {
            (Some(Ok(value)), _) => return Some(value),
            (Some(Err(error)), _) if error.is::<Reason>() => paint.say(&mut area, error.to_string()),
            (Some(Err(error)), _) => paint.say(&mut area, (format!("{error:#}"), Tone::Warning)),
            (None, Some((done, total @ 1..))) => {
                paint.say(&mut area, (say!(console_working_steps, done, total), Tone::Dim))
            }
            (None, _) => paint.say(&mut area, (say!(console_working), Tone::Dim)),
        }
        None
    }
}
