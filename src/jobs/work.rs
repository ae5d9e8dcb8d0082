//! What a job or a command works with: the store, the way to its series, and the progress of the work.

use std::cell::OnceCell;
use std::hash::Hash;

use anyhow::Result;

use super::gateway::Loaded;
use super::{Lens, fingerprint};
use crate::analysis::Progress;
use crate::market::SeriesId;
use crate::store::{BatchId, Store};

pub struct Work<'a> {
    pub store: &'a Store,
    pub progress: &'a Progress,
    /// The series that someone is looking at.
    pub focus: Option<SeriesId>,
    pub(super) lens: Lens,
    revision: OnceCell<BatchId>,
    pub(super) loaded: Loaded,
}

impl<'a> Work<'a> {
    pub fn new(store: &'a Store, progress: &'a Progress) -> Work<'a> {
        Work {
            store,
            progress,
            focus: None,
            lens: Lens::default(),
            revision: OnceCell::new(),
            loaded: Loaded::default(),
        }
    }

    pub fn focused(self, focus: Option<SeriesId>) -> Work<'a> {
        Work { focus, ..self }
    }

    /// Other work on the same store, which sees its series through `lens`.
    pub fn through(&self, lens: Lens) -> Work<'a> {
        Work { lens, ..Work::new(self.store, self.progress).focused(self.focus) }
    }

    pub fn lens(&self) -> &Lens {
        &self.lens
    }

    /// The newest batch when this work began.
    pub fn revision(&self) -> Result<BatchId> {
        once(&self.revision, || self.store.revision()).copied()
    }

    /// Whether the results that everyone shares answer this work, and may be written by it.
    pub fn shares_results(&self) -> bool {
        !self.store.read_only() && self.lens.terms.is_as_quoted()
    }

    pub(super) fn fingerprint(&self, inputs: impl Hash) -> u64 {
        fingerprint((inputs, self.lens.changes_prices()))
    }
}

pub(super) fn once<T>(cell: &OnceCell<T>, load: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => load().map(|value| cell.get_or_init(|| value)),
    }
}
