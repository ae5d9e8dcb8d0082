//! The rows of the queue and of the watchlist under it, with one cursor through both.

use foldhash::{HashMap, HashSet};

use crate::analysis::review::{Alert, Mark, Standing, Today};
use crate::export::Table;
use crate::export::review::{alerts_table, comparisons_table};
use crate::jobs::review;
use crate::market::{SeriesId, Summary, words};
use crate::tui::{Desk, Slot, Step};

/// Alerts by their ids, each with its mark or with none.
type Marks = Vec<(String, Option<Mark>)>;

#[derive(Default)]
pub(super) struct List {
    pub loaded: Slot<Option<Today>>,
    /// The user's own changes, laid over each reading: one that began before a write would bring back the old state.
    marks: HashMap<String, Option<Mark>>,
    watched: HashMap<SeriesId, bool>,
    /// What each marking replaced.
    history: Vec<Marks>,
    pub show_older: bool,
    /// Places among the review's alerts: the new, then the older if they show.
    items: Vec<usize>,
    pub new: usize,
    pub older: usize,
    /// Places among its standings: the watchlist, whatever a filter matches, or in a tall window with neither, all.
    series: Vec<usize>,
    pub cursor: usize,
    /// The item under the cursor, which it stays with when others arrive.
    current: Option<String>,
    filter: String,
    begun: bool,
}

impl List {
    pub fn today(&self) -> Option<&Today> {
        self.loaded.get()?.as_ref()
    }

    pub fn alerts(&self) -> Vec<&Alert> {
        self.items.iter().filter_map(|&place| self.today()?.review.alerts.get(place)).collect()
    }

    pub fn standings(&self) -> Vec<&Standing> {
        self.series.iter().filter_map(|&place| self.today()?.review.standings.get(place)).collect()
    }

    pub fn alert(&self) -> Option<&Alert> {
        self.today()?.review.alerts.get(*self.items.get(self.cursor)?)
    }

    /// The series of the row under the cursor. Of an alert's several, the first that the filter shows.
    pub fn series<'a>(&self, desk: &'a Desk) -> Option<&'a Summary> {
        match self.alert() {
            Some(Alert { series, .. }) if series.len() == 1 => desk.find(series[0]),
            Some(Alert { series, .. }) => {
                let concerned: HashSet<_> = series.iter().collect();
                desk.shown().filter(|shown| concerned.contains(&shown.id)).min_by_key(|shown| desk.is_quiet(shown))
            }
            None => desk.find(
                self.today()?.review.standings.get(*self.series.get(self.cursor.checked_sub(self.items.len())?)?)?.id,
            ),
        }
    }

    pub fn refresh(&mut self, desk: &Desk) {
        self.loaded.read(desk, (), review::stored);
        if self.filter != desk.filter() {
            (self.filter, self.cursor, self.current) = (desk.filter().into(), 0, None);
        }
        self.relist(desk);
        let settled = !self.begun && !desk.is_stale(&review::PRICES_JOB);
        if let Some(day) =
            self.today().filter(|today| settled && !today.review.standings.is_empty()).map(|today| today.review.day)
        {
            self.begun = true;
            desk.write(move |work| review::begin_reviewing(work.store, day).map(|()| String::new()));
        }
    }

    fn relist(&mut self, desk: &Desk) {
        let Some(Today { review, reader }) = self.loaded.get_mut().and_then(Option::as_mut) else { return };
        for (id, mark) in &self.marks {
            match mark {
                Some(mark) => reader.marks.insert(id.clone(), *mark),
                None => reader.marks.remove(id),
            };
        }
        for (&id, &watched) in &self.watched {
            _ = if watched { reader.watchlist.insert(id) } else { reader.watchlist.remove(&id) };
        }
        let shown: HashSet<SeriesId> = desk.shown().map(|series| series.id).collect();
        let listed =
            (0..review.alerts.len()).filter(|&place| review.alerts[place].series.iter().any(|id| shown.contains(id)));
        let (new, mut older): (Vec<_>, Vec<_>) = listed.partition(|&place| reader.is_new(&review.alerts[place]));
        older.retain(|&place| review.alerts[place].open);
        let was_in_queue = self.cursor < self.items.len();
        let below = self.cursor.saturating_sub(self.items.len());
        (self.new, self.older, self.items) = (new.len(), older.len(), new);
        self.items.extend(older.into_iter().filter(|_| self.show_older));
        let spare_room = desk.area.height >= 30 && reader.watchlist.is_empty();
        let wanted = |Standing { id, quiet, .. }: &Standing| {
            shown.contains(id) && (!desk.filter().is_empty() || reader.watchlist.contains(id) || (spare_room && !quiet))
        };
        let had_series = !self.series.is_empty();
        self.series = (0..review.standings.len()).filter(|&place| wanted(&review.standings[place])).collect();
        let followed = self.items.iter().position(|&place| Some(&review.alerts[place].id) == self.current.as_ref());
        let cursor = match followed {
            Some(place) => place,
            None if was_in_queue || self.cursor == 0 || !had_series => {
                self.cursor.min(self.items.len().saturating_sub(1))
            }
            None => self.items.len() + below,
        };
        self.move_to(Step::By(0).from(cursor, self.items.len() + self.series.len()));
    }

    fn move_to(&mut self, cursor: usize) {
        self.cursor = cursor;
        self.current = self.alert().map(|alert| alert.id.clone());
    }

    /// The selected series carries to the other tabs.
    fn select(&self, desk: &mut Desk) {
        if let Some(id) = self.series(desk).map(|series| series.id) {
            desk.select(id);
        }
    }

    pub fn step(&mut self, step: Step, desk: &mut Desk) {
        self.move_to(step.from(self.cursor, self.items.len() + self.series.len()));
        self.select(desk);
    }

    pub fn toggle_older(&mut self, desk: &Desk) {
        self.show_older ^= true;
        self.relist(desk);
    }

    /// Shown at once, and on the disk a moment later.
    fn set_marks(&mut self, marks: Marks, desk: &mut Desk) {
        self.marks.extend(marks.iter().cloned());
        desk.write(move |work| work.store.set_marks(&marks).map(|()| String::new()));
        self.relist(desk);
        self.select(desk);
    }

    fn mark(&mut self, alerts: &[Alert], desk: &mut Desk) {
        let before = |alert: &Alert| self.today()?.reader.marks.get(&alert.id).copied();
        self.history.push(alerts.iter().map(|alert| (alert.id.clone(), before(alert))).collect());
        self.current = None;
        self.set_marks(alerts.iter().map(|alert| (alert.id.clone(), Some(alert.mark()))).collect(), desk);
    }

    /// Takes an item off the list without storing a mark: if the fix that ends it fails or is undone, it is
    /// there again next time.
    pub fn dismiss(&mut self, alert: &Alert, desk: &Desk) {
        self.marks.insert(alert.id.clone(), Some(alert.mark()));
        self.current = None;
        self.relist(desk);
    }

    pub fn mark_current(&mut self, desk: &mut Desk) {
        match self.alert().cloned() {
            Some(alert) if self.cursor < self.new => self.mark(&[alert], desk),
            _ => self.step(Step::By(1), desk),
        }
    }

    pub fn mark_all(&mut self, desk: &mut Desk) {
        let new: Vec<Alert> = self.alerts().into_iter().take(self.new).cloned().collect();
        self.mark(&new, desk);
        desk.tell(format!("Marked {} seen. u takes that back.", words::counted(new.len(), "item")));
    }

    pub fn can_unsee(&self) -> bool {
        !self.history.is_empty()
    }

    pub fn unsee(&mut self, desk: &mut Desk) {
        let marks = self.history.pop().unwrap_or_default();
        self.current = marks.first().map(|(id, _)| id.clone());
        self.set_marks(marks, desk);
    }

    pub fn toggle_watched(&mut self, series: &Summary, desk: &mut Desk) {
        let (id, watched) = (series.id, !self.today().is_some_and(|today| today.reader.watchlist.contains(&series.id)));
        let said = format!("{} is {} your watchlist.", series.name, if watched { "on" } else { "off" });
        self.watched.insert(id, watched);
        desk.write(move |work| work.store.set_watched(&[id], watched).map(|()| said));
        self.relist(desk);
    }

    /// Of the part that the cursor is in.
    pub fn table(&self) -> Option<Table> {
        self.today()?;
        Some(if self.alert().is_some() { alerts_table(self.alerts()) } else { comparisons_table(self.standings()) })
    }
}
