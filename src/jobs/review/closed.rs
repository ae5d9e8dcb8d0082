//! The days that the desk has marked closed. They are a setting, so everyone shares them and `undo` takes them back.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};

use crate::analysis::review::ClosedDays;
use crate::catalogue::say;
use crate::jobs::Work;
use crate::market::{Day, fold};
use crate::store::Store;

const SETTING: &str = "review.closed-days";
const MOST_DAYS: i32 = 366;

pub fn days(store: &Store) -> Result<ClosedDays> {
    let days = store.setting(SETTING)?.map(|text| serde_json::from_str(&text)).transpose();
    Ok(days.with_context(|| say!(setting_damaged, name = SETTING))?.unwrap_or_default())
}

/// Each closure is a market, or none for all of them, with its days. Says what it did.
pub fn mark(work: &Work, closures: &[(String, RangeInclusive<Day>)], closed: bool) -> Result<String> {
    let mut all = days(work.store)?;
    let mut said = String::new();
    for (name, span) in closures {
        let count = *span.end() - *span.start() + 1;
        ensure!(count <= MOST_DAYS, say!(review_too_many_days, most = MOST_DAYS));
        let market = if name.is_empty() { name } else { stored_name(work, name)? };
        all.set(market, (0..count).map(|offset| *span.start() + offset), closed);
        let market = if market.is_empty() { say!(review_every_market) } else { market.clone() };
        said = say!(review_closed, closed, market, count, first = span.start());
    }
    work.store.set_setting(SETTING, Some(&serde_json::to_string(&all)?))?;
    Ok(if closures.len() > 1 { say!(review_closed_markets, count = closures.len()) } else { said })
}

fn stored_name<'a>(work: &'a Work, name: &str) -> Result<&'a String> {
    let mut markets = work.summaries()?.iter().map(|series| &series.key.market);
    markets.find(|market| fold(market) == fold(name)).with_context(|| say!(review_no_such_market, name))
}
