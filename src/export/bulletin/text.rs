//! The forms that are plain text: sentences, text messages and Markdown.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{KEY, SIMULATED, headlines, plain_price, remark, shown_changes};
use crate::analysis::review::{Bulletin, Entry};
use crate::export::review::COMPARISONS;
use crate::market::words;

/// The usual limit of a line of mail.
const LINE: usize = 76;
const MESSAGE: usize = 160;

/// Later lines are indented, so that each paragraph stands out.
fn wrap(text: &str) -> String {
    let (mut lines, mut used) = (String::new(), 0);
    for word in words::printable(text).split_whitespace() {
        if used > 0 {
            let fits = used + 1 + word.width() <= LINE;
            lines += if fits { " " } else { "\n  " };
            used = if fits { used + 1 } else { 2 };
        }
        lines += word;
        used += word.width();
    }
    lines + "\n"
}

/// The changes that suit a series' period, each with its span. A price that may be a slip has none.
fn changes(entry: &Entry) -> impl Iterator<Item = (f64, &'static str)> {
    let figures = entry.standing.figures;
    let day = figures.day.filter(|_| entry.follows);
    let spans = [(day, "day"), (figures.week, "week"), (figures.month, "month"), (figures.year, "year")];
    spans.into_iter().filter(|_| !entry.suspect).filter_map(|(change, span)| Some((change?, span)))
}

/// With no signs or abbreviations of its own, so that it can be read aloud.
fn spoken(entry: &Entry) -> String {
    let standing = &entry.standing;
    let unit = standing.unit.replace('/', " per ").replace("per Per ", "per ").replace("per per ", "per ");
    let mut text = format!("{}: {} {}", standing.name, plain_price(standing.figures.price), unit);
    text.truncate(text.trim_end().len());
    text.extend(Some(remark(entry)).filter(|remark| !remark.is_empty()).map(|remark| format!(" ({remark})")));
    for (change, span) in changes(entry).take(2) {
        text += &match words::percent(change.abs()) {
            size if size == "0%" => format!(", steady on the {span}"),
            size => format!(", {} {size} on the {span}", if change > 0.0 { "up" } else { "down" }),
        };
    }
    text + "."
}

pub(super) fn sentences(bulletin: &Bulletin) -> String {
    let mut text = wrap(&format!("{}, {}", bulletin.title, bulletin.date()));
    text.extend(bulletin.simulated.then(|| wrap(SIMULATED)));
    text += &wrap(&bulletin.coverage.sentence());
    text.extend(bulletin.movers().map(|said| wrap(&said)));
    if !bulletin.headlines.is_empty() {
        text += "\nHeadlines\n";
        text.extend(headlines(bulletin).map(|(name, said)| wrap(&format!("{name}: {said}."))));
    }
    text += "\nPrices\n";
    text.extend(bulletin.entries.iter().map(|entry| wrap(&spoken(entry))));
    text
}

/// Each stands alone, so each has its date. The changes go first when room runs out, then the end of the name.
fn message(entry: &Entry, simulated: bool) -> String {
    let standing = &entry.standing;
    let cut = |text: &str, room: usize| {
        let mut left = Some(room);
        let fits = |symbol: &&str| {
            left = left.and_then(|left| left.checked_sub(symbol.encode_utf16().count()));
            left.is_some()
        };
        words::printable(text).graphemes(true).take_while(fits).collect::<String>()
    };
    let length = |text: &str| text.encode_utf16().count();
    let range = entry.low.zip(entry.high).filter(|(low, high)| low < high);
    let range = range.map(|(low, high)| format!(" ({}-{})", plain_price(low), plain_price(high))).unwrap_or_default();
    let price = format!("{} {}", plain_price(standing.figures.price), cut(&standing.unit, 30));
    let doubt = if entry.suspect { " unconfirmed" } else { "" };
    let facts = format!(" {}: {}{range}{doubt}", standing.every.label(standing.figures.date), price.trim_end());
    let name = format!("{}{}", if simulated { "SIMULATED " } else { "" }, standing.name);
    let mut text = cut(&(cut(&name, MESSAGE.saturating_sub(length(&facts))) + &facts), MESSAGE);
    for (change, span) in changes(entry) {
        let more = format!(", {span} {}", words::change(change));
        if length(&text) + more.len() <= MESSAGE {
            text += &more;
        }
    }
    text + "\n"
}

pub(super) fn messages(bulletin: &Bulletin) -> String {
    bulletin.entries.iter().map(|entry| message(entry, bulletin.simulated)).collect()
}

/// Text that no Markdown reader takes for a link, a tag or the end of a cell.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' | '@' => format!("\\{c}"),
        _ => c.to_string(),
    };
    words::printable(text).chars().map(escape).collect::<String>().replace("://", "\\://").replace("www.", "www\\.")
}

pub(super) fn markdown(bulletin: &Bulletin) -> String {
    let mut text = format!("# {}, {}\n\n", escaped(&bulletin.title), bulletin.date());
    text.extend(bulletin.simulated.then(|| format!("**{SIMULATED}**\n\n")));
    text += &format!("{}\n\n", escaped(&bulletin.coverage.sentence()));
    text.extend(bulletin.movers().map(|said| format!("{}\n\n", escaped(&said))));
    if !bulletin.headlines.is_empty() {
        text += "## Headlines\n\n";
        text.extend(headlines(bulletin).map(|(name, said)| format!("- **{}**: {}.\n", escaped(&name), escaped(&said))));
        text += "\n";
    }
    text += &format!("## Prices\n\n| Product | Price | Unit | {} | Remark |\n", COMPARISONS[2..].join(" | "));
    text += "|---|--:|---|--:|--:|--:|--:|--:|---|\n";
    for entry in &bulletin.entries {
        let standing = &entry.standing;
        let changes = shown_changes(entry).map(|change| change.map(words::change).unwrap_or_default());
        let [name, unit, price] =
            [escaped(&standing.name), escaped(&standing.unit), plain_price(standing.figures.price)];
        text += &format!("| {name} | {price} | {unit} | {} | {} |\n", changes.join(" | "), remark(entry));
    }
    text + "\n" + KEY + "\n"
}
