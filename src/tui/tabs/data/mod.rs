//! The Data tab: importing a file, the batches, changes to series, the background jobs and saved answers.

mod editing;
mod files;
mod importing;
mod pages;

use std::path::PathBuf;

use anyhow::Result;

use self::editing::Editing;
use self::files::Files;
use self::importing::Importing;
use self::pages::{Detail, Listing, Page};
use crate::catalogue::label;
use crate::export::Table;
use crate::jobs::import::{Request, sources};
use crate::jobs::watch::{self, Watching};
use crate::store::{Edit, Store};
use crate::tui::paint::{Carve, Paint, Rect};
use crate::tui::{Binding, Desk, Slot, Step, Tab, bind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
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
    Forget,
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
    editing: Option<Editing>,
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

    /// The actions on the row under the cursor.
    fn act_on_row(&mut self, action: Action, desk: &mut Desk) -> Option<()> {
        let (listing, row) = (self.listing.get()?, self.row());
        match action {
            Action::Skipped => self.details.push((Detail::Skipped(listing.batches.get(row)?.id), 0)),
            Action::Quotes => self.details.push((Detail::Quotes(listing.series.get(row)?.id), 0)),
            Action::History => self.details.push((listing.history(self.detail()?, row)?, 0)),
            Action::Undo => {
                let batch = listing.batches.get(row)?.id;
                desk.write(move |work| {
                    Ok(format!("{}. To bring it back, undo the undo.", work.store.undo(Some(batch))?.note))
                });
                self.cursor = 0;
            }
            Action::Hide => {
                let series = listing.series.get(row)?;
                let (id, edit) = (series.id, if series.hidden { Edit::Show } else { Edit::Hide });
                desk.write(move |work| work.store.edit_series(id, edit));
            }
            Action::Forget => {
                let name = listing.table.rows.get(row)?[0].shown().into_owned();
                desk.write(move |work| sources::forget(work.store, &name));
            }
            _ => self.editing = Some(Editing::begin(action, listing.series.get(row)?, &listing.every_series, desk)),
        }
        Some(())
    }
}

impl Tab for DataTab {
    type Action = Action;
    const BINDINGS: &'static [Binding<Action>] = &[
        bind(Action::ChooseFile, "i", label!(data_key_choose_file)),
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
        let has_rows = self.listing.get().is_some_and(|listing| !listing.table.rows.is_empty());
        match (self.detail(), action) {
            (_, ChooseFile) | (None, PreviousPage | NextPage) => true,
            (Some(Detail::Quotes(_)), History) => has_rows,
            (None, Skipped | Undo) => has_rows && self.page == Page::Batches,
            (None, Quotes | Rename | Merge | Hide | Rescale) => has_rows && self.page == Page::Series,
            (None, Forget) => has_rows && self.page == Page::Sources,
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
            Action::OpenFile => self.importing = self.files.open().map(Importing::new),
            Action::Parent => self.files.go_up(),
            Action::TypePath => desk.ask_text("Path:", ""),
            Action::PreviousPage | Action::NextPage => {
                let by = if action == Action::NextPage { 1 } else { Page::ALL.len() - 1 };
                (self.page, self.cursor) = (Page::ALL[(self.page as usize + by) % Page::ALL.len()], 0);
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
        let (page, detail, filter) = (self.page, self.detail().cloned(), desk.filter().to_string());
        let key = (page, detail.clone(), filter.clone());
        self.listing.read(desk, key, move |work| Listing::load(work.store, page, detail, &filter));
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

    fn answer(&mut self, text: &str, desk: &mut Desk) {
        match &mut self.importing {
            Some(_) => {}
            None if self.choosing => self.importing = self.files.go_to(text).map(Importing::new),
            None => self.editing = self.editing.take().and_then(|editing| editing.answer(text, desk)),
        }
    }

    fn place(&self) -> String {
        self.page.title().into()
    }

    fn resume(&mut self, place: &str, _desk: &mut Desk) {
        let page = Page::ALL.into_iter().find(|page| page.title() == place).unwrap_or_default();
        *self = DataTab { page, files: std::mem::take(&mut self.files), ..DataTab::default() };
    }
}

/// Imports what arrives in `folder` while the console is open; the answer is kept until the console ends.
pub fn watch(store: &Store, folder: PathBuf, report: impl Fn(Result<String>) + Send + 'static) -> Result<Watching> {
    watch::start(store, &folder, Request::default(), report)
}
