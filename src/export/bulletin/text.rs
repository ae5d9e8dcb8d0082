//! A bulletin as plain sentences, for mail or the radio.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::outline::{Block, outline};
use crate::catalogue::say;
use crate::market::words::printable;
use crate::wording::review::bulletin::Writer;

/// The usual limit of a line of mail.
const LINE: usize = 76;

/// Later lines begin with `indent`. Chinese has no spaces, so it may also break before any of its characters.
fn wrap(text: &str, indent: &str) -> String {
    let mut words: Vec<String> = Vec::new();
    for symbol in printable(text).graphemes(true) {
        let ideograph = symbol.width() > 1 && symbol.chars().all(char::is_alphabetic);
        match words.last_mut() {
            Some(word) if !ideograph && !word.ends_with(' ') => *word += symbol,
            _ => words.push(symbol.into()),
        }
    }
    let mut lines = vec![String::new()];
    for word in words {
        match lines.last_mut() {
            Some(line) if line.is_empty() || line.width() + word.trim_end().width() <= LINE => *line += &word,
            _ => lines.push(format!("{indent}{word}")),
        }
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

pub(super) fn text(writer: &Writer) -> String {
    let title = &writer.bulletin.masthead.title;
    let mut text = wrap(&say!(bulletin_title_and_period, title, period = writer.subtitle()), "");
    for block in outline(writer) {
        match block {
            Block::Heading(line) | Block::Annex(line) | Block::Lead(line) => text += &format!("\n{}", wrap(&line, "")),
            Block::Paragraph(line) | Block::Note(line) => text += &wrap(&line, ""),
            Block::List(lines) | Block::Table { lines, .. } => text.extend(lines.iter().map(|line| wrap(line, "  "))),
            Block::Subheading(_) | Block::Charts(_) => {}
        }
    }
    text
}
