//! Words proposed for the list, and the comparison of classifiers.

use super::SentimentTab;
use crate::export::sentiment::proposals_table;
use crate::export::{Cell, Tone};
use crate::market::posts::{DeskWords, Lean, leaning_word};
use crate::market::words;
use crate::row;
use crate::tui::Desk;
use crate::tui::paint::{Carve, Paint, Rect};

fn save(word: String, lean: Lean, desk: &Desk) {
    desk.write(move |work| {
        let told = format!("\"{word}\" is now {lean}");
        work.store.change_words(&DeskWords { leaning: vec![(word, lean)], keywords: Vec::new() }, &[]).map(|_| told)
    });
}

pub fn add_word(text: &str, desk: &mut Desk) {
    match leaning_word(text) {
        Ok((word, lean)) => save(word, lean, desk),
        Err(error) => desk.warn(error),
    }
}

impl SentimentTab {
    pub(super) fn accept_word(&mut self, lean: Lean, desk: &Desk) {
        if let Some(proposals) = self.proposals.get_mut().filter(|proposals| self.cursor < proposals.len()) {
            save(proposals.remove(self.cursor).word, lean, desk);
        }
    }

    pub(super) fn draw_words(&self, paint: &mut Paint, mut area: Rect) {
        paint.heading(&mut area, "New words", "");
        paint.say(&mut area, "These keep the company of listed words in your posts. Mark those that point one way.");
        let foot =
            "Score: mean likeness to that side's words. Margin: its lead over the other side. Most are false leads.";
        paint.say_below(&mut area, (foot, Tone::Dim));
        area.take_top(1);
        match self.proposals.or_explain(paint, area) {
            Some(proposals) if proposals.is_empty() => paint.say(&mut area, "None yet: it takes a few hundred posts."),
            Some(proposals) => {
                let columns = proposals_table(&[]).headings();
                let row = |at: usize| proposals_table(&proposals[at..=at]).rows.concat();
                paint.rows(&mut area, &columns, proposals.len(), Some(self.cursor), row);
            }
            None => {}
        }
    }

    pub(super) fn draw_classifiers(&self, paint: &mut Paint, mut area: Rect) {
        paint.heading(&mut area, "Classifiers", "");
        let Some(evaluation) = self.evaluation.or_explain(paint, area) else { return };
        paint.say(&mut area, evaluation.sentence());
        area.take_top(1);
        let scores = &evaluation.scores;
        paint.rows(&mut area, &["Model", "Right", "95% range", "Seconds"], scores.len(), None, |at| {
            let [right, low, high] =
                [scores[at].accuracy, scores[at].low, scores[at].high].map(|share| words::number(share * 100.0, 1));
            row![
                &scores[at].model,
                format!("{right}%"),
                format!("{low} to {high}"),
                Cell::Number(scores[at].seconds, 2)
            ]
        });
    }
}
