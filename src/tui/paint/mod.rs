//! What views draw with. Everything clips to its area, so any size is safe.
//!
//! A view works down its area: a call that takes `&mut Rect` uses rows at the top and leaves the rest.

mod axis;
mod chart;
mod dots;
mod lists;
mod text;

pub use lists::list_change;
use ratatui::buffer::Buffer;
pub use ratatui::layout::Rect;

pub use self::axis::Axis;
pub use self::chart::{Chart, Shade};
pub use self::dots::Dots;
pub use self::text::Phrase;
use super::theme::{Charts, Theme};
use crate::export::Tone;

pub struct Paint<'a> {
    buffer: &'a mut Buffer,
    pub theme: &'a Theme,
}

impl<'a> Paint<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme) -> Paint<'a> {
        Paint { buffer, theme }
    }

    /// Writes at column `x` and row `y` of `area`, and gives the column after the text.
    pub fn put(&mut self, area: Rect, x: usize, y: usize, text: &str, tone: Tone) -> usize {
        let area = area.intersection(self.buffer.area);
        if x >= area.width.into() || y >= area.height.into() {
            return x;
        }
        let text = crate::market::words::printable(text);
        let text = if self.theme.charts == Charts::Ascii && !text.is_ascii() { plain(&text).into() } else { text };
        let (left, room) = (area.x + x as u16, usize::from(area.width) - x);
        let (end, _) = self.buffer.set_stringn(left, area.y + y as u16, text, room, self.theme.style(tone));
        (end - area.x).into()
    }

    pub fn clear(&mut self, area: Rect) {
        for position in area.intersection(self.buffer.area).positions() {
            self.buffer[position].set_symbol(" ").set_style(self.theme.style(Tone::Plain));
        }
    }
}

impl Theme {
    /// A bar of `share` of `width` cells.
    pub fn bar(&self, share: f64, width: usize) -> String {
        let cells = (share.clamp(0.0, 1.0) * width as f64).round() as usize;
        if self.charts == Charts::Ascii { "#" } else { "■" }.repeat(cells)
    }

    /// The values in `width` cells, each the mean of those that fall in it.
    pub fn sparkline(&self, values: &[f32], width: usize) -> String {
        let symbols: Vec<char> = if self.charts == Charts::Braille { "▁▂▃▄▅▆▇" } else { "_.-'" }.chars().collect();
        let cells = values.rchunks(values.len().div_ceil(width.max(1)).max(1)).rev();
        let means: Vec<f32> = cells.map(|cell| cell.iter().sum::<f32>() / cell.len() as f32).collect();
        let (low, high) = means.iter().fold((f32::MAX, f32::MIN), |(low, high), &mean| (low.min(mean), high.max(mean)));
        let height = |mean: f32| if high - low > high.abs() * 1e-5 { (mean - low) / (high - low) } else { 0.5 };
        means.iter().map(|&mean| symbols[(height(mean) * (symbols.len() - 1) as f32).round() as usize]).collect()
    }
}

/// The console's own symbols, for a terminal without Unicode. People's names and posts stay as they are.
fn plain(text: &str) -> String {
    let ascii = |c| match c {
        '…' | '≈' => '~',
        '·' | '░' => '.',
        '▒' => ':',
        '─' | '–' | '—' | '−' => '-',
        '│' => '|',
        '┌'..='╿' | '±' => '+',
        '▲' | '↑' => '^',
        '▼' | '↓' => 'v',
        '→' | '≥' => '>',
        '←' | '≤' => '<',
        '×' => 'x',
        '•' | '●' => '*',
        '▀'..='■' => '#',
        other => other,
    };
    text.chars().map(ascii).collect()
}

/// Cutting strips off an area. Each gives the strip and leaves the rest.
pub trait Carve {
    fn take_top(&mut self, rows: u16) -> Rect;
    fn take_bottom(&mut self, rows: u16) -> Rect;
    fn take_left(&mut self, columns: u16) -> Rect;
    fn take_right(&mut self, columns: u16) -> Rect;
}

impl Carve for Rect {
    fn take_top(&mut self, rows: u16) -> Rect {
        let strip = Rect { height: rows.min(self.height), ..*self };
        (self.y, self.height) = (self.y + strip.height, self.height - strip.height);
        strip
    }

    fn take_bottom(&mut self, rows: u16) -> Rect {
        let height = rows.min(self.height);
        self.height -= height;
        Rect { y: self.y + self.height, height, ..*self }
    }

    fn take_left(&mut self, columns: u16) -> Rect {
        let strip = Rect { width: columns.min(self.width), ..*self };
        (self.x, self.width) = (self.x + strip.width, self.width - strip.width);
        strip
    }

    fn take_right(&mut self, columns: u16) -> Rect {
        let width = columns.min(self.width);
        self.width -= width;
        Rect { x: self.x + self.width, width, ..*self }
    }
}
