//! Keeps a study of every series, and the groups that the studies make.
//!
//! A study costs the square of a series' length, and one more quote hardly moves it. So the background job lets a
//! study fall a few weeks behind, and the command and the tab bring the studies up to date when someone looks.

pub mod leaders;
pub mod read;
mod settings;

use anyhow::{Context, Result};
use foldhash::HashMap;
use rayon::prelude::*;

pub use self::settings::shared_settings;
use super::{Cache, Job, SeriesCache, Work};
use crate::analysis::groups::together::Together;
use crate::analysis::groups::{self as analysis, Change, CloseUp, Clustering, Member, Report, Settings, Study};
use crate::catalogue::{label, say};
use crate::market::{Day, Series, SeriesId, Summary};

pub const JOB: Job = Job { settings: settings::ALL, ..Job::new("Groups", label!(job_groups), 3, run) };

const STUDIES: SeriesCache<Study> = SeriesCache::new("groups-study", 3);
const REPORT: Cache<Report> = Cache::new("groups", 3);

/// A study waits for between one and three times this many days of quotes, by series, so that few fall due at once.
const SHORTEST_WAIT: i32 = 14;

#[derive(Clone, Copy, PartialEq, Hash)]
enum Lag {
    Allowed,
    None,
}

fn run(work: &Work) -> Result<()> {
    share(work, Lag::Allowed).map(drop)
}

fn share(work: &Work, lag: Lag) -> Result<Report> {
    let (settings, clustering) = shared_settings(work.store)?;
    let method = postcard::to_stdvec(&settings)?;
    let inputs = (&method, postcard::to_stdvec(&clustering)?, work.market_digest()?, lag);
    REPORT.get(work, "", inputs, || {
        let earlier = if lag == Lag::Allowed { STUDIES.all(work)? } else { HashMap::default() };
        let digest = |series: &Series| match earlier.get(&series.id) {
            Some(Ok(study)) if can_wait(study, series) => study.digest,
            _ => series.digest,
        };
        let inputs = |series: &Series| (&method, series.key.every, digest(series));
        STUDIES.refresh(work, inputs, |series| Study::new(series, &settings))?;
        let mut studies = STUDIES.all(work)?;
        let studied = work.market()?.iter().filter_map(|series| Some((series, studies.remove(&series.id)?)));
        Ok(Report::new(studied, settings, clustering))
    })
}

/// Whether all that has happened to a series since its study is a few more quotes.
fn can_wait(study: &Study, series: &Series) -> bool {
    let wait = SHORTEST_WAIT + series.id.rem_euclid(2 * i64::from(SHORTEST_WAIT)) as i32;
    let recent = series.history.all().last().is_some_and(|(last, _)| last - study.last < wait);
    study.digest == series.digest || recent && series.history.until(study.last).digest() == study.digest
}

/// The last shared report, however stale.
pub fn stored(work: &Work) -> Result<Option<Report>> {
    let Some(mut report) = REPORT.last(work, "")? else { return Ok(None) };
    // A combined series is named in each user's own language.
    let listed = super::gateway::summaries(work.store)?;
    let names: HashMap<SeriesId, &String> = listed.iter().map(|series| (series.id, &series.name)).collect();
    let members = report.panels.iter_mut().flat_map(|panel| &mut panel.members);
    let named = members.map(|member| (member.id, &mut member.name));
    for (id, name) in named.chain(report.skipped.iter_mut().map(|skipped| (skipped.id, &mut skipped.name))) {
        names.get(&id).into_iter().for_each(|own| name.clone_from(own));
    }
    Ok(Some(report))
}

/// The shared report, with every study up to the newest quote.
fn current(work: &Work) -> Result<Report> {
    work.update(&JOB)?;
    if let Some(report) = stored(work)?.filter(|report| report.behind == 0) {
        return Ok(report);
    }
    let _alone = work.store.lock(JOB.id, || work.progress.cancelled())?;
    share(work, Lag::None)
}

/// Brings the shared report up to date, where this user may write it.
pub fn catch_up(work: &Work) -> Result<()> {
    if work.shares_results() { current(work).map(drop) } else { Ok(()) }
}

/// An up-to-date report. Nothing is stored unless `settings` are the shared ones.
pub fn report(work: &Work, settings: Settings, clustering: Clustering) -> Result<Report> {
    if settings == shared_settings(work.store)?.0 && work.shares_results() {
        return Ok(current(work)?.regrouped(clustering));
    }
    let market = work.market()?;
    let progress = work.progress;
    progress.begin(market.series.len());
    let studies = market.series.par_iter().map(|series| {
        let study = Study::new(series, &settings);
        progress.advance(1);
        (&**series, study)
    });
    Ok(Report::new(studies.collect::<Vec<_>>(), settings, clustering))
}

/// For a view of the curves and plots of a few of a report's members.
pub fn close_ups<T>(
    work: &Work,
    settings: &Settings,
    members: &[Member],
    look: impl Fn(&CloseUp) -> T,
) -> Result<Vec<T>> {
    let summaries = work.summaries()?;
    let each = members.iter().map(|member| {
        work.progress.check()?;
        let summary = summaries.iter().find(|summary| summary.id == member.id);
        let series = work.quick_series(summary.with_context(|| say!(series_gone))?)?;
        Ok(look(&CloseUp::of(&series, settings, &member.study)?))
    });
    each.collect()
}

/// The series whose behaviour was seen to change in the week up to `day` (the month, for a monthly series). It needs
/// no study, and is right for a past day too, since later quotes never alter a mark.
pub fn just_changed(work: &Work, day: Day) -> Result<HashMap<SeriesId, Change>> {
    let (settings, _) = shared_settings(work.store)?;
    let each = work.market()?.series.par_iter();
    Ok(each.filter_map(|series| Some((series.id, analysis::just_changed(series, &settings, day)?))).collect())
}

/// What a series' moves are compared with: its market's series, or for a combined one those of the same area.
pub fn place(series: &Summary) -> (bool, &str, &str) {
    (series.is_combined(), &series.key.market, &series.region)
}

/// Which series move together in the market of one of them, for a view.
pub fn together_with(work: &Work, own: &Summary) -> Result<Together> {
    let neighbours = work.summaries()?.iter().filter(|other| place(other) == place(own));
    let series: Vec<Series> = neighbours.map(|summary| work.quick_series(summary)).collect::<Result<_>>()?;
    Ok(Together::new(&series.iter().collect::<Vec<_>>(), None, shared_settings(work.store)?.0.from, None))
}

/// The same for each market of `wanted`, with one of that market's series.
pub fn together<'a>(
    work: &'a Work,
    wanted: &'a [Summary],
    settings: &Settings,
) -> Result<Vec<(&'a Summary, Together)>> {
    let clean: HashMap<SeriesId, &Series> = work.market()?.iter().map(|series| (series.id, series)).collect();
    let mut markets: HashMap<_, Vec<&Series>> = HashMap::default();
    for summary in work.summaries()? {
        markets.entry(place(summary)).or_default().extend(clean.get(&summary.id));
    }
    let each = wanted.iter().filter_map(|summary| Some((summary, markets.remove(&place(summary))?)));
    Ok(each
        .map(|(summary, series)| (summary, Together::new(&series, settings.every, settings.from, settings.to)))
        .collect())
}
