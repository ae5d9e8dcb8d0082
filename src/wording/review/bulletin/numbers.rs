//! Figures with the reader's own decimal mark, since "1,250" is not a thousand to everyone.

use crate::catalogue::say;
use crate::market::words;

fn with_local_marks(figure: &str) -> String {
    let mark = |symbol: char| match symbol {
        '.' => say!(bulletin_decimal_mark),
        ',' => say!(bulletin_thousands_mark),
        '%' => say!(bulletin_percent_sign),
        other => other.into(),
    };
    figure.chars().map(mark).collect()
}

/// To the precision that its size calls for, but a quote of "42.25" or "1,250" as it was given.
pub fn price(price: f64) -> String {
    let is_in_cents = price >= 1.0 && ((100.0 * price).round() - 100.0 * price).abs() < 1e-6;
    if !is_in_cents {
        return rounded(price);
    }
    with_local_marks(words::number(price, 2).trim_end_matches('0').trim_end_matches('.'))
}

/// For a mean or a forecast.
pub fn rounded(price: f64) -> String {
    with_local_marks(&words::price(price))
}

/// "+4.2%"
pub fn change(fraction: f64) -> String {
    with_local_marks(&words::change(fraction))
}

/// "4%"
pub fn size(fraction: f64) -> String {
    with_local_marks(&words::percent(fraction.abs()))
}

/// The selector of a message about a change.
pub(super) fn way(fraction: f64) -> &'static str {
    match fraction {
        0.005.. => "up",
        ..=-0.005 => "down",
        _ => "level",
    }
}

/// Counts go to a message without a thousands mark, which would be the English one.
pub fn count(count: usize) -> u32 {
    count as u32
}
