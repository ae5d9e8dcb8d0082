//! A picture of dots, several to a cell, shown in braille, half blocks or ASCII.

use super::{Paint, Rect};
use crate::export::Tone;
use crate::tui::theme::Charts;

/// Dot (0, 0) is at the top left.
pub struct Dots {
    area: Rect,
    charts: Charts,
    /// For each cell, a bit for each dot, and the tone of the last dot set.
    cells: Vec<(u8, Tone)>,
}

impl Dots {
    fn per_cell(&self) -> (usize, usize) {
        match self.charts {
            Charts::Braille => (2, 4),
            Charts::Blocks => (1, 2),
            Charts::Ascii => (1, 3),
        }
    }

    /// Dots across and down.
    pub fn size(&self) -> (usize, usize) {
        let (across, down) = self.per_cell();
        (usize::from(self.area.width) * across, usize::from(self.area.height) * down)
    }

    pub fn set(&mut self, x: usize, y: usize, tone: Tone) {
        let (width, height) = self.size();
        let (across, down) = self.per_cell();
        if x < width && y < height {
            let cell = &mut self.cells[y / down * usize::from(self.area.width) + x / across];
            *cell = (cell.0 | 1 << (x % across * 4 + y % down), tone);
        }
    }

    pub fn join(&mut self, from: (usize, usize), to: (usize, usize), tone: Tone) {
        let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).max(1);
        for step in 0..=steps {
            let between = |from: usize, to: usize| (from * (steps - step) + to * step + steps / 2) / steps;
            self.set(between(from.0, to.0), between(from.1, to.1), tone);
        }
    }

    fn symbol(&self, bits: u8) -> char {
        match self.charts {
            Charts::Braille => {
                // Unicode numbers the top three dots of each column first, then the bottom two.
                let pattern = (bits & 0x07) | (bits & 0x70) >> 1 | (bits & 0x08) << 3 | (bits & 0x80);
                char::from_u32(0x2800 + u32::from(pattern)).unwrap_or(' ')
            }
            Charts::Blocks => [' ', '▀', '▄', '█'][usize::from(bits)],
            Charts::Ascii => [' ', '\'', '-', '\'', '_', '|', ',', '|'][usize::from(bits)],
        }
    }
}

impl Paint<'_> {
    /// An empty picture for the area, to fill and then pass to `show_dots`.
    pub fn dots(&self, area: Rect) -> Dots {
        Dots { area, charts: self.theme.dots(), cells: vec![(0, Tone::Plain); area.area() as usize] }
    }

    pub fn show_dots(&mut self, dots: &Dots) {
        let width = usize::from(dots.area.width);
        for (index, &(bits, tone)) in dots.cells.iter().enumerate().filter(|(_, cell)| cell.0 != 0) {
            self.put(dots.area, index % width, index / width, dots.symbol(bits).encode_utf8(&mut [0; 4]), tone);
        }
    }
}
