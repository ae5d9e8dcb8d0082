//! Exchange rates as files give them, turned into units of a currency to a US dollar.

use anyhow::Result;

use crate::catalogue::say;
use crate::import::vocabulary::Vocabulary;
use crate::import::{Hint, Options, Unclear};
use crate::market::{Indicator, tidy};

const DOLLAR: &str = "USD";
/// The currencies that are worth about a dollar or more, and so cannot show which way round a table is.
const STRONG: [&str; 11] = ["EUR", "GBP", "CHF", "KWD", "BHD", "OMR", "JOD", "CAD", "AUD", "SGD", DOLLAR];

/// The one currency besides the dollar that a header names, else the dollar if it names that, else nothing.
pub fn currency_in(header: &str, words: &Vocabulary) -> String {
    let is_code = |word: &&str| {
        word.len() == 3
            && (words.currency(word).is_some()
                || (*word == header && word.bytes().all(|byte| byte.is_ascii_uppercase())))
    };
    let codes: Vec<String> =
        header.split(|c: char| !c.is_alphabetic()).filter(is_code).map(str::to_uppercase).collect();
    codes.iter().find(|code| *code != DOLLAR).or(codes.first()).cloned().unwrap_or_default()
}

pub fn to_dollars(mut rates: Vec<Indicator>, options: &Options, notes: &mut Vec<String>) -> Result<Vec<Indicator>> {
    let told = options.currency.as_deref().map(tidy);
    let whose = || Unclear::WhichCurrency.ask([Hint::Currency]);
    for rate in rates.iter_mut().filter(|rate| is_in_dollars(&rate.key.name)) {
        rate.values.iter_mut().for_each(|value| *value = value.recip());
    }
    rates.retain(|rate| rate.key.currency != DOLLAR || rate.values.iter().any(|&value| value != 1.0));
    let (mut dollar, mut others): (Vec<_>, Vec<_>) = rates.into_iter().partition(|rate| rate.key.currency == DOLLAR);
    if others.iter().any(|rate| rate.key.currency.is_empty()) {
        return Err(whose().into());
    }
    if dollar.is_empty() {
        return Ok(others);
    }
    if others.is_empty() || !is_per_base(&dollar[0], &others) {
        // A bank's own list: what a dollar, and each other currency, costs in its money.
        let own = told.ok_or_else(whose)?;
        notes.extend((!others.is_empty()).then(|| say!(import_note_dollar_only, currency = own)));
        dollar.iter_mut().for_each(|rate| rate.key.currency.clone_from(&own));
        return Ok(dollar);
    }
    let mut base = dollar.swap_remove(0);
    others.iter_mut().for_each(|rate| divide(rate, &base));
    others.retain(|rate| !rate.days.is_empty());
    notes.push(say!(import_note_cross_rates));
    notes.extend(told.is_none().then(|| say!(import_note_name_base)));
    if let Some(own) = told.filter(|own| others.iter().all(|rate| rate.key.currency != *own)) {
        base.key.currency = own;
        base.values.iter_mut().for_each(|value| *value = value.recip());
        others.push(base);
    }
    Ok(others)
}

/// "USD per EUR".
fn is_in_dollars(name: &str) -> bool {
    name.to_uppercase().replace('_', " ").contains("USD PER ")
}

/// Whether the figures are units of each currency to one of a third, as they are if weak currencies have large ones.
fn is_per_base(dollar: &Indicator, others: &[Indicator]) -> bool {
    let vote = |rate: &Indicator| match rate.key.currency.as_str() {
        "GBP" | "KWD" => Some(rate.values[0] < dollar.values[0]),
        code if STRONG.contains(&code) => None,
        _ => Some(rate.values[0] > dollar.values[0]),
    };
    let votes: Vec<bool> = others.iter().filter_map(vote).collect();
    votes.iter().filter(|&&per_base| per_base).count() * 2 > votes.len()
}

/// Keeps the days that both have.
fn divide(rate: &mut Indicator, dollar: &Indicator) {
    let crossed = |(day, value): (&_, &f64)| Some((*day, value / dollar.values[dollar.days.binary_search(day).ok()?]));
    (rate.days, rate.values) = rate.days.iter().zip(&rate.values).filter_map(crossed).unzip();
}
