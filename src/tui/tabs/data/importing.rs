//! A file's preview, and the answers that correct it.

use std::path::PathBuf;

use super::Action;
use crate::export::{Table, Tone};
use crate::import::prices::Role;
use crate::import::{Column, Input, Options};
use crate::jobs::import::{Kind, Preview, Request, import, preview, sources};
use crate::row;
use crate::tui::paint::{Carve, Paint, Phrase, Rect};
use crate::tui::{Desk, Slot, Step};

/// The answers that belong to the request rather than to its options.
const KIND: &str = "kind";
const SOURCE: &str = "source";
const CORRECT: &str = "correct";
const AUTOMATIC: &str = "automatic";

#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    Columns,
    Quotes,
    Skipped,
}

enum Question {
    Role,
    Which,
    Value(String),
    SourceName,
}

pub struct Importing {
    path: PathBuf,
    request: Request,
    view: View,
    cursor: usize,
    preview: Slot<Preview>,
    asked: Option<Question>,
}

impl Importing {
    pub fn new(path: PathBuf) -> Importing {
        Importing {
            path,
            request: Request::default(),
            view: View::Columns,
            cursor: 0,
            preview: Slot::default(),
            asked: None,
        }
    }

    pub fn shows_columns(&self) -> bool {
        self.view == View::Columns && self.preview.get().is_some()
    }

    pub fn refresh(&mut self, desk: &Desk) {
        let (path, request) = (self.path.clone(), self.request.clone());
        self.preview.compute(desk, format!("{request:?}"), move |work| preview(work, &Input::new(path), &request));
    }

    pub fn step(&mut self, step: Step) {
        self.cursor = step.from(self.cursor, self.table().map_or(0, |table| table.rows.len()));
    }

    /// With the saved answers, once the preview has found them.
    fn answered(&self) -> &Request {
        self.preview.get().map_or(&self.request, |preview| &preview.request)
    }

    /// True once the import is on its way.
    pub fn act(&mut self, action: Action, desk: &mut Desk) -> bool {
        let ready = self.preview.get().is_some_and(|preview| preview.outcome.is_ok());
        match action {
            Action::Import | Action::Save if !ready => desk.warn("The file cannot be read yet: see the message above."),
            Action::Import => {
                let (input, request) = (Input::new(&self.path), self.request.clone());
                desk.write(move |work| Ok(format!("{}: {}", input.name(), import(work, &input, &request)?.sentence)));
                return true;
            }
            Action::Save => {
                desk.ask_text("Name this source:", self.request.source.as_deref().unwrap_or(""));
                self.asked = Some(Question::SourceName);
            }
            Action::Role => {
                let roles = self.answered().kind.unwrap_or_default().roles();
                desk.choose_text("This column holds:", roles.into_iter().chain([AUTOMATIC]));
                self.asked = Some(Question::Role);
            }
            Action::Answer => {
                let mut all = Options::questions();
                all.push((KIND.into(), "Whether the file holds prices, posts or consumers".into()));
                all.push((SOURCE.into(), "The saved source whose answers to use".into()));
                all.push((CORRECT.into(), "Whether the file corrects stored prices, however many".into()));
                // What the message asks for comes first.
                let message = self.preview.get().and_then(|preview| preview.outcome.as_ref().err());
                all.sort_by_key(|(flag, _)| {
                    message.and_then(|message| message.find(&format!("--{flag} "))).unwrap_or(usize::MAX)
                });
                desk.choose_text("Answer:", all.iter().map(|(flag, help)| format!("{flag:12} {help}")));
                self.asked = Some(Question::Which);
            }
            _ => {
                let next = [View::Quotes, View::Skipped, View::Columns];
                (self.view, self.cursor) = (next[self.view as usize], 0);
            }
        }
        false
    }

    pub fn answer(&mut self, text: &str, desk: &mut Desk) {
        match self.asked.take() {
            Some(Question::Role) => self.give_role(text),
            Some(Question::Which) => {
                let flag = text.split(' ').next().unwrap_or(text);
                let choices = match flag {
                    KIND => Kind::ALL.map(|kind| kind.name().to_string()).into(),
                    CORRECT => vec!["no".into(), "yes".into()],
                    _ => Options::choices(flag),
                };
                if choices.is_empty() {
                    desk.ask_text(&format!("{flag}:"), "")
                } else {
                    desk.choose_text(&format!("{flag}:"), choices)
                }
                self.asked = Some(Question::Value(flag.into()));
            }
            Some(Question::Value(flag)) => match flag.as_str() {
                KIND => {
                    self.request.kind = Kind::ALL.into_iter().find(|kind| kind.name() == text);
                    self.request.options.columns.clear();
                }
                SOURCE => self.request.source = Some(text.to_string()).filter(|name| !name.is_empty()),
                CORRECT => self.request.rules.correct = text == "yes",
                _ => self.request.options.set(&flag, text).unwrap_or_else(|mistake| desk.warn(mistake)),
            },
            Some(Question::SourceName) => {
                let (name, input, request) = (text.to_string(), Input::new(&self.path), self.request.clone());
                desk.write(move |work| sources::save(work.store, &name, &input, &request));
            }
            None => {}
        }
    }

    /// A role that several columns can share is added to this one; any other moves to it.
    fn give_role(&mut self, role: &str) {
        let Some(preview) = self.preview.get() else { return };
        let Some(own) = preview.columns.get(self.cursor) else { return };
        let holders: Vec<_> = preview.columns.iter().filter(|column| column.role == role).collect();
        let told = &mut self.request.options.columns;
        let several = [Role::Price, Role::Low, Role::High, Role::Volume, Role::Variety, Role::Ignore].map(Role::name);
        if !several.contains(&role) {
            told.retain(|told| told.role != role);
        } else if holders.len() > 1 && told.iter().all(|told| told.role != role) {
            told.extend(holders.iter().map(|column| Column { role: role.into(), name: column.label.clone() }));
        }
        told.retain(|told| told.name != own.label);
        told.extend((role != AUTOMATIC).then(|| Column { role: role.into(), name: own.label.clone() }));
    }

    pub fn table(&self) -> Option<Table> {
        let preview = self.preview.get()?;
        let skipped = preview.outcome.iter().flat_map(|report| report.skipped.iter().take(1000));
        Some(match self.view {
            View::Columns => preview.columns_table(),
            View::Quotes => preview.quotes.clone(),
            View::Skipped => {
                Table::new(["line", "skipped because"], skipped.map(|row| row![row.line as usize, &row.reason]))
            }
        })
    }

    pub fn draw(&self, paint: &mut Paint, mut area: Rect) {
        let kind = self.answered().kind.unwrap_or_default().name();
        let format = self.preview.get().map_or(String::new(), |preview| format!("{kind}; {}", preview.format));
        paint.heading(&mut area, &Input::new(&self.path).name(), &format);
        let flags = self.request.options.flags();
        if !flags.is_empty() {
            paint.say_below(&mut area, (format!("Your answers: {flags}"), Tone::Dim));
        }
        let Some((preview, table)) = self.preview.or_explain(paint, area).zip(self.table()) else { return };
        match &preview.outcome {
            Ok(report) => {
                paint.say(
                    &mut area,
                    Phrase::from(("Ready. ", Tone::Accent))
                        .then(format!("Importing would give {}.", report.sentence), Tone::Plain),
                );
                report.notes.iter().take(3).for_each(|note| paint.say(&mut area, note));
            }
            Err(question) => {
                paint.say(
                    &mut area,
                    Phrase::from(("Not yet: ", Tone::Warning)).then(format!("{question}."), Tone::Plain),
                );
                paint.say(&mut area, ("Here, Enter gives a column its role and a gives any other answer.", Tone::Dim));
            }
        }
        area.take_top(1);
        match (table.rows.is_empty(), self.view) {
            (true, View::Skipped) => paint.say(&mut area, "No row is skipped."),
            (true, View::Columns) => {}
            (true, View::Quotes) => paint.say(&mut area, "There are no quotes to show."),
            _ => paint.table(&mut area, &table, Some(self.cursor)),
        }
    }
}
