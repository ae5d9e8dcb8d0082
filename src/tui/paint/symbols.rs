//! Bars and sparklines, and the console's symbols for a terminal that cannot draw them in one cell.

use ratatui::buffer::Buffer;
use unicode_normalization::UnicodeNormalization;

use crate::tui::theme::{Charts, Theme};

impl Theme {
    pub(super) fn has_braille(&self) -> bool {
        self.charts == Charts::Braille
    }

    /// Half blocks are of ambiguous width, and braille is not.
    pub(super) fn dots(&self) -> Charts {
        if self.charts == Charts::Blocks && self.wide_symbols { Charts::Ascii } else { self.charts }
    }

    /// Symbols of rising height.
    pub(super) fn ramp(&self) -> &'static [char] {
        if self.has_braille() && !self.wide_symbols && !self.lean {
            &['▁', '▂', '▃', '▄', '▅', '▆', '▇']
        } else {
            &['_', '.', '-', '\'']
        }
    }

    /// A bar of `share` of `width` cells.
    pub fn bar(&self, share: f64, width: usize) -> String {
        "■".repeat((share.clamp(0.0, 1.0) * width as f64).round() as usize)
    }

    /// The values in `width` cells, each the mean of those that fall in it.
    pub fn sparkline(&self, values: &[f32], width: usize) -> String {
        let ramp = self.ramp();
        let cells = values.rchunks(values.len().div_ceil(width.max(1)).max(1)).rev();
        let means: Vec<f32> = cells.map(|cell| cell.iter().sum::<f32>() / cell.len() as f32).collect();
        let low = means.iter().copied().fold(f32::MAX, f32::min);
        let high = means.iter().copied().fold(f32::MIN, f32::max);
        let height = |mean: f32| if high - low > high.abs() * 1e-5 { (mean - low) / (high - low) } else { 0.5 };
        means.iter().map(|&mean| ramp[(height(mean) * (ramp.len() - 1) as f32).round() as usize]).collect()
    }
}

/// Replaces the console's own symbols with ASCII. Names and posts stay as they are, except that a terminal with wide
/// symbols draws é wide too, so there `accents` are left off.
pub(super) fn make_narrow(buffer: &mut Buffer, accents: bool) {
    for cell in &mut buffer.content {
        let Some(symbol) = cell.symbol().parse::<char>().ok().filter(|symbol| !symbol.is_ascii()) else { continue };
        let bare = || symbol.nfd().next().filter(|letter| accents && letter.is_ascii_alphabetic());
        if let Some(stand_in) = ascii_for(symbol).or_else(bare) {
            cell.set_char(stand_in);
        }
    }
}

fn ascii_for(symbol: char) -> Option<char> {
    Some(match symbol {
        '…' | '≈' => '~',
        '·' | '░' => '.',
        '▒' => ':',
        '─' | '━' | '┄' | '╌' | '–' | '—' | '−' => '-',
        '│' | '┃' | '┊' | '╎' => '|',
        '┌'..='╿' | '±' => '+',
        '▲' | '△' | '↑' | '↗' => '^',
        '▼' | '▽' | '↓' | '↘' => 'v',
        '→' | '≥' | '▶' | '►' => '>',
        '←' | '≤' | '◀' | '◄' => '<',
        '×' => 'x',
        '•' | '●' | '★' | '◆' => '*',
        '○' | '°' | '◇' | '□' => 'o',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '²' => '2',
        '▀'..='■' => '#',
        _ => return None,
    })
}
