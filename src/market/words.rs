//! Numbers and text as the desk reads them, the same in every view and report.

use std::borrow::Cow;

/// As many decimals as the size of a price calls for: 0.662, 5.92, 43.3, 312, 12,000.
pub fn price(value: f64) -> String {
    let size = value.abs();
    let decimals = [1.0, 10.0, 100.0].iter().filter(|&&limit| size < limit).count();
    if size > 0.0 && size < 0.01 { format!("{value:.1e}") } else { number(value, decimals) }
}

/// With thousands separators; "-" for a value that is not finite.
pub fn number(value: f64, decimals: usize) -> String {
    if !value.is_finite() {
        return "-".into();
    }
    let mut text = format!("{:.decimals$}", value.abs());
    let mut at = text.find('.').unwrap_or(text.len());
    while at > 3 {
        at -= 3;
        text.insert(at, ',');
    }
    if value < 0.0 && text.bytes().any(|digit| matches!(digit, b'1'..=b'9')) {
        text.insert(0, '-');
    }
    text
}

pub fn count(value: usize) -> String {
    number(value as f64, 0)
}

/// A share or a probability: 0.614 is "61%".
pub fn percent(fraction: f64) -> String {
    if fraction.is_finite() { format!("{}%", number(fraction * 100.0, 0)) } else { "-".into() }
}

/// A change with its sign: 0.042 is "+4.2%", -0.31 is "-31%".
pub fn change(fraction: f64) -> String {
    if !fraction.is_finite() {
        return "-".into();
    }
    match fraction.abs() {
        size if size < 0.0005 => "0%".into(),
        size if size < 0.0995 => format!("{:+.1}%", fraction * 100.0),
        _ => format!("{:+.0}%", fraction * 100.0),
    }
}

/// Without its sign: "44%", "2.1%".
pub fn size_of_change(fraction: f64) -> String {
    change(fraction.abs()).replace('+', "")
}

/// What a person should have typed.
#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    Date,
    OneOf(Vec<&'static str>),
}

/// The choice that `text` names, in any letter case.
pub fn one_of<T: Copy>(text: &str, choices: &[T], name: fn(T) -> &'static str) -> Result<T, Expected> {
    let found = choices.iter().find(|&&choice| name(choice).eq_ignore_ascii_case(text.trim()));
    found.copied().ok_or_else(|| Expected::OneOf(choices.iter().map(|&choice| name(choice)).collect()))
}

/// The parts that are not empty, with commas between them in every language.
pub fn with_commas<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

pub fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

/// Text that is safe on a terminal: control characters and direction overrides become spaces.
pub fn printable(text: &str) -> Cow<'_, str> {
    let unsafe_char = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if text.contains(unsafe_char) { text.replace(unsafe_char, " ").into() } else { text.into() }
}
