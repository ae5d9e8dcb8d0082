//! The outlook job, and the ways to its results.

use anyhow::{Result, ensure};
use foldhash::HashMap;
use rayon::prelude::*;

use super::{Cache, Job, JobState, SeriesCache, Setting, Work, fingerprint, trend};
use crate::analysis::Outcome;
use crate::analysis::outlook::{
    Bases, Check, Fitted, Glance, Issue, Model, Origins, Outlook, Replay, Scored, Settings,
};
use crate::analysis::trend::{Ahead, Brief, Report};
use crate::catalogue::{label, say};
use crate::market::{Day, Every, Series, SeriesId};
use crate::store::Store;

/// Of the method, and so of every result below but the fitted models.
const VERSION: u32 = 6;

pub const JOB: Job = Job { settings: &[&EVERY, &MODEL], ..Job::new("Outlook", label!(job_outlook), VERSION, run) };

const EVERY: Setting<Every> =
    Setting { name: "outlook.every", default: "month", about: label!(outlook_setting_every), parse: period };
const MODEL: Setting<Model> =
    Setting { name: "outlook.model", default: "default", about: label!(outlook_setting_model), parse: model };

const BASES: Cache<Bases> = Cache::new("outlook-bases", VERSION);
/// Under settings that users have asked for in place of the store's.
const USERS_BASES: Cache<Bases> = Cache::new("outlook-users-bases", VERSION).keeping(3);
const OUTLOOKS: SeriesCache<Outlook> = SeriesCache::new("outlook", VERSION);
const GLANCES: Cache<Glances> = Cache::new("outlook-glances", VERSION);
const FITTED_BY_MONTH: SeriesCache<Fitted> = SeriesCache::new("outlook-fitted-by-month", 1);
const FITTED_BY_WEEK: SeriesCache<Fitted> = SeriesCache::new("outlook-fitted-by-week", 1);

/// The kind of the issued forecasts.
const ISSUED: &str = "outlook";

pub type Outlooks = HashMap<SeriesId, Outcome<Outlook>>;
pub type Glances = HashMap<SeriesId, Glance>;

pub fn period(text: &str) -> Result<Every> {
    Ok(Every::week_or_month(text)?)
}

fn model(text: &str) -> Result<Model> {
    Ok(text.parse()?)
}

/// The store's settings.
pub fn settings(store: &Store) -> Result<Settings> {
    Ok(Settings { every: EVERY.get(store)?, model: MODEL.get(store)?, order: None })
}

fn all_ids(work: &Work) -> Result<Vec<SeriesId>> {
    Ok(work.market()?.iter().map(|series| series.id).collect())
}

/// ARIMA and its like for these series. When that is all series as they are now, the fits are kept for the next time.
fn fit(work: &Work, origins: &Origins, wanted: &[SeriesId], as_of: Option<Day>) -> Result<HashMap<SeriesId, Fitted>> {
    let market = work.market()?;
    let progress = work.progress;
    let cache = if origins.settings.every == Every::Month { FITTED_BY_MONTH } else { FITTED_BY_WEEK };
    let earlier = wanted.iter().map(|&id| Ok((id, cache.last(work, id)?.and_then(Result::ok).unwrap_or_default())));
    let earlier: HashMap<SeriesId, Fitted> = earlier.collect::<Result<_>>()?;
    let update = |series: &Series| Some(earlier.get(&series.id)?.clone().update(series, origins, progress));
    let everything = wanted.len() == market.series.len() && as_of.is_none() && origins.settings.order.is_none();
    if everything && work.shares_results() {
        cache.refresh(work, |series| origins.digest_of(series), |series| Ok(update(series).unwrap_or_default()))?;
        return Ok(cache.all(work)?.into_iter().filter_map(|(id, fitted)| Some((id, fitted.ok()?))).collect());
    }
    progress.begin(wanted.len());
    let fitted = market.series.par_iter().filter_map(|series| Some((series.id, update(series)?)));
    Ok(fitted.inspect(|_| progress.advance(1)).collect())
}

/// Replays every series' forecasts. `Model::FITTED` are slow, so unless one of them is the chosen model they are
/// fitted only to the series in `compared`.
pub fn replay<T>(
    work: &Work,
    settings: Settings,
    as_of: Option<Day>,
    compared: &[SeriesId],
    read: impl FnOnce(&Replay) -> Result<T>,
) -> Result<T> {
    let market = work.market()?;
    let origins = Origins::new(market, settings, as_of);
    let wanted = if settings.model.is_fitted() { &all_ids(work)? } else { compared };
    let fitted = fit(work, &origins, wanted, as_of)?;
    read(&Replay::new(market, &origins, &fitted, work.progress)?)
}

/// Every series' basis for the present, replayed only if the kept ones will not do.
fn kept_bases(work: &Work, cache: &Cache<Bases>, key: &str, origins: &Origins, digest: u64) -> Result<Bases> {
    let replayed = || replay(work, origins.settings, None, &[], |replay| Ok(replay.bases(&all_ids(work)?)));
    let market = work.market()?;
    cache.get_if(work, key, digest, |kept| kept.covers(market, origins), replayed)
}

fn run(work: &Work) -> Result<()> {
    let settings = settings(work.store)?;
    let refresh = || {
        let market = work.market()?;
        let origins = Origins::new(market, settings, None);
        let digest = origins.digest(market);
        let bases = kept_bases(work, &BASES, "", &origins, digest)?;
        let inputs = |series: &Series| {
            (digest, series.name.clone(), series.digest, series.doubts.len(), origins.of(series.id).ok())
        };
        OUTLOOKS.refresh(work, inputs, |series| Ok(bases.outlook(series, &origins)?))?;
        let glances = glances_of(&OUTLOOKS.all(work)?);
        let issues = market.iter().filter_map(|series| Some((series.id, Issue::new(glances.get(&series.id)?)?)));
        let issues: Vec<_> = issues.map(|(id, issue)| (id, issue.origin, issue)).collect();
        work.store.issue(ISSUED, work.revision()?, &issues)?;
        Ok(glances)
    };
    GLANCES.get(work, "", (settings, work.market_digest()?), refresh).map(drop)
}

/// The shared outlook of one series, however stale.
pub fn stored(work: &Work, series: SeriesId) -> Result<Option<Outcome<Outlook>>> {
    OUTLOOKS.last(work, series)
}

/// The shared outlooks, brought up to date, if those are what is asked for. Any others are computed, and are
/// neither shared nor issued.
pub fn current(work: &Work, series: &[SeriesId], wanted: Settings, as_of: Option<Day>) -> Result<Outlooks> {
    let shared = as_of.is_none() && wanted == settings(work.store)? && work.lens().changes_prices().is_none();
    if !shared || (!work.shares_results() && JOB.state(work.store)? != JobState::Current) {
        return unshared(work, series, wanted, as_of);
    }
    work.update(&JOB)?;
    let found = series.iter().filter_map(|&id| stored(work, id).transpose().map(|outcome| Ok((id, outcome?))));
    let found: Outlooks = found.collect::<Result<_>>()?;
    ensure!(found.len() == series.len(), say!(outlook_series_changed));
    Ok(found)
}

fn unshared(work: &Work, series: &[SeriesId], settings: Settings, as_of: Option<Day>) -> Result<Outlooks> {
    let market = work.market()?;
    let origins = Origins::new(market, settings, as_of);
    let bases = match as_of {
        Some(_) => replay(work, settings, as_of, &[], |replay| Ok(replay.bases(series)))?,
        None => kept_bases(work, &USERS_BASES, &fingerprint(settings).to_string(), &origins, origins.digest(market))?,
    };
    Ok(bases.outlooks(market, &origins, series))
}

/// `current`, for every series.
pub fn all_current(work: &Work, wanted: Settings, as_of: Option<Day>) -> Result<Outlooks> {
    current(work, &all_ids(work)?, wanted, as_of)
}

pub fn glances_of(outlooks: &Outlooks) -> Glances {
    outlooks.iter().filter_map(|(&id, outcome)| Some((id, outcome.as_ref().ok()?.glance()))).collect()
}

/// Every outlook in brief. For the present, as quoted, this only reads the stored results, however stale.
pub fn glances(work: &Work, as_of: Option<Day>) -> Result<Glances> {
    if as_of.is_none() && work.lens().changes_prices().is_none() {
        return Ok(GLANCES.last(work, "")?.unwrap_or_default());
    }
    Ok(glances_of(&all_current(work, settings(work.store)?, as_of)?))
}

/// The series whose last complete period, or whose current one so far, has fallen outside the 95% band that it had
/// on its eve.
pub fn surprises(work: &Work, as_of: Option<Day>) -> Result<Vec<(SeriesId, Every, Check)>> {
    let mut surprises = Vec::new();
    for (id, glance) in glances(work, as_of)?.into_iter().filter(|(_, glance)| !glance.ended) {
        let outside = glance.checks.into_iter().filter(Check::surprising);
        surprises.extend(outside.map(|check| (id, glance.settings.every, check)));
    }
    surprises.sort_by_key(|&(id, ..)| id);
    Ok(surprises)
}

fn calls_in(report: &Report) -> Vec<Brief> {
    Ahead::ALL.into_iter().filter_map(|ahead| report.brief(ahead)).collect()
}

/// The trend's stored calls, which the outlook's words must not contradict.
pub fn calls(work: &Work) -> Result<HashMap<SeriesId, Vec<Brief>>> {
    let reports = trend::stored_reports(work)?.into_iter();
    Ok(reports.filter_map(|(id, report)| Some((id, calls_in(&report.ok()?)))).collect())
}

pub fn calls_of(work: &Work, series: SeriesId) -> Result<Vec<Brief>> {
    Ok(trend::stored_report(work, series)?.as_ref().map(calls_in).unwrap_or_default())
}

/// The issued forecasts of one series whose periods are over, the newest first.
pub fn scored(work: &Work, series: &Series, every: Every) -> Result<Vec<Scored>> {
    let issued = work.store.issued::<Issue>(ISSUED, series.id)?;
    let issues: Vec<Issue> = issued.into_iter().map(|issued| issued.forecast).collect();
    let (last, _) = series.history.all().last().unwrap_or_default();
    let own = if series.key.every == every { every.end(every.period(last)) } else { last };
    // The market's date, which may have passed the end of a period in which this series stopped.
    let until = stored(work, series.id)?.and_then(Result::ok).map_or(own, |outlook| outlook.origin.max(own));
    Ok(Scored::all(&issues, every, series, until))
}
