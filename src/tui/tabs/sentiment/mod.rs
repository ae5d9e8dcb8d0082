//! The Sentiment tab: the index, the posts behind it, and what follows a rise in it.

mod diagnostics;
mod index;
mod keys;
mod posts;
mod responses;
mod words;

use self::diagnostics::Page;
use self::keys::Action;
use self::posts::Queue;
use self::responses::Responses;
use crate::analysis::impulse::Prior;
use crate::analysis::sentiment::{
    EVERY_POST, Evaluation, Index, Judge, Judged, Ledger, Period, Proposal, Topic, evaluate,
};
use crate::export::Table;
use crate::export::sentiment::{evaluation_table, index_table, posts_table, proposals_table};
use crate::jobs::{impulse, sentiment};
use crate::market::posts::Lean;
use crate::market::{Every, Periods, SeriesId, Summary};
use crate::tui::paint::{Carve, Paint, Rect};
use crate::tui::{Binding, Desk, Slot, Step, Tab};

const POSTS_SHOWN: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum View {
    #[default]
    Index,
    Posts,
    Label,
    Words,
    Classifiers,
    Responses,
    Diagnostics(Page),
}

/// The ledger, and its topics with their numbers of posts, largest first.
struct Board {
    ledger: Ledger,
    topics: Vec<(String, usize)>,
}

#[derive(Default)]
pub struct SentimentTab {
    view: View,
    board: Slot<Option<Board>>,
    topic: Option<String>,
    /// The selected series when the topic last followed it.
    followed: Option<SeriesId>,
    weekly: bool,
    /// The chosen period, counted back from the newest.
    back: usize,
    /// In the list of posts, words or parameters.
    cursor: usize,
    prices: Slot<Periods>,
    posts: Slot<Vec<Judged>>,
    queue: Queue,
    proposals: Slot<Vec<Proposal>>,
    evaluation: Slot<Evaluation>,
    responses: Responses,
}

impl SentimentTab {
    fn board(&self) -> Option<&Board> {
        self.board.get()?.as_ref().filter(|board| !board.topics.is_empty())
    }

    fn topic(&self) -> Option<&Topic> {
        let board = self.board()?;
        self.topic.as_ref().and_then(|name| board.ledger.named(name)).or(board.ledger.named(&board.topics[0].0))
    }

    fn every(&self) -> Every {
        if self.weekly { Every::Week } else { Every::Month }
    }

    fn index(&self) -> Option<(Index, Period)> {
        let index = Index::new(self.topic()?, self.every(), None);
        let period = index.periods[(index.periods.len() - 1).saturating_sub(self.back)];
        Some((index, period))
    }

    /// The selected series if the topic is about it, else the topic's longest one.
    fn series<'a>(&self, desk: &'a Desk) -> Option<&'a Summary> {
        let (ledger, topic) = (&self.board()?.ledger, self.topic()?);
        let selected =
            desk.selected().filter(|series| topic.name == EVERY_POST || ledger.concerns(topic, &series.key.product));
        selected.or_else(|| impulse::main_series(ledger, topic, desk.series()))
    }

    fn follow_selection(&mut self, desk: &Desk) {
        let (Some(board), Some(selected)) = (self.board(), desk.selected()) else { return };
        if self.followed != Some(selected.id) {
            if let Some(topic) = board.ledger.of_product(&selected.key.product) {
                self.topic = Some(topic.name.clone());
            }
            self.followed = Some(selected.id);
        }
    }

    fn show(&mut self, view: View) {
        (self.view, self.cursor) = (view, 0);
    }

    fn mark(&mut self, lean: Lean, desk: &mut Desk) {
        match self.view {
            View::Words => self.accept_word(lean, desk),
            View::Label => self.queue.label(lean, desk),
            _ => {
                if let Some(judged) = self.posts.get_mut().and_then(|posts| posts.get_mut(self.cursor)) {
                    posts::label(judged, lean, desk);
                }
            }
        }
    }

    fn shift(&mut self, by: isize) {
        match self.view {
            View::Responses => self.responses.shift(by),
            View::Diagnostics(page) => self.show(View::Diagnostics(page.turned(by))),
            _ => {
                let periods = self.index().map_or(0, |(index, _)| index.periods.len());
                (self.back, self.cursor) = (Step::By(-by).from(self.back, periods), 0);
            }
        }
    }

    fn draw_nothing(&self, paint: &mut Paint, area: Rect, desk: &Desk) {
        if self.board.or_explain(paint, area).is_none() {
            return;
        }
        if desk.is_stale(&sentiment::JOB) {
            return desk.explain_missing(&sentiment::JOB, paint, area);
        }
        let needs = "There are no dated posts yet. Import forum posts or news in English or Chinese: a table with a \
                     date and a text, JSON Lines or an RSS feed. Without posts, press v to see whether one market \
                     leads another.";
        paint.empty(area, needs, &["cropdesk import posts FILE --product garlic", "cropdesk demo"]);
    }
}

impl Tab for SentimentTab {
    type Action = Action;
    const BINDINGS: &'static [Binding<Action>] = keys::BINDINGS;

    fn offers(&self, action: Action, desk: &Desk) -> bool {
        self.has(action, desk)
    }

    fn act(&mut self, action: Action, desk: &mut Desk) {
        match action {
            Action::Earlier => self.shift(-1),
            Action::Later => self.shift(1),
            Action::Posts => self.show(View::Posts),
            Action::Label => self.show(View::Label),
            Action::Words => self.show(View::Words),
            Action::Classifiers => self.show(View::Classifiers),
            Action::Responses => {
                self.responses.compare(None);
                self.show(View::Responses);
            }
            Action::Versus => {
                let own = desk.selected().map_or_else(String::new, |series| series.name.clone());
                let others: Vec<_> =
                    desk.series().iter().map(|series| series.name.clone()).filter(|name| *name != own).collect();
                desk.choose_text(&format!("Compare {own} with"), others);
            }
            Action::Diagnostics => self.show(View::Diagnostics(Page::Tests)),
            Action::Every => (self.weekly, self.back) = (!self.weekly, 0),
            Action::Bullish => self.mark(Lean::Bullish, desk),
            Action::Bearish => self.mark(Lean::Bearish, desk),
            Action::Neutral => self.mark(Lean::Neutral, desk),
            Action::Skip => self.queue.skip(),
            Action::AddWord => desk.ask_text("A word and its side, as in frost=bullish:", ""),
            Action::Shock => self.responses.pair += 1,
            Action::Picture => self.responses.next_picture(),
            Action::Prior => {
                let prior = &mut self.responses.settings.prior;
                *prior = if *prior == Prior::Paper { Prior::Learned } else { Prior::Paper };
            }
        }
    }

    fn refresh(&mut self, desk: &mut Desk) {
        self.board.read(desk, (), |work| {
            let board = |ledger: Ledger| {
                let topics = ledger.topics().iter().map(|topic| (topic.name.clone(), topic.posts())).collect();
                Board { ledger, topics }
            };
            Ok(sentiment::stored_ledger(work)?.map(board))
        });
        self.follow_selection(desk);
        let (every, series) = (self.every(), self.series(desk).cloned());
        let topic = self.topic().map(|topic| topic.name.clone());
        match (self.view, topic) {
            (View::Responses | View::Diagnostics(_), topic) => self.responses.refresh(desk, series.zip(topic), every),
            (View::Index, _) => {
                if let Some(series) = series {
                    let key = (series.id, series.digest, every);
                    self.prices
                        .compute(desk, key, move |work| Ok(work.quick_series(&series)?.history.all().means(every)));
                }
            }
            (View::Posts, Some(topic)) => {
                let Some((_, Period { start, .. })) = self.index() else { return };
                let end = every.end(every.period(start));
                let key = (topic.clone(), start, end);
                self.posts.compute(desk, key, move |work| sentiment::posts(work, &topic, start, end, POSTS_SHOWN));
            }
            (View::Label, Some(topic)) => {
                let doubts = self.topic().into_iter().flat_map(|topic| &topic.doubts).map(|doubt| doubt.1).collect();
                self.queue.refresh(desk, topic, doubts);
            }
            (View::Words, _) => self.proposals.compute(desk, (), sentiment::proposals),
            (View::Classifiers, _) => self.evaluation.compute(desk, (), |work| {
                let judge = Judge::new(&work.store.desk_words()?);
                Ok(evaluate(&judge, &sentiment::examples(work.store)?, None, work.progress)?)
            }),
            _ => {}
        }
    }

    fn draw(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        area.take_left(u16::from(self.view != View::Index));
        match (self.view, self.board().zip(self.index())) {
            (View::Responses, _) => self.responses.draw(paint, area),
            (View::Diagnostics(page), _) => self.responses.draw_page(paint, area, page, self.cursor),
            (_, None) => self.draw_nothing(paint, area, desk),
            (View::Index, Some((board, (index, period)))) => self.draw_index(paint, area, desk, board, &index, &period),
            (View::Posts, Some((_, (index, period)))) => self.draw_posts(paint, area, &index, &period),
            (View::Label, Some((board, (index, _)))) => self.queue.draw(paint, area, &index.topic, &board.ledger),
            (View::Words, _) => self.draw_words(paint, area),
            (View::Classifiers, _) => self.draw_classifiers(paint, area),
        }
    }

    fn table(&self, _: &Desk) -> Option<Table> {
        match self.view {
            View::Index => self.index().map(|(index, _)| index_table(&index)),
            View::Posts => self.posts.get().map(|posts| posts_table(posts)),
            View::Label => Some(posts_table(&self.queue.waiting)),
            View::Words => self.proposals.get().map(|proposals| proposals_table(proposals)),
            View::Classifiers => self.evaluation.get().map(evaluation_table),
            View::Responses => self.responses.table(),
            View::Diagnostics(page) => self.responses.report().map(|report| page.table(report)),
        }
    }

    fn step(&mut self, step: Step, desk: &mut Desk) {
        let rows = match self.view {
            View::Index => {
                let (Some(board), Some(topic)) = (self.board(), self.topic()) else { return desk.step(step) };
                let place = board.topics.iter().position(|listed| listed.0 == topic.name).unwrap_or(0);
                (self.topic, self.back) = (Some(board.topics[step.from(place, board.topics.len())].0.clone()), 0);
                if let Some(id) = self.series(desk).map(|series| series.id) {
                    desk.select(id);
                    self.followed = Some(id);
                }
                return;
            }
            View::Responses => return self.responses.step(step),
            View::Posts => self.posts.get().map(Vec::len),
            View::Words => self.proposals.get().map(Vec::len),
            View::Diagnostics(page) => self.responses.report().map(|report| page.rows(report)),
            View::Label | View::Classifiers => None,
        };
        self.cursor = step.from(self.cursor, rows.unwrap_or(0));
    }

    fn back(&mut self, _: &mut Desk) -> bool {
        let before = self.view;
        self.show(if matches!(before, View::Diagnostics(_)) { View::Responses } else { View::Index });
        before != View::Index
    }

    fn resume(&mut self, _: &str, _: &mut Desk) {
        self.show(View::Index);
    }

    fn answer(&mut self, text: &str, desk: &mut Desk) {
        if self.view == View::Words {
            return words::add_word(text, desk);
        }
        self.responses.compare(desk.series().iter().find(|series| series.name == text).map(|series| series.id));
        self.show(View::Responses);
    }
}
