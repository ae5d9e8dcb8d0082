//! Gathering the alerts that the other jobs' results give.

use std::collections::BTreeMap;

use anyhow::Result;
use foldhash::HashMap;

use super::Warn;
use crate::analysis::review::model_alerts::{changed_behaviour, outside_band, surge, turn};
use crate::analysis::review::{Alert, FromModels, Review, SeriesSet};
use crate::catalogue::say;
use crate::jobs::{Job, JobState, Work, groups, outlook, sentiment, trend};
use crate::market::{Day, Market, Series, SeriesId};
use crate::store::Store;

type Reading = fn(&Asking) -> Result<Vec<Alert>>;

/// Besides the trend: each job, and how to read its alerts.
const SOURCES: [(&Job, Reading); 2] = [(&outlook::JOB, bands), (&sentiment::JOB, turns)];

fn jobs() -> impl Iterator<Item = &'static Job> {
    [&trend::JOB].into_iter().chain(SOURCES.map(|(job, _)| job))
}

struct Asking<'a> {
    work: &'a Work<'a>,
    /// Those that have not gone quiet.
    series: HashMap<SeriesId, &'a Series>,
    day: Day,
    as_of: Option<Day>,
}

/// A job that failed, or has not run, gives no alerts.
fn is_ready(job: &Job, store: &Store) -> Result<bool> {
    Ok(job.state(store)? == JobState::Current)
}

/// The version of each job that has results to read.
pub(super) fn ready(store: &Store) -> Result<Vec<Option<u32>>> {
    jobs().map(|job| Ok(is_ready(job, store)?.then_some(job.version))).collect()
}

pub(super) fn update(work: &Work, warn: Warn) {
    for job in jobs() {
        if let Err(error) = work.update(job) {
            warn(say!(review_model_failed, job = job.label, error = format!("{error:#}")));
        }
    }
}

/// `market` and `review` end on `as_of`.
pub(super) fn read(work: &Work, market: &Market, review: &Review, as_of: Option<Day>) -> Result<FromModels> {
    let live: SeriesSet = review.standings.iter().filter(|standing| !standing.quiet).map(|one| one.id).collect();
    let series = market.iter().filter(|series| live.contains(&series.id)).map(|series| (series.id, series)).collect();
    let asking = Asking { work, series, day: review.day, as_of };
    let mut found = FromModels::default();
    if is_ready(&trend::JOB, work.store)? {
        found.calls = trend::briefs(work, as_of)?.into_iter().filter(|(id, _)| live.contains(id)).collect();
        found.alerts.extend(found.calls.iter().filter_map(|(id, call)| Some(surge(asking.series[id], call.warning?))));
    }
    found.alerts.extend(changes(&asking)?);
    for (job, read) in SOURCES {
        if is_ready(job, work.store)? {
            found.alerts.extend(read(&asking)?);
        }
    }
    Ok(found)
}

fn bands(Asking { work, series, as_of, .. }: &Asking) -> Result<Vec<Alert>> {
    let surprises = outlook::surprises(work, *as_of)?.into_iter();
    Ok(surprises
        .filter_map(|(id, every, check)| outside_band(series.get(&id)?, every, &check.step, check.actual))
        .collect())
}

fn turns(Asking { work, series, day, as_of }: &Asking) -> Result<Vec<Alert>> {
    // A classifier has learned from later labels, so a replay counts by the word list.
    let counts = if as_of.is_some() { sentiment::past_only_counts(work)? } else { sentiment::counts(work)? };
    let mut topics = BTreeMap::<_, Vec<&Series>>::new();
    for &series in series.values().filter(|series| !series.is_combined()) {
        if let Some(topic) = counts.of_product(&series.key.product) {
            topics.entry(&topic.name).or_default().push(series);
        }
    }
    let alert = |mut series: Vec<&Series>| {
        series.sort_by_key(|series| &series.name);
        let on = |day: Day| sentiment::turn(&counts, &series[0].key.product, day);
        let now = on(*day)?;
        let stood =
            |&back: &i32| on(*day - back).is_some_and(|then| (then.to, then.now.start) == (now.to, now.now.start));
        Some(turn(&series, &now, *day - (1..).take_while(stood).last().unwrap_or(0)))
    };
    Ok(topics.into_values().filter_map(alert).collect())
}

fn changes(Asking { work, series, day, .. }: &Asking) -> Result<Vec<Alert>> {
    let changes = groups::just_changed(work, *day)?.into_iter();
    Ok(changes.filter_map(|(id, change)| Some(changed_behaviour(series.get(&id)?, &change))).collect())
}
