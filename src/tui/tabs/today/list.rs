//! What the dashboard lists, with one cursor through the queue and then the prices under it.

use std::time::Instant;

use foldhash::HashMap;

use crate::analysis::review::{Alert, Item, Mark, Pulse, Standing, Today};
use crate::catalogue::say;
use crate::export::Table;
use crate::export::review::{comparisons_table, items_table};
use crate::jobs::{fingerprint, review};
use crate::market::Day;
use crate::tui::{Desk, Slot, Step};

/// Alerts by their ids, each with its mark or with none.
type Marks = Vec<(String, Option<Mark>)>;

/// Which series stand under the queue.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Prices {
    Watchlist,
    Matches,
    /// With neither a watchlist nor a filter: each product once, the weightiest first.
    #[default]
    Main,
}

/// A review as it was read, with when, so that a new reading can be told from the last.
pub(super) struct Reading {
    today: Today,
    at: Instant,
}

#[derive(Default)]
pub(super) struct List {
    pub loaded: Slot<Option<Reading>>,
    /// The user's own changes, laid over each reading: one that began before a write would bring back the old state.
    marks: HashMap<String, Option<Mark>>,
    /// What each marking replaced.
    history: Vec<Marks>,
    /// The user's last review before this sitting, once that is known.
    last_review: Option<Option<Day>>,
    noted: Option<Day>,
    pub show_older: bool,
    /// The new, then the older if they show.
    pub items: Vec<Item>,
    pub new: usize,
    pub older: usize,
    /// The most items that have been listed since the filter changed.
    pub longest: usize,
    pub pulse: Option<Pulse>,
    pub prices: Prices,
    /// Places among the review's standings.
    series: Vec<usize>,
    pub cursor: usize,
    /// An alert of the item under the cursor, which it stays with when others arrive.
    current: Option<String>,
    /// Stands for what was last listed.
    listed: u64,
    narrowing: Option<String>,
}

impl List {
    pub fn today(&self) -> Option<&Today> {
        Some(&self.loaded.get()?.as_ref()?.today)
    }

    pub fn standings(&self) -> Vec<&Standing> {
        self.series.iter().filter_map(|&place| self.today()?.review.standings.get(place)).collect()
    }

    pub fn item(&self) -> Option<&Item> {
        self.items.get(self.cursor)
    }

    /// The price under the cursor.
    pub fn standing(&self) -> Option<&Standing> {
        self.today()?.review.standings.get(*self.series.get(self.cursor.checked_sub(self.items.len())?)?)
    }

    pub fn refresh(&mut self, desk: &Desk) {
        self.loaded.read(desk, (), |work| Ok(review::stored(work)?.map(|today| Reading { today, at: Instant::now() })));
        if self.narrowing != desk.narrowing() {
            self.narrowing = desk.narrowing();
            self.cursor = 0;
            self.longest = 0;
            self.current = None;
        }
        let Some(Reading { today, at }) = self.loaded.get().and_then(Option::as_ref) else { return };
        let day = Some(today.review.day).filter(|_| !today.review.standings.is_empty());
        self.last_review.get_or_insert(today.reader.last_review);
        let listed = fingerprint((at, desk.watchlist(), desk.shown().map(|series| series.id).collect::<Vec<_>>()));
        if std::mem::replace(&mut self.listed, listed) != listed {
            self.relist(desk);
        }
        if let Some(day) = day.filter(|_| self.noted != day && !desk.is_stale(&review::PRICES_JOB)) {
            self.noted = Some(day);
            desk.write(move |work| review::note_review(work.store, day).map(|()| String::new()));
        }
    }

    fn relist(&mut self, desk: &Desk) {
        let Some(Reading { today, .. }) = self.loaded.get_mut().and_then(Option::as_mut) else { return };
        today.review.rename(desk.series());
        let reader = &mut today.reader;
        reader.last_review = self.last_review.flatten();
        for (id, mark) in &self.marks {
            match mark {
                Some(mark) => reader.marks.insert(id.clone(), *mark),
                None => reader.marks.remove(id),
            };
        }
        reader.watchlist = desk.watchlist().clone();
        today.choose(desk.shown().map(|series| series.id));
        let below = self.cursor.checked_sub(self.items.len()).filter(|_| self.cursor > 0 && !self.series.is_empty());
        let older = today.older();
        self.items = today.queue();
        self.new = self.items.len();
        self.older = older.len();
        self.items.extend(older.into_iter().filter(|_| self.show_older));
        self.longest = self.longest.max(self.items.len());
        self.pulse = today.pulse();
        (self.prices, self.series) = prices(today, !desk.filter().is_empty());
        let holds_current = |item: &Item| item.parts.iter().any(|part| Some(&part.id) == self.current.as_ref());
        let cursor = match (self.items.iter().position(holds_current), below) {
            (Some(place), _) => place,
            (None, Some(below)) => self.items.len() + below,
            (None, None) => self.cursor.min(self.items.len().saturating_sub(1)),
        };
        self.move_to(Step::By(0).from(cursor, self.len()));
    }

    fn len(&self) -> usize {
        self.items.len() + self.series.len()
    }

    fn move_to(&mut self, cursor: usize) {
        self.cursor = cursor;
        self.current = self.item().map(|item| item.first().id.clone());
    }

    pub fn step(&mut self, step: Step) {
        self.move_to(step.from(self.cursor, self.len()));
    }

    pub fn toggle_older(&mut self, desk: &Desk) {
        self.show_older ^= true;
        self.longest = 0;
        self.relist(desk);
    }

    /// Shown at once, and on the disk a moment later.
    fn set_marks(&mut self, marks: Marks, desk: &Desk) {
        self.marks.extend(marks.iter().cloned());
        desk.write(move |work| work.store.set_marks(&marks).map(|()| String::new()));
        self.relist(desk);
    }

    fn mark(&mut self, alerts: &[Alert], desk: &Desk) {
        let before = |alert: &Alert| self.today()?.reader.marks.get(&alert.id).copied();
        self.history.push(alerts.iter().map(|alert| (alert.id.clone(), before(alert))).collect());
        self.current = None;
        self.set_marks(alerts.iter().map(|alert| (alert.id.clone(), Some(alert.mark()))).collect(), desk);
    }

    pub fn mark_current(&mut self, desk: &Desk) {
        match self.item() {
            Some(item) if self.cursor < self.new => self.mark(&item.parts.clone(), desk),
            _ => self.step(Step::By(1)),
        }
    }

    pub fn mark_all(&mut self, desk: &mut Desk) {
        desk.tell(say!(today_marked, count = self.new));
        let parts: Vec<Alert> = self.items[..self.new].iter().flat_map(|item| item.parts.clone()).collect();
        self.mark(&parts, desk);
    }

    pub fn can_unsee(&self) -> bool {
        !self.history.is_empty()
    }

    pub fn unsee(&mut self, desk: &Desk) {
        let marks = self.history.pop().unwrap_or_default();
        self.current = marks.first().map(|(id, _)| id.clone());
        self.set_marks(marks, desk);
    }

    /// Of the part that the cursor is in.
    pub fn table(&self) -> Option<Table> {
        let review = &self.today()?.review;
        Some(match self.item() {
            Some(_) => items_table(&self.items, review),
            None => comparisons_table(&self.standings(), review),
        })
    }
}

/// Which prices to list, by their places among the standings.
fn prices(today: &Today, filtered: bool) -> (Prices, Vec<usize>) {
    let standings = &today.review.standings;
    let watchlist = &today.reader.watchlist;
    if !filtered && watchlist.is_empty() {
        let places: HashMap<_, _> = standings.iter().enumerate().map(|(place, one)| (one.id, place)).collect();
        return (Prices::Main, today.review.leads(&today.shown).iter().map(|lead| places[&lead.id]).collect());
    }
    let wanted = |id| today.shown.contains(id) && (filtered || watchlist.contains(id));
    let mut places: Vec<usize> = (0..standings.len()).filter(|&place| wanted(&standings[place].id)).collect();
    places.sort_by_key(|&place| (standings[place].quiet, standings[place].scope));
    (if filtered { Prices::Matches } else { Prices::Watchlist }, places)
}
