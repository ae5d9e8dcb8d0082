//! A seeded, simulated country: a vegetable market with posts and a survey, and staples in several markets, for a first look.

pub mod consumers;
mod country;
mod posts;
pub mod prices;

use anyhow::{Result, ensure};

use crate::catalogue::{calendar, say};
use crate::market::{Day, PriceRow, PriceSink, Source};
use crate::store::{Intake, IntakeRules, Store};

/// The source of every batch of the demo.
pub const SOURCE: &str = "simulated";
const WATCHED: [&str; 5] = ["Garlic", "Ginger", "Onion", "Potato", "Tomato"];
/// 2026-06-30
const LAST_DAY: Day = Day(20_634);

/// Fills an empty store, and finishes one whose filling was cut short. Refuses any other.
pub fn prepare(store: &Store) -> Result<()> {
    prepare_market(store)?;
    if has_country(store)? { Ok(()) } else { country::add(store, prices::FIRST_DAY, last_day(store)?) }
}

fn has_country(store: &Store) -> Result<bool> {
    Ok(!store.places()?.is_empty())
}

fn last_day(store: &Store) -> Result<Day> {
    let simulated = store.all_summaries()?.into_iter().filter(|series| series.key.market == prices::MARKET);
    Ok(simulated.map(|series| series.last).max().unwrap_or(LAST_DAY))
}

/// As `prepare`, with the vegetable market alone.
pub fn prepare_market(store: &Store) -> Result<()> {
    let stage = store.setting(Store::DEMO)?;
    ensure!(stage.is_some() || store.revision()? == 0, say!(demo_needs_own_store, path = store.path()));
    if stage.as_deref() != Some(SOURCE) {
        store.set_setting(Store::DEMO, Some("being filled"))?;
        add_quotes(store, prices::FIRST_DAY, LAST_DAY)?;
        posts::add(store, prices::FIRST_DAY, LAST_DAY)?;
        consumers::add(store)?;
        let staples = store.summaries()?.into_iter().filter(|series| WATCHED.contains(&series.key.product.as_str()));
        store.set_watched(&staples.map(|series| series.id).collect::<Vec<_>>(), true)?;
        store.set_setting(Store::DEMO, Some(SOURCE))?;
    }
    Ok(())
}

/// Adds the next market day, and says so.
pub fn next_day(store: &Store) -> Result<String> {
    let first = last_day(store)? + 1;
    let mut day = first;
    while !prices::is_open(day) {
        day = day + 1;
    }
    let added = add_quotes(store, first, day)?;
    posts::add(store, first, day)?;
    if has_country(store)? {
        country::add(store, first, day)?;
    }
    Ok(say!(demo_next_day, weekday = calendar::weekday(day), day, added))
}

fn add_quotes(store: &Store, first: Day, last: Day) -> Result<usize> {
    let mut intake = Intake::default();
    for (key, quotes) in prices::simulate(last) {
        let series = intake.series(Source { every: Some(key.every), key, ..Source::default() });
        for quote in quotes.into_iter().filter(|quote| quote.day >= first) {
            intake.row(series, PriceRow { line: 0, quote })?;
        }
    }
    Ok(intake.commit(store, SOURCE, IntakeRules::default())?.quotes.added)
}
