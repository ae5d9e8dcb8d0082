//! The Groups tab's views and actions.

use crate::catalogue::label;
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
    Together,
    Leaders,
}

impl View {
    pub const ALL: [View; 10] = {
        use View::*;
        [List, Groups, Tree, Table, Gallery, Plot, Epochs, Diagnostics, Together, Leaders]
    };

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Whether it shows the groups, rather than one series.
    pub fn compares(self) -> bool {
        matches!(self, View::List | View::Groups | View::Tree | View::Table | View::Gallery)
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
    Together,
    Leaders,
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
    bind(Action::Epochs, "enter", label!(groups_key_epochs)),
    bind(Action::Members, "enter", label!(groups_key_members)),
    bind(Action::Open, "enter", label!(groups_key_open)),
    bind(Action::Enlarge, "enter", label!(groups_key_enlarge)),
    bind(Action::ZoomIn, "+ =", label!(groups_key_zoom_in)),
    bind(Action::ZoomOut, "-", label!(groups_key_zoom_out)),
    bind(Action::Earlier, "left h", label!(groups_key_earlier)),
    bind(Action::Later, "right l", label!(groups_key_later)),
    bind(Action::Measure, "m", label!(groups_key_measure)),
    bind(Action::Together, "T", label!(groups_key_together)),
    bind(Action::Leaders, "L", label!(groups_key_leaders)),
    bind(Action::Groups, "g", label!(groups_key_groups)),
    bind(Action::Tree, "f", label!(groups_key_tree)),
    bind(Action::Plot, "r", label!(groups_key_plot)),
    bind(Action::Gallery, "v", label!(groups_key_gallery)),
    bind(Action::Table, "t", label!(groups_key_table)),
    bind(Action::Diagnostics, "d", label!(groups_key_diagnostics)),
    bind(Action::More, "+ =", label!(groups_key_more)),
    bind(Action::Fewer, "-", label!(groups_key_fewer)),
    bind(Action::Cut, "c", label!(groups_key_cut)),
    bind(Action::Basis, "m", label!(groups_key_basis)),
    bind(Action::NextChanged, "n", label!(groups_key_next_changed)),
    bind(Action::Settings, "s", label!(groups_key_settings)),
];

impl Action {
    /// The view that it leads to, if that is all that it does.
    pub(super) fn view(self) -> Option<View> {
        Some(match self {
            Action::Epochs => View::Epochs,
            Action::Together => View::Together,
            Action::Leaders => View::Leaders,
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
