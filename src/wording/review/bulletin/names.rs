//! Names and units as a sentence would have them: "white maize in Kano", "KES per 90 kg".

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::catalogue::say;
use crate::market::{SeriesKey, fold};

/// As each is spelt in a sentence, by its folded form.
static QUALIFIERS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let lines = include_str!("../../../../data/words/qualifiers.txt").lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(str::split_whitespace).map(|word| (fold(word), word)).collect()
});

fn qualifier(word: &str) -> Option<&'static str> {
    QUALIFIERS.get(&fold(word)).copied()
}

/// A capital that only begins a word is dropped, unless the word is known to have it.
fn in_a_sentence(word: &str) -> String {
    let is_capitalised = word.chars().skip(1).all(|letter| !letter.is_uppercase()) && word.chars().count() > 1;
    match qualifier(word) {
        Some(known) => known.into(),
        None if is_capitalised => word.to_lowercase(),
        None => word.into(),
    }
}

/// "dry white maize" for "Maize (white, dry)". What is not known to be a qualifier stays in brackets, as written.
pub fn product(key: &SeriesKey) -> String {
    let bracketed = key.product.trim_end().strip_suffix(')').and_then(|name| name.split_once('('));
    let (head, brackets) = bracketed.filter(|(head, _)| !head.trim().is_empty()).unwrap_or((&key.product, ""));
    let mut words: Vec<String> = head.split_whitespace().map(in_a_sentence).collect();
    let trailing = words.iter().skip(1).rev().take_while(|word| qualifier(word).is_some()).count();
    words.rotate_right(trailing);
    let mut rest = Vec::new();
    let variety = Some(key.variety.as_str()).filter(|variety| fold(variety) != fold(&key.product));
    for part in brackets.split(',').chain(variety).map(str::trim).filter(|part| !part.is_empty()) {
        match qualifier(part) {
            Some(known) => words.insert(0, known.into()),
            None => rest.push(part),
        }
    }
    if rest.is_empty() { words.join(" ") } else { format!("{} ({})", words.join(" "), rest.join(", ")) }
}

/// "kg" for "KG" or "per Kg", and "90 kg" for "90 KG".
pub fn pack(key: &SeriesKey) -> String {
    let words = key.unit.split_whitespace().map(|word| if word == "L" { word.into() } else { word.to_lowercase() });
    words.skip_while(|word| word == "per").collect::<Vec<String>>().join(" ")
}

/// "KES per 90 kg", or as much of that as is known.
pub fn unit(key: &SeriesKey) -> String {
    match pack(key) {
        pack if pack.is_empty() => key.currency.clone(),
        pack => say!(bulletin_per, currency = key.currency, pack).trim().into(),
    }
}

/// "retail" and "wholesale" in the reader's language; any other level as written.
pub fn level(key: &SeriesKey) -> String {
    match fold(&key.level).as_str() {
        "retail" => say!(bulletin_retail),
        "wholesale" => say!(bulletin_wholesale),
        _ => key.level.to_lowercase(),
    }
}
