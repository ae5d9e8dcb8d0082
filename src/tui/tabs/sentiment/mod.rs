//! The Sentiment tab: the index, the posts behind it, and what follows a rise in it.

mod diagnostics;
mod index;
mod keys;
mod posts;
mod responses;
mod words;

use self::diagnostics::Page;
use self::index::{Board, PriceChanges};
use self::keys::Action;
use self::posts::Queue;
use self::responses::Responses;
use crate::analysis::sentiment::{EVERY_POST, Evaluation, Index, Judged, Period, Proposal, Topic};
use crate::catalogue::say;
use crate::export::Table;
use crate::export::sentiment::{adverts_table, evaluation_table, index_table, posts_table, proposals_table};
use crate::jobs::sentiment::Listing;
use crate::jobs::{impulse, sentiment};
use crate::market::posts::Lean;
use crate::market::{Day, Every, SeriesId, Summary};
use crate::tui::paint::{Carve, Paint, Rect};
use crate::tui::{Binding, Desk, Slot, Step, Tab};

const POSTS_SHOWN: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum View {
    #[default]
    Index,
    Posts,
    SetAside,
    Label,
    Words,
    Classifiers,
    Responses,
    Diagnostics(Page),
}

#[derive(Default)]
pub struct SentimentTab {
    view: View,
    board: Slot<Board>,
    topic: Option<String>,
    /// The series that goes with the topic.
    series: Option<Summary>,
    /// The selected series when the topic last followed it.
    followed: Option<SeriesId>,
    /// The selected series' product, if no posts are about it.
    unmentioned: Option<String>,
    weekly: bool,
    /// The chosen period, counted back from the newest.
    back: usize,
    /// In the list of posts, words or parameters.
    cursor: usize,
    prices: Slot<PriceChanges>,
    posts: Slot<Vec<Judged>>,
    queue: Queue,
    proposals: Slot<Vec<Proposal>>,
    evaluation: Slot<Evaluation>,
    responses: Responses,
}

impl SentimentTab {
    fn board(&self) -> Option<&Board> {
        self.board.get().filter(|board| !board.entries.is_empty())
    }

    /// The topic's place in the board's list.
    fn row(&self, board: &Board) -> usize {
        board.entries.iter().position(|entry| Some(&entry.topic) == self.topic.as_ref()).unwrap_or(0)
    }

    fn topic(&self) -> Option<&Topic> {
        let board = self.board()?;
        board.counts.named(&board.entries[self.row(board)].topic)
    }

    fn every(&self) -> Every {
        if self.weekly { Every::Week } else { Every::Month }
    }

    fn index(&self) -> Option<&Index> {
        let board = self.board()?;
        let entry = &board.entries[self.row(board)];
        Some(if self.weekly { &entry.weeks } else { &entry.months })
    }

    fn period<'a>(&self, index: &'a Index) -> &'a Period {
        &index.periods[(index.periods.len() - 1).saturating_sub(self.back)]
    }

    /// The selected series if the topic is about it, else the topic's longest one.
    fn find_series<'a>(&self, desk: &'a Desk) -> Option<&'a Summary> {
        let counts = &self.board()?.counts;
        let topic = self.topic()?;
        let selected =
            desk.selected().filter(|series| topic.name == EVERY_POST || counts.concerns(topic, &series.key.product));
        selected.or_else(|| impulse::main_series(counts, topic, desk.series()))
    }

    fn follow_selection(&mut self, desk: &Desk) {
        let (Some(board), Some(selected)) = (self.board(), desk.selected()) else { return };
        let own = board.counts.of_product(&selected.key.product).map(|topic| topic.name.clone());
        self.unmentioned = own.is_none().then(|| selected.key.product.clone());
        if self.followed.replace(selected.id) != Some(selected.id) && own.is_some() {
            self.topic = own;
        }
    }

    fn step_topic(&mut self, step: Step, desk: &mut Desk) {
        let Some(board) = self.board() else { return desk.step(step) };
        self.topic = Some(board.entries[step.from(self.row(board), board.entries.len())].topic.clone());
        self.back = 0;
        if let Some(id) = self.find_series(desk).map(|series| series.id) {
            desk.select(id);
            self.followed = Some(id);
        }
    }

    fn show(&mut self, view: View) {
        self.view = view;
        self.cursor = 0;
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
                self.back = Step::By(-by).from(self.back, self.index().map_or(0, |index| index.periods.len()));
                self.cursor = 0;
            }
        }
    }

    fn listing(&self) -> Option<Listing> {
        if self.view == View::SetAside {
            let topic = EVERY_POST.into();
            return Some(Listing {
                topic,
                first: Day(i32::MIN),
                last: Day(i32::MAX),
                most: POSTS_SHOWN,
                adverts: true,
            });
        }
        let index = self.index()?;
        let first = self.period(index).start;
        let last = index.every.end(index.every.period(first));
        Some(Listing { topic: index.topic.clone(), first, last, most: POSTS_SHOWN, adverts: false })
    }

    fn draw_nothing(&self, paint: &mut Paint, area: Rect, desk: &Desk) {
        if self.board.or_explain(paint, area).is_none() {
            return;
        }
        if desk.is_stale(&sentiment::JOB) {
            return desk.explain_missing(&sentiment::JOB, paint, area);
        }
        paint.empty(area, &say!(sentiment_empty), &["cropdesk import posts FILE --product garlic", "cropdesk demo"]);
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
            Action::SetAside => self.show(View::SetAside),
            Action::Restore => self.restore(desk),
            Action::Label => self.show(View::Label),
            Action::Words => self.show(View::Words),
            Action::Classifiers => self.show(View::Classifiers),
            Action::Responses => {
                self.responses.compare(None);
                self.show(View::Responses);
            }
            Action::Versus => self.responses.choose_other(desk),
            Action::Diagnostics => self.show(View::Diagnostics(Page::Tests)),
            Action::Every => {
                self.weekly = !self.weekly;
                self.back = 0;
            }
            Action::Bullish => self.mark(Lean::Bullish, desk),
            Action::Bearish => self.mark(Lean::Bearish, desk),
            Action::Neutral => self.mark(Lean::Neutral, desk),
            Action::Skip => self.queue.skip(),
            Action::AddWord => desk.ask_anywhere(&say!(sentiment_ask_word), "", words::add_word),
            Action::Shock => self.responses.next_finding(),
            Action::Picture => self.responses.next_picture(),
            Action::Prior => self.responses.switch_prior(),
        }
    }

    fn refresh(&mut self, desk: &mut Desk) {
        self.board.read(desk, (), |work| Ok(Board::new(sentiment::last_counts(work)?.unwrap_or_default())));
        self.responses.read_indicators(desk);
        self.follow_selection(desk);
        self.series = self.find_series(desk).cloned();
        let every = self.every();
        match self.view {
            View::Index => self.refresh_prices(desk),
            View::Posts | View::SetAside => {
                let Some(listing) = self.listing() else { return };
                self.posts.compute(desk, listing.clone(), move |work| sentiment::posts(work, &listing));
            }
            View::Label => {
                let Some(topic) = self.topic() else { return };
                let doubts = topic.doubts.iter().map(|doubt| doubt.post).collect();
                self.queue.refresh(desk, topic.name.clone(), doubts);
            }
            View::Words => self.proposals.compute(desk, (), sentiment::proposals),
            View::Classifiers => self.evaluation.compute(desk, (), |work| sentiment::evaluation(work, None)),
            View::Responses | View::Diagnostics(_) => {
                let topic = self.topic().map(|topic| topic.name.clone());
                self.responses.refresh(desk, self.series.clone().zip(topic), every);
            }
        }
    }

    fn draw(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        area.take_left(u16::from(self.view != View::Index));
        match (self.view, self.board().zip(self.index())) {
            (View::Responses, _) => self.responses.draw(paint, area),
            (View::Diagnostics(page), _) => self.responses.draw_page(paint, area, page, self.cursor),
            (View::SetAside, _) => self.draw_set_aside(paint, area),
            (_, None) => self.draw_nothing(paint, area, desk),
            (View::Index, Some((board, index))) => self.draw_index(paint, area, desk, board, index),
            (View::Posts, Some((_, index))) => self.draw_posts(paint, area, index),
            (View::Label, Some((board, _))) => self.queue.draw(paint, area, &board.counts.validation),
            (View::Words, _) => self.draw_words(paint, area),
            (View::Classifiers, Some((board, _))) => self.draw_classifiers(paint, area, &board.counts.validation),
        }
    }

    fn table(&self, _: &Desk) -> Option<Table> {
        match self.view {
            View::Index => self.index().map(index_table),
            View::Posts => self.posts.get().map(|posts| posts_table(posts)),
            View::SetAside => self.posts.get().map(|posts| adverts_table(posts)),
            View::Label => Some(posts_table(&self.queue.waiting)),
            View::Words => self.proposals.get().map(|proposals| proposals_table(proposals)),
            View::Classifiers => self.evaluation.get().map(evaluation_table),
            View::Responses => self.responses.table(),
            View::Diagnostics(page) => self.responses.report().map(|report| page.table(report)),
        }
    }

    fn step(&mut self, step: Step, desk: &mut Desk) {
        let rows = match self.view {
            View::Index => return self.step_topic(step, desk),
            View::Responses => return self.responses.step(step),
            View::Posts | View::SetAside => self.posts.get().map(Vec::len),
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
}
