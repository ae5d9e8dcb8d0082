//! The changes to series and quotes that commands and the console share.

use anyhow::{Result, anyhow, ensure};

use super::review::typing::{read_quote, usual_price};
use crate::catalogue::{calendar, say, sentences};
use crate::market::{Day, Summary, fold, select};
use crate::store::{Edit, Fix, Store, Verdict};

/// A fix that is this many times the nearest quote, or as many times less, may be a slip itself.
const FAR: f64 = 3.0;

/// The one series that `filter` names, hidden or not.
pub fn find_any(store: &Store, filter: &str) -> Result<Summary> {
    let summaries = store.all_summaries()?;
    let found = select(&summaries, filter).map_err(|error| anyhow!(error))?;
    super::gateway::only(found.into_iter().cloned().collect(), filter)
}

/// Prices in another unit or currency are never merged without a factor. Says what was done.
pub fn merge(store: &Store, from: &Summary, into: &Summary, factor: Option<f64>) -> Result<String> {
    let from_unit = from.key.price_unit();
    let into_unit = into.key.price_unit();
    ensure!(
        factor.is_some() || fold(&from_unit) == fold(&into_unit),
        say!(store_merge_needs_factor, from = from.name, from_unit, into = into.name, into_unit)
    );
    store.edit_series(from.id, Edit::Merge { into: into.key.clone(), factor: factor.unwrap_or(1.0) })
}

/// A price or a range as someone types it.
pub fn read_price(series: &Summary, day: Day, text: &str) -> Result<Fix> {
    let quote = read_quote(text, &series.key, day, Some(usual_price(series)));
    quote.map(Fix::Price).map_err(|mistake| anyhow!(mistake.to_string()))
}

/// Says how the quote now stands. Cleaning never doubts a person's price, so a slip in it or in its date is pointed out.
pub fn fix(store: &Store, series: &Summary, day: Day, fix: Fix) -> Result<String> {
    let before = store.marked_quotes(series.id)?;
    let (quote, verdict) = store.fix(series, day, fix)?;
    let when = |day| calendar::period(series.key.every, day);
    let price = quote.price.to_string();
    let mut said =
        vec![say!(store_fix_done, name = series.name, when = when(quote.day), verdict = verdict.code(), price)];
    if let Fix::Price(_) = fix {
        said.push(match before.iter().find(|(old, _)| old.day == quote.day) {
            Some((old, _)) => say!(store_fix_was, price = old.price.to_string()),
            None => say!(store_fix_added, last = series.last),
        });
        let others =
            before.iter().filter(|(other, verdict)| other.day != quote.day && *verdict != Some(Verdict::Excluded));
        let nearest = others.map(|(other, _)| other).min_by_key(|other| (other.day - quote.day).abs());
        let far = nearest.filter(|other| (quote.price / other.price).ln().abs() >= FAR.ln());
        said.extend(far.map(|other| say!(store_fix_far, when = when(other.day), price = other.price.to_string())));
    }
    Ok(sentences(said))
}
