//! Forecasts as they were issued, and their scores once the periods are over.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Model, Outlook, Record, Step};
use crate::market::{Day, Every, Quotes};

/// What is kept of an outlook. Stores hold these for good, so fields are only ever added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Issue {
    pub every: Every,
    pub model: Model,
    pub origin: Day,
    /// The latest complete mean, which is the "last month" baseline.
    pub last: f64,
    pub steps: Vec<Step>,
}

/// An issued forecast whose period is over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scored {
    pub origin: Day,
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
        Some(Issue { every: settings.every, model: settings.model, origin: *origin, last, steps: steps.clone() })
    }
}

impl Scored {
    /// For each period and horizon, the last of `issues` made before the period began. They are in the order of
    /// their issue, and only periods that are over by `until` count. The newest period comes first.
    pub fn all(issues: &[Issue], every: Every, quotes: Quotes, until: Day) -> Vec<Scored> {
        let mut standing = BTreeMap::new();
        for issue in issues.iter().filter(|issue| issue.every == every) {
            for step in issue.steps.iter().filter(|step| step.period > issue.origin) {
                let horizon = (every.period(step.period) - every.period(issue.origin)) as usize;
                standing.insert((std::cmp::Reverse(step.period), horizon), (issue, Step { horizon, ..*step }));
            }
        }
        let scored = |(issue, step): (&Issue, Step)| {
            let end = Some(every.end(every.period(step.period))).filter(|&end| end <= until)?;
            let actual = quotes.between(step.period, end).mean()?;
            Some(Scored { origin: issue.origin, step, last: issue.last, actual })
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
}
