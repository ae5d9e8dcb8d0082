//! What the tabs share: the series with their selection, and the ways to ask, tell and write.

mod selection;

use std::cell::Cell;
use std::sync::mpsc;

use anyhow::Result;

pub(super) use self::selection::Scope;
use self::selection::Selection;
use super::Tab;
use super::errands::{Lane, Wake};
use super::paint::{Paint, Rect};
use super::prompt::{Prompt, Purpose};
use super::tabs::Destination;
use crate::analysis::Progress;
use crate::catalogue::say;
use crate::export::Tone;
use crate::jobs::{Job, JobState, Work, gateway, guarded};
use crate::store::{BatchId, Store};

pub struct Desk {
    selection: Selection,
    /// The area that the tab is drawn in.
    pub area: Rect,
    /// Whether the store holds the demo's simulated market.
    pub simulated: bool,
    /// The newest batch.
    pub revision: BatchId,
    pub(super) jobs: Vec<(&'static Job, JobState)>,
    /// Counts every change to the store, results included.
    pub(super) changes: u64,
    pub(super) reads: Lane,
    pub(super) writes: Lane,
    pub(super) wake: Wake,
    /// Set while a view waits for long work, whose progress it shows.
    pub(super) computing: Cell<bool>,
    /// Set while a view waits for a quick read.
    pub(super) awaiting: Cell<bool>,
    pub(super) written: mpsc::Sender<Result<String>>,
    pub(super) message: Option<(String, Tone)>,
    pub(super) prompt: Option<Prompt>,
    pub(super) going: Option<Destination>,
}

impl Desk {
    pub(super) fn new(store: &Store, wake: Wake, written: mpsc::Sender<Result<String>>) -> Result<Desk> {
        let (revision, series) = store.snapshot(|| Ok((store.revision()?, gateway::summaries(store)?)))?;
        let mut desk = Desk {
            selection: Selection::default(),
            area: Rect::default(),
            simulated: store.simulated()?,
            revision,
            jobs: crate::jobs::job_states(store)?,
            changes: 0,
            reads: Lane::start(store, wake.clone())?,
            writes: Lane::start(store, wake.clone())?,
            wake,
            computing: Cell::new(false),
            awaiting: Cell::new(false),
            written,
            message: None,
            prompt: None,
            going: None,
        };
        desk.set_series(series);
        desk.set_watchlist(store.watchlist()?);
        Ok(desk)
    }

    /// Draws how to add prices, if there are none. True if it did.
    pub fn lacks_prices(&self, paint: &mut Paint, area: Rect) -> bool {
        if self.series().is_empty() {
            paint.empty(
                area,
                &say!(console_no_prices),
                &["cropdesk pull add kenya wfp country=KEN", "cropdesk import prices FILE", "cropdesk demo"],
            );
        }
        self.series().is_empty()
    }

    /// Whether a job's results are from before the newest batch.
    pub fn is_stale(&self, job: &Job) -> bool {
        self.jobs.iter().any(|(other, state)| *other == job && *state == JobState::Stale)
    }

    /// Draws why a job has no result to show: its error, or that it is still to come.
    pub fn explain_missing(&self, job: &Job, paint: &mut Paint, mut area: Rect) {
        match self.jobs.iter().find(|(other, _)| *other == job) {
            Some((_, JobState::Failed(error))) => paint.say(&mut area, (error, Tone::Warning)),
            _ => paint.say(&mut area, (say!(console_working), Tone::Dim)),
        }
    }

    /// Shows a line in place of the key bar, until the next key.
    pub fn tell(&mut self, text: impl Into<String>) {
        self.message = Some((text.into(), Tone::Accent));
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.message = Some((text.into(), Tone::Warning));
    }

    /// Asks for a line of text, and calls `then` with the current tab and the reply. Esc gives none.
    pub fn ask<T: Tab>(&mut self, question: &str, initial: &str, then: impl FnOnce(&mut T, &str, &mut Desk) + 'static) {
        self.prompt = Some(Prompt::line(question, initial, for_tab(|tab, text, _, desk| then(tab, text, desk))));
    }

    /// As `ask`, for a question that any tab may put.
    pub fn ask_anywhere(&mut self, question: &str, initial: &str, then: impl FnOnce(&str, &mut Desk) + 'static) {
        let purpose = Purpose::Tab(Box::new(|_, text, _, desk| then(text, desk)));
        self.prompt = Some(Prompt::line(question, initial, purpose));
    }

    /// Asks for one of `choices`, each a label and what it stands for. Typing narrows them.
    pub fn choose<T: Tab, C: 'static>(
        &mut self,
        question: &str,
        choices: impl IntoIterator<Item = (String, C)>,
        then: impl FnOnce(&mut T, C, &mut Desk) + 'static,
    ) {
        let (labels, mut choices): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        let purpose = for_tab(move |tab, _, place, desk| then(tab, choices.swap_remove(place), desk));
        self.prompt = Some(Prompt::list(question, labels.into_iter().map(|label| (label, String::new())), purpose));
    }

    /// Goes to another tab, whose `Tab::arrive` is told why. The user is told too, and Esc comes back.
    pub fn open(&mut self, destination: Destination) {
        self.going = Some(destination);
    }

    /// Writes in the background, in the order asked, and finishes before the console quits. The text that it
    /// gives, unless empty, or its error is then shown.
    pub fn write(&self, write: impl FnOnce(&Work) -> Result<String> + Send + 'static) {
        let written = self.written.clone();
        self.writes.send(move |store| drop(written.send(guarded(|| write(&Work::new(store, &Progress::default()))))));
    }
}

fn for_tab<T: Tab>(then: impl FnOnce(&mut T, &str, usize, &mut Desk) + 'static) -> Purpose {
    Purpose::Tab(Box::new(|tab, text, place, desk| {
        if let Some(tab) = tab.downcast_mut() {
            then(tab, text, place, desk);
        }
    }))
}
