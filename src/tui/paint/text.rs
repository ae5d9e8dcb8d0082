//! Lines, headings and wrapped sentences.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Carve, Paint, Rect};
use crate::export::Tone;
use crate::market::words::printable;

/// Longer lines are hard to read, however wide the window.
const LONGEST_LINE: usize = 110;

/// Text in one or more tones. A `&str`, a `String` or a `(text, tone)` makes one.
#[derive(Clone, Debug, Default)]
pub struct Phrase(Vec<(String, Tone)>);

impl Phrase {
    pub fn then(mut self, text: impl AsRef<str>, tone: Tone) -> Phrase {
        self.0.push((printable(text.as_ref()).into(), tone));
        self
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(text, _)| text.width()).sum()
    }

    /// Breaks at spaces, and anywhere in a word that is longer than a line.
    pub fn wrap(&self, width: usize) -> Vec<Phrase> {
        let (mut lines, mut line, mut used) = (Vec::new(), Phrase::default(), 0);
        for (text, tone) in &self.0 {
            for word in text.split_inclusive(' ') {
                let pieces = if word.trim_end().width() > width { word.graphemes(true).collect() } else { vec![word] };
                for piece in pieces {
                    if used > 0 && used + piece.trim_end().width() > width {
                        lines.push(std::mem::take(&mut line));
                        used = 0;
                    }
                    if used > 0 || lines.is_empty() || piece != " " {
                        used += piece.width();
                        line.0.push((piece.into(), *tone));
                    }
                }
            }
        }
        lines.extend((used > 0 || lines.is_empty()).then_some(line));
        lines
    }
}

impl<S: AsRef<str>> From<(S, Tone)> for Phrase {
    fn from((text, tone): (S, Tone)) -> Phrase {
        Phrase::default().then(text, tone)
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Phrase {
        (text, Tone::Plain).into()
    }
}

impl From<&String> for Phrase {
    fn from(text: &String) -> Phrase {
        text.as_str().into()
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Phrase {
        text.as_str().into()
    }
}

/// At most `width` cells. With `keep_end` the cut is in the middle, because names often differ only at the end.
pub(super) fn shorten(text: &str, width: usize, keep_end: bool) -> String {
    if text.width() <= width {
        return text.into();
    }
    let fitting = |symbols: &mut dyn Iterator<Item = &str>, mut room: usize| -> usize {
        symbols.map_while(|symbol| room.checked_sub(symbol.width()).map(|left| (room = left, symbol.len()).1)).sum()
    };
    let tail = &text[text.len() - fitting(&mut text.graphemes(true).rev(), if keep_end { width / 3 } else { 0 })..];
    let head = &text[..fitting(&mut text.graphemes(true), width.saturating_sub(tail.width() + 1))];
    format!("{head}…{tail}")
}

impl Paint<'_> {
    /// One row, cut short if it must be.
    pub fn line(&mut self, area: &mut Rect, phrase: impl Into<Phrase>) {
        let row = area.take_top(1);
        phrase.into().0.iter().fold(0, |x, (text, tone)| {
            let room = usize::from(row.width).saturating_sub(x);
            let cut = text.trim_end().width() > room;
            self.put(row, x, 0, &if cut { shorten(text, room, false) } else { text.clone() }, *tone)
        });
    }

    /// A title, and a quieter remark at the right where there is room for it.
    pub fn heading(&mut self, area: &mut Rect, title: &str, remark: &str) {
        let width = usize::from(area.width).min(LONGEST_LINE);
        let gap = width.checked_sub(title.width() + remark.width()).filter(|&gap| gap >= 2);
        let remark = gap.map_or(String::new(), |gap| " ".repeat(gap) + remark);
        self.line(area, Phrase::from((title, Tone::Heading)).then(remark, Tone::Dim));
    }

    /// Wrapped, at the top of the area.
    pub fn say(&mut self, area: &mut Rect, phrase: impl Into<Phrase>) {
        for line in phrase.into().wrap(usize::from(area.width).min(LONGEST_LINE)) {
            self.line(area, line);
        }
    }

    /// Wrapped, at the bottom of the area.
    pub fn say_below(&mut self, area: &mut Rect, phrase: impl Into<Phrase>) {
        let phrase = phrase.into();
        let rows = phrase.wrap(usize::from(area.width).min(LONGEST_LINE)).len();
        let mut strip = area.take_bottom(rows.try_into().unwrap_or(u16::MAX));
        self.clear(strip);
        self.say(&mut strip, phrase);
    }

    /// A view with nothing to show: what it needs, and the commands that add it.
    pub fn empty(&mut self, mut area: Rect, needs: &str, commands: &[&str]) {
        area.take_top(1);
        area.take_left(1);
        self.say(&mut area, needs);
        area.take_top(1);
        area.take_left(2);
        for command in commands {
            self.line(&mut area, (command, Tone::Accent));
        }
    }
}
