//! The Trend tab.

use crate::export::Table;
use crate::tui::paint::{Paint, Rect};
use crate::tui::{Binding, Desk, Tab};

#[derive(Default)]
pub struct TrendTab;

impl Tab for TrendTab {
    type Action = ();
    const BINDINGS: &'static [Binding<()>] = &[];

    fn act(&mut self, _action: (), _desk: &mut Desk) {}

    fn refresh(&mut self, _desk: &mut Desk) {}

    fn draw(&self, paint: &mut Paint, area: Rect, desk: &Desk) {
        desk.lacks_prices(paint, area);
    }

    fn table(&self, _desk: &Desk) -> Option<Table> {
        None
    }
}
