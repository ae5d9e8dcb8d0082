//! What may stand beside a typed price: the series' own currency and unit, in any usual spelling.

use unicode_normalization::UnicodeNormalization;

use crate::market::{Measure, SeriesKey, fold};

/// Folded spellings of each currency. A sign that several currencies share is in each of their rows.
const CURRENCIES: [&[&str]; 10] = [
    &["cny", "rmb", "¥", "元", "块", "人民币", "yuan"],
    &["twd", "nt$", "元"],
    &["jpy", "¥", "円"],
    &["krw", "₩", "원", "won"],
    &["inr", "rs", "₹", "रु", "रू"],
    &["npr", "nrs", "rs", "रु", "रू"],
    &["pkr", "rs"],
    &["usd", "us$", "$"],
    &["eur", "€"],
    &["ngn", "₦"],
];

/// As a Chinese keyboard types them, digits and punctuation are full width, and the decimal point is a full stop.
pub(super) fn half_width(text: &str) -> String {
    text.nfkc().map(|c| if c == '。' { '.' } else { c }).collect()
}

/// Whether `text` names the series' currency, or any currency if the series has none.
pub(super) fn is_currency(text: &str, currency: &str) -> bool {
    let text = fold(text);
    let text = text.trim_end_matches('.');
    let own = fold(currency);
    let same = |spellings: &&[&str]| spellings.contains(&text) && (own.is_empty() || spellings.contains(&own.as_str()));
    !text.is_empty() && (text == own.trim_end_matches('.') || CURRENCIES.iter().any(same))
}

/// What the text before or after a number says.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marks {
    /// Nothing, or the series' own currency and unit.
    Own,
    /// Another weight. A price for it, times this, is one for the series' own.
    OtherWeight(f64),
    Unknown,
}

impl Marks {
    /// Of "Rs", "/kg", "元/斤" or "块一斤".
    pub fn of(text: &str, key: &SeriesKey) -> Marks {
        let text = fold(text);
        let mut ends = (1..=text.len()).rev().filter(|&end| text.is_char_boundary(end));
        let currency_end = ends.find(|&end| is_currency(&text[..end], &key.currency)).unwrap_or(0);
        let unit = text[currency_end..].trim_start_matches(['.', '/', '每', '一']);
        let own = fold(&key.unit);
        if unit.is_empty() || unit == own || unit.strip_prefix("per") == Some(&own) {
            return Marks::Own;
        }
        match (Measure::named(unit), Measure::named(&own)) {
            (Some(_), _) if own.is_empty() => Marks::Own,
            (Some(typed), Some(stored)) if typed == stored => Marks::Own,
            (Some(typed), Some(stored)) if typed.base == stored.base => {
                Marks::OtherWeight(stored.amount / typed.amount)
            }
            _ => Marks::Unknown,
        }
    }
}
