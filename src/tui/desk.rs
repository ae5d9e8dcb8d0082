//! What the tabs share: the list of series with its selection, and the ways to ask, tell and write.

use std::any::Any;
use std::cell::Cell;
use std::sync::mpsc;

use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use super::errands::{Lane, Wake};
use super::paint::{Paint, Rect};
use super::prompt::{Prompt, fuzzy};
use super::tabs::Destination;
use super::{Step, Tab};
use crate::analysis::Progress;
use crate::export::Tone;
use crate::jobs::{Job, JobState, Work, guarded};
use crate::market::{Day, SeriesId, Summary};
use crate::store::{BatchId, Store};

/// Takes the tab that asked, the text typed and the place of the choice.
type OnReply = Box<dyn FnOnce(&mut dyn Any, &str, usize, &mut Desk)>;

pub struct Desk {
    series: Vec<Summary>,
    /// Indexes into `series` of those that pass the filter.
    shown: Vec<usize>,
    cursor: usize,
    /// The first row of the list as last drawn.
    top: Cell<usize>,
    filter: String,
    newest: Option<Day>,
    longest_name: usize,
    /// The area that the tab is drawn in.
    pub area: Rect,
    pub user: String,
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
    /// What to do with the reply to the prompt, if a tab asked.
    pub(super) on_reply: Option<OnReply>,
    pub(super) going: Option<Destination>,
}

impl Desk {
    pub(super) fn new(store: &Store, wake: Wake, written: mpsc::Sender<Result<String>>) -> Result<Desk> {
        let (revision, series) = store.snapshot(|| Ok((store.revision()?, crate::jobs::gateway::summaries(store)?)))?;
        let mut desk = Desk {
            series: Vec::new(),
            shown: Vec::new(),
            cursor: 0,
            top: Cell::new(0),
            filter: String::new(),
            newest: None,
            longest_name: 0,
            area: Rect::default(),
            user: store.user().into(),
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
            on_reply: None,
            going: None,
        };
        desk.set_series(series);
        Ok(desk)
    }

    /// Every series that is not hidden, whatever the filter.
    pub fn series(&self) -> &[Summary] {
        &self.series
    }

    pub fn find(&self, id: SeriesId) -> Option<&Summary> {
        self.series.iter().find(|series| series.id == id)
    }

    /// The series that pass the filter.
    pub fn shown(&self) -> impl ExactSizeIterator<Item = &Summary> {
        self.shown.iter().map(|&index| &self.series[index])
    }

    pub fn selected(&self) -> Option<&Summary> {
        Some(&self.series[*self.shown.get(self.cursor)?])
    }

    /// The selected series' place among those shown.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// The part of the list that fits in `rows`, moved no further than it takes to show the selection.
    pub(super) fn in_view(&self, rows: usize) -> std::ops::Range<usize> {
        let top = self.top.get().max((self.cursor + 1).saturating_sub(rows)).min(self.cursor);
        self.top.set(top.min(self.shown.len().saturating_sub(rows)));
        self.top.get()..self.shown.len().min(self.top.get() + rows)
    }

    pub fn filter(&self) -> &str {
        &self.filter
    }

    pub(super) fn longest_name(&self) -> usize {
        self.longest_name
    }

    /// Whether a series has gone without a quote for long, while others have had them.
    pub fn is_quiet(&self, series: &Summary) -> bool {
        self.newest.is_some_and(|newest| series.key.every.is_quiet_after(newest - series.last))
    }

    pub fn step(&mut self, step: Step) {
        self.cursor = step.from(self.cursor, self.shown.len());
    }

    /// Drops the filter if it hides this series.
    pub fn select(&mut self, id: SeriesId) {
        if self.find(id).is_some() && !self.shown().any(|series| series.id == id) {
            self.set_filter("");
        }
        let place = self.shown().position(|series| series.id == id);
        self.cursor = place.unwrap_or(self.cursor);
    }

    /// A new filter selects its best match; dropping one keeps the selection.
    pub(super) fn set_filter(&mut self, filter: &str) {
        let selected = self.selected().map(|series| series.id).filter(|_| filter.is_empty());
        self.filter = filter.into();
        self.relist(selected);
    }

    pub(super) fn set_series(&mut self, series: Vec<Summary>) {
        let selected = self.selected().map(|series| series.id);
        self.newest = crate::market::day_reached(series.iter().map(|series| std::slice::from_ref(&series.last)));
        self.longest_name = series.iter().map(|series| series.name.width()).max().unwrap_or(0);
        self.series = series;
        self.relist(selected);
    }

    fn relist(&mut self, selected: Option<SeriesId>) {
        self.shown = fuzzy(&self.filter, &self.series.iter().map(|series| series.name.as_str()).collect::<Vec<_>>());
        let kept = self.shown().position(|series| Some(series.id) == selected);
        let active = || self.shown().position(|series| !self.filter.is_empty() || !self.is_quiet(series));
        self.cursor = kept.or_else(active).unwrap_or(0);
    }

    /// Draws how to add prices, if there are none. True if it did.
    pub fn lacks_prices(&self, paint: &mut Paint, area: Rect) -> bool {
        if self.series.is_empty() {
            let needs = "There are no prices yet. Import a file on the Data tab (8) or from the shell, or look \
                         around a simulated market first:";
            paint.empty(area, needs, &["cropdesk import prices FILE", "cropdesk demo"]);
        }
        self.series.is_empty()
    }

    /// Whether a job's results are from before the newest batch.
    pub fn is_stale(&self, job: &Job) -> bool {
        self.jobs.iter().any(|(other, state)| *other == job && *state == JobState::Stale)
    }

    /// Draws why a job has no result to show: its error, or that it is still to come.
    pub fn explain_missing(&self, job: &Job, paint: &mut Paint, mut area: Rect) {
        match self.jobs.iter().find(|(other, _)| *other == job) {
            Some((_, JobState::Failed(error))) => paint.say(&mut area, (error, Tone::Warning)),
            _ => paint.say(&mut area, ("Working...", Tone::Dim)),
        }
    }

    /// Shows a line in place of the key bar, until the next key.
    pub fn tell(&mut self, text: impl Into<String>) {
        self.message = Some((text.into(), Tone::Accent));
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.message = Some((text.into(), Tone::Warning));
    }

    /// Asks for a line of text. The reply goes to `Tab::answer`; Esc gives none.
    pub fn ask_text(&mut self, question: &str, initial: &str) {
        self.on_reply = None;
        self.prompt = Some(Prompt::line(question, initial));
    }

    /// Asks for one of `choices`, which typing narrows. The reply goes to `Tab::answer`.
    pub fn choose_text(&mut self, question: &str, choices: impl IntoIterator<Item = impl Into<String>>) {
        self.on_reply = None;
        self.prompt = Some(Prompt::list(question, choices.into_iter().map(|choice| (choice.into(), String::new()))));
    }

    /// Asks for a line of text, and calls `then` with the current tab and the reply. Esc gives none.
    pub fn ask<T: Tab>(&mut self, question: &str, initial: &str, then: impl FnOnce(&mut T, &str, &mut Desk) + 'static) {
        self.prompt = Some(Prompt::line(question, initial));
        self.await_reply(|tab, text, _, desk| then(tab, text, desk));
    }

    /// Asks for one of `choices`, each a label and what it stands for. Typing narrows them.
    pub fn choose<T: Tab, C: 'static>(
        &mut self,
        question: &str,
        choices: impl IntoIterator<Item = (String, C)>,
        then: impl FnOnce(&mut T, C, &mut Desk) + 'static,
    ) {
        let (labels, mut choices): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
        self.prompt = Some(Prompt::list(question, labels.into_iter().map(|label| (label, String::new()))));
        self.await_reply(move |tab, _, place, desk| then(tab, choices.swap_remove(place), desk));
    }

    fn await_reply<T: Tab>(&mut self, then: impl FnOnce(&mut T, &str, usize, &mut Desk) + 'static) {
        self.on_reply = Some(Box::new(|tab, text, place, desk| {
            if let Some(tab) = tab.downcast_mut() {
                then(tab, text, place, desk);
            }
        }));
    }

    /// Goes to another tab, whose `Tab::arrive` is told why.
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
