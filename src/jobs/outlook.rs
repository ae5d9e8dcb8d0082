//! The outlook job, and the ways to its results.

use std::sync::mpsc;

use anyhow::{Result, anyhow, ensure};
use foldhash::HashMap;
use rayon::prelude::*;

use super::{Job, Setting, Work, fingerprint};
use crate::analysis::Outcome;
use crate::analysis::outlook::{Check, Glance, Issue, Ledger, Model, Outlook, Scored, Settings, Track};
use crate::catalogue::label;
use crate::market::{Day, Every, History, SeriesId, Summary};
use crate::store::Store;

pub const JOB: Job = Job { settings: &[&EVERY, &MODEL], ..Job::new("Outlook", label!(job_outlook), 1, run) };

const EVERY: Setting<Every> =
    Setting { name: "outlook.every", default: "month", about: label!(outlook_setting_every), parse: period };
const MODEL: Setting<Model> =
    Setting { name: "outlook.model", default: "default", about: label!(outlook_setting_model), parse: model };

/// The kind of the stored reports and of the issued forecasts.
const OUTLOOK: &str = "outlook";
const STORED: &str = "outlook@0";
const GLANCES: &str = "outlook-glances";
/// Series are saved this many at a time, so that a national archive is never held twice.
const SAVED_TOGETHER: usize = 256;

pub type Outlooks = HashMap<SeriesId, Outcome<Outlook>>;
pub type Glances = HashMap<SeriesId, Glance>;

pub fn period(text: &str) -> Result<Every> {
    Every::week_or_month(text).map_err(|error| anyhow!(error))
}

fn model(text: &str) -> Result<Model> {
    text.parse().map_err(|error: String| anyhow!(error))
}

/// The store's settings.
pub fn settings(store: &Store) -> Result<Settings> {
    Ok(Settings { every: EVERY.get(store)?, model: MODEL.get(store)?, order: None })
}

/// Every series' forecasts under any settings. The fitted models of the present market are kept for the next time.
pub fn ledger<'a>(work: &'a Work, settings: Settings, as_of: Option<Day>) -> Result<Ledger<'a>> {
    let (market, progress, kind) = (work.market()?, work.progress, format!("outlook-{}-tracks", settings.every));
    let version = fingerprint(JOB.version);
    let versions = work.store.result_inputs(&kind)?;
    let tracks = work.store.results::<Track>(&kind)?.into_iter().filter(|(key, _)| versions.get(key) == Some(&version));
    let tracks = tracks.filter_map(|(key, track)| Some((key.parse().ok()?, track))).collect();
    let keeping = as_of.is_none() && settings.order.is_none() && !work.store.read_only();
    let ledger = std::thread::scope(|scope| {
        let (finished, changed) = mpsc::sync_channel(SAVED_TOGETHER);
        let keep = move |id: SeriesId, track: &Track| {
            if let Some(Ok(bytes)) = keeping.then(|| postcard::to_stdvec(track)) {
                // Nobody is listening once saving has failed, and that error is reported.
                let _ = finished.send((id.to_string(), version, bytes));
            }
        };
        let running = scope.spawn(move || Ledger::new(market, settings, as_of, tracks, keep, progress));
        let mut changed = changed.into_iter().peekable();
        while changed.peek().is_some() {
            work.store.save_results(&kind, &changed.by_ref().take(SAVED_TOGETHER).collect::<Vec<_>>())?;
        }
        anyhow::Ok(running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    })?;
    if keeping {
        prune(work, &kind)?;
    }
    Ok(ledger)
}

fn prune(work: &Work, kind: &str) -> Result<()> {
    let keys: foldhash::HashSet<String> = work.market()?.iter().map(|series| series.id.to_string()).collect();
    work.store.prune_results(kind, |key| keys.contains(key))
}

fn outlooks(ledger: &Ledger, series: &[SeriesId]) -> Vec<(SeriesId, Outcome<Outlook>)> {
    series.par_iter().map(|&id| (id, ledger.outlook(id))).collect()
}

fn run(work: &Work) -> Result<()> {
    let (settings, summaries) = (settings(work.store)?, work.summaries()?);
    let digests: Vec<_> =
        summaries.iter().map(|series| (series.id, &series.name, &series.key, series.digest)).collect();
    let glances = work.cached(GLANCES, "", (JOB.version, settings, digests), || {
        let ledger = ledger(work, settings, None)?;
        let ids: Vec<SeriesId> = work.market()?.iter().map(|series| series.id).collect();
        let (mut glances, mut issues) = (Glances::default(), Vec::new());
        for ids in ids.chunks(SAVED_TOGETHER) {
            work.progress.check()?;
            let mut packed = Vec::new();
            for (id, outcome) in outlooks(&ledger, ids) {
                packed.push((id.to_string(), 0, postcard::to_stdvec(&outcome)?));
                if let Ok(outlook) = outcome {
                    glances.insert(id, outlook.glance());
                    issues.extend(Issue::new(&outlook).map(|issue| (id, outlook.origin, issue)));
                }
            }
            work.store.save_results(STORED, &packed)?;
        }
        prune(work, STORED)?;
        work.store.issue(OUTLOOK, work.revision()?, &issues)?;
        Ok(glances)
    });
    glances.map(drop)
}

/// The shared outlook of one series, however stale.
pub fn stored(work: &Work, series: SeriesId) -> Result<Option<Outcome<Outlook>>> {
    work.stored_series(OUTLOOK, series)
}

/// The shared outlooks in brief, however stale.
pub fn glances(work: &Work) -> Result<Glances> {
    Ok(work.stored(GLANCES, "")?.unwrap_or_default())
}

/// The shared outlooks, brought up to date, if those are what is asked for. Any others are computed, and are
/// neither stored nor issued.
pub fn current(work: &Work, series: &[SeriesId], wanted: Settings, as_of: Option<Day>) -> Result<Outlooks> {
    let shared = as_of.is_none() && wanted == settings(work.store)?;
    if !shared || (work.store.read_only() && JOB.state(work.store)? != super::JobState::Current) {
        return Ok(outlooks(&ledger(work, wanted, as_of)?, series).into_iter().collect());
    }
    work.update(&JOB)?;
    let found = series.iter().filter_map(|&id| stored(work, id).transpose().map(|outcome| Ok((id, outcome?))));
    let found: Outlooks = found.collect::<Result<_>>()?;
    ensure!(found.len() == series.len(), "the series changed meanwhile; try again");
    Ok(found)
}

/// The series whose last complete period, or whose current one so far, has fallen outside the 95% band that it had
/// on its eve, each with a sentence that says so. Without `as_of` this only reads the stored results.
pub fn surprises(work: &Work, as_of: Option<Day>) -> Result<Vec<(SeriesId, Check, String)>> {
    let mut glances: Vec<(SeriesId, Glance)> = match as_of {
        None => glances(work)?.into_iter().collect(),
        Some(_) => {
            let ids: Vec<SeriesId> = work.market()?.iter().map(|series| series.id).collect();
            let all = current(work, &ids, settings(work.store)?, as_of)?.into_iter();
            all.filter_map(|(id, outcome)| Some((id, outcome.ok()?.glance()))).collect()
        }
    };
    glances.sort_by_key(|(id, _)| *id);
    let outside = glances.iter().filter(|(_, glance)| !glance.ended).flat_map(|(id, glance)| {
        let checks = glance.checks.iter().filter(|check| check.surprising());
        checks.map(|check| (*id, *check, check.sentence(&glance.settings)))
    });
    Ok(outside.collect())
}

/// The issued forecasts of one series whose periods are over, the newest first.
pub fn scored(work: &Work, series: &Summary, every: Every) -> Result<Vec<Scored>> {
    let issued = work.store.issued::<Issue>(OUTLOOK, series.id)?;
    let issues: Vec<Issue> = issued.into_iter().map(|issued| issued.forecast).collect();
    let own = if series.key.every == every { every.end(every.period(series.last)) } else { series.last };
    // The market's date, which may have passed the end of a period in which this series stopped.
    let until = stored(work, series.id)?.and_then(Result::ok).map_or(own, |outlook| outlook.origin.max(own));
    Ok(Scored::all(&issues, every, History::new(&work.store.quotes(series.id)?).all(), until))
}
