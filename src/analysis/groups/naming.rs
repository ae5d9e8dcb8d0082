//! Plain words for trapping times.

use super::Spread;
use crate::market::{Every, words};

pub(super) fn periods(every: Every) -> &'static str {
    match every {
        Every::Day => "market days",
        Every::Week => "weeks",
        Every::Month => "months",
    }
}

/// The scale is fixed, so that a word means the same in every market.
pub(super) fn temper(hold: f64) -> &'static str {
    let scale = [(3.5, "jumpy"), (5.0, "restless"), (8.0, "changeable"), (12.0, "calm"), (40.0, "steady")];
    scale.into_iter().find(|&(limit, _)| hold < limit).map_or("fixed", |(_, word)| word)
}

/// "holds for about 15 market days"
pub(super) fn holds(hold: f64, every: Every, decimals: usize) -> String {
    if hold < 2.0 {
        return "never holds still".into();
    }
    format!("holds for about {} {}", words::number(hold, decimals), periods(every))
}

/// "calm by spells: 3 to 20 market days"
pub(super) fn over_epochs(hold: Spread, every: Every, decimals: usize) -> String {
    let how = if hold.high > 2.5 * hold.low.max(2.0) { "by spells" } else { "throughout" };
    let [low, high] = [hold.low, hold.high].map(|value| words::number(value.max(1.0), decimals));
    let range = if low == high { format!("about {low}") } else { format!("{low} to {high}") };
    let unit = if high == "1" { periods(every).trim_end_matches('s') } else { periods(every) };
    format!("{} {how}: {range} {unit}", temper(hold.middle))
}
