//! Keeps a study of every series, and the groups that the studies make.

use anyhow::{Context, Result, anyhow};
use foldhash::HashMap;
use rayon::prelude::*;

use super::settings::Setting;
use super::{Job, Work};
use crate::analysis::Reason;
use crate::analysis::groups::{Change, CloseUp, Clustering, Cut, Member, Report, Settings, Study, read};
use crate::market::{Day, Every, Series, SeriesId};
use crate::store::Store;

pub const JOB: Job = Job { name: "Groups", version: 1, run };

const STUDIES: &str = "groups-study";
const REPORT: &str = "groups";
/// Leaves a setting to be chosen from the data.
const AUTO: &str = "auto";

macro_rules! setting {
    ($name:literal, $default:expr, $read:expr, $about:literal) => {
        Setting { name: $name, default: $default, about: $about, check: |text| parse(text, $read).map(drop) }
    };
}

pub const SETTINGS: &[Setting] = &[
    setting!("groups.count", AUTO, read::count, "The number of groups; auto cuts at the knee"),
    setting!("groups.recipe", "balanced", read::recipe, "How series are grouped: balanced or paper"),
    setting!("groups.every", AUTO, str::parse::<Every>, "Bring all series to week or month"),
    setting!("groups.from", AUTO, str::parse::<Day>, "Leave out quotes before this date"),
    setting!("groups.delay", AUTO, read::count, "Quotes between a vector's prices"),
    setting!("groups.dimension", AUTO, read::dimension, "Prices in a vector"),
    setting!("groups.rate", "0.02", read::rate, "The recurrence rate that sets each threshold"),
    setting!("groups.threshold", AUTO, read::threshold, "One threshold for all series, in price units"),
    setting!("groups.theiler", "1", read::theiler, "Leave out diagonals this near the main one"),
    setting!("groups.epoch", AUTO, read::epoch, "Quotes in an epoch"),
];

fn parse<T>(text: &str, read: fn(&str) -> Result<T, String>) -> Result<Option<T>> {
    (!text.trim().eq_ignore_ascii_case(AUTO)).then(|| read(text)).transpose().map_err(|error| anyhow!(error))
}

fn chosen<T>(store: &Store, name: &str, read: fn(&str) -> Result<T, String>) -> Result<Option<T>> {
    store.setting(name)?.map_or(Ok(None), |text| parse(&text, read).with_context(|| format!("the setting {name}")))
}

/// Those that everyone on this store shares.
pub fn shared_settings(store: &Store) -> Result<(Settings, Clustering)> {
    let usual = Settings::default();
    let settings = Settings {
        every: chosen(store, "groups.every", str::parse)?,
        from: chosen(store, "groups.from", str::parse)?,
        delay: chosen(store, "groups.delay", read::count)?,
        dimension: chosen(store, "groups.dimension", read::dimension)?,
        threshold: chosen(store, "groups.threshold", read::threshold)?,
        rate: chosen(store, "groups.rate", read::rate)?.unwrap_or(usual.rate),
        theiler: chosen(store, "groups.theiler", read::theiler)?.unwrap_or(usual.theiler),
        epoch: chosen(store, "groups.epoch", read::epoch)?,
        ..usual
    };
    let recipe = chosen(store, "groups.recipe", read::recipe)?.unwrap_or_default();
    Ok((settings, Clustering { recipe, cut: chosen(store, "groups.count", read::count)?.map(Cut::Count) }))
}

fn run(work: &Work) -> Result<()> {
    let (settings, clustering) = shared_settings(work.store)?;
    let method = (JOB.version, postcard::to_stdvec(&settings)?);
    let summaries = work.summaries()?;
    let series: Vec<_> = summaries.iter().map(|series| (series.id, &series.name, &series.key, series.digest)).collect();
    let report = work.cached(REPORT, "", (&method, postcard::to_stdvec(&clustering)?, series), || {
        let inputs = |series: &Series| (&method, series.key.every, series.digest);
        work.each_series(STUDIES, inputs, |series| Study::new(series, &settings))?;
        let mut studies = work.stored_all(STUDIES)?;
        let studied = work.market()?.iter().filter_map(|series| Some((series, studies.remove(&series.id)?)));
        Ok(Report::new(studied, settings, clustering))
    });
    report.map(drop)
}

/// The last shared report, however stale.
pub fn stored(work: &Work) -> Result<Option<Report>> {
    work.stored(REPORT, "")
}

/// An up-to-date report. Nothing is stored unless `settings` are the shared ones.
pub fn report(work: &Work, settings: Settings, clustering: Clustering) -> Result<Report> {
    if settings == shared_settings(work.store)?.0 && !work.store.read_only() {
        work.update(&JOB)?;
        return Ok(stored(work)?.context("the groups were not stored; run `cropdesk update`")?.regrouped(clustering));
    }
    let (market, progress) = (work.market()?, work.progress);
    progress.begin(market.series.len());
    let studies = market.series.par_iter().map(|series| {
        let study = Study::new(series, &settings);
        progress.advance(1);
        (&**series, study)
    });
    Ok(Report::new(studies.collect::<Vec<_>>(), settings, clustering))
}

/// For the curves and plots of a report's members.
pub fn close_ups<T>(
    work: &Work,
    settings: &Settings,
    members: &[Member],
    mut look: impl FnMut(&Member, &CloseUp) -> T,
) -> Result<Vec<T>> {
    let summaries = work.store.summaries()?;
    let each = members.iter().map(|member| {
        work.progress.check()?;
        let summary = summaries.iter().find(|summary| summary.id == member.id);
        let series = work.store.series(summary.ok_or_else(|| Reason::new("That series is no longer there."))?)?;
        Ok(look(member, &CloseUp::of(&series, settings, &member.study)?))
    });
    each.collect()
}

/// The series whose behaviour was seen to change in the week up to `day` (the month, for a monthly series). It
/// reads the stored studies, and is right for a past day too, since later quotes never alter a mark.
pub fn just_changed(work: &Work, day: Day) -> Result<HashMap<SeriesId, Change>> {
    let fresh = |change: &Change| (0..change.every.days().max(7)).contains(&(day - change.day));
    let studies = work.stored_all::<Study>(STUDIES)?.into_iter();
    Ok(studies.filter_map(|(id, study)| Some((id, study.ok()?.changes.into_iter().rfind(fresh)?))).collect())
}
