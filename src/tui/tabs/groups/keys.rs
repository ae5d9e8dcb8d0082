//! The Groups tab's views and actions.

use crate::tui::{Binding, bind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum View {
    #[default]
    List,
    Groups,
    Tree,
    Table,
    Gallery,
    Plot,
    Epochs,
    Diagnostics,
}

impl View {
    pub const ALL: [View; 8] = {
        use View::*;
        [List, Groups, Tree, Table, Gallery, Plot, Epochs, Diagnostics]
    };

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Whether it shows the groups, rather than one series.
    pub fn compares(self) -> bool {
        !matches!(self, View::Plot | View::Epochs | View::Diagnostics)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Epochs,
    Members,
    Open,
    Enlarge,
    ZoomIn,
    ZoomOut,
    Earlier,
    Later,
    Measure,
    More,
    Fewer,
    Basis,
    Groups,
    Tree,
    Plot,
    Gallery,
    Table,
    Diagnostics,
    Cut,
    NextChanged,
    Settings,
}

pub(super) const BINDINGS: &[Binding<Action>] = &[
    bind(Action::Epochs, "enter", "epochs", "Show the epoch curves under the price"),
    bind(Action::Members, "enter", "members", "Show this group's series in the table"),
    bind(Action::Open, "enter", "open", "Open this branch"),
    bind(Action::Enlarge, "enter", "enlarge", "Open this plot"),
    bind(Action::ZoomIn, "+ =", "in", "Zoom in"),
    bind(Action::ZoomOut, "-", "out", "Zoom out"),
    bind(Action::Earlier, "left h", "", "Move back"),
    bind(Action::Later, "right l", "move", "Move on"),
    bind(Action::Measure, "m", "measure", "Show the next measure"),
    bind(Action::Groups, "g", "groups", "Show both groupings side by side"),
    bind(Action::Tree, "f", "tree", "Show the family tree (dendrogram)"),
    bind(Action::Plot, "r", "plot", "Show the recurrence plot"),
    bind(Action::Gallery, "v", "gallery", "Compare recurrence plots by eye"),
    bind(Action::Table, "t", "table", "Show the measures as a table"),
    bind(Action::Diagnostics, "d", "diagnostics", "Show the delay and dimension curves"),
    bind(Action::More, "+ =", "", "Cut into one more group"),
    bind(Action::Fewer, "-", "", "Cut into one group fewer"),
    bind(Action::Cut, "c", "", "Cut at a height, or at the knee"),
    bind(Action::Basis, "m", "", "Group by measures or by epochs"),
    bind(Action::NextChanged, "n", "", "Go to the next series that has just changed"),
    bind(Action::Settings, "s", "", "Change a setting, for everyone on this store"),
];

impl Action {
    /// The view that it leads to, if that is all that it does.
    pub(super) fn view(self) -> Option<View> {
        Some(match self {
            Action::Epochs => View::Epochs,
            Action::Groups => View::Groups,
            Action::Tree => View::Tree,
            Action::Plot | Action::Enlarge => View::Plot,
            Action::Gallery => View::Gallery,
            Action::Table | Action::Members => View::Table,
            Action::Diagnostics => View::Diagnostics,
            _ => return None,
        })
    }

    pub(super) fn belongs_to(self, view: View) -> bool {
        match self {
            Action::Epochs => matches!(view, View::List | View::Table | View::Plot | View::Diagnostics),
            Action::Members => view == View::Groups,
            Action::Open => view == View::Tree,
            Action::Enlarge => view == View::Gallery,
            Action::ZoomIn | Action::ZoomOut => view == View::Plot,
            Action::Earlier | Action::Later => matches!(view, View::Plot | View::Epochs | View::Gallery),
            Action::Measure => view == View::Epochs,
            Action::More | Action::Fewer | Action::Cut | Action::Basis => view.compares(),
            _ => self.view() != Some(view),
        }
    }
}
