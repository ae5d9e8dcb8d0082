//! Lines, headings and wrapped sentences.
//!
//! ratatui's `Paragraph` breaks only at spaces, of which Chinese has none, and does not say how many rows it took.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::shorten::shorten;
use super::{Carve, Paint, Rect};
use crate::export::Tone;
use crate::market::words::printable;
use crate::tui::theme::Role;

/// Longer lines are hard to read, however wide the window.
const LONGEST_LINE: usize = 110;
const NEVER_STARTS_A_LINE: &str = "，。、；：！？）》」』】”’％…,.;:!?)]%/ ";
const NEVER_ENDS_A_LINE: &str = "（《「『【“‘([¥￥/";
/// Dates such as 8月9日 stay whole.
const STAYS_WITH_A_NUMBER: &str = "年月日周天元个";

/// Text in one or more tones. A `&str`, a `String` or a `(text, tone)` makes one.
#[derive(Clone, Debug, Default)]
pub struct Phrase(Vec<(String, Tone)>);

/// After a space, and beside a Chinese character unless punctuation or a date forbids it.
fn may_break(before: char, after: char) -> bool {
    let wide = |symbol: char| symbol.width() == Some(2);
    let in_a_date = before.is_ascii_digit() && STAYS_WITH_A_NUMBER.contains(after)
        || "年月".contains(before) && after.is_ascii_digit();
    let held = NEVER_STARTS_A_LINE.contains(after) || NEVER_ENDS_A_LINE.contains(before) || in_a_date;
    before == ' ' && after != ' ' || (wide(before) || wide(after)) && after.width() != Some(0) && !held
}

/// The stretches of `text` that a line does not break in, each with the spaces after it.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let pairs = text.chars().zip(text.char_indices().skip(1));
    let ends = pairs.filter(|&(before, (_, after))| may_break(before, after)).map(|(_, (at, _))| at);
    ends.chain([text.len()]).scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]))
}

impl Phrase {
    pub fn then(mut self, text: impl AsRef<str>, tone: Tone) -> Phrase {
        self.0.push((printable(text.as_ref()).into(), tone));
        self
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(text, _)| text.width()).sum()
    }

    /// Breaks between words, and anywhere in a word that is longer than a line.
    pub fn wrap(&self, width: usize) -> Vec<Phrase> {
        let mut lines = Vec::new();
        let mut line = Phrase::default();
        let mut used = 0;
        for (word, tone) in self.0.iter().flat_map(|(text, tone)| words(text).map(move |word| (word, *tone))) {
            let pieces = if word.trim_end().width() > width { word.graphemes(true).collect() } else { vec![word] };
            for piece in pieces {
                if used > 0 && used + piece.trim_end().width() > width {
                    lines.push(std::mem::take(&mut line));
                    used = 0;
                }
                if used > 0 || lines.is_empty() || !piece.trim().is_empty() {
                    used += piece.width();
                    line.append(piece, tone);
                }
            }
        }
        lines.extend((used > 0 || lines.is_empty()).then_some(line));
        lines
    }

    fn append(&mut self, text: &str, tone: Tone) {
        match self.0.last_mut() {
            Some(last) if last.1 == tone => last.0 += text,
            _ => self.0.push((text.into(), tone)),
        }
    }

    /// How many rows `Paint::say` takes in an area this wide.
    pub fn height(&self, width: u16) -> u16 {
        self.wrap(usize::from(width).min(LONGEST_LINE)).len().try_into().unwrap_or(u16::MAX)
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

impl Paint<'_> {
    /// One row, cut short if it must be.
    pub fn line(&mut self, area: &mut Rect, phrase: impl Into<Phrase>) {
        let row = area.take_top(1);
        phrase.into().0.iter().fold(0, |x, (text, tone)| {
            let room = usize::from(row.width).saturating_sub(x);
            let cut = text.trim_end().width() > room;
            self.put(row, x, 0, &if cut { shorten(text, room) } else { text.clone() }, *tone)
        });
    }

    /// The top edge of a pane: a title, a rule, and a quieter remark where there is room for it. A title that is too
    /// long for one row takes more.
    pub fn heading(&mut self, area: &mut Rect, title: &str, remark: &str) {
        let width = usize::from(area.width);
        if title.width() > width {
            return self.say(area, (title, Tone::Heading));
        }
        let row = area.take_top(1);
        self.put(row, 0, 0, title, Tone::Heading);
        let rule_start = if title.is_empty() { 0 } else { title.width() + 1 };
        let remark_start = width.checked_sub(remark.width()).filter(|&start| !remark.is_empty() && start > rule_start);
        if let Some(start) = remark_start {
            self.put(row, start, 0, remark, Tone::Dim);
        }
        if !self.lean() {
            let rule_end = remark_start.map_or(width, |start| start - 1);
            self.put_as(row, rule_start, 0, &"─".repeat(rule_end.saturating_sub(rule_start)), Role::Edge);
        }
    }

    /// Wrapped, at the top of the area. If the area ends first, its last row says so with an ellipsis.
    pub fn say(&mut self, area: &mut Rect, phrase: impl Into<Phrase>) {
        let mut lines = phrase.into().wrap(usize::from(area.width).min(LONGEST_LINE));
        if lines.len() > area.height.into() {
            lines.truncate(area.height.into());
            if let Some((text, _)) = lines.last_mut().and_then(|line| line.0.last_mut()) {
                *text = format!("{}…", text.trim_end());
            }
        }
        for line in lines {
            self.line(area, line);
        }
    }

    /// Wrapped, at the bottom of the area.
    pub fn say_below(&mut self, area: &mut Rect, phrase: impl Into<Phrase>) {
        let phrase = phrase.into();
        let mut strip = area.take_bottom(phrase.height(area.width));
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
