//! The Today tab: the dashboard, each item's parts and evidence and the typing grid.

mod dashboard;
mod evidence;
mod grid;
mod list;
mod questions;

use self::dashboard::{WIDE, draw_items};
use self::evidence::Evidence;
use self::grid::Grid;
use self::list::List;
use crate::analysis::review::{Alert, Item, Kind, SeriesSet};
use crate::catalogue::{label, say};
use crate::export::review::items_table;
use crate::export::{Table, Tone};
use crate::market::Summary;
use crate::tui::paint::{Carve, Paint, Rect};
use crate::tui::{Binding, Desk, Destination, Key, Slot, Step, Tab, TabName, bind};

/// The rows in which the evidence has room for a chart.
const SMALLEST_EVIDENCE: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Seen,
    Evidence,
    Chart,
    Fix,
    Closed,
    Note,
    Watch,
    Older,
    TypePrices,
    Markets,
    Limits,
    AllSeen,
    Unsee,
    Bulletin,
    Save,
    DayBefore,
    DayAfter,
    Withdraw,
}

#[derive(Default)]
enum View {
    #[default]
    Dashboard,
    Evidence,
    Typing(Box<Grid>),
}

#[derive(Default)]
pub struct TodayTab {
    view: View,
    list: List,
    /// Where the current item has been opened: the place of the part under the cursor.
    part: Option<usize>,
    evidence: Slot<Evidence>,
}

impl TodayTab {
    /// The opened part, or else the current item's first.
    fn alert(&self) -> Option<&Alert> {
        self.list.item()?.parts.get(self.part.unwrap_or(0))
    }

    /// The alerts that a key acts on: the opened part, or else all of the current item's.
    fn alerts(&self) -> &[Alert] {
        match self.part {
            Some(_) => self.alert().map_or(&[], std::slice::from_ref),
            None => self.list.item().map_or(&[], |item| &item.parts),
        }
    }

    /// The series of the row under the cursor. Of an alert's several, the first that the filter shows.
    fn series<'a>(&self, desk: &'a Desk) -> Option<&'a Summary> {
        match self.alert() {
            Some(Alert { series, .. }) if series.len() == 1 => desk.find(series[0]),
            Some(Alert { series, .. }) => {
                let concerned: SeriesSet = series.iter().copied().collect();
                desk.shown().filter(|shown| concerned.contains(&shown.id)).min_by_key(|shown| desk.is_quiet(shown))
            }
            None => desk.find(self.list.standing()?.id),
        }
    }

    fn is_on_a_source(&self) -> bool {
        self.alert().is_some_and(|alert| alert.kind() == Kind::Source)
    }

    /// The selected series carries to the other tabs.
    fn select(&self, desk: &mut Desk) {
        if let Some(id) = self.series(desk).map(|series| series.id) {
            desk.select(id);
        }
    }

    /// A model's item is explained on that model's tab, and a price's on its chart.
    fn destination(&self) -> Destination {
        let alert = self.alert();
        match alert.map(Alert::kind) {
            Some(Kind::Surge) => Destination::Tab(TabName::Trend),
            Some(Kind::Band) => Destination::Tab(TabName::Outlook),
            Some(Kind::Sentiment) => Destination::Tab(TabName::Sentiment),
            Some(Kind::Behaviour) => Destination::Epochs,
            _ => Destination::Chart(alert.map(|alert| alert.day)),
        }
    }

    fn draw_parts(&self, paint: &mut Paint, mut area: Rect, item: &Item, desk: &Desk) {
        let spare = usize::from(area.height).saturating_sub(item.parts.len() + 2);
        if area.width >= WIDE {
            let half = area.width / 2;
            let beside = paint.pane_right(&mut area, half);
            self.draw_evidence(paint, beside, desk);
        } else if spare >= SMALLEST_EVIDENCE {
            self.draw_evidence(paint, area.take_bottom(spare as u16), desk);
        } else if let Some(alert) = self.alert() {
            paint.say_below(&mut area, (alert.detail(), Tone::Dim));
        }
        let title = say!(today_item, title = item.title(), headline = item.headline());
        paint.heading(&mut area, &title, &say!(today_parts, count = item.parts.len()));
        let day = self.list.today().map(|today| today.review.day).unwrap_or_default();
        draw_items(paint, &mut area, &item.opened(), usize::MAX, self.part.unwrap_or(0), day);
    }
}

impl Tab for TodayTab {
    type Action = Action;
    const BINDINGS: &'static [Binding<Action>] = &[
        bind(Action::Seen, "space s", label!(today_key_seen)),
        bind(Action::Evidence, "enter", label!(today_key_evidence)),
        bind(Action::Chart, "enter", label!(today_key_chart)),
        bind(Action::Fix, "f", label!(today_key_fix)),
        bind(Action::Closed, "c", label!(today_key_closed)),
        bind(Action::Note, "n", label!(today_key_note)),
        bind(Action::Watch, "w", label!(today_key_watch)),
        bind(Action::TypePrices, "i", label!(today_key_type_prices)),
        bind(Action::Older, "a", label!(today_key_older)),
        bind(Action::Markets, "x", label!(today_key_markets)),
        bind(Action::Limits, "L", label!(today_key_limits)),
        bind(Action::AllSeen, "S", label!(today_key_all_seen)),
        bind(Action::Unsee, "u", label!(today_key_unsee)),
        bind(Action::Bulletin, "B", label!(today_key_bulletin)),
        bind(Action::Save, "enter", label!(today_key_save)),
        bind(Action::DayBefore, "left", label!(today_key_day_before)),
        bind(Action::DayAfter, "right", label!(today_key_day_after)),
        bind(Action::Withdraw, "delete", label!(today_key_withdraw)),
    ];

    fn offers(&self, action: Action, desk: &Desk) -> bool {
        let on_row = self.series(desk).is_some();
        match (&self.view, action) {
            (view, Action::Save | Action::DayBefore | Action::DayAfter | Action::Withdraw) => {
                matches!(view, View::Typing(_))
            }
            (View::Typing(_), _) => false,
            (_, Action::Seen | Action::AllSeen) => self.list.item().is_some(),
            (_, Action::Evidence) if self.is_on_a_source() => true,
            (view, Action::Evidence) => on_row && matches!(view, View::Dashboard),
            (view, Action::Chart) => on_row && matches!(view, View::Evidence),
            (_, Action::Fix) => matches!(self.alerts(), [alert] if questions::can_fix(alert)),
            (_, Action::Closed) => self.alert().is_some_and(|alert| alert.kind() == Kind::Late),
            (_, Action::Note | Action::Limits) => on_row,
            (_, Action::Unsee) => self.list.can_unsee(),
            _ => !desk.series().is_empty(),
        }
    }

    fn act(&mut self, action: Action, desk: &mut Desk) {
        if let View::Typing(grid) = &mut self.view {
            return grid.act(action, desk);
        }
        if action == Action::Evidence && self.is_on_a_source() {
            return desk.open(Destination::Tab(TabName::Data));
        }
        let Some(series) = self.series(desk).or(desk.selected()).or(desk.series().first()).cloned() else { return };
        desk.select(series.id);
        match action {
            Action::Seen => self.list.mark_current(desk),
            Action::AllSeen => self.list.mark_all(desk),
            Action::Unsee => self.list.unsee(desk),
            Action::Older => self.list.toggle_older(desk),
            Action::Evidence if self.alerts().len() > 1 => self.part = Some(0),
            Action::Evidence => self.view = View::Evidence,
            Action::Chart => desk.open(self.destination()),
            Action::Watch => desk.toggle_watched(series.id),
            Action::TypePrices => self.arrive(Destination::Typing, desk),
            Action::Markets => desk.open(Destination::Markets),
            Action::Fix => self.ask_fix(series, desk),
            Action::Closed => self.mark_closed(desk),
            Action::Note => self.ask_note(series, desk),
            Action::Limits => self.ask_limits(series, desk),
            Action::Bulletin => self.ask_bulletin(desk),
            Action::Save | Action::DayBefore | Action::DayAfter | Action::Withdraw => {}
        }
        if matches!(action, Action::Seen | Action::AllSeen | Action::Unsee | Action::Older) {
            self.part = None;
            self.select(desk);
        }
    }

    fn refresh(&mut self, desk: &mut Desk) {
        if let View::Typing(grid) = &mut self.view {
            return grid.refresh(desk);
        }
        self.list.refresh(desk);
        let parts = self.list.item().map_or(0, |item| item.parts.len());
        self.part = self.part.filter(|_| parts > 1).map(|part| part.min(parts - 1));
        let alert = self.alert().cloned();
        match self.series(desk) {
            Some(series) if matches!(self.view, View::Evidence) || self.part.is_some() || desk.area.width > WIDE => {
                Evidence::request(&mut self.evidence, series, alert.as_ref(), desk)
            }
            None if self.list.today().is_some() => self.view = View::Dashboard,
            _ => {}
        }
    }

    fn draw(&self, paint: &mut Paint, whole: Rect, desk: &Desk) {
        let mut area = whole;
        area.take_left(1);
        match (&self.view, self.list.item().filter(|_| self.part.is_some())) {
            _ if desk.lacks_prices(paint, whole) => {}
            (View::Typing(grid), _) => grid.draw(paint, whole),
            (View::Evidence, _) => self.draw_evidence(paint, area, desk),
            (View::Dashboard, Some(item)) => self.draw_parts(paint, area, item, desk),
            (View::Dashboard, None) => self.draw_dashboard(paint, area, desk),
        }
    }

    fn table(&self, _desk: &Desk) -> Option<Table> {
        match (&self.view, self.part) {
            (View::Typing(grid), _) => Some(grid.table()),
            (View::Evidence, _) => self.evidence.get().map(Evidence::table),
            (View::Dashboard, Some(_)) => Some(items_table(&self.list.item()?.opened(), &self.list.today()?.review)),
            (View::Dashboard, None) => self.list.table(),
        }
    }

    fn step(&mut self, step: Step, desk: &mut Desk) {
        match (&mut self.view, self.part.zip(self.list.item())) {
            (View::Typing(grid), _) => return grid.step(step, desk),
            (_, Some((part, item))) => self.part = Some(step.from(part, item.parts.len())),
            (_, None) => self.list.step(step),
        }
        self.select(desk);
    }

    fn back(&mut self, desk: &mut Desk) -> bool {
        if let View::Typing(grid) = &mut self.view
            && grid.drop_unsaved(desk)
        {
            return true;
        }
        !matches!(std::mem::take(&mut self.view), View::Dashboard) || self.part.take().is_some()
    }

    fn typed(&mut self, key: &Key, desk: &mut Desk) -> bool {
        if let View::Typing(grid) = &mut self.view { grid.typed(key, desk) } else { false }
    }

    fn place(&self) -> String {
        match self.view {
            View::Typing(_) => "type".into(),
            _ => String::new(),
        }
    }

    fn resume(&mut self, place: &str, desk: &mut Desk) {
        match place {
            "type" => self.arrive(Destination::Typing, desk),
            _ => self.view = View::Dashboard,
        }
    }

    fn arrive(&mut self, destination: Destination, desk: &mut Desk) {
        self.view = match (destination, desk.selected()) {
            (Destination::Typing, Some(series)) => View::Typing(Box::new(Grid::new(series, None, desk))),
            _ => View::Dashboard,
        };
    }
}
