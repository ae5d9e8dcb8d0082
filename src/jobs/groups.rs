//! Keeps a study of every series, and the groups that the studies make.

use anyhow::{Context, Result, anyhow};
use foldhash::HashMap;
use rayon::prelude::*;

use super::{Job, Setting, Work};
use crate::analysis::Reason;
use crate::analysis::groups::{Change, CloseUp, Clustering, Cut, Member, Recipe, Report, Settings, Study, read};
use crate::catalogue::label;
use crate::market::{Day, Every, Series, SeriesId};
use crate::store::Store;

pub const JOB: Job = Job {
    settings: &[&COUNT, &RECIPE, &EVERY, &FROM, &DELAY, &DIMENSION, &RATE, &THRESHOLD, &THEILER, &EPOCH],
    ..Job::new("Groups", label!(job_groups), 1, run)
};

const STUDIES: &str = "groups-study";
const REPORT: &str = "groups";
/// Leaves a setting to be chosen from the data.
const AUTO: &str = "auto";

const COUNT: Setting<Option<usize>> = Setting {
    name: "groups.count",
    default: AUTO,
    about: label!(groups_setting_count),
    parse: |text| parse(text, read::count),
};
const RECIPE: Setting<Option<Recipe>> = Setting {
    name: "groups.recipe",
    default: "balanced",
    about: label!(groups_setting_recipe),
    parse: |text| parse(text, read::recipe),
};
const EVERY: Setting<Option<Every>> = Setting {
    name: "groups.every",
    default: AUTO,
    about: label!(groups_setting_every),
    parse: |text| parse(text, str::parse::<Every>),
};
const FROM: Setting<Option<Day>> = Setting {
    name: "groups.from",
    default: AUTO,
    about: label!(groups_setting_from),
    parse: |text| parse(text, str::parse::<Day>),
};
const DELAY: Setting<Option<usize>> = Setting {
    name: "groups.delay",
    default: AUTO,
    about: label!(groups_setting_delay),
    parse: |text| parse(text, read::count),
};
const DIMENSION: Setting<Option<usize>> = Setting {
    name: "groups.dimension",
    default: AUTO,
    about: label!(groups_setting_dimension),
    parse: |text| parse(text, read::dimension),
};
const RATE: Setting<Option<f64>> = Setting {
    name: "groups.rate",
    default: "0.02",
    about: label!(groups_setting_rate),
    parse: |text| parse(text, read::rate),
};
const THRESHOLD: Setting<Option<f64>> = Setting {
    name: "groups.threshold",
    default: AUTO,
    about: label!(groups_setting_threshold),
    parse: |text| parse(text, read::threshold),
};
const THEILER: Setting<Option<usize>> = Setting {
    name: "groups.theiler",
    default: "1",
    about: label!(groups_setting_theiler),
    parse: |text| parse(text, read::theiler),
};
const EPOCH: Setting<Option<usize>> = Setting {
    name: "groups.epoch",
    default: AUTO,
    about: label!(groups_setting_epoch),
    parse: |text| parse(text, read::epoch),
};

fn parse<T>(text: &str, read: fn(&str) -> Result<T, String>) -> Result<Option<T>> {
    (!text.trim().eq_ignore_ascii_case(AUTO)).then(|| read(text)).transpose().map_err(|error| anyhow!(error))
}

/// Those that everyone on this store shares.
pub fn shared_settings(store: &Store) -> Result<(Settings, Clustering)> {
    let usual = Settings::default();
    let settings = Settings {
        every: EVERY.get(store)?,
        from: FROM.get(store)?,
        delay: DELAY.get(store)?,
        dimension: DIMENSION.get(store)?,
        threshold: THRESHOLD.get(store)?,
        rate: RATE.get(store)?.unwrap_or(usual.rate),
        theiler: THEILER.get(store)?.unwrap_or(usual.theiler),
        epoch: EPOCH.get(store)?,
        ..usual
    };
    let recipe = RECIPE.get(store)?.unwrap_or_default();
    Ok((settings, Clustering { recipe, cut: COUNT.get(store)?.map(Cut::Count) }))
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
        let series = work.quick_series(summary.ok_or_else(|| Reason::new("That series is no longer there."))?)?;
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
