//! A line to type on, with a list that the typing narrows where there are choices.

use tui_input::{Input, InputRequest};
use unicode_width::UnicodeWidthStr;

use super::paint::{Carve, Paint, Phrase, Rect};
use super::{Key, Step};
use crate::export::{Cell, Tone};
use crate::market::{fold, tidy};
use crate::row;

/// Who gets the reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Tab,
    Find,
    Palette,
    Export,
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

/// The places of the names that match, best first. Names that hold every word as typed leave out looser matches.
pub(super) fn fuzzy(query: &str, names: &[&str]) -> Vec<usize> {
    let words: Vec<String> = query.split_whitespace().map(fold).collect();
    if words.is_empty() {
        return (0..names.len()).collect();
    }
    let folded: Vec<String> = names.iter().map(|name| fold(name)).collect();
    let mut exact: Vec<usize> =
        (0..names.len()).filter(|&at| words.iter().all(|word| folded[at].contains(word))).collect();
    exact.sort_by_key(|&at| (folded[at] != words.concat(), !folded[at].starts_with(&words[0])));
    if !exact.is_empty() {
        return exact;
    }
    // Letters left out ("grlc"), or a slip in a word ("tomatoe").
    let query = words.concat();
    let likeness = |at: usize| {
        let mut letters = folded[at].chars();
        let parts = names[at].split(|c: char| !c.is_alphanumeric()).map(fold).chain([folded[at].clone()]);
        let nearest = parts.map(|part| strsim::jaro_winkler(&query, &part)).fold(0.0, f64::max);
        (nearest >= 0.88 || query.chars().all(|wanted| letters.any(|letter| letter == wanted))).then_some((nearest, at))
    };
    let mut near: Vec<_> = (0..names.len()).filter_map(likeness).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    near.into_iter().map(|(_, at)| at).collect()
}

impl Prompt {
    pub fn line(question: &str, initial: &str) -> Prompt {
        let input = Input::new(initial.into());
        Prompt { purpose: Purpose::Tab, question: question.into(), input, choices: None, shown: Vec::new(), cursor: 0 }
    }

    pub fn list(question: &str, choices: impl Iterator<Item = (String, String)>) -> Prompt {
        let choices: Vec<_> = choices.collect();
        Prompt { shown: (0..choices.len()).collect(), choices: Some(choices), ..Prompt::line(question, "") }
    }

    pub fn of(self, purpose: Purpose) -> Prompt {
        Prompt { purpose, ..self }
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
            Key::Paste(text) => tidy(text).chars().take(1000).map(InputRequest::InsertChar).collect(),
            Key::Named("backspace") => vec![InputRequest::DeletePrevChar],
            Key::Named("delete") => vec![InputRequest::DeleteNextChar],
            Key::Named("left") => vec![InputRequest::GoToPrevChar],
            Key::Named("right") => vec![InputRequest::GoToNextChar],
            Key::Named("home") | Key::Ctrl('a') => vec![InputRequest::GoToStart],
            Key::Named("end") | Key::Ctrl('e') => vec![InputRequest::GoToEnd],
            Key::Ctrl('u') => vec![InputRequest::DeleteLine],
            Key::Ctrl('w') => vec![InputRequest::DeletePrevWord],
            _ => return Reply::Pending,
        };
        for request in requests {
            self.input.handle(request);
        }
        if let Some(choices) = &self.choices {
            self.shown = fuzzy(self.text(), &choices.iter().map(|choice| choice.0.as_str()).collect::<Vec<_>>());
            self.cursor = 0;
        }
        Reply::Pending
    }

    /// The line goes in `status`; choices cover `body`.
    pub fn draw(&self, paint: &mut Paint, mut body: Rect, mut status: Rect) {
        if let Some(choices) = &self.choices {
            paint.clear(body);
            paint.rows(
                &mut body,
                &["Type to narrow, Enter to choose", ""],
                self.shown.len(),
                Some(self.cursor),
                |at| {
                    let (choice, remark) = &choices[self.shown[at]];
                    row![choice, Cell::Toned(remark.clone(), Tone::Accent)]
                },
            );
        }
        status.take_left(1);
        // A long question gets a line of its own, to leave room for the reply.
        let mut question = format!("{} ", self.question);
        if question.width() * 3 > usize::from(status.width) * 2 {
            body.take_left(1);
            paint.say_below(&mut body, (std::mem::replace(&mut question, "> ".into()), Tone::Heading));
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
}
