//! The posts behind a period, those set aside, and the queue of posts to label.

use foldhash::HashSet;

use super::{POSTS_SHOWN, SentimentTab};
use crate::analysis::sentiment::{Index, Judged, Validation};
use crate::catalogue::{calendar, say, sentences};
use crate::export::Tone;
use crate::export::sentiment::lean_cell;
use crate::jobs::sentiment;
use crate::market::posts::{Label, Lean, Post, PostId};
use crate::row;
use crate::tui::paint::{Carve, Paint, Phrase, Rect};
use crate::tui::{Desk, Slot};
use crate::wording::sentiment as wording;

/// No row of a list has room for more of a post's characters.
const OPENING: usize = 200;

/// Shows the label at once, and stores it in the background.
pub fn label(judged: &mut Judged, lean: Lean, desk: &Desk) {
    judged.post.label = Some(Label { lean, by_person: true });
    let id = judged.id;
    desk.write(move |work| work.store.label_post(id, lean).map(|()| String::new()));
}

fn opening(post: &Post) -> String {
    post.text.chars().take(OPENING).collect()
}

/// The reasons, and then as much of the text as fits.
fn draw_post(paint: &mut Paint, mut area: Rect, judged: &Judged) {
    let mut reasons = Phrase::default();
    if let Some(label) = judged.post.label {
        let labelled = say!(sentiment_labelled, lean = wording::lean(label.lean), by_person = label.by_person);
        reasons = reasons.then(labelled + " ", Tone::Accent);
    }
    let guess =
        say!(sentiment_reads_as, lean = wording::lean(judged.verdict.lean), explained = !judged.words.is_empty());
    reasons = reasons.then(guess + " ", Tone::Dim);
    for (word, weight) in &judged.words {
        let (sign, tone) = if *weight > 0.0 { ('+', Tone::Up) } else { ('-', Tone::Down) };
        reasons = reasons.then(format!("{sign}{word}  "), tone);
    }
    paint.say(&mut area, reasons);
    let fitting: String = judged.post.text.chars().take(area.area() as usize).collect();
    fitting.lines().for_each(|line| paint.say(&mut area, line));
}

impl SentimentTab {
    /// Draws the chosen post at the foot of the area, and leaves the rest for the list.
    fn draw_chosen(&self, paint: &mut Paint, area: &mut Rect, posts: &[Judged]) {
        let mut detail = area.take_bottom((area.height / 4).max(4));
        paint.heading(&mut detail, "", "");
        if let Some(judged) = posts.get(self.cursor) {
            draw_post(paint, detail, judged);
        }
    }

    pub(super) fn draw_posts(&self, paint: &mut Paint, mut area: Rect, index: &Index) {
        let period = self.period(index);
        let viewed = period.tally.counted > 0;
        let remark = match period.tally.posts() as usize > POSTS_SHOWN {
            true => say!(sentiment_posts_cut, count = POSTS_SHOWN, viewed),
            false => say!(sentiment_posts_order, viewed),
        };
        paint.heading(&mut area, &say!(sentiment_posts_title, posts = wording::posts_about(&index.topic)), &remark);
        paint.say(&mut area, wording::period(index, period));
        let Some(posts) = self.posts.or_explain(paint, area).filter(|posts| !posts.is_empty()) else { return };
        self.draw_chosen(paint, &mut area, posts);
        let titles = [
            say!(sentiment_title_date),
            say!(sentiment_title_leans),
            say!(sentiment_title_views),
            say!(sentiment_title_text),
        ];
        paint.list(&mut area, &titles, posts.len(), Some(self.cursor), |at| {
            let post = &posts[at].post;
            row![post.day, lean_cell(posts[at].lean()), post.views.map(|views| views as usize), opening(post)]
        });
    }

    pub(super) fn draw_set_aside(&self, paint: &mut Paint, mut area: Rect) {
        paint.heading(&mut area, &say!(sentiment_set_aside_title), "");
        let Some(posts) = self.posts.or_explain(paint, area) else { return };
        paint.say(&mut area, say!(sentiment_set_aside_about, any = !posts.is_empty()));
        if !posts.is_empty() {
            self.draw_chosen(paint, &mut area, posts);
            paint.list(
                &mut area,
                &[say!(sentiment_title_date), say!(sentiment_title_text)],
                posts.len(),
                Some(self.cursor),
                |at| row![posts[at].post.day, opening(&posts[at].post)],
            );
        }
    }

    /// Takes the post off the list at once, and stores that in the background.
    pub(super) fn restore(&mut self, desk: &Desk) {
        let Some(posts) = self.posts.get_mut().filter(|posts| self.cursor < posts.len()) else { return };
        let id = posts.remove(self.cursor).id;
        self.cursor = self.cursor.min(posts.len().saturating_sub(1));
        desk.write(move |work| Ok(say!(sentiment_restored, count = sentiment::restore(work, &[id])?)));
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
            self.topic = topic;
            self.waiting.clear();
            self.fresh = Slot::default();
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

    pub fn draw(&self, paint: &mut Paint, mut area: Rect, validation: &Validation) {
        let title = say!(sentiment_labelling_title, posts = wording::posts_about(&self.topic));
        paint.heading(&mut area, &title, &say!(sentiment_labelled_now, count = self.labelled));
        paint.say(&mut area, say!(sentiment_labelling_question));
        paint.say_below(&mut area, (sentences([wording::judged_by(validation), say!(sentiment_retrains)]), Tone::Dim));
        area.take_top(1);
        match self.waiting.first() {
            Some(judged) => {
                paint.line(&mut area, (judged.post.day.map(calendar::date).unwrap_or_default(), Tone::Dim));
                draw_post(paint, area, judged);
            }
            None if self.fresh.or_explain(paint, area).is_some() => paint.say(&mut area, say!(sentiment_none_waiting)),
            None => {}
        }
    }
}
