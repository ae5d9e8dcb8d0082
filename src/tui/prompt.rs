//! A line to type on, with a list that the typing narrows where there are choices.

use std::any::Any;

use tui_input::{Input, InputRequest};
use unicode_width::UnicodeWidthStr;

use super::actions::Action;
use super::desk::Scope;
use super::paint::{Carve, Paint, Phrase, Rect};
use super::{Desk, Key, Step};
use crate::catalogue::say;
use crate::export::{Cell, Tone};
use crate::market::spelling::search;
use crate::market::tidy;
use crate::row;

const LONGEST_PASTE: usize = 1000;

/// Takes the tab that asked, the text typed and the place of the choice.
type OnReply = Box<dyn FnOnce(&mut dyn Any, &str, usize, &mut Desk)>;

/// What the reply is for.
pub(super) enum Purpose {
    Tab(OnReply),
    Find,
    Export,
    /// What each choice stands for.
    Palette(Vec<Action>),
    Scope(Vec<Scope>),
}

pub(super) struct Prompt {
    pub purpose: Purpose,
    question: String,
    input: Input,
    /// Each with a remark.
    choices: Option<Vec<(String, String)>>,
    shown: Vec<usize>,
    cursor: usize,
}

pub(super) enum Reply {
    Pending,
    Cancelled,
    /// The text, and its place among the choices.
    Given(String, usize),
}

impl Prompt {
    pub fn line(question: &str, initial: &str, purpose: Purpose) -> Prompt {
        let input = Input::new(initial.into());
        Prompt { purpose, question: question.into(), input, choices: None, shown: Vec::new(), cursor: 0 }
    }

    pub fn list(question: &str, choices: impl IntoIterator<Item = (String, String)>, purpose: Purpose) -> Prompt {
        let choices: Vec<_> = choices.into_iter().collect();
        Prompt { shown: (0..choices.len()).collect(), choices: Some(choices), ..Prompt::line(question, "", purpose) }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn step(&mut self, step: Step) {
        self.cursor = step.from(self.cursor, self.shown.len());
    }

    pub fn press(&mut self, key: &Key) -> Reply {
        let requests = match key {
            Key::Named("esc") => return Reply::Cancelled,
            Key::Named("enter") => {
                return match (&self.choices, self.shown.get(self.cursor)) {
                    (None, _) => Reply::Given(self.text().trim().into(), 0),
                    (Some(choices), Some(&index)) => Reply::Given(choices[index].0.clone(), index),
                    (Some(_), None) => Reply::Pending,
                };
            }
            Key::Char(c) => vec![InputRequest::InsertChar(*c)],
            Key::Paste(text) => tidy(text).chars().take(LONGEST_PASTE).map(InputRequest::InsertChar).collect(),
            Key::Named("backspace") => vec![InputRequest::DeletePrevChar],
            Key::Named("delete") => vec![InputRequest::DeleteNextChar],
            Key::Named("left") => vec![InputRequest::GoToPrevChar],
            Key::Named("right") => vec![InputRequest::GoToNextChar],
            Key::Named("home") | Key::Ctrl('a') => vec![InputRequest::GoToStart],
            Key::Named("end") | Key::Ctrl('e') => vec![InputRequest::GoToEnd],
            Key::Alt('b') => vec![InputRequest::GoToPrevWord],
            Key::Alt('f') => vec![InputRequest::GoToNextWord],
            Key::Ctrl('u') => vec![InputRequest::DeleteLine],
            Key::Ctrl('w') => vec![InputRequest::DeletePrevWord],
            _ => return Reply::Pending,
        };
        for request in requests {
            self.input.handle(request);
        }
        if let Some(choices) = &self.choices {
            self.shown = search(self.text(), &choices.iter().map(|choice| choice.0.as_str()).collect::<Vec<_>>());
            self.cursor = 0;
        }
        Reply::Pending
    }

    /// The line goes in `status`; a long question and the choices cover the foot of `body`.
    pub fn draw(&self, paint: &mut Paint, mut body: Rect, mut status: Rect) {
        status.take_left(1);
        let mut question = format!("{} ", self.question);
        // A long question gets rows of its own, to leave room for the reply.
        if question.width() * 3 > usize::from(status.width) * 2 {
            let long = Phrase::from((std::mem::replace(&mut question, "> ".into()), Tone::Heading));
            let mut strip = body.take_bottom(long.height(status.width));
            paint.clear(strip);
            strip.take_left(1);
            paint.say(&mut strip, long);
        }
        if let Some(choices) = &self.choices {
            self.draw_choices(choices, paint, body);
        }
        let room = usize::from(status.width).saturating_sub(question.width() + 1);
        let mut before: String = self.text().chars().take(self.input.cursor()).collect();
        let after = &self.text()[before.len()..];
        while before.width() > room {
            before.remove(0);
        }
        let line = Phrase::from((question, Tone::Heading)).then(before, Tone::Plain).then("_", Tone::Accent);
        paint.line(&mut status, line.then(after, Tone::Plain));
    }

    fn draw_choices(&self, choices: &[(String, String)], paint: &mut Paint, mut body: Rect) {
        let with_header_and_border = u16::try_from(choices.len() + 3).unwrap_or(u16::MAX);
        let mut area = body.take_bottom(with_header_and_border);
        paint.clear(area);
        if !paint.lean() {
            area = paint.boxed(area);
        }
        paint.rows(&mut area, &[say!(prompt_choose), String::new()], self.shown.len(), Some(self.cursor), |at| {
            let (choice, remark) = &choices[self.shown[at]];
            row![choice, Cell::Toned(remark.clone(), Tone::Accent)]
        });
    }
}
