//! Forecasts as they were issued, and their scores once the periods are over.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Model, Outlook, Record, Step};
use crate::market::{Day, Every, Quotes, jumped, words};

/// What is kept of an outlook. Stores hold one a day for every series for good, so it is small, and fields are
/// only ever added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Issue {
    pub every: Every,
    pub model: Model,
    pub origin: Day,
    /// The latest complete mean, which is the "last month" baseline.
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
    pub actual: f64,
}

impl Issue {
    /// None for a series that has ended or is out of season.
    pub fn new(outlook: &Outlook) -> Option<Issue> {
        let Outlook { settings, origin, steps, ended, .. } = outlook;
        let (_, last) = outlook.latest().filter(|_| !ended && !steps.is_empty())?;
        let steps = steps.iter().map(|step| (step.horizon, step.prices().map(|price| price as f32))).collect();
        Some(Issue { every: settings.every, model: settings.model, origin: *origin, last: last as f32, steps })
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.steps.iter().map(|&(horizon, prices)| {
            let [forecast, low80, high80, low95, high95] = prices.map(f64::from);
            let period = self.every.start(self.every.period(self.origin + 1) + horizon as i32 - 1);
            Step { horizon, period, forecast, low80, high80, low95, high95 }
        })
    }
}

impl Scored {
    /// For each period and horizon, the last of `issues` made before the period began. They are in the order of
    /// their issue, and only periods that are over by `until` count. The newest period comes first.
    pub fn all(issues: &[Issue], every: Every, quotes: Quotes, until: Day) -> Vec<Scored> {
        let mut standing = BTreeMap::new();
        for issue in issues.iter().filter(|issue| issue.every == every) {
            for step in issue.steps().filter(|step| step.period > issue.origin) {
                let horizon = (every.period(step.period) - every.period(issue.origin)) as usize;
                standing.insert((std::cmp::Reverse(step.period), horizon), (issue, Step { horizon, ..step }));
            }
        }
        let scored = |(issue, step): (&Issue, Step)| {
            let end = Some(every.end(every.period(step.period))).filter(|&end| end <= until)?;
            // A forecast in one currency is not scored against a price in another.
            let actual = quotes.between(step.period, end).mean().filter(|&mean| !jumped(mean, step.forecast))?;
            Some(Scored { origin: issue.origin, model: issue.model, step, last: issue.last.into(), actual })
        };
        standing.into_values().filter_map(scored).collect()
    }

    /// Whatever model was in use stands as the default.
    pub fn record(all: &[Scored]) -> Record {
        let mut record = Record::default();
        for Scored { step, last, actual, .. } in all {
            let tally = record.at(step.horizon);
            tally.hold(step.holds(*actual));
            tally.add(Model::Default, step.forecast, *actual);
            tally.add(Model::Last, *last, *actual);
        }
        record
    }

    pub fn sentence(all: &[Scored], every: Every) -> String {
        let tally = Scored::record(all).up_to(usize::MAX);
        let [own, last] = [Model::Default, Model::Last].map(|model| words::percent(tally.of(model).mean()));
        let held = words::percent(tally.coverage(Model::Default)[0]);
        match all.len() {
            0 => format!("No issued forecast can be scored yet: each waits for its {every} to end."),
            count => format!(
                "As issued, {} missed by {own} on average; last {every} {last}. The 80% band held {held}.",
                words::counted(count, "forecast")
            ),
        }
    }
}
