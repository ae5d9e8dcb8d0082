//! The whole screen: the tabs' names, the current view, the key bar and help.

use ratatui::buffer::Buffer;
use unicode_width::UnicodeWidthStr;

use super::App;
use super::app::Action;
use super::keymap::{Bound, Global};
use super::paint::{Carve, Paint, Phrase, Rect};
use super::tabs::TabName;
use crate::export::Tone;

/// No terminal is larger, and a claim to be must not exhaust memory.
const LARGEST: u16 = 1000;
const HELP_COLUMN: u16 = 58;

impl App {
    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.desk.area = Rect::new(0, 1, columns.min(LARGEST), rows.min(LARGEST).saturating_sub(2));
    }

    pub fn frame(&self, columns: u16, rows: u16) -> Buffer {
        let mut body = Rect::new(0, 0, columns.min(LARGEST), rows.min(LARGEST));
        let mut buffer = Buffer::empty(body);
        let mut paint = Paint::new(&mut buffer, &self.theme);
        paint.clear(body);
        let (top, status) = (body.take_top(1), body.take_bottom(1));
        self.draw_tab_names(&mut paint, top);
        match self.help {
            Some(first) => self.draw_help(&mut paint, body, first),
            None => self.tabs[self.current].draw(&mut paint, body, &self.desk),
        }
        match (&self.desk.prompt, &self.desk.message) {
            (Some(prompt), _) => prompt.draw(&mut paint, body, status),
            (None, Some((text, tone))) => {
                let mut area = body.union(status);
                paint.say_below(&mut area, (format!(" {text}"), *tone));
            }
            (None, None) => self.draw_key_bar(&mut paint, status),
        }
        buffer
    }

    fn draw_tab_names(&self, paint: &mut Paint, mut line: Rect) {
        let letters = match line.width {
            79.. => usize::MAX,
            64.. => 4,
            57.. => 3,
            _ => 0,
        };
        let mut names = Phrase::default();
        for (number, tab) in (1..).zip(TabName::ALL) {
            let name = format!("{tab:?}");
            names = if number == self.current + 1 {
                names.then(format!(" [{number} {name}]"), Tone::Heading)
            } else {
                names.then(format!(" {number} {}", &name[..letters.min(name.len())]).trim_end(), Tone::Dim)
            };
        }
        paint.line(&mut line, names);
    }

    fn draw_key_bar(&self, paint: &mut Paint, mut line: Rect) {
        let status = [self.status.as_str(), if self.desk.simulated { "SIMULATED" } else { "" }].join(" ");
        let status = status.trim();
        let tone = if self.status.ends_with("failed") { Tone::Warning } else { Tone::Dim };
        let corner = line.take_right(status.width() as u16 + 1);
        paint.put(corner, 0, 0, status, tone);
        if self.help.is_some() {
            return paint.line(&mut line, " esc back  q quit");
        }
        let entry = |bound: &Bound| Some(format!(" {} {} ", bound.keys.first()?, bound.about.short()?));
        let (own, global): (Vec<_>, Vec<_>) = self.offered().partition(|(action, _)| matches!(action, Action::Own(_)));
        // Help leads to every other key, so it is the last to be left out.
        let always: String = global.iter().filter_map(|(_, bound)| entry(bound)).collect();
        let mut bar = String::new();
        for entry in own.iter().filter_map(|(_, bound)| entry(bound)) {
            if bar.width() + entry.width() + always.width() <= line.width.into() {
                bar += &entry;
            }
        }
        paint.line(&mut line, (bar + &always, Tone::Accent));
    }

    /// The keys of this view, then those that work everywhere.
    fn help_lines(&self) -> Vec<Phrase> {
        let entry =
            |keys: &str, about: &str| Phrase::from((format!("  {keys:<10} "), Tone::Accent)).then(about, Tone::Plain);
        let mut lines = vec![(format!(" {:?}: this view", TabName::ALL[self.current]), Tone::Heading).into()];
        for (action, bound) in self.offered() {
            match action {
                Action::Global(Global::Up) => {
                    lines.extend([
                        (" Everywhere", Tone::Heading).into(),
                        entry(&bound.key_names(), &bound.about.text()),
                    ]);
                }
                Action::Global(Global::Tab(1)) => lines.push(entry("1 to 8", "Go to a tab")),
                Action::Global(Global::Tab(_)) => {}
                _ => lines.push(entry(&bound.key_names(), &bound.about.text())),
            }
        }
        lines
    }

    /// How many lines of help do not fit.
    pub(super) fn help_overflow(&self) -> usize {
        let area = self.desk.area;
        self.help_lines().len().saturating_sub(usize::from(area.height) * usize::from(area.width / HELP_COLUMN).max(1))
    }

    fn draw_help(&self, paint: &mut Paint, mut area: Rect, first: usize) {
        let mut lines = self.help_lines().into_iter().skip(first).peekable();
        let corner = Rect { y: area.bottom().saturating_sub(1), ..area }.take_right(12).intersection(area);
        for left in (0..(area.width / HELP_COLUMN).max(1)).rev() {
            let mut column = area.take_left(area.width / (left + 1));
            for line in lines.by_ref().take(column.height.into()) {
                paint.line(&mut column, line);
            }
        }
        if lines.peek().is_some() {
            paint.put(corner, 0, 0, "down: more", Tone::Dim);
        }
    }
}
