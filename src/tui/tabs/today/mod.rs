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
use crate::export::Table;
use crate::market::Summary;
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
            Some((Kind::TrendUp | Kind::TrendDown, _)) => desk.open(TabName::Trend, ""),
            Some((Kind::Band, _)) => desk.open(TabName::Outlook, ""),
            Some((Kind::Sentiment, _)) => desk.open(TabName::Sentiment, ""),
            Some((Kind::Behaviour, _)) => desk.open(TabName::Groups, "epochs"),
            Some((_, day)) => desk.open(TabName::Prices, &day.to_string()),
            None => desk.open(TabName::Prices, "chart"),
        }
    }

    fn is_from_a_model(&self) -> bool {
        self.list.alert().is_some_and(|alert| alert.kind == Kind::Band || alert.kind >= Kind::TrendUp)
    }
}

impl Tab for TodayTab {
    type Action = Action;
    const BINDINGS: &'static [Binding<Action>] = &[
        bind(Action::Seen, "space s", "seen", "Mark this item seen, and go to the next"),
        bind(Action::Evidence, "enter", "evidence", "Open the evidence"),
        bind(Action::Chart, "enter", "chart", "Open the series' own chart"),
        bind(Action::Fix, "f", "fix", "Fix this price"),
        bind(Action::Note, "n", "note", "Add a note, which shows on the chart"),
        bind(Action::Unit, "u", "unit", "Convert to another unit of weight"),
        bind(Action::Watch, "w", "watch", "Add to your watchlist, or remove from it"),
        bind(Action::TypePrices, "i", "type prices", "Type in this market's prices"),
        bind(Action::Older, "a", "older", "Show or hide older alerts that still hold"),
        bind(Action::Markets, "x", "markets", "Compare this product across markets"),
        bind(Action::Limits, "L", "", "Set a floor and a ceiling"),
        bind(Action::AllSeen, "S", "", "Mark every listed item seen"),
        bind(Action::Unsee, "u", "", "Take back the last mark"),
        bind(Action::Bulletin, "B", "", "Save a bulletin"),
        bind(Action::Save, "enter", "save", "Save this price, or skip the line"),
        bind(Action::DayBefore, "left", "earlier", "Type for the date before"),
        bind(Action::DayAfter, "right", "later", "Type for the date after"),
        bind(Action::Withdraw, "delete", "remove", "Remove this line's price"),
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
        self.view = match (place, desk.selected()) {
            ("type", Some(series)) => View::Typing(Box::new(Grid::new(series, None, desk))),
            ("markets", Some(series)) => View::Markets(Markets::new(series)),
            _ => View::Queue,
        };
    }
}
