//! Loading what the views of many markets need, and keeping the desk's baskets.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};

use super::Work;
use crate::analysis::country::{Basket, Costing, Coverage, Panel};
use crate::catalogue::say;
use crate::market::{Day, Every, Place, Series, fold, tidy};
use crate::store::Store;

const BASKET_PREFIX: &str = "basket.";

/// The family that `filter` names, as it stood on `as_of`.
pub fn family(work: &Work, filter: &str, as_of: Option<Day>) -> Result<Vec<Series>> {
    let family = work.select_family(filter)?;
    let known: Vec<_> = family.iter().filter_map(|series| series.until(as_of.unwrap_or(Day(i32::MAX)))).collect();
    anyhow::ensure!(!known.is_empty(), say!(country_none_by_then, filter));
    Ok(known)
}

/// In `unit`; or else in the unit that all its series share, if they do.
pub fn panels(work: &Work, filter: &str, unit: Option<&str>, as_of: Option<Day>) -> Result<Vec<Panel>> {
    let series = family(work, filter, as_of)?;
    let first = &series[0].key.unit;
    let shared = series.iter().all(|series| fold(&series.key.unit) == fold(first)).then_some(first.as_str());
    Ok(Panel::all(&series, unit.or(shared)))
}

pub fn coverage(
    work: &Work,
    filter: Option<&str>,
    every: Option<Every>,
    count: usize,
    as_of: Option<Day>,
) -> Result<Coverage> {
    let chosen: foldhash::HashSet<_> = work.select(filter)?.iter().map(|series| series.id).collect();
    let market = work.market()?;
    let day = as_of.or(market.last_day()).with_context(|| say!(series_none))?;
    let series: Vec<_> = market.quoted().filter(|series| chosen.contains(&series.id)).collect();
    Ok(Coverage::new(&series, every, count, day))
}

/// The market of that name; or else those whose names hold it, or all of them.
pub fn places(work: &Work, name: Option<&str>) -> Result<Vec<(String, Place)>> {
    let wanted = fold(name.unwrap_or_default());
    let mut markets: BTreeMap<_, _> =
        work.select(None)?.into_iter().map(|series| (fold(&series.key.market), series.key.market)).collect();
    let exact = markets.contains_key(&wanted) && name.is_some();
    markets.retain(|own, _| !own.is_empty() && if exact { *own == wanted } else { own.contains(&wanted) });
    anyhow::ensure!(name.is_none() || !markets.is_empty(), say!(place_unknown, market = name.unwrap_or_default()));
    let mut places = work.store.places()?;
    Ok(markets.into_iter().map(|(folded, market)| (market, places.remove(&folded).unwrap_or_default())).collect())
}

/// Of one family, or of every series.
pub fn family_coverage(work: &Work, family: Option<&str>, count: usize) -> Result<Coverage> {
    let market = work.market()?;
    let family = family.map(|family| work.select_family(family)).transpose()?;
    let series: Vec<_> = family.as_ref().unwrap_or(market).quoted().collect();
    Ok(Coverage::new(&series, None, count, market.last_day().with_context(|| say!(series_none))?))
}

/// By name.
pub fn baskets(store: &Store) -> Result<Vec<(String, Basket)>> {
    let stored = store.settings()?.into_iter().filter_map(|(name, json)| {
        let name = name.strip_prefix(BASKET_PREFIX)?.to_owned();
        Some(serde_json::from_str(&json).with_context(|| say!(setting_damaged, name)).map(|basket| (name, basket)))
    });
    stored.collect()
}

/// With its name as it was first spelled.
pub fn basket(store: &Store, name: &str) -> Result<(String, Basket)> {
    baskets(store)?.into_iter().find(|(own, _)| fold(own) == fold(name)).with_context(|| say!(basket_unknown, name))
}

/// None removes it.
pub fn save_basket(store: &Store, name: &str, items: Option<&Basket>) -> Result<()> {
    let name = basket(store, name).map_or_else(|_| tidy(name), |(name, _)| name);
    store.set_setting(&format!("{BASKET_PREFIX}{name}"), items.map(serde_json::to_string).transpose()?.as_deref())
}

pub fn cost(work: &Work, basket: &Basket, level: Option<&str>, as_of: Option<Day>) -> Result<Costing> {
    let market =
        work.part(|series| basket.items.iter().any(|item| item.may_name(&series.family, &series.key.product)))?;
    let then = as_of.map(|day| market.until(day));
    basket.cost(then.as_ref().unwrap_or(&market), level).map_err(|reason| anyhow!(reason))
}
