//! Which key does what: the built-in tables, patched by the user's keys.toml.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};
use toml::Spanned;

use super::tab::named;
use super::{Binding, Key, bind};
use crate::config;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Global {
    Up,
    Down,
    PageUp,
    PageDown,
    First,
    Last,
    Back,
    Find,
    NextDay,
    Export,
    Copy,
    Tab(usize),
    NextTab,
    PreviousTab,
    Palette,
    Help,
    Redraw,
    Suspend,
    Quit,
}

pub(super) const GLOBAL: &[Binding<Global>] = &[
    bind(Global::Up, "up k", "", "Move up"),
    bind(Global::Down, "down j", "", "Move down"),
    bind(Global::PageUp, "pageup", "", "Move up a page"),
    bind(Global::PageDown, "pagedown", "", "Move down a page"),
    bind(Global::First, "home", "", "Go to the first row"),
    bind(Global::Last, "end", "", "Go to the last row"),
    bind(Global::Back, "esc", "", "Go back, or drop the filter"),
    bind(Global::Find, "/", "", "Find a series"),
    bind(Global::NextDay, "N", "next day", "Bring the simulated next day"),
    bind(Global::Export, "E", "", "Export this table to a file"),
    bind(Global::Copy, "Y", "", "Copy this table (OSC 52)"),
    bind(Global::Tab(1), "1", "", "Go to Today"),
    bind(Global::Tab(2), "2", "", "Go to Prices"),
    bind(Global::Tab(3), "3", "", "Go to Trend"),
    bind(Global::Tab(4), "4", "", "Go to Outlook"),
    bind(Global::Tab(5), "5", "", "Go to Sentiment"),
    bind(Global::Tab(6), "6", "", "Go to Groups"),
    bind(Global::Tab(7), "7", "", "Go to Consumers"),
    bind(Global::Tab(8), "8", "", "Go to Data"),
    bind(Global::NextTab, "tab", "", "Go to the next tab"),
    bind(Global::PreviousTab, "shift-tab", "", "Go to the tab before"),
    bind(Global::Palette, ":", "", "Choose any action by name"),
    bind(Global::Help, "? f1", "help", "Show the keys"),
    bind(Global::Redraw, "ctrl-l", "", "Redraw the screen"),
    bind(Global::Suspend, "ctrl-z", "", "Suspend"),
    bind(Global::Quit, "q", "", "Quit"),
];

pub(super) struct Bound {
    pub name: String,
    pub keys: Vec<Key>,
    pub short: &'static str,
    pub about: &'static str,
}

impl Bound {
    pub fn key_names(&self) -> String {
        self.keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" ")
    }
}

/// A section of keys.toml and its actions, in the order of their table. The first is "global".
pub(super) struct Keymap(pub Vec<(String, Vec<Bound>)>);

impl Keymap {
    pub fn new(tabs: impl Iterator<Item = (String, Vec<Binding<String>>)>) -> Keymap {
        let bound = |binding: Binding<String>| Bound {
            name: binding.action,
            keys: binding.keys.split(' ').filter_map(Key::from_name).collect(),
            short: binding.short,
            about: binding.about,
        };
        let sections = [("global".into(), named(GLOBAL))].into_iter().chain(tabs);
        Keymap(sections.map(|(name, bindings)| (name, bindings.into_iter().map(bound).collect())).collect())
    }

    pub fn patch_from_user(&mut self) -> Result<()> {
        let Some((path, text)) = config::user_text("keys.toml")? else { return Ok(()) };
        let patches: BTreeMap<Spanned<String>, BTreeMap<Spanned<String>, String>> =
            toml::from_str(&text).with_context(|| path.display().to_string())?;
        let mistake = |at: &Spanned<String>, what: String| {
            anyhow!("{}, line {}: {what}", path.display(), text[..at.span().start].matches('\n').count() + 1)
        };
        for (section, actions) in &patches {
            let known = self.0.iter_mut().find(|(name, _)| name == section.get_ref());
            let (_, bound) = known.ok_or_else(|| mistake(section, format!("there is no tab \"{section}\"")))?;
            let mut patched = Vec::new();
            for (action, names) in actions {
                let unknown =
                    || mistake(action, format!("{section} has no action \"{action}\"; `cropdesk keys` lists them"));
                let index = bound.iter().position(|bound| bound.name == *action.get_ref()).ok_or_else(unknown)?;
                let key =
                    |name| Key::from_name(name).ok_or_else(|| mistake(action, format!("there is no key \"{name}\"")));
                patched.push((index, names.split_whitespace().map(key).collect::<Result<Vec<_>>>()?));
            }
            // The user's choice of a key wins over its built-in use.
            for bound in bound.iter_mut() {
                bound.keys.retain(|key| !patched.iter().any(|(_, keys)| keys.contains(key)));
            }
            for (index, keys) in patched {
                bound[index].keys = keys;
            }
        }
        Ok(())
    }
}
