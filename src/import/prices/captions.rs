//! The year, month or date in a title, or in the name of a sheet or a file.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::Role;
use super::stamp::part;
use crate::import::Table;
use crate::import::dates::{self, Spelling};
use crate::market::Day;

/// The one year that the titles name.
pub fn titled_year(table: &Table) -> Option<u32> {
    static YEAR: LazyLock<Regex> = LazyLock::new(|| Regex::new("[0-9]+").unwrap());
    let titles = table.captions().flat_map(|title| YEAR.find_iter(title));
    let mut years = titles.filter_map(|found| found.as_str().parse().ok()).filter(|year| (1900..2100).contains(year));
    years.next().filter(|&first| years.all(|other| other == first))
}

/// The one month that the titles name.
pub fn titled_month(table: &Table) -> Option<u32> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[0-9]{1,2}[月월]|[\p{Latin}]+").unwrap());
    let words = table.captions().flat_map(|title| WORD.find_iter(title));
    let mut months = words.filter_map(|word| part(Role::Month, word.as_str(), table.words));
    months.next().filter(|&first| months.all(|other| other == first))
}

/// The one date that a title or a file's name holds.
pub fn date_in(text: &str, line: u32, table: &Table) -> Result<Option<Day>> {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        let (gap, name) = (r"[-_./ ]", "[A-Za-zÀ-ÿ]{3,10}");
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
