//! The console without a terminal, for snapshots: keys in, settled screens out.

use std::sync::Arc;
use std::time::{Duration, Instant};

use cropdesk::tui::theme::{Charts, Role, Theme};
use cropdesk::tui::{App, Key};
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::Office;

/// A line for each row, without the cells that wide symbols cover.
pub fn text_of(frame: &Buffer, symbol: impl Fn(&Cell) -> &str) -> String {
    let rows = frame.content.chunks(frame.area.width.into()).map(|row| {
        let mut text = String::new();
        for (x, cell) in row.iter().enumerate() {
            text.extend((text.width() <= x).then(|| symbol(cell)));
        }
        text.trim_end().to_owned()
    });
    rows.collect::<Vec<_>>().join("\n")
}

pub struct View {
    pub app: App,
    size: (u16, u16),
    /// A band is only a colour, so `screen` shows it by a symbol.
    bands: [(Option<Color>, &'static str); 2],
}

impl View {
    /// At 80x24, with braille charts.
    pub fn open(office: &Office) -> View {
        let theme = Theme::built_in("terminal", Charts::Braille).unwrap();
        let bands = [(theme.tint(Role::Band), "░"), (theme.tint(Role::DenseBand), "▒")];
        let mut view = View { app: App::new(&office.store(), theme, Arc::new(|| {})).unwrap(), size: (0, 0), bands };
        view.resize(80, 24).settle();
        view
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut View {
        self.size = (columns, rows);
        self.app.resize(columns, rows);
        self
    }

    /// Names of keys, with spaces between: "3 down enter". Any other word is typed letter by letter.
    pub fn press(&mut self, keys: &str) -> &mut View {
        for word in keys.split_whitespace() {
            for key in Key::from_name(word).map_or_else(|| word.chars().map(Key::Char).collect(), |key| vec![key]) {
                self.app.press(&key);
            }
            self.settle();
        }
        self
    }

    /// Waits until no read, write or job is left.
    pub fn settle(&mut self) -> &mut View {
        let started = Instant::now();
        let mut calm = 0;
        while calm < 3 {
            assert!(started.elapsed() < Duration::from_secs(300), "the console never settled");
            self.app.refresh();
            calm = if self.app.reading() || self.app.writes() > 0 || self.app.working() { 0 } else { calm + 1 };
            std::thread::sleep(Duration::from_millis(2));
        }
        self.app.note_progress();
        self.app.shown();
        self
    }

    pub fn screen(&self) -> String {
        let frame = self.app.frame(self.size.0, self.size.1);
        text_of(&frame, |cell| {
            let band = self.bands.iter().find(|(tint, _)| *tint == Some(cell.bg) && cell.symbol() == " ");
            band.map_or(cell.symbol(), |(_, symbol)| symbol)
        })
    }

    /// For a change that another connection has made.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut View {
        let started = Instant::now();
        while !self.settle().screen().contains(text) {
            assert!(started.elapsed() < Duration::from_secs(60), "no {text:?} in\n{}", self.screen());
        }
        self
    }
}
