//! The console's state, and what each key does to it.

use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::{Result, ensure};
use base64::Engine;
use serde::{Deserialize, Serialize};

use super::errands::Wake;
use super::keymap::{Bound, GLOBAL, Global, Keymap};
use super::prompt::{Prompt, Purpose, Reply};
use super::tab::AnyTab;
use super::tabs::{self, TabName};
use super::theme::Theme;
use super::{Desk, Key, Step};
use crate::jobs::{JobState, Notice, Workers};
use crate::market::SeriesId;
use crate::market::words::counted;
use crate::store::Store;

/// Terminals drop longer clipboard sequences without a word.
const LONGEST_COPY: usize = 70_000;

/// Where a user left the console.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Place {
    tab: usize,
    view: String,
    series: Option<SeriesId>,
    filter: String,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Global(Global),
    /// By its place in the current tab's table.
    Own(usize),
}

/// What only the terminal's owner can do.
#[derive(Debug, PartialEq)]
pub enum Request {
    Quit,
    Suspend,
    Redraw,
    Send(String),
}

pub struct App {
    pub(super) desk: Desk,
    pub(super) theme: Theme,
    pub(super) tabs: Vec<Box<dyn AnyTab>>,
    pub(super) current: usize,
    pub(super) keymap: Keymap,
    /// The first row that help shows, while it is open.
    pub(super) help: Option<usize>,
    /// The workers' progress as last shown.
    pub(super) status: String,
    workers: Workers,
    notices: mpsc::Receiver<Result<Notice>>,
    written: mpsc::Receiver<Result<String>>,
    /// A write's error stays until it has been on the screen, so that keys typed ahead cannot hide it.
    unseen: Option<anyhow::Error>,
    saved: Place,
    read_only: bool,
}

impl App {
    /// `wake` is called from other threads whenever `refresh` has something to take in.
    pub fn new(store: &Store, theme: Theme, wake: Wake) -> Result<App> {
        let tabs = tabs::all();
        let keymap = tabs::keymap()?;
        let ((notify, notices), (report, written)) = (mpsc::channel(), mpsc::channel());
        let desk = Desk::new(store, wake.clone(), report)?;
        let workers = Workers::start(store, desk.revision, move |notice| {
            if notify.send(notice).is_ok() {
                wake();
            }
        })?;
        let saved: Place = store.preference("place").ok().flatten().unwrap_or_default();
        let current = saved.tab.min(tabs.len() - 1);
        let (help, unseen, status, read_only) = (None, None, String::new(), store.read_only());
        let mut app = App {
            desk,
            theme,
            tabs,
            current,
            keymap,
            help,
            status,
            workers,
            notices,
            written,
            unseen,
            saved,
            read_only,
        };
        app.desk.set_filter(&app.saved.filter);
        app.saved.series.into_iter().for_each(|id| app.desk.select(id));
        app.tabs[current].resume(&app.saved.view, &mut app.desk);
        Ok(app)
    }

    /// A way for other threads to show a line, as the watched folder does.
    pub(super) fn reporter(&self) -> impl Fn(Result<String>) + Send + use<> {
        let (written, wake) = (self.desk.written.clone(), self.desk.wake.clone());
        move |report| drop(written.send(report).map(|()| wake()))
    }

    /// Takes in what other threads have finished, and lets the tab ask for what it needs.
    pub fn refresh(&mut self) {
        for notice in self.notices.try_iter() {
            match notice {
                Ok(notice) => {
                    notice.series.into_iter().for_each(|series| self.desk.set_series(series));
                    (self.desk.revision, self.desk.jobs) = (notice.revision, notice.jobs);
                    self.desk.changes += 1;
                }
                Err(error) => self.desk.warn(format!("No longer following the store: {error:#}")),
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
        self.tabs[self.current].refresh(&mut self.desk);
        if self.follow() {
            self.tabs[self.current].refresh(&mut self.desk);
        }
        self.workers.focus_on(self.desk.selected().map(|series| series.id));
    }

    /// Goes to the tab that the current one has asked for, if any.
    fn follow(&mut self) -> bool {
        let Some(destination) = self.desk.going.take() else { return false };
        self.current = destination.tab() as usize;
        self.tabs[self.current].arrive(destination, &mut self.desk);
        true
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
        let first =
            |wanted: fn(&JobState) -> bool| self.desk.jobs.iter().find(|job| wanted(&job.1)).map(|job| job.0.label);
        let (stale, failed) =
            (first(|state| *state == JobState::Stale), first(|state| matches!(state, JobState::Failed(_))));
        self.status = match (stale, self.workers.running().map(|(job, done, total)| (job.label, done, total)), failed) {
            (Some(_), ..) if self.read_only => "read-only, out of date".into(),
            (Some(_), Some((job, done, total @ 1..)), _) => format!("{job} {done}/{total}..."),
            (Some(_), Some((job, ..)), _) | (Some(job), None, _) => format!("{job}..."),
            (None, _, Some(job)) => format!("{job} failed"),
            _ if self.read_only => "read-only".into(),
            _ => String::new(),
        };
    }

    /// Saves where the user is, if they have moved.
    pub fn save_place(&mut self) {
        let series = self.desk.selected().map(|series| series.id);
        let place = Place {
            tab: self.current,
            view: self.tabs[self.current].place(),
            series,
            filter: self.desk.filter().into(),
        };
        if place != self.saved && !self.read_only {
            self.saved = place.clone();
            self.desk.writes.send(move |store| drop(store.set_preference("place", &place)));
        }
    }

    /// The actions of the current view: the tab's own, then those that every tab has.
    pub(super) fn offered(&self) -> impl Iterator<Item = (Action, &Bound)> {
        let tab = &self.tabs[self.current];
        let own =
            self.keymap.0[self.current + 1].1.iter().enumerate().filter(|(index, _)| tab.offers(*index, &self.desk));
        let global = GLOBAL.iter().map(|binding| binding.action).zip(&self.keymap.0[0].1);
        let global = global.filter(|(action, _)| *action != Global::NextDay || self.desk.simulated);
        own.map(|(index, bound)| (Action::Own(index), bound))
            .chain(global.map(|(action, bound)| (Action::Global(action), bound)))
    }

    pub fn press(&mut self, key: &Key) -> Option<Request> {
        self.desk.message = None;
        let request = match key {
            Key::Ctrl('c') => Some(Request::Quit),
            Key::Ctrl('z') => Some(Request::Suspend),
            _ if self.desk.prompt.is_some() => self.type_reply(key),
            _ if self.help.is_none() && self.tabs[self.current].typed(key, &mut self.desk) => None,
            _ => {
                let own_too = self.help.is_none();
                let mut offered = self.offered().filter(|(action, _)| own_too || matches!(action, Action::Global(_)));
                let action = offered.find(|(_, bound)| bound.keys.contains(key)).map(|(action, _)| action);
                drop(offered);
                action.and_then(|action| self.perform(action))
            }
        };
        self.follow();
        request
    }

    fn step_of(&self, action: Global) -> Option<Step> {
        let page = self.desk.area.height.saturating_sub(2).max(1) as isize;
        Some(match action {
            Global::Up => Step::By(-1),
            Global::Down => Step::By(1),
            Global::PageUp => Step::By(-page),
            Global::PageDown => Step::By(page),
            Global::First => Step::First,
            Global::Last => Step::Last,
            _ => return None,
        })
    }

    fn perform(&mut self, action: Action) -> Option<Request> {
        let action = match action {
            Action::Own(index) => {
                self.tabs[self.current].act(index, &mut self.desk);
                return None;
            }
            Action::Global(action) => action,
        };
        let (help, count) = (self.help.take(), self.tabs.len());
        match (action, self.step_of(action), help) {
            (_, Some(step), Some(top)) => self.help = Some(step.from(top, self.help_overflow() + 1)),
            (_, Some(step), None) => self.tabs[self.current].step(step, &mut self.desk),
            (Global::Back | Global::Help, _, Some(_)) => {}
            (Global::Help, ..) => self.help = Some(0),
            (Global::Back, ..) if !self.tabs[self.current].back(&mut self.desk) => self.desk.set_filter(""),
            (Global::Find, ..) => self.desk.prompt = Some(Prompt::line("Find:", "").of(Purpose::Find)),
            (Global::Palette, ..) => {
                let choices = self.offered().map(|(_, bound)| (bound.about.text(), bound.key_names()));
                self.desk.prompt = Some(Prompt::list("Action:", choices).of(Purpose::Palette));
            }
            (Global::Export, ..) => {
                let name = format!("cropdesk-{}.csv", TabName::ALL[self.current].section());
                self.desk.prompt = Some(Prompt::line("Export to (.csv .xlsx .json .txt):", &name).of(Purpose::Export));
            }
            (Global::Copy, ..) => return self.copy(),
            (Global::NextDay, ..) => self.desk.write(|work| crate::demo::next_day(work.store)),
            (Global::Tab(number), ..) => self.current = number - 1,
            (Global::NextTab, ..) => self.current = (self.current + 1) % count,
            (Global::PreviousTab, ..) => self.current = (self.current + count - 1) % count,
            (Global::Redraw, ..) => return Some(Request::Redraw),
            (Global::Suspend, ..) => return Some(Request::Suspend),
            (Global::Quit, ..) => return Some(Request::Quit),
            _ => {}
        }
        None
    }

    fn type_reply(&mut self, key: &Key) -> Option<Request> {
        let mut prompt = self.desk.prompt.take()?;
        let finding = prompt.purpose == Purpose::Find;
        let moves =
            [("up", Global::Up), ("down", Global::Down), ("pageup", Global::PageUp), ("pagedown", Global::PageDown)];
        let step =
            moves.iter().find(|(name, _)| *key == Key::Named(name)).and_then(|(_, action)| self.step_of(*action));
        match (step, prompt.press(key)) {
            (Some(step), _) if finding => self.tabs[self.current].step(step, &mut self.desk),
            (Some(step), _) => prompt.step(step),
            (_, Reply::Pending) if finding => self.desk.set_filter(prompt.text()),
            (_, Reply::Pending) => {}
            (_, Reply::Cancelled) => {
                if finding {
                    self.desk.set_filter("");
                }
                return None;
            }
            (_, Reply::Given(text, index)) => {
                match prompt.purpose {
                    Purpose::Find if text.is_empty() => self.desk.set_filter(""),
                    Purpose::Find => {}
                    Purpose::Tab => match self.desk.on_reply.take() {
                        Some(then) => then(&mut *self.tabs[self.current], &text, index, &mut self.desk),
                        None => self.tabs[self.current].answer(&text, &mut self.desk),
                    },
                    Purpose::Export => self.export(text.into()),
                    Purpose::Palette => {
                        let named = |(_, (_, bound)): &(usize, (Action, &Bound))| bound.about.text() == text;
                        let chosen = self.offered().enumerate().filter(named).min_by_key(|(at, _)| at.abs_diff(index));
                        return self.perform(chosen?.1.0);
                    }
                }
                return None;
            }
        }
        self.desk.prompt = Some(prompt);
        None
    }

    fn export(&mut self, path: PathBuf) {
        let Some(table) = self.tabs[self.current].table(&self.desk) else {
            return self.desk.warn("This view has no table to export.");
        };
        self.desk.write(move |_| {
            let home = path.strip_prefix("~").ok().zip(std::env::home_dir());
            let path = std::path::absolute(home.map_or(path.clone(), |(rest, home)| home.join(rest)))?;
            ensure!(!path.exists(), "{} already exists; choose another name", path.display());
            table.save(&path)?;
            Ok(format!("Wrote {} to {}", counted(table.rows.len(), "row"), path.display()))
        });
    }

    fn copy(&mut self) -> Option<Request> {
        match self.tabs[self.current].table(&self.desk).map(|table| (table.rows.len(), table.tabbed())) {
            None => self.desk.warn("This view has no table to copy."),
            Some((_, text)) if text.len() > LONGEST_COPY => {
                self.desk.warn("This table is too large to copy; export it.")
            }
            Some((rows, text)) => {
                self.desk.tell(format!("Sent {} to your terminal's clipboard.", counted(rows, "row")));
                let encoded = base64::engine::general_purpose::STANDARD.encode(text);
                return Some(Request::Send(format!("\x1b]52;c;{encoded}\x07")));
            }
        }
        None
    }
}
