//! Forecasters with the models and records that they need, each computed only when what it rests on has changed.

use std::sync::Arc;

use anyhow::Result;
use foldhash::HashMap;

use super::VERSION;
use crate::analysis::trend::{
    Forecaster, LearnedModel, Model, Panel, PostCount, PostCounts, Records, Settings, Window,
};
use crate::jobs::{Cache, Work, sentiment};
use crate::market::Series;

/// Enough for the records of three young panels, which are refitted often, and a backtest beside them.
const MODELS: Cache<LearnedModel> = Cache::new("trend-model", VERSION).keeping(48);
const RECORDS: Cache<Records> = Cache::new("trend-record", VERSION).keeping(9);

/// The posts about each series, counted by the word list alone: a trained labeller has seen later posts.
pub(super) fn post_counts(work: &Work) -> Result<PostCounts> {
    let counted = sentiment::past_only_counts(work)?;
    let mut each = PostCounts::default();
    let mut topics = HashMap::<_, Arc<[PostCount]>>::default();
    for series in work.summaries()? {
        let Some(topic) = counted.of_product(&series.key.product) else { continue };
        let days = topic.days.iter().map(|(&day, on)| PostCount { day, bullish: on.bullish, bearish: on.bearish });
        each.insert(series.id, topics.entry(&topic.name).or_insert_with(|| days.collect()).clone());
    }
    Ok(each)
}

/// Gives a forecaster the default model for a window's origins.
pub(super) fn hold_models(work: &Work, forecaster: &mut Forecaster, window: Window) -> Result<()> {
    let refits = forecaster.missing_refits(window);
    work.progress.begin(refits.len());
    for refit in refits {
        let key = format!("{} {refit}", forecaster.panel.every.name());
        let inputs = forecaster.panel.digest_before(refit);
        let model = MODELS.get(work, &key, inputs, || Ok(forecaster.fit(refit, work.progress)?))?;
        forecaster.hold(refit, model);
        work.progress.advance(1);
    }
    Ok(())
}

/// All that the reports of the `wanted` series need.
pub(super) fn prepared<'a>(
    work: &Work,
    panel: Panel<'a>,
    wanted: &[&Series],
    settings: Settings,
) -> Result<(Forecaster<'a>, Records)> {
    let reported = Window::reported(&panel);
    let recorded = Window::record(&panel);
    let mut forecaster = Forecaster::new(panel);
    if settings.model != Model::Default {
        let records = forecaster.records(wanted, settings, work.progress)?;
        return Ok((forecaster, records));
    }
    hold_models(work, &mut forecaster, reported)?;
    let key = format!("{} {} {}", forecaster.panel.every.name(), recorded.to, settings.against.name());
    let inputs = (recorded, forecaster.panel.digest_before(recorded.to + 1));
    let records = RECORDS.get(work, &key, inputs, || {
        hold_models(work, &mut forecaster, recorded)?;
        Ok(forecaster.records(&forecaster.panel.series, settings, work.progress)?)
    })?;
    Ok((forecaster, records))
}
