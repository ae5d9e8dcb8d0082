//! The console's state, and how it keeps up with the store.

use std::collections::BTreeSet;
use std::sync::mpsc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::desk::Scope;
use super::errands::Wake;
use super::keymap::Keymap;
use super::paint::Orders;
use super::tab::AnyTab;
use super::tabs::{self, TabName};
use super::theme::Theme;
use super::{Desk, Slot};
use crate::catalogue::say;
use crate::export::Tone;
use crate::jobs::{JobState, Notice, Workers};
use crate::market::SeriesId;
use crate::store::Store;

/// The name of the preference that holds a user's `Place`.
const PLACE: &str = "place";

/// Where a user left the console.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Place {
    tab: usize,
    view: String,
    series: Option<SeriesId>,
    filter: String,
    scope: Scope,
    with_inactive: bool,
    told_of_lean: bool,
}

/// A visit to a tab that another tab's key began.
pub(super) struct Detour {
    pub from: usize,
    /// The `Tab::place` that it arrived at. Esc from there goes back.
    pub view: String,
}

pub struct App {
    pub(super) desk: Desk,
    pub(super) theme: Theme,
    pub(super) tabs: Vec<Box<dyn AnyTab>>,
    /// For each tab.
    pub(super) orders: Vec<Orders>,
    pub(super) current: usize,
    pub(super) detour: Option<Detour>,
    pub(super) keymap: Keymap,
    /// The first row that help shows, while it is open.
    pub(super) help: Option<usize>,
    /// The workers' progress as last shown.
    pub(super) status: (String, Tone),
    workers: Workers,
    notices: mpsc::Receiver<Result<Notice>>,
    written: mpsc::Receiver<Result<String>>,
    /// A write's error stays until it has been on the screen, so that keys typed ahead cannot hide it.
    unseen: Option<anyhow::Error>,
    watchlist: Slot<BTreeSet<SeriesId>>,
    saved: Place,
    told_of_lean: bool,
    read_only: bool,
}

impl App {
    /// `wake` is called from other threads whenever `refresh` has something to take in.
    pub fn new(store: &Store, theme: Theme, wake: Wake) -> Result<App> {
        let tabs = tabs::all();
        let keymap = tabs::keymap()?;
        let (notify, notices) = mpsc::channel();
        let (report, written) = mpsc::channel();
        let desk = Desk::new(store, wake.clone(), report)?;
        let workers = Workers::start(store, desk.revision, move |notice| {
            if notify.send(notice).is_ok() {
                wake();
            }
        })?;
        let saved: Place = store.preference(PLACE).ok().flatten().unwrap_or_default();
        let mut app = App {
            desk,
            theme,
            orders: vec![Orders::default(); tabs.len()],
            current: saved.tab.min(tabs.len() - 1),
            tabs,
            detour: None,
            keymap,
            help: None,
            status: Default::default(),
            workers,
            notices,
            written,
            unseen: None,
            watchlist: Slot::default(),
            told_of_lean: saved.told_of_lean,
            saved,
            read_only: store.read_only(),
        };
        app.return_to_place();
        Ok(app)
    }

    fn return_to_place(&mut self) {
        let Place { view, series, filter, scope, with_inactive, .. } = &self.saved;
        self.desk.set_with_inactive(*with_inactive);
        self.desk.set_scope(scope.clone());
        self.desk.set_filter(filter);
        series.iter().for_each(|&id| self.desk.select(id));
        self.tabs[self.current].resume(view, &mut self.desk);
    }

    /// Saves where the user is, if they have moved.
    pub fn save_place(&mut self) {
        let place = Place {
            tab: self.current,
            view: self.tabs[self.current].place(),
            series: self.desk.selected_id(),
            filter: self.desk.filter().into(),
            scope: self.desk.scope().clone(),
            with_inactive: self.desk.with_inactive(),
            told_of_lean: self.told_of_lean,
        };
        if place != self.saved && !self.read_only {
            self.saved = place.clone();
            self.desk.writes.send(move |store| drop(store.set_preference(PLACE, &place)));
        }
    }

    /// A way for other threads to show a line, as the watched folder does.
    pub(super) fn reporter(&self) -> impl Fn(Result<String>) + Send + use<> {
        let written = self.desk.written.clone();
        let wake = self.desk.wake.clone();
        move |report| drop(written.send(report).map(|()| wake()))
    }

    /// Takes in what other threads have finished, and lets the tab ask for what it needs.
    pub fn refresh(&mut self) {
        for notice in self.notices.try_iter() {
            match notice {
                Ok(notice) => {
                    notice.series.into_iter().for_each(|series| self.desk.set_series(series));
                    self.desk.revision = notice.revision;
                    self.desk.jobs = notice.jobs;
                    self.desk.changes += 1;
                }
                Err(error) => self.desk.warn(say!(console_store_lost, error = format!("{error:#}"))),
            }
        }
        for report in self.written.try_iter() {
            self.workers.look();
            match report {
                Ok(text) if text.is_empty() => {}
                Ok(text) => self.desk.tell(text),
                Err(error) => _ = self.unseen.get_or_insert(error),
            }
        }
        if let Some(error) = &self.unseen {
            self.desk.warn(format!("{error:#}"));
        }
        self.desk.computing.set(false);
        self.desk.awaiting.set(false);
        self.follow_watchlist();
        self.tabs[self.current].refresh(&mut self.desk);
        if self.take_detour() {
            self.tabs[self.current].refresh(&mut self.desk);
        }
        self.workers.focus_on(self.desk.selected_id());
    }

    /// The shell may change it too. While this console is writing, what the store says may be out of date.
    fn follow_watchlist(&mut self) {
        if self.writes() == 0 {
            self.watchlist.read(&self.desk, self.desk.watchlist_edits(), |work| work.store.watchlist());
            if let Some(stored) = self.watchlist.get().filter(|&stored| stored != self.desk.watchlist()) {
                self.desk.set_watchlist(stored.clone());
            }
        }
    }

    /// Goes to the tab that the current one has asked for, if any.
    pub(super) fn take_detour(&mut self) -> bool {
        let Some(destination) = self.desk.going.take() else { return false };
        let from = std::mem::replace(&mut self.current, destination.tab() as usize);
        self.tabs[self.current].arrive(destination, &mut self.desk);
        if from != self.current {
            self.detour = Some(Detour { from, view: self.tabs[self.current].place() });
        }
        true
    }

    pub(super) fn tab_name(&self) -> TabName {
        TabName::ALL[self.current]
    }

    /// Whether a quick read is under way, which the next frame had better wait for.
    pub fn reading(&self) -> bool {
        // One that has ended since the last refresh has yet to reach its view.
        self.desk.awaiting.get() || self.desk.reads.waiting() > 0
    }

    /// Notes that a whole frame has gone to the terminal. A prompt covers any message.
    pub fn shown(&mut self) {
        self.unseen.take_if(|_| self.desk.prompt.is_none());
    }

    /// The first failed write that the user has not been shown.
    pub fn last_writes(&mut self) -> Result<()> {
        self.unseen.take().map(Err).into_iter().chain(self.written.try_iter()).try_for_each(|report| report.map(drop))
    }

    /// The writes that have not finished.
    pub fn writes(&self) -> usize {
        self.desk.writes.waiting()
    }

    /// Whether there is progress to show, now or soon.
    pub fn working(&self) -> bool {
        self.desk.computing.get() || (!self.read_only && self.desk.jobs.iter().any(|job| job.1 == JobState::Stale))
    }

    /// Brings the status line up to date.
    pub fn note_progress(&mut self) {
        let first = |wanted: fn(&JobState) -> bool| self.desk.jobs.iter().find(|job| wanted(&job.1)).map(|job| job.0);
        let stale = first(|state| *state == JobState::Stale);
        let failed = first(|state| matches!(state, JobState::Failed(_)));
        self.status = match (stale, self.workers.running(), failed) {
            (Some(_), ..) if self.read_only => (say!(status_read_only_stale), Tone::Dim),
            (Some(_), Some((job, done, total @ 1..)), _) => {
                (say!(status_steps, job = job.label, done, total), Tone::Dim)
            }
            (Some(_), Some((job, ..)), _) | (Some(job), None, _) => (say!(status_running, job = job.label), Tone::Dim),
            (None, _, Some(job)) => (say!(status_failed, job = job.label), Tone::Warning),
            _ if self.read_only => (say!(status_read_only), Tone::Dim),
            _ => Default::default(),
        };
    }

    /// Once for each user, when nothing else is being said.
    pub fn suggest_lean(&mut self) {
        if !self.theme.lean && !self.told_of_lean && self.desk.message.is_none() && self.desk.prompt.is_none() {
            self.told_of_lean = true;
            self.desk.tell(say!(console_slow_link));
        }
    }
}
