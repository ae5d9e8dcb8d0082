//! The Today tab: the queue and the watchlist, each item's evidence, the typing grid and the markets view.

mod evidence;
mod grid;
mod list;
mod markets;
mod questions;
mod views;

use self::evidence::Evidence;
use self::grid::Grid;
use self::list::List;
use self::markets::Markets;
use self::questions::Question;
use crate::analysis::review::Kind;
use crate::catalogue::label;
use crate::export::Table;
use crate::market::Summary;
use crate::tui::Destination;
use crate::tui::paint::{Paint, Rect};
use crate::tui::{Binding, Desk, Key, Slot, Step, Tab, TabName, bind};

/// From this width the evidence shows beside the queue.
const WIDE: u16 = 140;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Seen,
    Evidence,
    Chart,
    Fix,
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
    Unit,
}

#[derive(Default)]
enum View {
    #[default]
    Queue,
    Evidence,
    Typing(Box<Grid>),
    Markets(Markets),
}

#[derive(Default)]
pub struct TodayTab {
    view: View,
    list: List,
    evidence: Slot<Evidence>,
    question: Option<Question>,
}

impl TodayTab {
    /// The series under the cursor, or else the desk's.
    fn series<'a>(&self, desk: &'a Desk) -> Option<&'a Summary> {
        match &self.view {
            View::Markets(markets) => desk.find(markets.series()),
            _ => self.list.series(desk).or(desk.selected()),
        }
    }

    /// A model's item is explained on that model's tab, and a price's on its chart.
    fn open_elsewhere(&self, desk: &mut Desk) {
        let alert = self.list.alert().filter(|_| !matches!(self.view, View::Markets(_)));
        match alert.map(|alert| (alert.kind, alert.day)) {
            Some((Kind::TrendUp | Kind::TrendDown, _)) => desk.open(Destination::Tab(TabName::Trend)),
            Some((Kind::Band, _)) => desk.open(Destination::Tab(TabName::Outlook)),
            Some((Kind::Sentiment, _)) => desk.open(Destination::Tab(TabName::Sentiment)),
            Some((Kind::Behaviour, _)) => desk.open(Destination::Epochs),
            Some((_, day)) => desk.open(Destination::Chart(Some(day))),
            None => desk.open(Destination::Chart(None)),
        }
    }

    fn is_from_a_model(&self) -> bool {
        self.list.alert().is_some_and(|alert| alert.kind == Kind::Band || alert.kind >= Kind::TrendUp)
    }
}

impl Tab for TodayTab {
    type Action = Action;
    const BINDINGS: &'static [Binding<Action>] = &[
        bind(Action::Seen, "space s", label!(today_key_seen)),
        bind(Action::Evidence, "enter", label!(today_key_evidence)),
        bind(Action::Chart, "enter", label!(today_key_chart)),
        bind(Action::Fix, "f", label!(today_key_fix)),
        bind(Action::Note, "n", label!(today_key_note)),
        bind(Action::Unit, "u", label!(today_key_unit)),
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
        let (alert, on_row) = (self.list.alert(), self.list.series(desk).is_some());
        match (&self.view, action) {
            (view, Action::Save | Action::DayBefore | Action::DayAfter | Action::Withdraw) => {
                matches!(view, View::Typing(_))
            }
            (View::Typing(_), _) => false,
            (View::Markets(_), action) => matches!(action, Action::Chart | Action::Unit | Action::TypePrices),
            (_, Action::Unit) => false,
            (_, Action::Seen | Action::AllSeen) => alert.is_some(),
            (view, Action::Evidence) => on_row && matches!(view, View::Queue),
            (view, Action::Chart) => on_row && matches!(view, View::Evidence),
            (_, Action::Fix) => alert.is_some_and(questions::can_fix),
            (_, Action::Note | Action::Limits) => on_row,
            (_, Action::Unsee) => self.list.can_unsee(),
            _ => !desk.series().is_empty(),
        }
    }

    fn act(&mut self, action: Action, desk: &mut Desk) {
        if let View::Typing(grid) = &mut self.view {
            return grid.act(action, desk);
        }
        let Some(series) = self.series(desk).or(desk.series().first()).cloned() else { return };
        desk.select(series.id);
        match action {
            Action::Seen => self.list.mark_current(desk),
            Action::AllSeen => self.list.mark_all(desk),
            Action::Unsee => self.list.unsee(desk),
            Action::Older => self.list.toggle_older(desk),
            Action::Evidence if !self.is_from_a_model() => self.view = View::Evidence,
            Action::Evidence | Action::Chart => self.open_elsewhere(desk),
            Action::Watch if self.list.series(desk).is_some() => self.list.toggle_watched(&series, desk),
            Action::TypePrices => self.resume("type", desk),
            Action::Markets => self.resume("markets", desk),
            Action::Unit => {
                if let View::Markets(markets) = &mut self.view {
                    markets.next_unit();
                }
            }
            _ => self.question = Question::ask(action, series, &self.list, desk),
        }
    }

    fn answer(&mut self, text: &str, desk: &mut Desk) {
        self.question = self.question.take().and_then(|question| question.answer(text, &mut self.list, desk));
    }

    fn refresh(&mut self, desk: &mut Desk) {
        match &mut self.view {
            View::Typing(grid) => return grid.refresh(desk),
            View::Markets(markets) => return markets.refresh(desk),
            _ => self.list.refresh(desk),
        }
        match self.list.series(desk) {
            Some(series) if matches!(self.view, View::Evidence) || desk.area.width >= WIDE => {
                Evidence::request(&mut self.evidence, series, self.list.alert(), desk)
            }
            None if self.list.today().is_some() => self.view = View::Queue,
            _ => {}
        }
    }

    fn draw(&self, paint: &mut Paint, area: Rect, desk: &Desk) {
        match &self.view {
            _ if desk.lacks_prices(paint, area) => {}
            View::Typing(grid) => grid.draw(paint, area),
            View::Markets(markets) => markets.draw(paint, area),
            View::Evidence => self.draw_evidence(paint, area, desk),
            View::Queue => self.draw_queue(paint, area, desk),
        }
    }

    fn table(&self, _desk: &Desk) -> Option<Table> {
        match &self.view {
            View::Typing(grid) => Some(grid.table()),
            View::Markets(markets) => markets.table(),
            View::Evidence => self.evidence.get().map(Evidence::table),
            View::Queue => self.list.table(),
        }
    }

    fn step(&mut self, step: Step, desk: &mut Desk) {
        match &mut self.view {
            View::Typing(grid) => grid.step(step, desk),
            View::Markets(markets) => markets.step(step, desk),
            _ => self.list.step(step, desk),
        }
    }

    fn back(&mut self, desk: &mut Desk) -> bool {
        if let View::Typing(grid) = &mut self.view
            && grid.drop_unsaved(desk)
        {
            return true;
        }
        !matches!(std::mem::take(&mut self.view), View::Queue)
    }

    fn typed(&mut self, key: &Key, desk: &mut Desk) -> bool {
        if let View::Typing(grid) = &mut self.view { grid.typed(key, desk) } else { false }
    }

    fn place(&self) -> String {
        match self.view {
            View::Typing(_) => "type".into(),
            View::Markets(_) => "markets".into(),
            _ => String::new(),
        }
    }

    fn resume(&mut self, place: &str, desk: &mut Desk) {
        match place {
            "type" => self.arrive(Destination::Typing, desk),
            "markets" => self.arrive(Destination::Markets, desk),
            _ => self.view = View::Queue,
        }
    }

    fn arrive(&mut self, destination: Destination, desk: &mut Desk) {
        self.view = match (destination, desk.selected()) {
            (Destination::Typing, Some(series)) => View::Typing(Box::new(Grid::new(series, None, desk))),
            (Destination::Markets, Some(series)) => View::Markets(Markets::new(series)),
            _ => View::Queue,
        };
    }
}
