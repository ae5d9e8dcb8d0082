//! Words proposed for the list, and the comparison of classifiers.

use super::SentimentTab;
use crate::analysis::sentiment::Validation;
use crate::catalogue::say;
use crate::export::sentiment::{learner_cell, proposals_table};
use crate::export::{Cell, Tone};
use crate::market::posts::{DeskWords, Lean, leaning_word};
use crate::market::words;
use crate::row;
use crate::tui::Desk;
use crate::tui::paint::{Carve, Paint, Rect};
use crate::wording::sentiment as wording;

fn save(word: String, lean: Lean, desk: &Desk) {
    desk.write(move |work| {
        let told = say!(sentiment_word_saved, word, lean = wording::lean(lean));
        work.store.change_words(&DeskWords { leaning: vec![(word, lean)], keywords: Vec::new() }, &[]).map(|_| told)
    });
}

pub fn add_word(text: &str, desk: &mut Desk) {
    match leaning_word(text) {
        Ok((word, lean)) => save(word, lean, desk),
        Err(error) => desk.warn(error.to_string()),
    }
}

impl SentimentTab {
    pub(super) fn accept_word(&mut self, lean: Lean, desk: &Desk) {
        if let Some(proposals) = self.proposals.get_mut().filter(|proposals| self.cursor < proposals.len()) {
            save(proposals.remove(self.cursor).word, lean, desk);
        }
    }

    pub(super) fn draw_words(&self, paint: &mut Paint, mut area: Rect) {
        paint.heading(&mut area, &say!(sentiment_words_title), "");
        paint.say(&mut area, say!(sentiment_words_about));
        paint.say_below(&mut area, (say!(sentiment_words_foot), Tone::Dim));
        area.take_top(1);
        match self.proposals.or_explain(paint, area) {
            Some(proposals) if proposals.is_empty() => paint.say(&mut area, say!(sentiment_words_none)),
            Some(proposals) => {
                let row = |at: usize| proposals_table(&proposals[at..=at]).rows.concat();
                paint.list(&mut area, &proposals_table(&[]).headings(), proposals.len(), Some(self.cursor), row);
            }
            None => {}
        }
    }

    pub(super) fn draw_classifiers(&self, paint: &mut Paint, mut area: Rect, validation: &Validation) {
        paint.heading(&mut area, &say!(sentiment_classifiers_title), "");
        paint.say(&mut area, wording::judged_by(validation));
        area.take_top(1);
        let Some(evaluation) = self.evaluation.or_explain(paint, area) else { return };
        paint.say(&mut area, wording::evaluation(evaluation));
        area.take_top(1);
        let titles = [
            say!(sentiment_title_model),
            say!(sentiment_title_right),
            say!(sentiment_title_range),
            say!(sentiment_title_seconds),
        ];
        paint.rows(&mut area, &titles, evaluation.scores.len(), None, |at| {
            let score = &evaluation.scores[at];
            let range = say!(sentiment_range, low = words::percent(score.low), high = words::percent(score.high));
            row![learner_cell(score.learner), Cell::Percent(score.accuracy), range, Cell::Number(score.seconds, 2)]
        });
    }
}
