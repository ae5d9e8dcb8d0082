//! Forecasts as they were issued, and their scores once the periods are over.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Glance, Model, Score, Settings, Step};
use crate::market::{Day, Every, Series};

/// What is kept of an outlook. Stores hold one a day for every series for good, so it is small, and fields are
/// only ever added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Issue {
    pub every: Every,
    pub model: Model,
    pub origin: Day,
    /// The price that "no change" would repeat.
    last: f32,
    /// Each horizon with its forecast, low80, high80, low95 and high95.
    steps: Vec<(usize, [f32; 5])>,
}

/// An issued forecast whose period is over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scored {
    pub origin: Day,
    pub model: Model,
    /// Its horizon counts the whole periods ahead, since one under way is not scored.
    pub step: Step,
    pub last: f64,
    /// In the currency of the origin.
    pub actual: f64,
}

/// To within a fortieth of the 80% band, since further digits say nothing and are most of an issue's size.
fn rounded(step: &Step) -> [f32; 5] {
    let finest = ((step.high80 - step.low80) / 20.0).min(step.low95 / 20.0).max(step.low95 * 1e-6);
    let unit = 10f64.powf(finest.log10().floor());
    step.prices().map(|price| ((price / unit).round() * unit) as f32)
}

impl Issue {
    /// None for a series that has ended or is out of season.
    pub fn new(glance: &Glance) -> Option<Issue> {
        let Glance { settings: Settings { every, model, .. }, origin, .. } = *glance;
        // Only a period's last forecast is scored, so the far horizons are kept only near its end.
        let near_end = 4 * (every.end(every.period(origin)) - origin) < every.days();
        let kept = glance.steps.iter().filter(|step| near_end || step.horizon <= Settings::USUAL_HORIZON + 1);
        let steps: Vec<_> = kept.map(|step| (step.horizon, rounded(step))).collect();
        let last = glance.latest.price as f32;
        (!glance.ended && !steps.is_empty()).then_some(Issue { every, model, origin, last, steps })
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.steps.iter().map(|&(horizon, prices)| {
            let period = self.every.start(self.every.period(self.origin + 1) + horizon as i32 - 1);
            Step::with_prices(horizon, period, prices.map(f64::from))
        })
    }
}

impl Scored {
    /// For each period and horizon, the last of `issues` made before the period began. They are in the order of
    /// their issue, and only periods that are over by `until` count. The newest period comes first.
    pub fn all(issues: &[Issue], every: Every, series: &Series, until: Day) -> Vec<Scored> {
        let mut standing = BTreeMap::new();
        for issue in issues.iter().filter(|issue| issue.every == every) {
            for step in issue.steps().filter(|step| step.period > issue.origin) {
                let horizon = (every.period(step.period) - every.period(issue.origin)) as usize;
                standing.insert((std::cmp::Reverse(step.period), horizon), (issue, Step { horizon, ..step }));
            }
        }
        let scored = |(issue, step): (&Issue, Step)| {
            let end = Some(every.end(every.period(step.period))).filter(|&end| end <= until)?;
            let actual = series.history.all().between(step.period, end).mean()? * series.scale_on(issue.origin);
            Some(Scored { origin: issue.origin, model: issue.model, step, last: issue.last.into(), actual })
        };
        standing.into_values().filter_map(scored).collect()
    }

    /// Whatever model was in use stands as the default.
    pub fn score<'a>(all: impl IntoIterator<Item = &'a Scored>) -> Score {
        let mut score = Score::default();
        for Scored { step, last, actual, .. } in all {
            score.add_outcome(step, *actual);
            score.add_error(Model::Default, (actual / step.forecast).ln(), *actual);
            score.add_error(Model::Latest, (actual / last).ln(), *actual);
        }
        score
    }
}
