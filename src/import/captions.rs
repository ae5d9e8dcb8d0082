//! What the titles say, and the name of a sheet or a file.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::dates::{self, Spelling};
use super::heading::Heading;
use super::vocabulary::{Measure, Term};
use super::when::part;
use super::{Role, Row, Table};
use crate::market::{Day, tidy};

/// What the titles say of every row. A part that they do not give is empty.
#[derive(Default)]
pub struct Titled {
    pub product: String,
    pub market: String,
    pub level: String,
    pub measure: Measure,
}

impl Titled {
    pub fn of(table: &Table) -> Titled {
        let words = table.words;
        let stated = |term: Term| {
            let is_key = |key: &str| {
                let heading = Heading::of(key, words);
                heading.is_known() && heading.terms.iter().min() == Some(&term) && !heading.has(Term::Code)
            };
            let pairs = table.title_rows.iter().flat_map(pairs);
            only(pairs.filter(|(key, value)| is_key(key) && !table.is_missing(value)).map(|(_, value)| tidy(value)))
        };
        // "Tomato prices" or "INDICADOR DO MILHO", where nothing else is left of a title.
        let subjects = table.captions().map(|title| Heading::of(title, words).rest);
        let produce = only(subjects.filter(|rest| words.is_produce(rest)));
        let pieces = table.titles.iter().flat_map(|title| title.split(['(', ')', '（', '）', ':', '：', ',']));
        let measure =
            only(pieces.filter_map(|text| words.measure(text))).or_else(|| words.measure(&stated(Term::Unit)?));
        Titled {
            product: stated(Term::Product).or(produce).unwrap_or_default(),
            market: stated(Term::Market).unwrap_or_default(),
            level: stated(Term::Level).unwrap_or_default(),
            measure: measure.unwrap_or_default(),
        }
    }
}

/// "Market: Central" in one cell, or in the two of a row.
fn pairs(row: &Row) -> Vec<(&str, &str)> {
    let cells: Vec<&str> = row.filled().collect();
    let inside = cells.iter().filter_map(|cell| cell.split_once([':', '：']));
    let inside: Vec<_> = inside.filter(|(_, value)| !value.trim().is_empty() && !value.contains([':', '：'])).collect();
    match cells[..] {
        [key, value] if inside.is_empty() => vec![(key, value)],
        _ => inside,
    }
}

/// The first of `found`, if the others agree with it.
fn only<T: PartialEq>(mut found: impl Iterator<Item = T>) -> Option<T> {
    found.next().filter(|first| found.all(|other| other == *first))
}

/// The one year that the titles name.
pub fn year(table: &Table) -> Option<u32> {
    static YEAR: LazyLock<Regex> = LazyLock::new(|| Regex::new("[0-9]+").unwrap());
    let titles = table.captions().flat_map(|title| YEAR.find_iter(title));
    only(titles.filter_map(|found| found.as_str().parse().ok()).filter(|year| (1900..2100).contains(year)))
}

/// The one month that the titles name.
pub fn month(table: &Table) -> Option<u32> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[0-9]{1,2}[月월]|[\p{Latin}\p{Cyrillic}]+").unwrap());
    let words = table.captions().flat_map(|title| WORD.find_iter(title));
    only(words.filter_map(|word| part(Role::Month, word.as_str(), table.words)))
}

/// The one date that a title or a file's name holds.
pub fn date_in(text: &str, line: u32, table: &Table) -> Result<Option<Day>> {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        let gap = r"[-_./ ]";
        let name = "[A-Za-zÀ-žА-яऀ-ॣ]{3,12}";
        let forms = [
            "[0-9]{4}[-_./年년] ?[0-9]{1,2}[-_./月월] ?[0-9]{1,2}".into(),
            "[0-9]{1,2}[-_./][0-9]{1,2}[-_./][0-9]{2,4}".into(),
            format!("[0-9]{{1,2}}(?:st|nd|rd|th| de)?{gap}?{name}(?:,| de)?{gap}?[0-9]{{4}}"),
            format!("{name}{gap}[0-9]{{1,2}}(?:st|nd|rd|th)?,?{gap}[0-9]{{4}}"),
            "[0-9]{8,}".into(),
        ];
        Regex::new(&forms.join("|")).unwrap()
    });
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(candidate) = DATE.find_at(text, from) {
        let cell = candidate.as_str();
        let inside_number = text[..candidate.start()].ends_with(|c: char| c.is_ascii_digit());
        // A long number in a name is when the file was made, not when its prices were quoted.
        let stamp = cell.len() > 8 && cell.bytes().all(|byte| byte.is_ascii_digit());
        let is_date = !inside_number && !stamp && Spelling::of(cell, table.words).is_some();
        found.extend(is_date.then_some(cell));
        from = if is_date { candidate.end() } else { text.ceil_char_boundary(candidate.start() + 1) };
    }
    found.dedup();
    if found.len() != 1 {
        return Ok(None);
    }
    Ok(dates::read_all(&found, line, table)?[0].map(|(day, _)| day))
}
