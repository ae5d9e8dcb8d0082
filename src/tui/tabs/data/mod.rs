//! The Data tab: importing a file, the batches, changes to series, the background jobs, saved answers and
//! other offices.

mod editing;
mod files;
mod importing;
mod pages;
mod pulls;

use std::path::PathBuf;

use anyhow::Result;

use self::files::Files;
use self::importing::Importing;
use self::pages::{Detail, Listing, Page, Subject};
use super::ask_fix;
use crate::catalogue::{label, say};
use crate::export::Table;
use crate::import::Input;
use crate::jobs::import::{Request, sources};
use crate::jobs::watch::{self, Watching};
use crate::jobs::{exchange, pull};
use crate::store::exchange::{Receiver, Reception};
use crate::store::{Edit, Store};
use crate::tui::paint::{Carve, Paint, Rect};
use crate::tui::{Binding, Desk, Slot, Step, Tab, bind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    AddPull,
    PullNow,
    RemovePull,
    ChooseFile,
    Import,
    Skipped,
    Quotes,
    History,
    OpenFile,
    Role,
    Answer,
    Table,
    Save,
    TypePath,
    Parent,
    Undo,
    Rename,
    Merge,
    Hide,
    Rescale,
    Fix,
    Forget,
    ForgetOffice,
    Accept,
    PreviousPage,
    NextPage,
}

#[derive(Default)]
pub struct DataTab {
    page: Page,
    cursor: usize,
    /// The views opened from the page, each with its cursor.
    details: Vec<(Detail, usize)>,
    listing: Slot<Listing>,
    /// Kept between imports, since the next file is usually in the same folder.
    files: Files,
    choosing: bool,
    importing: Option<Importing>,
}

impl DataTab {
    fn detail(&self) -> Option<&Detail> {
        self.details.last().map(|(detail, _)| detail)
    }

    fn row(&self) -> usize {
        let rows = self.listing.get().map_or(0, |listing| listing.table.rows.len());
        Step::By(0).from(self.details.last().map_or(self.cursor, |(_, cursor)| *cursor), rows)
    }

    fn subject(&self) -> Option<&Subject> {
        self.listing.get()?.subjects.get(self.row())
    }

    /// The actions on the row under the cursor.
    fn act_on_row(&mut self, action: Action, desk: &mut Desk) -> Option<()> {
        let listing = self.listing.get()?;
        match (action, self.subject()?.clone()) {
            (Action::Skipped, Subject::Batch(batch)) => self.details.push((Detail::Skipped(batch), 0)),
            (Action::Undo, Subject::Batch(batch)) => {
                desk.write(move |work| Ok(say!(data_undid, note = work.store.undo(Some(batch))?.lines().remove(0))));
                self.cursor = 0;
            }
            (Action::Quotes, Subject::Series(series)) => self.details.push((Detail::Quotes(series.id), 0)),
            (Action::Rename, Subject::Series(series)) => editing::rename(*series, desk),
            (Action::Merge, Subject::Series(series)) => editing::merge(*series, &listing.series, desk),
            (Action::Rescale, Subject::Series(series)) => editing::rescale(&series, desk),
            (Action::Hide, Subject::Series(series)) => {
                let edit = if series.hidden { Edit::Show } else { Edit::Hide };
                desk.write(move |work| work.store.edit_series(series.id, edit));
            }
            (Action::History, Subject::Quote(day)) => {
                self.details.push((Detail::History(listing.series.first()?.id, day), 0))
            }
            (Action::Fix, Subject::Quote(day)) => ask_fix(desk, listing.series.first()?, day),
            (Action::Forget, Subject::Source(name)) => desk.write(move |work| sources::forget(work.store, &name)),
            (Action::PullNow, Subject::Pull(name)) => pulls::pull_now(name, desk),
            (Action::RemovePull, Subject::Pull(name)) => desk.write(move |work| pull::remove(work.store, &name)),
            (Action::ForgetOffice, Subject::Office(name)) => {
                desk.write(move |work| work.store.forget_office(&name).map(|()| say!(data_office_forgotten, name)));
            }
            (Action::Accept, Subject::HeldFile(path)) => {
                let reception = Reception { receiver: Receiver::Forewarned, ..Reception::default() };
                desk.write(move |work| Ok(exchange::receive(work.store, &Input::new(path), &reception)?.sentence()));
            }
            _ => {}
        }
        Some(())
    }
}

impl Tab for DataTab {
    type Action = Action;
    const BINDINGS: &'static [Binding<Action>] = &[
        bind(Action::ChooseFile, "i", label!(data_key_choose_file)),
        bind(Action::AddPull, "a", label!(pull_key_add)),
        bind(Action::PullNow, "enter", label!(pull_key_now)),
        bind(Action::RemovePull, "x", label!(pull_key_remove)),
        bind(Action::Import, "i", label!(data_key_import)),
        bind(Action::Skipped, "enter", label!(data_key_skipped)),
        bind(Action::Quotes, "enter", label!(data_key_quotes)),
        bind(Action::History, "enter", label!(data_key_history)),
        bind(Action::OpenFile, "enter", label!(data_key_open_file)),
        bind(Action::Role, "enter", label!(data_key_role)),
        bind(Action::Answer, "a", label!(data_key_answer)),
        bind(Action::Table, "t", label!(data_key_table)),
        bind(Action::Save, "s", label!(data_key_save)),
        bind(Action::TypePath, "p", label!(data_key_type_path)),
        bind(Action::Parent, "backspace left h", label!(data_key_parent)),
        bind(Action::Undo, "u", label!(data_key_undo)),
        bind(Action::Rename, "r", label!(data_key_rename)),
        bind(Action::Merge, "m", label!(data_key_merge)),
        bind(Action::Hide, "x", label!(data_key_hide)),
        bind(Action::Rescale, "f", label!(data_key_rescale)),
        bind(Action::Fix, "f", label!(data_key_fix)),
        bind(Action::Accept, "a", label!(data_key_accept)),
        bind(Action::ForgetOffice, "x", label!(data_key_forget_office)),
        bind(Action::Forget, "x", label!(data_key_forget)),
        bind(Action::PreviousPage, "left h", label!(data_key_previous_page)),
        bind(Action::NextPage, "right l", label!(data_key_next_page)),
    ];

    fn offers(&self, action: Action, _desk: &Desk) -> bool {
        use Action::*;
        if let Some(importing) = &self.importing {
            return matches!(action, Import | Answer | Table | Save) || (action == Role && importing.shows_columns());
        }
        if self.choosing {
            return matches!(action, OpenFile | TypePath | Parent);
        }
        match (self.subject(), action) {
            (_, ChooseFile) => true,
            (_, AddPull) => matches!(self.page, Page::Batches | Page::Pulls) && self.detail().is_none(),
            (_, PreviousPage | NextPage) => self.detail().is_none(),
            (Some(Subject::Quote(_)), History) => matches!(self.detail(), Some(Detail::Quotes(_))),
            (Some(Subject::Quote(_)), Fix)
            | (Some(Subject::Batch(_)), Skipped | Undo)
            | (Some(Subject::Series(_)), Quotes | Rename | Merge | Hide | Rescale)
            | (Some(Subject::Source(_)), Forget)
            | (Some(Subject::Pull(_)), PullNow | RemovePull)
            | (Some(Subject::Office(_)), ForgetOffice)
            | (Some(Subject::HeldFile(_)), Accept) => true,
            _ => false,
        }
    }

    fn act(&mut self, action: Action, desk: &mut Desk) {
        if let Some(importing) = &mut self.importing {
            if importing.act(action, desk) {
                self.resume("", desk);
            }
            return;
        }
        match action {
            Action::ChooseFile => self.choosing = true,
            Action::AddPull => {
                self.page = Page::Pulls;
                pulls::add(desk);
            }
            Action::OpenFile => self.importing = self.files.open().map(Importing::new),
            Action::Parent => self.files.go_up(),
            Action::TypePath => desk.ask(&say!(data_ask_path), "", |tab: &mut DataTab, path, _| {
                tab.importing = tab.files.go_to(path).map(Importing::new);
            }),
            Action::PreviousPage | Action::NextPage => {
                let by = if action == Action::NextPage { 1 } else { Page::ALL.len() - 1 };
                self.page = Page::ALL[(self.page as usize + by) % Page::ALL.len()];
                self.cursor = 0;
            }
            _ => _ = self.act_on_row(action, desk),
        }
    }

    fn refresh(&mut self, desk: &mut Desk) {
        if let Some(importing) = &mut self.importing {
            return importing.refresh(desk);
        }
        if self.choosing {
            return self.files.refresh(desk);
        }
        let view = (self.page, self.detail().cloned(), desk.filter().to_string());
        self.listing.read(desk, view.clone(), move |work| Listing::load(work, view.0, view.1, &view.2));
    }

    fn draw(&self, paint: &mut Paint, mut area: Rect, _desk: &Desk) {
        area.take_left(1);
        match &self.importing {
            Some(importing) => importing.draw(paint, area),
            None if self.choosing => self.files.draw(paint, area),
            None => pages::draw(paint, area, self.detail().is_none().then_some(self.page), &self.listing, self.row()),
        }
    }

    fn table(&self, _desk: &Desk) -> Option<Table> {
        match &self.importing {
            Some(importing) => importing.table(),
            None => self.listing.get().filter(|_| !self.choosing).map(|listing| listing.table.clone()),
        }
    }

    fn step(&mut self, step: Step, _desk: &mut Desk) {
        let moved = step.from(self.row(), self.listing.get().map_or(0, |listing| listing.table.rows.len()));
        match (&mut self.importing, self.details.last_mut()) {
            (Some(importing), _) => importing.step(step),
            _ if self.choosing => self.files.step(step),
            (None, Some((_, cursor))) => *cursor = moved,
            (None, None) => self.cursor = moved,
        }
    }

    fn back(&mut self, _desk: &mut Desk) -> bool {
        self.importing.take().is_some() || std::mem::take(&mut self.choosing) || self.details.pop().is_some()
    }

    fn place(&self) -> String {
        self.page.name().into()
    }

    fn resume(&mut self, place: &str, _desk: &mut Desk) {
        let page = Page::ALL.into_iter().find(|page| page.name() == place).unwrap_or_default();
        *self = DataTab { page, files: std::mem::take(&mut self.files), ..DataTab::default() };
    }
}

/// Imports what arrives in `folder` while the console is open; the answer is kept until the console ends.
pub fn watch(store: &Store, folder: PathBuf, report: impl Fn(Result<String>) + Send + 'static) -> Result<Watching> {
    watch::start(store, &folder, Request::default(), report)
}
