//! What each key does to the console.

use std::path::PathBuf;

use anyhow::ensure;

use super::desk::Scope;
use super::keymap::{Bound, GLOBAL, Global};
use super::paint::{Listed, Order, Rows};
use super::prompt::{Prompt, Purpose, Reply};
use super::{App, Key, Step};
use crate::catalogue::{in_english, say};
use crate::config::expand_home;

#[derive(Clone, Copy)]
pub(super) enum Action {
    Global(Global),
    /// By its place in the current tab's table.
    Own(usize),
}

/// What only the terminal's owner can do.
#[derive(Debug, PartialEq)]
pub enum Request {
    Quit,
    Suspend,
    Redraw,
    Copy { text: String, rows: usize },
}

impl App {
    /// The actions of the current view: the tab's own, then those that every tab has.
    pub(super) fn offered(&self) -> impl Iterator<Item = (Action, &Bound)> {
        let tab = &self.tabs[self.current];
        let own = self.keymap.of_tab(self.current).iter().enumerate();
        let own = own.filter(|(index, _)| tab.offers(*index, &self.desk));
        let global = GLOBAL.iter().map(|binding| binding.action).zip(self.keymap.global());
        let global = global.filter(|(action, _)| *action != Global::NextDay || self.desk.simulated);
        own.map(|(index, bound)| (Action::Own(index), bound))
            .chain(global.map(|(action, bound)| (Action::Global(action), bound)))
    }

    fn action_of(&self, key: &Key) -> Option<Action> {
        let mut offered =
            self.offered().filter(|(action, _)| self.help.is_none() || matches!(action, Action::Global(_)));
        offered.find(|(_, bound)| bound.keys.contains(key)).map(|(action, _)| action)
    }

    pub fn press(&mut self, key: &Key) -> Option<Request> {
        self.desk.message = None;
        let request = match key {
            Key::Ctrl('c') => Some(Request::Quit),
            Key::Ctrl('z') => Some(Request::Suspend),
            _ if self.desk.prompt.is_some() => self.type_reply(key),
            // A slow link runs Esc and the next key together. Nobody means that to quit, though.
            &Key::Alt(c) if self.action_of(key).is_none() => {
                self.press(&Key::Named("esc"));
                self.press(&Key::Char(c)).filter(|request| *request != Request::Quit)
            }
            _ if self.help.is_none() && self.tabs[self.current].typed(key, &mut self.desk) => None,
            _ => self.action_of(key).and_then(|action| self.perform(action)),
        };
        self.take_detour();
        request
    }

    fn step_of(&self, action: Global) -> Option<Step> {
        let page = self.desk.area.height.saturating_sub(2).max(1) as isize;
        Some(match action {
            Global::Up => Step::By(-1),
            Global::Down => Step::By(1),
            Global::PageUp => Step::By(-page),
            Global::PageDown => Step::By(page),
            Global::First => Step::First,
            Global::Last => Step::Last,
            _ => return None,
        })
    }

    fn perform(&mut self, action: Action) -> Option<Request> {
        let action = match action {
            Action::Own(index) => {
                self.tabs[self.current].act(index, &mut self.desk);
                return None;
            }
            Action::Global(action) => action,
        };
        let help = self.help.take();
        let count = self.tabs.len();
        match (action, self.step_of(action), help) {
            (_, Some(step), Some(top)) => self.help = Some(step.from(top, self.help_overflow() + 1)),
            (_, Some(step), None) => self.step(step),
            (Global::Back | Global::Help, _, Some(_)) => {}
            (Global::Help, ..) => self.help = Some(0),
            (Global::Back, ..) => self.back(),
            (Global::Find, ..) => self.desk.prompt = Some(Prompt::line(&say!(prompt_find), "", Purpose::Find)),
            (Global::Sort | Global::Reverse, ..) => self.sort(action == Global::Reverse),
            (Global::Watch, ..) => self.desk.selected_id().into_iter().for_each(|id| self.desk.toggle_watched(id)),
            (Global::Watchlist, ..) if *self.desk.scope() == Scope::Watchlist => self.keep_to(Scope::Everything),
            (Global::Watchlist, ..) => self.keep_to(Scope::Watchlist),
            (Global::Scope, ..) => self.ask_scope(),
            (Global::Inactive, ..) => self.toggle_inactive(),
            (Global::Palette, ..) => self.ask_action(),
            (Global::Export, ..) => {
                let name = format!("cropdesk-{}.csv", self.tab_name().section());
                self.desk.prompt = Some(Prompt::line(&say!(prompt_export), &name, Purpose::Export));
            }
            (Global::Copy, ..) => return self.copy(),
            (Global::NextDay, ..) => self.desk.write(|work| crate::demo::next_day(work.store)),
            (Global::Tab(number), ..) => self.switch_to(number - 1),
            (Global::NextTab, ..) => self.switch_to((self.current + 1) % count),
            (Global::PreviousTab, ..) => self.switch_to((self.current + count - 1) % count),
            (Global::Redraw, ..) => return Some(Request::Redraw),
            (Global::Suspend, ..) => return Some(Request::Suspend),
            (Global::Quit, ..) => return Some(Request::Quit),
            _ => {}
        }
        None
    }

    fn switch_to(&mut self, tab: usize) {
        self.current = tab;
        self.detour = None;
    }

    /// The view before; else the tab that sent the user here; else more series.
    fn back(&mut self) {
        let tab = &mut self.tabs[self.current];
        let before = tab.place();
        let went_back = tab.back(&mut self.desk);
        let left = tab.place() != before;
        match self.detour.take_if(|detour| !went_back || (left && detour.view == before)) {
            Some(detour) => self.current = detour.from,
            None if went_back => {}
            None => _ = self.desk.widen(),
        }
    }

    /// Moves by rows as they stand on the screen.
    fn step(&mut self, step: Step) {
        match self.listed() {
            Some(Listed { rows: Rows::Series, places: Some(places), .. }) => self.desk.set_order(places),
            Some(Listed { id, rows: Rows::Own { cursor }, places: Some(places), .. }) => {
                return self.step_in_sorted(step, id, cursor, &places);
            }
            _ => {}
        }
        self.tabs[self.current].step(step, &mut self.desk);
    }

    fn step_in_sorted(&mut self, step: Step, list: u64, cursor: usize, places: &[usize]) {
        let Some(at) = places.iter().position(|&place| place == cursor) else { return };
        let target = places[step.from(at, places.len())] as isize;
        let cursor = cursor as isize;
        // Past either end there may be another table of the same view.
        let wanted = match step {
            Step::By(1) if target == cursor => places.len() as isize,
            Step::By(-1) if target == cursor => -1,
            _ => target,
        };
        self.tabs[self.current].step(Step::By(wanted - cursor), &mut self.desk);
        if wanted != target
            && let Some(Listed { id, rows: Rows::Own { cursor: now }, .. }) = self.listed()
            && id == list
        {
            self.tabs[self.current].step(Step::By(target - now as isize), &mut self.desk);
        }
    }

    /// By the next column, and after the last in the view's own order; or the other way round.
    fn sort(&mut self, reverse: bool) {
        let Some(listed) = self.listed() else { return self.desk.warn(say!(sort_nothing)) };
        let orders = &mut self.orders[self.current];
        let chosen = orders.remove(&listed.id);
        let order = match listed.order {
            _ if !reverse => listed.next_order(chosen),
            Some(order) => Some(Order { falling: !order.falling, ..order }),
            None => listed.next_order(None).map(|order| Order { falling: !order.falling, ..order }),
        };
        orders.extend(order.map(|order| (listed.id, order)));
        self.step(Step::First);
        self.desk.tell(match order {
            Some(Order { column, falling }) => say!(sort_by, column = listed.titles[column], falling),
            None => say!(sort_usual),
        });
    }

    fn keep_to(&mut self, scope: Scope) {
        if scope == Scope::Watchlist && self.desk.watchlist().is_empty() {
            return self.desk.warn(say!(watch_empty));
        }
        self.desk.tell(match scope {
            Scope::Everything => say!(scope_dropped),
            _ => say!(scope_set, scope = scope.name()),
        });
        self.desk.set_scope(scope);
    }

    fn ask_scope(&mut self) {
        let scopes = self.desk.scopes();
        let choices: Vec<_> = scopes.iter().map(|scope| (scope.name(), String::new())).collect();
        self.desk.prompt = Some(Prompt::list(&say!(prompt_scope), choices, Purpose::Scope(scopes)));
    }

    fn ask_action(&mut self) {
        let (actions, choices): (Vec<_>, Vec<_>) = self
            .offered()
            .map(|(action, bound)| (action, (bound.about.text(), bound.keys_in_words().join(" "))))
            .unzip();
        self.desk.prompt = Some(Prompt::list(&say!(prompt_action), choices, Purpose::Palette(actions)));
    }

    fn toggle_inactive(&mut self) {
        let wanted = !self.desk.with_inactive();
        self.desk.set_with_inactive(wanted);
        let count = self.desk.shown().filter(|series| self.desk.is_quiet(series)).count();
        self.desk.tell(if wanted { say!(inactive_shown, count) } else { say!(inactive_hidden, count) });
    }

    fn type_reply(&mut self, key: &Key) -> Option<Request> {
        let mut prompt = self.desk.prompt.take()?;
        let finding = matches!(prompt.purpose, Purpose::Find);
        let moves =
            [("up", Global::Up), ("down", Global::Down), ("pageup", Global::PageUp), ("pagedown", Global::PageDown)];
        let step =
            moves.iter().find(|(name, _)| *key == Key::Named(name)).and_then(|(_, action)| self.step_of(*action));
        match (step, prompt.press(key)) {
            (Some(step), _) if finding => self.step(step),
            (Some(step), _) => prompt.step(step),
            (_, Reply::Pending) if finding => self.desk.set_filter(prompt.text()),
            (_, Reply::Pending) => {}
            (_, Reply::Cancelled) => {
                if finding {
                    self.desk.set_filter("");
                }
                return None;
            }
            (_, Reply::Given(text, place)) => return self.take_reply(prompt.purpose, &text, place),
        }
        self.desk.prompt = Some(prompt);
        None
    }

    fn take_reply(&mut self, purpose: Purpose, text: &str, place: usize) -> Option<Request> {
        match purpose {
            Purpose::Find if text.is_empty() => self.desk.set_filter(""),
            Purpose::Find => {}
            Purpose::Tab(then) => then(&mut *self.tabs[self.current], text, place, &mut self.desk),
            Purpose::Export => self.export(text.into()),
            Purpose::Scope(mut scopes) => self.keep_to(scopes.swap_remove(place)),
            Purpose::Palette(actions) => return self.perform(actions[place]),
        }
        None
    }

    fn export(&mut self, path: PathBuf) {
        let table = || self.tabs[self.current].table(&self.desk);
        let for_people =
            path.extension().is_some_and(|ending| ["xlsx", "txt"].iter().any(|own| ending.eq_ignore_ascii_case(own)));
        let Some(table) = (if for_people { table() } else { in_english(table) }) else {
            return self.desk.warn(say!(export_no_table));
        };
        self.desk.write(move |_| {
            let path = std::path::absolute(expand_home(&path))?;
            ensure!(!path.exists(), say!(export_exists, path));
            table.save(&path)?;
            Ok(say!(export_wrote, rows = table.rows.len(), path))
        });
    }

    fn copy(&mut self) -> Option<Request> {
        let table = self.tabs[self.current].table(&self.desk);
        if table.is_none() {
            self.desk.warn(say!(copy_no_table));
        }
        table.map(|table| Request::Copy { text: table.tabbed(), rows: table.rows.len() })
    }
}
