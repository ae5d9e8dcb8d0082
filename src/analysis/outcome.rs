//! How an analysis ends, and how it is followed and stopped on the way.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

/// Why there is no result. Each analysis has its own reasons, which `?` and `into` wrap in this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reason {
    Cancelled,
    /// A panic, which is in the log.
    Failed,
    Consumers(super::consumers::NoSegments),
    Groups(super::groups::NoGroup),
    Impulse(super::impulse::NoResponse),
    Leaders(super::leaders::NoLeaders),
    Outlook(super::outlook::NoForecast),
    Sentiment(super::sentiment::NoIndex),
    Trend(super::trend::NoCall),
}

macro_rules! wrap {
    ($($variant:ident($reason:ty)),*) => {$(
        impl From<$reason> for Reason {
            fn from(reason: $reason) -> Reason {
                Reason::$variant(reason)
            }
        }
    )*};
}

wrap!(
    Consumers(super::consumers::NoSegments),
    Groups(super::groups::NoGroup),
    Impulse(super::impulse::NoResponse),
    Leaders(super::leaders::NoLeaders),
    Outlook(super::outlook::NoForecast),
    Sentiment(super::sentiment::NoIndex),
    Trend(super::trend::NoCall)
);

pub type Outcome<T> = Result<T, Reason>;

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
        if self.cancelled() { Err(Reason::Cancelled) } else { Ok(()) }
    }
}
