//! Impulse responses, computed when they are asked for and kept until their data change.

use anyhow::{Context, Result, ensure};

use super::{Cache, Job, Work, sentiment};
use crate::analysis::Outcome;
use crate::analysis::impulse::{Impulse, Panel, Settings, Source, analyse};
use crate::analysis::sentiment::{PostCounts, Topic};
use crate::catalogue::{label, list, say};
use crate::market::{Every, IndicatorKey, Market, Summary, fold};

pub const JOB: Job = Job { needs: &[&sentiment::JOB], ..Job::new("Impulse", label!(job_impulse), 2, run) };

/// A report is a megabyte or so, and there is no end to the questions that may be asked.
const REPORTS: Cache<Outcome<Impulse>> = Cache::new("impulse", 3).keeping(12);
/// The most talked-of products are modelled ahead of time; each takes about a second, so the rest wait to be asked for.
const TOPICS_PREPARED: usize = 2;

/// What a price is set beside.
#[derive(Clone, Debug)]
pub enum Other {
    Series(Box<Summary>),
    Indicator(IndicatorKey),
}

fn run(work: &Work) -> Result<()> {
    let counts = sentiment::counts(work)?;
    let summaries = work.summaries()?;
    let priced = counts.topics().into_iter().filter_map(|topic| Some((main_series(&counts, topic, summaries)?, topic)));
    for (summary, topic) in priced.take(TOPICS_PREPARED) {
        // A reason for having no result is shown when the result is asked for.
        of_posts(work, summary, topic, Every::Month, Settings::default())?.ok();
    }
    Ok(())
}

/// The longest of the series that a topic's posts are about.
pub fn main_series<'a>(counts: &PostCounts, topic: &Topic, summaries: &'a [Summary]) -> Option<&'a Summary> {
    let longer = |longest: Option<&'a Summary>, summary: &'a Summary| {
        let is_longer = longest.is_none_or(|longest| summary.quotes >= longest.quotes);
        if is_longer && counts.concerns(topic, &summary.key.product) { Some(summary) } else { longest }
    };
    summaries.iter().fold(None, longer)
}

pub fn indicators(work: &Work) -> Result<Vec<IndicatorKey>> {
    Ok(work.indicators()?.iter().map(|indicator| indicator.key.clone()).collect())
}

/// The series or indicator that `filter` names. An indicator's whole name wins over part of a series', and among
/// namesakes those that concern `series`.
pub fn other(work: &Work, series: &Summary, filter: &str) -> Result<Other> {
    let wanted = fold(filter);
    let mut found = indicators(work)?;
    found.retain(|key| fold(&key.title()).contains(&wanted) || key.kind.name() == wanted);
    let is_whole =
        |key: &IndicatorKey| fold(&key.name) == wanted || fold(&key.title()) == wanted || key.kind.name() == wanted;
    if found.iter().any(is_whole) {
        found.retain(is_whole);
    } else if found.is_empty() || work.select_one(filter).is_ok() {
        return Ok(Other::Series(work.select_one(filter)?.into()));
    }
    if found.iter().any(|key| key.concerns(&series.key)) {
        found.retain(|key| key.concerns(&series.key));
    }
    ensure!(
        found.len() == 1,
        say!(impulse_several_indicators, filter, names = list(found.iter().map(|key| format!("\"{}\"", key.title()))))
    );
    Ok(Other::Indicator(found.remove(0)))
}

/// What follows a rise in a topic's bullishness or attention.
pub fn of_posts(
    work: &Work,
    summary: &Summary,
    topic: &Topic,
    every: Every,
    settings: Settings,
) -> Result<Outcome<Impulse>> {
    fit(work, Panel::of_posts(&*work.series(summary)?, topic, every), settings)
}

/// What follows a rise in each of the others, and what follows in other prices a rise in this one.
pub fn beside(
    work: &Work,
    summary: &Summary,
    others: &[Other],
    every: Every,
    settings: Settings,
) -> Result<Outcome<Impulse>> {
    let beside =
        others.iter().filter_map(|other| if let Other::Series(summary) = other { Some(summary) } else { None });
    let beside =
        Market { series: beside.map(|summary| work.series(summary)).collect::<Result<_>>()?, indicators: Vec::new() };
    let source = |other: &Other| match other {
        Other::Series(summary) => beside.get(summary.id).map(Source::Series).with_context(|| say!(series_gone)),
        Other::Indicator(key) => {
            let indicator = work.indicators()?.iter().find(|indicator| indicator.key == *key);
            indicator.map(Source::Indicator).with_context(|| say!(impulse_indicator_gone))
        }
    };
    let sources = others.iter().map(source).collect::<Result<Vec<_>>>()?;
    fit(work, Panel::beside(&*work.series(summary)?, &sources, every), settings)
}

fn fit(work: &Work, panel: Outcome<Panel>, settings: Settings) -> Result<Outcome<Impulse>> {
    let panel = match panel {
        Ok(panel) => panel,
        Err(reason) => return Ok(Err(reason)),
    };
    let key = serde_json::to_string(&(&panel.series, &panel.topic, &panel.variables, panel.every, settings))?;
    REPORTS.get(work, &key, postcard::to_stdvec(&panel)?, || Ok(analyse(&panel, settings, work.progress)))
}
