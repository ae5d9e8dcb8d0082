//! Cutting text to a width, and names so that they stay apart.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// A part of a name is cut no shorter than this, or it could not be recognised.
const SHORTEST_PART: usize = 5;
const BETWEEN_PARTS: &str = ", ";

/// The bytes of as many of `symbols` as fit in `room` cells.
fn fitting<'a>(symbols: impl Iterator<Item = &'a str>, room: usize) -> usize {
    let mut used = 0;
    let fits = |symbol: &&str| {
        used += symbol.width();
        used <= room
    };
    symbols.take_while(fits).map(str::len).sum()
}

fn head(text: &str, room: usize) -> &str {
    &text[..fitting(text.graphemes(true), room)]
}

fn tail(text: &str, room: usize) -> &str {
    &text[text.len() - fitting(text.graphemes(true).rev(), room)..]
}

/// At most `width` cells, cut at the end.
pub(super) fn shorten(text: &str, width: usize) -> String {
    if text.width() <= width { text.into() } else { format!("{}…", head(text, width.saturating_sub(1))) }
}

/// Each part of "Maize, Kaura Namoda, Retail" keeps its beginning. A name of one part is cut in the middle, because
/// names often differ only at the end.
fn shorten_name(name: &str, width: usize) -> String {
    if name.width() <= width {
        return name.into();
    }
    let parts: Vec<&str> = name.split(BETWEEN_PARTS).collect();
    let cut_to = |longest| parts.iter().map(|part| shorten(part, longest)).collect::<Vec<_>>().join(BETWEEN_PARTS);
    if parts.len() > 1
        && let Some(short) = (SHORTEST_PART..width).rev().map(cut_to).find(|short| short.width() <= width)
    {
        return short;
    }
    let end = tail(name, width / 3);
    format!("{}…{end}", head(name, width.saturating_sub(end.width() + 1)))
}

/// The first two parts of a name, and those later ones that tell it from any of `others`.
fn telling_parts(name: &str, others: &[&str]) -> String {
    let mut rivals: Vec<Vec<&str>> = others.iter().map(|other| other.split(BETWEEN_PARTS).collect()).collect();
    let tells = |&(at, part): &(usize, &str)| {
        let before = rivals.len();
        rivals.retain(|rival| rival.get(at) == Some(&part));
        at < 2 || rivals.len() < before
    };
    name.split(BETWEEN_PARTS).enumerate().filter(tells).map(|(_, part)| part).collect::<Vec<_>>().join(BETWEEN_PARTS)
}

/// The beginning of `name`, then the stretch that starts with the word in which it first differs from `other`.
fn showing_difference(name: &str, other: &str, width: usize) -> String {
    let shared: usize =
        name.graphemes(true).zip(other.graphemes(true)).take_while(|(a, b)| a == b).map(|(a, _)| a.len()).sum();
    let lead_in = tail(&name[..shared], width / 4);
    let lead_in = lead_in.rsplit([' ', '(']).next().unwrap_or(lead_in);
    let (before, rest) = name.split_at(shared - lead_in.len());
    if before.width() <= width / 2 {
        return shorten(name, width);
    }
    let rest = shorten(rest, width / 2);
    format!("{}…{rest}", head(before, width.saturating_sub(rest.width() + 1)))
}

/// Each name in at most `width` cells. Those that would come out alike show where they differ.
pub(super) fn distinct_names(names: &[&str], width: usize) -> Vec<String> {
    let brief = |name: &&str| {
        if name.width() > width { shorten_name(&telling_parts(name, names), width) } else { name.to_string() }
    };
    let short: Vec<String> = names.iter().map(brief).collect();
    let shared = |a: &str, b: &str| a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let apart = |(name, own): (&&str, &String)| {
        let alike = names.iter().zip(&short).filter(|(other, theirs)| *theirs == own && *other != name);
        match alike.max_by_key(|(other, _)| shared(name, other)) {
            Some((nearest, _)) => showing_difference(name, nearest, width),
            None => own.clone(),
        }
    };
    names.iter().zip(&short).map(apart).collect()
}
