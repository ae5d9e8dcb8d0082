//! What a tab is: its state, its keys and a pure view.

use std::any::Any;
use std::fmt::Debug;

use super::paint::{Paint, Rect};
use super::{Desk, Destination, Key};
use crate::catalogue::Label;
use crate::export::Table;

/// One row of the table that feeds key handling, the key bar, help and the palette.
pub struct Binding<A> {
    pub action: A,
    /// Names of keys, with spaces between: "+ =", "enter", "left h".
    pub keys: &'static str,
    /// For help and the palette. Its `.short` form, if it has one, puts the key in the key bar.
    pub about: Label,
}

pub const fn bind<A>(action: A, keys: &'static str, about: Label) -> Binding<A> {
    Binding { action, keys, about }
}

/// A move along a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    By(isize),
    First,
    Last,
}

impl Step {
    /// Where a cursor ends up in a list of `count` rows.
    pub fn from(self, cursor: usize, count: usize) -> usize {
        let wanted = match self {
            Step::By(rows) => cursor.min(count.saturating_sub(1)).saturating_add_signed(rows),
            Step::First => 0,
            Step::Last => count,
        };
        wanted.min(count.saturating_sub(1))
    }
}

pub trait Tab: 'static {
    /// In keys.toml an action goes by its variant's name, in lower case with hyphens.
    type Action: Copy + Debug + 'static;
    /// In the key bar's order. Two actions may share a key if they are never offered together.
    const BINDINGS: &'static [Binding<Self::Action>];

    /// Whether the current view has this action.
    fn offers(&self, _action: Self::Action, _desk: &Desk) -> bool {
        true
    }

    fn act(&mut self, action: Self::Action, desk: &mut Desk);

    /// Asks for what the view needs. Called after every event, and only while the tab shows.
    fn refresh(&mut self, desk: &mut Desk);

    fn draw(&self, paint: &mut Paint, area: Rect, desk: &Desk);

    /// What the view exports and copies.
    fn table(&self, desk: &Desk) -> Option<Table>;

    fn step(&mut self, step: Step, desk: &mut Desk) {
        desk.step(step);
    }

    /// Esc. True if there was a view to go back to.
    fn back(&mut self, _desk: &mut Desk) -> bool {
        false
    }

    /// For a view that takes typing: sees each key first, and answers true to keep it.
    fn typed(&mut self, _key: &Key, _desk: &mut Desk) -> bool {
        false
    }

    /// The view to reopen at, for `resume`.
    fn place(&self) -> String {
        String::new()
    }

    fn resume(&mut self, _place: &str, _desk: &mut Desk) {}

    /// Another tab has sent the user here with `Desk::open`. The first view, unless the tab knows better.
    fn arrive(&mut self, _destination: Destination, desk: &mut Desk) {
        self.resume("", desk);
    }
}

/// A `Tab` with its actions known by their place in the table, so that different tabs fit in one list.
pub(super) trait AnyTab: Any {
    fn bindings(&self) -> Vec<Binding<String>>;
    fn offers(&self, index: usize, desk: &Desk) -> bool;
    fn act(&mut self, index: usize, desk: &mut Desk);
    fn refresh(&mut self, desk: &mut Desk);
    fn draw(&self, paint: &mut Paint, area: Rect, desk: &Desk);
    fn table(&self, desk: &Desk) -> Option<Table>;
    fn step(&mut self, step: Step, desk: &mut Desk);
    fn back(&mut self, desk: &mut Desk) -> bool;
    fn typed(&mut self, key: &Key, desk: &mut Desk) -> bool;
    fn place(&self) -> String;
    fn resume(&mut self, place: &str, desk: &mut Desk);
    fn arrive(&mut self, destination: Destination, desk: &mut Desk);
}

/// The bindings with each action replaced by its name: `ZoomIn` by "zoom-in", `Tab(3)` by "tab-3".
pub(super) fn named<A: Debug>(bindings: &[Binding<A>]) -> Vec<Binding<String>> {
    let name = |action: &A| {
        let spaced: String =
            format!("{action:?}").chars().flat_map(|c| [if c.is_uppercase() { ' ' } else { '\0' }, c]).collect();
        let spaced = spaced.replace('\0', "").to_lowercase();
        spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
    };
    bindings.iter().map(|binding| bind(name(&binding.action), binding.keys, binding.about)).collect()
}

impl<T: Tab> AnyTab for T {
    fn bindings(&self) -> Vec<Binding<String>> {
        named(T::BINDINGS)
    }
    fn offers(&self, index: usize, desk: &Desk) -> bool {
        Tab::offers(self, T::BINDINGS[index].action, desk)
    }
    fn act(&mut self, index: usize, desk: &mut Desk) {
        Tab::act(self, T::BINDINGS[index].action, desk);
    }
    fn refresh(&mut self, desk: &mut Desk) {
        Tab::refresh(self, desk);
    }
    fn draw(&self, paint: &mut Paint, area: Rect, desk: &Desk) {
        Tab::draw(self, paint, area, desk);
    }
    fn table(&self, desk: &Desk) -> Option<Table> {
        Tab::table(self, desk)
    }
    fn step(&mut self, step: Step, desk: &mut Desk) {
        Tab::step(self, step, desk);
    }
    fn back(&mut self, desk: &mut Desk) -> bool {
        Tab::back(self, desk)
    }
    fn typed(&mut self, key: &Key, desk: &mut Desk) -> bool {
        Tab::typed(self, key, desk)
    }
    fn place(&self) -> String {
        Tab::place(self)
    }
    fn resume(&mut self, place: &str, desk: &mut Desk) {
        Tab::resume(self, place, desk);
    }
    fn arrive(&mut self, destination: Destination, desk: &mut Desk) {
        Tab::arrive(self, destination, desk);
    }
}
