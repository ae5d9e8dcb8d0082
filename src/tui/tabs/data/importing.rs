//! A file's preview, and the answers that correct it.

use std::path::PathBuf;

use super::{Action, DataTab};
use crate::catalogue::{Label, label, say};
use crate::export::{Table, Tone, column};
use crate::import::{Answer, Column, Hint, Input, Options, Role};
use crate::jobs::import::{Kind, Preview, Request, import, preview, sources};
use crate::market::IndicatorKind;
use crate::store::Ahead;
use crate::tui::paint::{Carve, Paint, Phrase, Rect};
use crate::tui::{Desk, Slot, Step};

const SKIPPED_SHOWN: usize = 1000;
const NOTES_SHOWN: usize = 3;

/// The flags of `Options`, but for `--column`.
const FLAGS: [(&str, Label); 18] = [
    ("product", label!(import_flag_product)),
    ("variety", label!(import_flag_variety)),
    ("market", label!(import_flag_market)),
    ("region", label!(import_flag_region)),
    ("level", label!(import_flag_level)),
    ("unit", label!(import_flag_unit)),
    ("currency", label!(import_flag_currency)),
    ("every", label!(import_flag_every)),
    ("date", label!(import_flag_date)),
    ("date-order", label!(import_flag_date_order)),
    ("decimal", label!(import_flag_decimal)),
    ("across", label!(import_flag_across)),
    ("repeats", label!(import_flag_repeats)),
    ("hidden", label!(import_flag_hidden)),
    ("sheet", label!(import_flag_sheet)),
    ("header-line", label!(import_flag_header_line)),
    ("encoding", label!(import_flag_encoding)),
    ("delimiter", label!(import_flag_delimiter)),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    Columns,
    Quotes,
    Skipped,
}

/// Something that a person can answer.
enum Topic {
    Hint(Hint),
    Flag(&'static str),
    Kind,
    Source,
    Correct,
    Ahead,
}

pub struct Importing {
    path: PathBuf,
    request: Request,
    view: View,
    cursor: usize,
    preview: Slot<Preview>,
}

/// As `Desk::ask`, for the open preview.
fn ask(desk: &mut Desk, question: &str, initial: &str, then: impl FnOnce(&mut Importing, &str, &mut Desk) + 'static) {
    desk.ask(question, initial, |tab: &mut DataTab, text, desk| {
        _ = tab.importing.as_mut().map(|open| then(open, text, desk))
    });
}

/// As `Desk::choose`, for the open preview.
fn choose<C: 'static>(
    desk: &mut Desk,
    question: &str,
    choices: impl IntoIterator<Item = (String, C)>,
    then: impl FnOnce(&mut Importing, C, &mut Desk) + 'static,
) {
    desk.choose(question, choices, |tab: &mut DataTab, choice, desk| {
        _ = tab.importing.as_mut().map(|open| then(open, choice, desk))
    });
}

impl Importing {
    pub fn new(path: PathBuf) -> Importing {
        Importing { path, request: Request::default(), view: View::Columns, cursor: 0, preview: Slot::default() }
    }

    pub fn shows_columns(&self) -> bool {
        self.view == View::Columns && self.preview.get().is_some()
    }

    /// For a job on another thread.
    fn job(&self) -> (Input, Request) {
        (Input::new(&self.path), self.request.clone())
    }

    pub fn refresh(&mut self, desk: &Desk) {
        let (input, request) = self.job();
        self.preview.compute(desk, format!("{request:?}"), move |work| preview(work, &input, &request));
    }

    pub fn step(&mut self, step: Step) {
        self.cursor = step.from(self.cursor, self.table().map_or(0, |table| table.rows.len()));
    }

    /// By the saved answers too, once the preview has found them.
    fn kind(&self) -> Kind {
        self.preview.get().map_or(&self.request, |preview| &preview.request).kind.unwrap_or_default()
    }

    /// True once the import is on its way.
    pub fn act(&mut self, action: Action, desk: &mut Desk) -> bool {
        let ready = self.preview.get().is_some_and(|preview| preview.outcome.is_ok());
        let (input, request) = self.job();
        match action {
            Action::Import | Action::Save if !ready => desk.warn(say!(import_cannot_yet)),
            Action::Import => {
                desk.write(move |work| {
                    Ok(say!(import_done, file = input.name(), summary = import(work, &input, &request)?.sentence))
                });
                return true;
            }
            Action::Save => {
                ask(desk, &say!(import_prompt_source), self.request.source.as_deref().unwrap_or(""), |_, name, desk| {
                    let name = name.to_string();
                    desk.write(move |work| sources::save(work.store, &name, &input, &request));
                })
            }
            Action::Role => {
                let roles = self.kind().roles().into_iter().map(|role| (role.to_string(), Some(role)));
                let choices = roles.chain([(say!(import_automatic), None)]);
                choose(desk, &say!(import_prompt_role), choices, |open, role, _| open.give_role(open.cursor, role));
            }
            Action::Answer => choose(desk, &say!(import_prompt_answer), self.topics(), Importing::take_up),
            _ => {
                self.view = [View::Quotes, View::Skipped, View::Columns][self.view as usize];
                self.cursor = 0;
            }
        }
        false
    }

    /// The question's own hints come first.
    fn topics(&self) -> Vec<(String, Topic)> {
        let question = self.preview.get().and_then(Preview::question);
        let hints = question.into_iter().flat_map(|question| &question.hints);
        let hints = hints.map(|hint| (hint.to_string(), Topic::Hint(hint.clone())));
        let of_options = FLAGS.map(|(flag, about)| (flag, about, Topic::Flag(flag)));
        let of_request = [
            ("kind", label!(import_flag_kind), Topic::Kind),
            ("source", label!(import_flag_source), Topic::Source),
            ("correct", label!(import_flag_correct), Topic::Correct),
            ("ahead", label!(data_flag_ahead), Topic::Ahead),
        ];
        let asked = self.preview.get().map_or(&[][..], Preview::flags_asked);
        let mut flags: Vec<_> = of_options.into_iter().chain(of_request).collect();
        flags.sort_by_key(|(flag, ..)| asked.iter().position(|asked| asked == flag).unwrap_or(usize::MAX));
        hints.chain(flags.into_iter().map(|(flag, about, topic)| (format!("{flag:12} {about}"), topic))).collect()
    }

    fn take_up(&mut self, topic: Topic, desk: &mut Desk) {
        match topic {
            Topic::Hint(Hint::Source(name)) => self.request.source = Some(name),
            Topic::Hint(hint) => hint.answers().into_iter().for_each(|answer| self.give(answer, desk)),
            Topic::Flag(flag) => self.give(Answer::Open(flag), desk),
            Topic::Kind => {
                choose(desk, "kind:", Kind::ALL.map(|kind| (kind.label().text(), kind)), Importing::set_kind)
            }
            Topic::Source => ask(desk, "source:", "", |open, name, _| {
                open.request.source = Some(name.to_string()).filter(|name| !name.is_empty());
            }),
            Topic::Ahead => {
                let choices = [(say!(data_ahead_skip), Ahead::Skip), (say!(data_ahead_keep), Ahead::Keep)];
                choose(desk, "ahead:", choices, |open, ahead, _| open.request.rules.ahead = Some(ahead))
            }
            Topic::Correct => {
                choose(desk, "correct:", [(say!(import_no), false), (say!(import_yes), true)], |open, correct, _| {
                    open.request.rules.correct = correct;
                })
            }
        }
    }

    fn set_kind(&mut self, kind: Kind, desk: &mut Desk) {
        self.request.kind = Some(kind);
        self.request.options.columns.clear();
        if kind == Kind::Indicators {
            let choices = IndicatorKind::ALL.map(|kind| (kind.name().into(), kind));
            choose(desk, "kind:", choices, |open, kind, _| open.request.indicator = Some(kind));
        }
    }

    /// Asks for whatever the answer leaves open.
    fn give(&mut self, answer: Answer, desk: &mut Desk) {
        match answer {
            Answer::Given(flag, value) => {
                self.request.options.set(flag, &value).unwrap_or_else(|mistake| desk.warn(mistake))
            }
            Answer::Column(column) => self.request.options.give(column),
            Answer::Open(flag) => {
                let question = format!("{flag}:");
                let give =
                    move |open: &mut Importing, value, desk: &mut Desk| open.give(Answer::Given(flag, value), desk);
                match &Options::choices(flag)[..] {
                    [] => ask(desk, &question, "", move |open, value, desk| give(open, value.to_string(), desk)),
                    values => choose(desk, &question, values.iter().map(|value| (value.clone(), value.clone())), give),
                }
            }
            Answer::OpenColumn(role) => {
                let columns = self.preview.get().into_iter().flat_map(|preview| &preview.columns);
                let choices =
                    columns.enumerate().map(|(at, column)| (format!("{}: {}", column.label, column.cells), at));
                choose(desk, &say!(import_prompt_column), choices, move |open, at, _| open.give_role(at, Some(role)));
            }
        }
    }

    /// A role that several columns can share is added to this one; any other moves to it. `None` withdraws it.
    fn give_role(&mut self, column: usize, role: Option<&str>) {
        let Some(preview) = self.preview.get() else { return };
        let Some(own) = preview.columns.get(column) else { return };
        let options = &mut self.request.options;
        let Some(role) = role else { return options.columns.retain(|told| told.name != own.label) };
        let holders: Vec<_> = preview.columns.iter().filter(|column| column.role == role).collect();
        let shared = [Role::Price, Role::Low, Role::High, Role::Volume, Role::Variety, Role::Ignore].map(Role::name);
        if !shared.contains(&role) {
            options.columns.retain(|told| told.role != role);
        } else if holders.len() > 1 {
            holders.iter().for_each(|column| options.give(Column { role: role.into(), name: column.label.clone() }));
        }
        options.give(Column { role: role.into(), name: own.label.clone() });
    }

    pub fn table(&self) -> Option<Table> {
        let preview = self.preview.get()?;
        Some(match self.view {
            View::Columns => preview.columns_table(),
            View::Quotes => preview.quotes_table(),
            View::Skipped => Table::of(preview.outcome.iter().flat_map(|report| &report.skipped).take(SKIPPED_SHOWN))
                .column(column!("line", import_column_line), |row| row.line as usize)
                .column(column!("skipped because", import_column_skipped_because), |row| row.reason.to_string())
                .done(),
        })
    }

    pub fn draw(&self, paint: &mut Paint, mut area: Rect) {
        let format =
            self.preview.get().map_or(String::new(), |preview| format!("{}; {}", self.kind().label(), preview.format));
        paint.heading(&mut area, &Input::new(&self.path).name(), &format);
        let flags = self.request.options.flags();
        if !flags.is_empty() {
            paint.say_below(&mut area, (say!(import_your_answers, flags), Tone::Dim));
        }
        let Some((preview, table)) = self.preview.or_explain(paint, area).zip(self.table()) else { return };
        draw_outcome(preview, paint, &mut area);
        area.take_top(1);
        match (table.rows.is_empty(), self.view) {
            (true, View::Skipped) => paint.say(&mut area, say!(import_nothing_skipped)),
            (true, View::Columns) => {}
            (true, View::Quotes) => paint.say(&mut area, say!(import_no_quotes)),
            _ => paint.table(&mut area, &table, Some(self.cursor)),
        }
    }
}

fn draw_outcome(preview: &Preview, paint: &mut Paint, area: &mut Rect) {
    let headed = |heading: String, tone, text: String| Phrase::from((heading + " ", tone)).then(text, Tone::Plain);
    match &preview.outcome {
        Ok(report) => {
            paint.say(
                area,
                headed(say!(import_ready), Tone::Accent, say!(import_would_give, summary = report.sentence)),
            );
            report
                .sample
                .iter()
                .take(1)
                .chain(report.notes.iter().take(NOTES_SHOWN))
                .for_each(|note| paint.say(area, note));
        }
        Err(error) => {
            let matter = preview.question().map_or_else(|| format!("{error:#}"), |question| question.matter());
            paint.say(area, headed(say!(import_not_yet), Tone::Warning, matter));
            for hint in preview.question().into_iter().flat_map(|question| &question.hints) {
                paint.say(area, hint.to_string());
            }
            paint.say(area, (say!(import_how_to_answer), Tone::Dim));
        }
    }
}
