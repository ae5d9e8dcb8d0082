//! Which key does what: the built-in tables, patched by the user's keys.toml.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};
use toml::Spanned;

use super::tab::named;
use super::{Binding, Key, bind};
use crate::catalogue::{Label, label, say};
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
    Sort,
    Reverse,
    Watch,
    Watchlist,
    Scope,
    Inactive,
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
    bind(Global::Find, "/", label!(global_key_find)),
    bind(Global::Sort, ">", label!(global_key_sort)),
    bind(Global::Reverse, "<", label!(global_key_reverse)),
    bind(Global::Watch, "* w", label!(global_key_watch)),
    bind(Global::Watchlist, "W", label!(global_key_watchlist)),
    bind(Global::Scope, "M", label!(global_key_scope)),
    bind(Global::Inactive, "D", label!(global_key_inactive)),
    bind(Global::Back, "esc", label!(global_key_back)),
    bind(Global::NextDay, "N", label!(global_key_next_day)),
    bind(Global::Export, "E", label!(global_key_export)),
    bind(Global::Copy, "Y", label!(global_key_copy)),
    bind(Global::Tab(1), "1", label!(global_key_tab_1)),
    bind(Global::Tab(2), "2", label!(global_key_tab_2)),
    bind(Global::Tab(3), "3", label!(global_key_tab_3)),
    bind(Global::Tab(4), "4", label!(global_key_tab_4)),
    bind(Global::Tab(5), "5", label!(global_key_tab_5)),
    bind(Global::Tab(6), "6", label!(global_key_tab_6)),
    bind(Global::Tab(7), "7", label!(global_key_tab_7)),
    bind(Global::Tab(8), "8", label!(global_key_tab_8)),
    bind(Global::NextTab, "tab", label!(global_key_next_tab)),
    bind(Global::PreviousTab, "shift-tab", label!(global_key_previous_tab)),
    bind(Global::Palette, ":", label!(global_key_palette)),
    bind(Global::Up, "up k", label!(global_key_up)),
    bind(Global::Down, "down j", label!(global_key_down)),
    bind(Global::PageUp, "pageup", label!(global_key_page_up)),
    bind(Global::PageDown, "pagedown", label!(global_key_page_down)),
    bind(Global::First, "home", label!(global_key_first)),
    bind(Global::Last, "end", label!(global_key_last)),
    bind(Global::Help, "? f1", label!(global_key_help)),
    bind(Global::Redraw, "ctrl-l", label!(global_key_redraw)),
    bind(Global::Suspend, "ctrl-z", label!(global_key_suspend)),
    bind(Global::Quit, "q", label!(global_key_quit)),
];

pub(super) struct Bound {
    pub name: String,
    pub keys: Vec<Key>,
    pub about: Label,
}

impl Bound {
    /// As keys.toml spells them.
    pub fn key_names(&self) -> String {
        self.keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" ")
    }

    /// As the user's language calls them.
    pub fn keys_in_words(&self) -> Vec<String> {
        self.keys.iter().map(|key| say!(key_name, key = key.to_string())).collect()
    }
}

/// A section of keys.toml and its actions, in the order of their table. The first is "global".
pub(super) struct Keymap(pub Vec<(String, Vec<Bound>)>);

impl Keymap {
    pub fn new(tabs: impl Iterator<Item = (String, Vec<Binding<String>>)>) -> Keymap {
        let bound = |binding: Binding<String>| Bound {
            name: binding.action,
            keys: binding.keys.split(' ').filter_map(Key::from_name).collect(),
            about: binding.about,
        };
        let sections = [("global".into(), named(GLOBAL))].into_iter().chain(tabs);
        Keymap(sections.map(|(name, bindings)| (name, bindings.into_iter().map(bound).collect())).collect())
    }

    pub fn global(&self) -> &[Bound] {
        &self.0[0].1
    }

    pub fn of_tab(&self, tab: usize) -> &[Bound] {
        &self.0[tab + 1].1
    }

    pub fn patch_from_user(&mut self) -> Result<()> {
        let Some((path, text)) = config::user_text("keys.toml")? else { return Ok(()) };
        let patches: BTreeMap<Spanned<String>, BTreeMap<Spanned<String>, String>> =
            toml::from_str(&text).with_context(|| path.display().to_string())?;
        let mistake = |at: &Spanned<String>, mistake: String| {
            let line = text[..at.span().start].matches('\n').count() as u32 + 1;
            anyhow!(say!(keys_mistake, path, line, mistake))
        };
        for (section, actions) in &patches {
            let known = self.0.iter_mut().find(|(name, _)| name == section.get_ref());
            let (_, bound) = known.ok_or_else(|| mistake(section, say!(keys_unknown_tab, name = section.get_ref())))?;
            let mut patched = Vec::new();
            for (action, names) in actions {
                let unknown =
                    || mistake(action, say!(keys_unknown_action, tab = section.get_ref(), name = action.get_ref()));
                let index = bound.iter().position(|bound| bound.name == *action.get_ref()).ok_or_else(unknown)?;
                let key = |name| Key::from_name(name).ok_or_else(|| mistake(action, say!(keys_unknown_key, name)));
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
