//! The whole screen: the tabs' names, the current view, the key bar and help.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin};
use unicode_width::UnicodeWidthStr;

use super::App;
use super::actions::Action;
use super::keymap::{Bound, Global};
use super::paint::{Carve, Listed, Paint, Phrase, Rect};
use super::tabs::TabName;
use super::theme::Role;
use crate::catalogue::say;
use crate::export::Tone;

/// No terminal is larger, and a claim to be must not exhaust memory.
const LARGEST: u16 = 1000;
/// A window of this size can spare a border round the view.
const ROOMY: (u16, u16) = (100, 30);
/// The widths of a column of help, and of its keys.
const HELP_COLUMN: u16 = 72;
const HELP_KEYS: usize = 10;

/// This many of a view's own keys go in the key bar before those for its list.
const MAIN_KEYS: usize = 4;

/// Which hints are the last to be left out of the key bar. Help leads to every other key, so it is always there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Always,
    Main,
    ForList,
    Other,
}

/// A key and a word for what it does.
type Hint = (String, String);

fn hint(bound: &Bound) -> Option<Hint> {
    Some((bound.keys_in_words().into_iter().next()?, bound.about.short()?))
}

fn hint_width((key, word): &Hint) -> usize {
    key.width() + word.width() + 3
}

impl App {
    fn screen(columns: u16, rows: u16) -> Rect {
        Rect::new(0, 0, columns.min(LARGEST), rows.min(LARGEST))
    }

    /// The rows for the tabs' names, the view and the keys.
    fn regions(screen: Rect) -> [Rect; 3] {
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)]).areas(screen)
    }

    fn has_border(&self, screen: Rect) -> bool {
        screen.width >= ROOMY.0 && screen.height >= ROOMY.1 && !self.theme.lean
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        let screen = App::screen(columns, rows);
        let border = self.has_border(screen).into();
        self.desk.area = App::regions(screen)[1].inner(Margin::new(border, border));
    }

    pub fn frame(&self, columns: u16, rows: u16) -> Buffer {
        let screen = App::screen(columns, rows);
        let [top, body, bottom] = App::regions(screen);
        let mut buffer = Buffer::empty(screen);
        let mut paint = Paint::new(&mut buffer, &self.theme).with_orders(&self.orders[self.current]);
        paint.clear(screen);
        let inside = if self.has_border(screen) { paint.boxed(body) } else { body };
        match self.help {
            Some(first) => self.draw_help(&mut paint, inside, first),
            None => self.tabs[self.current].draw(&mut paint, inside, &self.desk),
        }
        match (&self.desk.prompt, &self.desk.message) {
            (Some(prompt), _) => prompt.draw(&mut paint, body, bottom),
            (None, Some((text, tone))) => paint.say_below(&mut body.union(bottom), (format!(" {text}"), *tone)),
            (None, None) => self.draw_key_bar(&mut paint, bottom),
        }
        self.draw_tab_names(&mut paint, top);
        paint.tint(bottom, Role::Bar);
        paint.finish();
        buffer
    }

    /// The list that the cursor is in. A view is pure, so it is asked by drawing it where nobody sees.
    pub(super) fn listed(&self) -> Option<Listed> {
        let mut nowhere = Buffer::empty(Rect::ZERO);
        let mut paint = Paint::new(&mut nowhere, &self.theme).with_orders(&self.orders[self.current]);
        self.tabs[self.current].draw(&mut paint, self.desk.area, &self.desk);
        paint.finish()
    }

    /// The other tabs' names are cut, and then left out, as the window narrows.
    fn tab_names(&self, width: u16) -> Vec<String> {
        let spelt = |letters: usize| -> Vec<String> {
            let name = |(index, tab): (usize, TabName)| {
                let name = tab.label().text();
                if index == self.current {
                    return format!("[{} {name}]", index + 1);
                }
                format!("{} {}", index + 1, name.chars().take(letters).collect::<String>()).trim_end().into()
            };
            TabName::ALL.into_iter().enumerate().map(name).collect()
        };
        let fits = |names: &Vec<String>| names.iter().map(|name| name.width() + 1).sum::<usize>() <= width.into();
        [usize::MAX, 4, 3].into_iter().map(spelt).find(fits).unwrap_or_else(|| spelt(0))
    }

    fn draw_tab_names(&self, paint: &mut Paint, line: Rect) {
        let names = self.tab_names(line.width);
        let spare = usize::from(line.width).saturating_sub(names.iter().map(|name| name.width()).sum::<usize>() + 1);
        let gap = (spare / names.len()).clamp(1, 3);
        let others = if paint.lean() { Role::Dim } else { Role::Bar };
        let current = if paint.lean() { Role::Heading } else { Role::Selected };
        paint.tint(line, Role::Bar);
        let mut x = 1;
        for (index, name) in names.iter().enumerate() {
            x = paint.put_as(line, x, 0, name, if index == self.current { current } else { others }) + gap;
        }
    }

    /// As many as fit in `room`, in the order of their tables.
    fn hints(&self, has_list: bool, mut room: usize) -> Vec<Hint> {
        if self.help.is_some() {
            return vec![("esc".into(), say!(help_back)), ("q".into(), say!(help_quit))];
        }
        let way_back = self.detour.as_ref().map(|detour| say!(detour_back, tab = TabName::ALL[detour.from].label()));
        let mut hints: Vec<(Need, Hint)> =
            way_back.map(|word| (Need::Always, ("esc".into(), word))).into_iter().collect();
        for (action, bound) in self.offered() {
            let need = match action {
                Action::Global(Global::Find | Global::Sort) if !has_list => continue,
                Action::Global(Global::Find | Global::Sort) => Need::ForList,
                Action::Global(_) => Need::Always,
                Action::Own(_) if hints.len() < MAIN_KEYS => Need::Main,
                Action::Own(_) => Need::Other,
            };
            hints.extend(hint(bound).map(|hint| (need, hint)));
        }
        let mut ranked: Vec<_> = hints.into_iter().enumerate().collect();
        ranked.sort_by_key(|(_, (need, _))| *need);
        ranked.retain(|(_, (_, hint))| room.checked_sub(hint_width(hint)).map(|left| room = left).is_some());
        ranked.sort_by_key(|(place, _)| *place);
        ranked.into_iter().map(|(_, (_, hint))| hint).collect()
    }

    fn draw_key_bar(&self, paint: &mut Paint, mut line: Rect) {
        let (status, tone) = &self.status;
        let simulated = if self.desk.simulated { say!(status_simulated) } else { String::new() };
        let status = format!("{status} {simulated}");
        let corner = line.take_right(status.trim().width() as u16 + 1);
        paint.put(corner, 0, 0, status.trim(), *tone);
        let roles = if paint.lean() { [Role::Plain; 2] } else { [Role::Key, Role::Plain] };
        // The last hint needs no gap after it, unless the status follows.
        let room = usize::from(line.width) + usize::from(status.trim().is_empty());
        let mut x = 1;
        for (key, word) in self.hints(paint.has_list(), room) {
            x = paint.put_as(line, x, 0, &key, roles[0]) + 1;
            x = paint.put_as(line, x, 0, &word, roles[1]) + 2;
        }
    }

    /// The keys of this view, then those that work everywhere.
    fn help_lines(&self) -> Vec<Phrase> {
        let heading = |text: String| Phrase::from((format!(" {text}"), Tone::Heading));
        let entry = |keys: String, about: String| {
            let padding = " ".repeat(HELP_KEYS.saturating_sub(keys.width()));
            Phrase::from((format!("  {keys}{padding} "), Tone::Accent)).then(about, Tone::Plain)
        };
        let mut lines = vec![heading(say!(help_this_view, tab = self.tab_name().label()))];
        let mut everywhere = vec![heading(say!(help_everywhere))];
        for (action, bound) in self.offered() {
            match action {
                Action::Own(_) => lines.push(entry(bound.keys_in_words().join(" "), bound.about.text())),
                Action::Global(Global::Tab(1)) => everywhere.push(entry("1-8".into(), say!(help_tabs))),
                Action::Global(Global::Tab(_)) => {}
                Action::Global(_) => everywhere.push(entry(bound.keys_in_words().join(" "), bound.about.text())),
            }
        }
        lines.append(&mut everywhere);
        lines
    }

    /// How many lines of help do not fit.
    pub(super) fn help_overflow(&self) -> usize {
        let area = self.desk.area;
        self.help_lines().len().saturating_sub(usize::from(area.height) * usize::from(area.width / HELP_COLUMN).max(1))
    }

    fn draw_help(&self, paint: &mut Paint, area: Rect, first: usize) {
        let mut lines = self.help_lines().into_iter().skip(first).peekable();
        let columns = Layout::horizontal(vec![Constraint::Fill(1); usize::from(area.width / HELP_COLUMN).max(1)]);
        for mut column in columns.split(area).iter().copied() {
            for line in lines.by_ref().take(column.height.into()) {
                paint.line(&mut column, line);
            }
        }
        if lines.peek().is_some() {
            let more = say!(help_more);
            let corner = area.clone().take_bottom(1).take_right(more.width() as u16 + 1);
            paint.put(corner, 0, 0, &more, Tone::Dim);
        }
    }
}
