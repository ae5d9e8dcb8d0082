//! The review's two jobs, and the review as the console and the commands read it.
//!
//! What prices alone give is stored first, so that Today never waits for a model. What the models give is stored
//! apart, once they have all run, and the two are joined on reading.

mod disputes;
mod models;
pub mod typing;

use anyhow::{Result, ensure};

use super::{Job, Work, groups, outlook, sentiment, trend};
use crate::analysis::review::{Across, Alert, Bulletin, Reader, Review, Today, kilograms};
use crate::catalogue::label;
use crate::market::{Day, Summary, fold};
use crate::store::{BatchId, Store};

pub const PRICES_JOB: Job = Job::new("Today", label!(job_today), 1, |work| of_prices(work).map(drop));

pub const JOB: Job = Job {
    needs: &[&PRICES_JOB, &trend::JOB, &outlook::JOB, &sentiment::JOB, &groups::JOB],
    ..Job::new("Review", label!(job_review), 1, |work| of_models(work).map(drop))
};

pub const TITLE: &str = "Market bulletin";

const KIND: &str = "review";
/// The preference that holds the market's day at a user's first review.
const SINCE: &str = "reviewing since";

/// The newest batch that matters, as of the state that the work reads.
fn inputs(work: &Work, unconcerned: &[&str]) -> Result<BatchId> {
    Ok(work.revision()?.min(work.store.revision_apart_from(unconcerned)?))
}

fn of_prices(work: &Work) -> Result<Review> {
    let inputs = (PRICES_JOB.version, inputs(work, &["note", "posts", "label", "words", "consumers", "setting"])?);
    work.cached(KIND, "prices", inputs, || review(work, None))
}

fn of_models(work: &Work) -> Result<Vec<Alert>> {
    let inputs = (JOB.version, inputs(work, &["note", "limits", "consumers"])?, models::ready(work.store)?);
    work.cached(KIND, "models", inputs, || models::alerts(work, &of_prices(work)?, None))
}

fn review(work: &Work, as_of: Option<Day>) -> Result<Review> {
    let market = work.market()?;
    let bounds = work.store.limits()?.into_iter().map(|(id, limits)| (id, (limits.floor, limits.ceiling))).collect();
    let mut review = Review::new(market, &bounds, as_of);
    // Corrections are dated by the clock, not by the market.
    let made_by = as_of.filter(|&day| market.last_day().is_some_and(|last| day < last));
    review.add(disputes::alerts(work.store, market, made_by)?);
    Ok(review)
}

fn reader(store: &Store) -> Result<Reader> {
    Ok(Reader {
        user: store.user().into(),
        since: store.preference(SINCE)?,
        marks: store.marks()?,
        watchlist: store.watchlist()?,
    })
}

/// As the jobs last left it, however stale.
pub fn stored(work: &Work) -> Result<Option<Today>> {
    let Some(mut review) = work.stored::<Review>(KIND, "prices")? else { return Ok(None) };
    review.add(work.stored::<Vec<Alert>>(KIND, "models")?.unwrap_or_default());
    review.add_late(Day::today());
    Ok(Some(Today::new(review, reader(work.store)?)))
}

/// Up to date, of the series that `filter` names. A past day is shown as it was to someone who reviewed daily.
/// `warn` hears of each model that failed; without it the models are left out.
pub fn current(work: &Work, filter: Option<&str>, as_of: Option<Day>, warn: Option<&dyn Fn(String)>) -> Result<Today> {
    let chosen = work.select(filter)?;
    let mut review = if as_of.is_none() { of_prices(work)? } else { review(work, as_of)? };
    if let Some(day) = as_of {
        ensure!(chosen.is_empty() || !review.standings.is_empty(), "there are no prices on or before {day}");
    }
    if let Some(warn) = warn {
        models::update(work, warn);
        match if as_of.is_none() { of_models(work) } else { models::alerts(work, &review, as_of) } {
            Ok(alerts) => review.add(alerts),
            Err(error) => warn(format!("The models' alerts are left out: {error:#}")),
        }
    }
    review.add_late(as_of.unwrap_or_else(Day::today));
    let mut reader = reader(work.store)?;
    if as_of.is_some() {
        (reader.since, reader.marks) = Default::default();
    }
    let mut today = Today::new(review, reader);
    today.narrow(&chosen.iter().map(|series| series.id).collect());
    Ok(today)
}

/// From now on, whatever is raised waits for this user until they mark it seen.
pub fn begin_reviewing(store: &Store, day: Day) -> Result<()> {
    if store.read_only() || store.preference::<Day>(SINCE)?.is_some() {
        return Ok(());
    }
    store.set_preference(SINCE, &day)
}

/// Marks every new item, and gives their number.
pub fn mark_seen(store: &Store, today: &Today) -> Result<usize> {
    let marks: Vec<_> = today.queue().map(|alert| (alert.id.clone(), Some(alert.mark()))).collect();
    store.set_marks(&marks)?;
    if !today.review.standings.is_empty() {
        begin_reviewing(store, today.review.day)?;
    }
    Ok(marks.len())
}

pub fn bulletin(work: &Work, title: &str, today: Today) -> Result<Bulletin> {
    ensure!(
        !today.review.standings.is_empty(),
        "there are no prices to report; add some with `cropdesk import prices FILE`"
    );
    Ok(Bulletin::new(title.into(), today, work.market()?, work.store.simulated()?))
}

/// Every series of the product of `lead`, in `unit` or else in the unit of `lead`.
pub fn across(work: &Work, lead: &Summary, unit: Option<&str>, as_of: Option<Day>) -> Result<Across> {
    let product = fold(&lead.key.product);
    let series = work.store.snapshot(|| {
        let mut all = work.store.summaries()?;
        all.retain(|series| fold(&series.key.product) == product);
        all.sort_by_key(|series| series.id != lead.id);
        all.iter().map(|series| work.quick_series(series)).collect::<Result<Vec<_>>>()
    })?;
    let own = if kilograms(&lead.key.unit).is_some() { &lead.key.unit } else { "kg" };
    Ok(Across::new(&series, unit.unwrap_or(own), as_of))
}
