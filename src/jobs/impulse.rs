//! Impulse responses, computed when they are asked for and kept until their data change.

use anyhow::Result;

use super::{Job, Work, sentiment};
use crate::analysis::Outcome;
use crate::analysis::impulse::{Impulse, Panel, Settings, analyse};
use crate::analysis::sentiment::{Ledger, Topic};
use crate::catalogue::label;
use crate::market::{Every, Summary};

pub const JOB: Job = Job { needs: &[&sentiment::JOB], ..Job::new("Impulse", label!(job_impulse), 1, run) };

/// The most talked-of products are modelled ahead of time; each takes about a second, so the rest wait to be asked for.
const TOPICS_PREPARED: usize = 2;

fn run(work: &Work) -> Result<()> {
    let (ledger, summaries) = (sentiment::ledger(work)?, work.store.summaries()?);
    let priced =
        ledger.topics().into_iter().filter_map(|topic| Some((main_series(&ledger, topic, &summaries)?, topic)));
    for (summary, topic) in priced.take(TOPICS_PREPARED) {
        // A reason for having no result is shown when the result is asked for.
        of_posts(work, summary, topic, Every::Month, Settings::default())?.ok();
    }
    Ok(())
}

/// The longest of the series that a topic's posts are about.
pub fn main_series<'a>(ledger: &Ledger, topic: &Topic, summaries: &'a [Summary]) -> Option<&'a Summary> {
    summaries.iter().filter(|summary| ledger.concerns(topic, &summary.key.product)).max_by_key(|summary| summary.quotes)
}

/// What follows a rise in a topic's bullishness or attention.
pub fn of_posts(
    work: &Work,
    summary: &Summary,
    topic: &Topic,
    every: Every,
    settings: Settings,
) -> Result<Outcome<Impulse>> {
    fit(work, Panel::of_posts(work.series(summary)?, topic, every), settings)
}

/// Whether the later series lead the first, or follow it.
pub fn of_series(work: &Work, summaries: &[Summary], every: Every, settings: Settings) -> Result<Outcome<Impulse>> {
    let series = summaries.iter().map(|summary| work.series(summary)).collect::<Result<Vec<_>>>()?;
    fit(work, Panel::of_series(&series, every), settings)
}

fn fit(work: &Work, panel: Outcome<Panel>, settings: Settings) -> Result<Outcome<Impulse>> {
    let panel = match panel {
        Ok(panel) => panel,
        Err(reason) => return Ok(Err(reason)),
    };
    let key = serde_json::to_string(&(&panel.series, &panel.topic, &panel.variables, panel.every, settings))?;
    let inputs = (JOB.version, postcard::to_stdvec(&panel)?);
    work.cached("impulse", &key, inputs, || Ok(analyse(&panel, settings, work.progress)))
}
