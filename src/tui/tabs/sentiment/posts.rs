//! The posts behind a period, and the queue of posts to label.

use foldhash::HashSet;

use super::{POSTS_SHOWN, SentimentTab};
use crate::analysis::sentiment::{Index, Judged, Ledger, Period, Topics};
use crate::export::Tone;
use crate::export::sentiment::lean_cell;
use crate::jobs::sentiment;
use crate::market::posts::{Label, Lean, PostId};
use crate::market::{Every, words};
use crate::row;
use crate::tui::paint::{Carve, Paint, Phrase, Rect};
use crate::tui::{Desk, Slot};

/// Shows the label at once, and stores it in the background.
pub fn label(judged: &mut Judged, lean: Lean, desk: &Desk) {
    judged.post.label = Some(Label { lean, by_person: true });
    let id = judged.id;
    desk.write(move |work| work.store.label_post(id, lean).map(|()| String::new()));
}

/// The reasons, and then as much of the text as fits.
fn draw_post(paint: &mut Paint, mut area: Rect, judged: &Judged) {
    let (post, guess) = (&judged.post, judged.verdict.lean);
    let mut reasons = Phrase::default();
    if let Some(label) = post.label {
        let by = if label.by_person { "at the desk" } else { "in its file" };
        reasons = reasons.then(format!("Labelled {} {by}. ", label.lean), Tone::Accent);
    }
    reasons = reasons.then(format!("Reads as {guess}: "), Tone::Dim);
    for (word, weight) in &judged.words {
        let (sign, tone) = if *weight > 0.0 { ('+', Tone::Up) } else { ('-', Tone::Down) };
        reasons = reasons.then(format!("{sign}{word}  "), tone);
    }
    paint.say(&mut area, reasons.then(if judged.words.is_empty() { "no telling words" } else { "" }, Tone::Dim));
    let fitting: String = post.text.chars().take(area.area() as usize).collect();
    fitting.lines().for_each(|line| paint.say(&mut area, line));
}

impl SentimentTab {
    pub(super) fn draw_posts(&self, paint: &mut Paint, mut area: Rect, index: &Index, period: &Period) {
        let cut = period.tally.posts() as usize > POSTS_SHOWN;
        let order = if period.tally.counted > 0 { "most read" } else { "newest" };
        let remark = if cut { format!("the {} {order}", words::count(POSTS_SHOWN)) } else { format!("{order} first") };
        paint.heading(&mut area, &format!("Reading {}", Topics::spoken(&index.topic)), &remark);
        paint.say(&mut area, index.sentence(period));
        let Some(posts) = self.posts.or_explain(paint, area).filter(|posts| !posts.is_empty()) else { return };
        let mut detail = area.take_bottom((area.height / 4).max(4));
        detail.take_top(1);
        paint.rows(&mut area, &["Date", "Leans", "Views", "Text"], posts.len(), Some(self.cursor), |at| {
            let (post, lean) = (&posts[at].post, lean_cell(posts[at].lean()));
            let opening: String = post.text.chars().take(200).collect();
            row![post.day.map(|day| day.format("%d %b")), lean, post.views.map(|views| views as usize), opening]
        });
        posts.get(self.cursor).into_iter().for_each(|judged| draw_post(paint, detail, judged));
    }
}

#[derive(Default)]
pub struct Queue {
    topic: String,
    /// The first is on the screen, and stays there when retraining reorders the rest.
    pub waiting: Vec<Judged>,
    fresh: Slot<Vec<Judged>>,
    passed: HashSet<PostId>,
    labelled: usize,
}

impl Queue {
    pub fn refresh(&mut self, desk: &Desk, topic: String, doubts: Vec<PostId>) {
        if self.topic != topic {
            (self.topic, self.waiting, self.fresh) = (topic, Vec::new(), Slot::default());
        }
        self.fresh.compute(desk, doubts.clone(), move |work| sentiment::doubts(work, &doubts));
        if let Some(fresh) = self.fresh.get_mut().filter(|fresh| !fresh.is_empty()) {
            self.waiting.truncate(1);
            let showing = self.waiting.first().map(|judged| judged.id);
            self.waiting.extend(
                fresh.drain(..).filter(|judged| Some(judged.id) != showing && !self.passed.contains(&judged.id)),
            );
        }
    }

    pub fn label(&mut self, lean: Lean, desk: &Desk) {
        if let Some(judged) = self.waiting.first_mut() {
            label(judged, lean, desk);
            self.labelled += 1;
        }
        self.skip();
    }

    pub fn skip(&mut self) {
        if !self.waiting.is_empty() {
            self.passed.insert(self.waiting.remove(0).id);
        }
    }

    pub fn draw(&self, paint: &mut Paint, mut area: Rect, topic: &str, ledger: &Ledger) {
        paint.heading(
            &mut area,
            &format!("Labelling {}", Topics::spoken(topic)),
            &format!("{} labelled now", self.labelled),
        );
        paint.say(&mut area, "Does it point to a higher price or a lower? Bad news for the crop is bullish.");
        let foot = ledger.judged_by();
        let more =
            if ledger.examples == 0 { "Five labels a side start the training." } else { "It retrains as you go." };
        paint.say_below(&mut area, (format!("{foot} {more}"), Tone::Dim));
        area.take_top(1);
        match self.waiting.first() {
            Some(judged) => {
                paint.line(
                    &mut area,
                    (judged.post.day.map_or_else(String::new, |day| Every::Day.label(day)), Tone::Dim),
                );
                draw_post(paint, area, judged);
            }
            None if self.fresh.or_explain(paint, area).is_some() => {
                paint.say(&mut area, "No post is waiting for a label.")
            }
            None => {}
        }
    }
}
