//! The alerts that the other analyses give: surge warnings, outlook bands, sentiment and behaviour.

use super::{Alert, Finding};
use crate::analysis::groups::Change;
use crate::analysis::outlook::Step;
use crate::analysis::sentiment::Turn;
use crate::analysis::trend::SurgeWarning;
use crate::market::{Day, Every, Series};

pub fn surge(series: &Series, warning: SurgeWarning) -> Alert {
    Alert { size: warning.probability, ..Alert::on(series, Finding::Surge(warning), warning.began) }
}

/// A period's mean, or its mean so far, that lies outside the band of `step`. Dated when it first did.
pub fn outside_band(series: &Series, every: Every, step: &Step, actual: f64) -> Option<Alert> {
    let quotes = series.history.all().between(step.period, every.end(every.period(step.period)));
    let outside = |mean: f64| !(step.low95..=step.high95).contains(&mean);
    let first = (0..quotes.len()).find(|&at| quotes.slice(0..at + 1).mean().is_some_and(outside))?;
    let finding = Finding::Band { every, actual, forecast: step.forecast, band: (step.low95, step.high95) };
    let edge = if actual > step.forecast { step.high95 } else { step.low95 };
    let alert = Alert::on(series, finding, quotes.days[first]).told_apart_by(step.period);
    Some(Alert { began: step.period, size: (actual / edge).ln().abs(), ..alert })
}

/// One alert for all the series that the posts are about. `day` is when the turn first showed.
pub fn turn(series: &[&Series], turn: &Turn, day: Day) -> Alert {
    let name = if let [only] = series { &only.name } else { &turn.topic };
    let ids = series.iter().map(|series| series.id).collect();
    let posts = turn.now.tally;
    let finding = Finding::Sentiment { every: turn.every, bullish: posts.bullish, bearish: posts.bearish };
    let topic = format!("{} {}", turn.topic, if posts.bullish > posts.bearish { "bullish" } else { "bearish" });
    // A week's turn and its month's are the same news.
    let began = Every::Month.start(Every::Month.period(turn.now.start)).min(turn.before.start);
    Alert { began, ..Alert::new(finding, &topic, name, ids, Every::Day, day) }
}

pub fn changed_behaviour(series: &Series, change: &Change) -> Alert {
    Alert::on(series, Finding::Behaviour(*change), change.day)
}
