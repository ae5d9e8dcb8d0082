//! What the Prices tab says of a series.

use crate::analysis::prices::{AgainstUsual, LeftOut, PriceLine, Years};
use crate::catalogue::{calendar, say};
use crate::market::{Day, Every, Rebase, words};

pub fn left_out(why: LeftOut) -> String {
    match why {
        LeftOut::Suspect(suspect) => say!(prices_suspect, reason = suspect.reason()),
        LeftOut::Excluded => say!(prices_excluded),
    }
}

/// The date of a quote or a mean, in full.
pub fn period(every: Every, day: Day) -> String {
    say!(prices_period, every, weekday = calendar::weekday(day), date = day, month = calendar::month(day))
}

/// The cheapest and the dearest period from `first` to `last`.
pub fn extremes(line: &PriceLine, first: Day, last: Day) -> Option<String> {
    let (low, high) = line.extremes(first, last)?;
    Some(say!(
        prices_extremes,
        low = words::price(low.price),
        low_month = calendar::month(low.day),
        high = words::price(high.price),
        high_month = calendar::month(high.day),
    ))
}

pub fn rebase(change: &Rebase, every: Every) -> String {
    let date = calendar::period(every, change.day);
    if change.factor < 1.0 {
        say!(prices_divided, date, factor = words::price(change.factor.recip()))
    } else {
        say!(prices_multiplied, date, factor = words::price(change.factor))
    }
}

pub fn against_usual(years: &Years) -> String {
    let Some(AgainstUsual { now, usual, years }) = years.against_usual() else { return say!(prices_no_earlier_year) };
    let change = words::change(now / usual - 1.0);
    say!(prices_against_usual, now = words::price(now), change, usual = words::price(usual), years)
}
