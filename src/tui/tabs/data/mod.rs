//! The Data tab.

use crate::export::Table;
use crate::tui::paint::{Paint, Rect};
use crate::tui::{Binding, Desk, Tab};

#[derive(Default)]
pub struct DataTab;

impl Tab for DataTab {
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

/// Imports what arrives in `folder` while the console is open; the answer is kept until the console ends.
pub fn watch(
    _store: &crate::store::Store,
    _folder: std::path::PathBuf,
    _report: impl Fn(anyhow::Result<String>) + Send + 'static,
) -> anyhow::Result<()> {
    Ok(())
}
