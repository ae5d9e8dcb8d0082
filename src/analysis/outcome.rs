//! How an analysis ends, and how it is followed and stopped on the way.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

/// Why there is no result, in the desk's words: "needs 39 weeks, has 12".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{0}")]
pub struct Reason(pub String);

pub type Outcome<T> = Result<T, Reason>;

impl Reason {
    pub fn new(text: impl Into<String>) -> Reason {
        Reason(text.into())
    }
}

/// Shared between long work and whoever waits for it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn begin(&self, total: usize) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub fn advance(&self, steps: usize) {
        self.done.fetch_add(steps, Relaxed);
    }

    /// Steps done, and steps in all.
    pub fn counts(&self) -> (usize, usize) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// For `?` between steps. Nothing that ends after a cancellation is kept.
    pub fn check(&self) -> Outcome<()> {
        if self.cancelled() { Err(Reason::new("cancelled")) } else { Ok(()) }
    }
}
