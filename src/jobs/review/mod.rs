//! The review's two jobs, and the review as the console and the commands read it.
//!
//! What prices alone give is stored first, so that Today never waits for a model. What the models give is stored
//! apart, once they have all run, and the two are joined on reading.

pub mod bulletin;
pub mod closed;
mod disputes;
mod models;
mod sources;
pub mod typing;

use std::borrow::Cow;

use anyhow::{Result, ensure};

use super::{Cache, Job, Work, outlook, sentiment, trend};
use crate::analysis::review::{FromModels, Reader, Review, Today};
use crate::catalogue::{label, say};
use crate::market::{Day, Market};
use crate::store::{BatchId, Store};

pub const PRICES_JOB: Job = Job::new("Today", label!(job_today), 5, |work| of_prices(work).map(drop));

pub const JOB: Job = Job {
    needs: &[&PRICES_JOB, &trend::JOB, &outlook::JOB, &sentiment::JOB],
    ..Job::new("Review", label!(job_review), 4, |work| of_models(work).map(drop))
};

const OF_PRICES: Cache<Review> = Cache::new("review-prices", 5);
const OF_MODELS: Cache<FromModels> = Cache::new("review-models", 4);

/// The preferences that hold the market's day at a user's first review, and at their last.
const FIRST_REVIEW: &str = "reviewing since";
const LAST_REVIEW: &str = "reviewed until";

/// Hears of each model that failed.
pub type Warn<'a> = &'a dyn Fn(String);

/// The newest batch that matters, as of the state that the work reads.
fn inputs(work: &Work, unconcerned: &[&str]) -> Result<BatchId> {
    Ok(work.revision()?.min(work.store.revision_apart_from(unconcerned)?))
}

fn of_prices(work: &Work) -> Result<Review> {
    let batch = inputs(work, &["note", "posts", "label", "words", "consumers", "setting"])?;
    OF_PRICES.get(work, "", (batch, work.market_digest()?), || review(work, work.market()?, None))
}

fn of_models(work: &Work) -> Result<FromModels> {
    let inputs = (inputs(work, &["note", "limits", "consumers"])?, models::ready(work.store)?);
    OF_MODELS.get(work, "", inputs, || models::read(work, work.market()?, &of_prices(work)?, None))
}

/// As a store that ended on `as_of` would give it.
fn market_until<'a>(work: &'a Work, as_of: Option<Day>) -> Result<Cow<'a, Market>> {
    let market = work.market()?;
    Ok(as_of.map_or(Cow::Borrowed(market), |day| Cow::Owned(market.until(day))))
}

/// `market` ends on `as_of`.
fn review(work: &Work, market: &Market, as_of: Option<Day>) -> Result<Review> {
    let bounds = work.store.limits()?.into_iter().map(|(id, limits)| (id, (limits.floor, limits.ceiling))).collect();
    let mut review = Review::new(market, &bounds);
    // Corrections are dated by the clock, not by the market.
    let last = work.market()?.last_day();
    review.add(disputes::alerts(work.store, market, as_of.filter(|&day| Some(day) < last))?);
    Ok(review)
}

fn reader(store: &Store) -> Result<Reader> {
    Ok(Reader {
        user: store.user().into(),
        since: store.preference(FIRST_REVIEW)?,
        last_review: store.preference(LAST_REVIEW)?,
        marks: store.marks()?,
        watchlist: store.watchlist()?,
    })
}

/// As the jobs last left it, however stale.
pub fn stored(work: &Work) -> Result<Option<Today>> {
    let Some(mut review) = OF_PRICES.last(work, "")? else { return Ok(None) };
    review.add_models(OF_MODELS.last(work, "")?.unwrap_or_default());
    review.add_late(Day::today(), &closed::days(work.store)?);
    review.alerts.extend(sources::alerts(work.store)?);
    Ok(Some(Today::new(review, reader(work.store)?)))
}

/// Up to date, of the series that `filter` names. A past day is shown as it was to someone who reviewed daily.
/// Without `warn` the models are left out.
pub fn current(work: &Work, filter: Option<&str>, as_of: Option<Day>, warn: Option<Warn>) -> Result<Today> {
    let chosen = work.select(filter)?;
    let mut reader = reader(work.store)?;
    let mut review = match as_of {
        None => with_models(work, of_prices(work)?, warn, |_| of_models(work)),
        Some(day) => {
            let market = market_until(work, as_of)?;
            ensure!(chosen.is_empty() || !market.series.is_empty(), say!(review_none_by_then, day = day.to_string()));
            reader = Reader { user: reader.user, watchlist: reader.watchlist, ..Reader::default() };
            with_models(work, review(work, &market, as_of)?, warn, |review| models::read(work, &market, review, as_of))
        }
    };
    review.add_late(as_of.unwrap_or_else(Day::today), &closed::days(work.store)?);
    if filter.is_none() && as_of.is_none() {
        review.alerts.extend(sources::alerts(work.store)?);
    }
    let mut today = Today::new(review, reader);
    today.choose(chosen.iter().map(|series| series.id));
    Ok(today)
}

fn with_models(
    work: &Work,
    mut review: Review,
    warn: Option<Warn>,
    read: impl Fn(&Review) -> Result<FromModels>,
) -> Review {
    if let Some(warn) = warn {
        models::update(work, warn);
        match read(&review) {
            Ok(found) => review.add_models(found),
            Err(error) => warn(say!(review_models_left_out, error = format!("{error:#}"))),
        }
    }
    review
}

/// From a user's first review on, whatever is raised waits for them until they mark it seen.
pub fn note_review(store: &Store, day: Day) -> Result<()> {
    if store.read_only() || store.preference(LAST_REVIEW)? == Some(day) {
        return Ok(());
    }
    if store.preference::<Day>(FIRST_REVIEW)?.is_none() {
        store.set_preference(FIRST_REVIEW, &day)?;
    }
    store.set_preference(LAST_REVIEW, &day)
}

/// Marks every new item, and gives their number.
pub fn mark_seen(store: &Store, today: &Today) -> Result<usize> {
    store.set_marks(&today.new_alerts().map(|alert| (alert.id.clone(), Some(alert.mark()))).collect::<Vec<_>>())?;
    if !today.review.standings.is_empty() {
        note_review(store, today.review.day)?;
    }
    Ok(today.queue().len())
}
