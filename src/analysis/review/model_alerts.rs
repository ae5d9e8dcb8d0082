//! The alerts that the other analyses give: trend calls, outlook bands, sentiment and behaviour.

use super::alert::Episode;
use super::{Alert, Kind};
use crate::analysis::groups::Change;
use crate::analysis::outlook::Step;
use crate::analysis::sentiment::Turn;
use crate::analysis::trend::Call;
use crate::market::{Day, Every, Series, words};

/// The odds of a rise, or of a fall, that make a call confident.
const CONFIDENT: f64 = 0.8;
/// A call is raised once, until a whole week has passed without it.
const CALM_DAYS: i32 = 7;
/// How many days of calls it takes to see where a run of them began.
pub const DAYS_OF_CALLS: i32 = 21;

/// From a series' recent calls, oldest first. Only while the newest is confident.
pub fn confident_call(series: &Series, calls: &[Call]) -> Option<Alert> {
    let (newest, every) = (calls.last()?, series.key.every);
    let way = newest.class.direction().signum();
    let odds = |call: &Call| -> f64 {
        call.each_class().filter(|(class, _)| class.direction() * way > 0.0).map(|(_, odds)| odds).sum()
    };
    let readings = calls.iter().rev().map(|call| (call.origin, Some(odds(call)).filter(|&odds| odds >= CONFIDENT)));
    let episode = Episode::latest(readings, newest.origin, CALM_DAYS, every)?;
    let (kind, verb, side) =
        if way > 0.0 { (Kind::TrendUp, "rise", "above") } else { (Kind::TrendDown, "fall", "below") };
    let (alert, _) = episode.alert(series, kind, |_| 1);
    let (next, last) = match every {
        Every::Day => ("7 days".into(), "7".into()),
        _ => (every.to_string(), "one".to_owned()),
    };
    let chance = words::percent(odds(newest).min(0.99));
    let detail = format!(
        "As of {}, the trend model gives {chance} that the next {next} will average {side} the last {last}.",
        every.label(newest.origin)
    );
    // The calls reach back only so far, so a long run must not seem to begin anew.
    let began = if alert.began - calls[0].origin < CALM_DAYS { alert.began - 3 * DAYS_OF_CALLS } else { alert.began };
    Some(Alert { began, size: odds(newest), ..alert }.saying(format!("likely to {verb}: {chance} odds"), detail))
}

/// A period's mean, or its mean so far, that lies outside the band of `step`. Dated when it first did.
pub fn outside_band(series: &Series, every: Every, step: &Step, actual: f64, detail: String) -> Option<Alert> {
    let quotes = series.history.all().between(step.period, every.end(every.period(step.period)));
    let first =
        (0..quotes.len()).find(|&at| quotes.slice(0..at + 1).mean().is_some_and(|mean| !step.holds(mean)[1]))?;
    let alert = Alert::on(series, Kind::Band, quotes.days[first]);
    let (side, edge) = if actual > step.forecast { ("above", step.high95) } else { ("below", step.low95) };
    let headline = format!("{side} its outlook: {} against {}", words::price(actual), words::price(step.forecast));
    let (id, size) = (format!("{} {}", alert.id, step.period), (actual / edge).ln().abs());
    Some(Alert { id, began: step.period, size, ..alert }.saying(headline, detail))
}

/// One alert for all the series that the posts are about. `day` is when the turn first showed.
pub fn turn(series: &[&Series], turn: &Turn, day: Day) -> Alert {
    let name = if let [only] = series { &only.name } else { &turn.topic };
    let ids = series.iter().map(|series| series.id).collect();
    let alert = Alert::new(Kind::Sentiment, &format!("{} {}", turn.topic, turn.to), name, ids, day);
    // A week's turn and its month's are the same news.
    let began = Every::Month.start(Every::Month.period(turn.now.start)).min(turn.before.start);
    Alert { began, ..alert }.saying(format!("posts turned {}", turn.to), format!("The {}.", turn.sentence()))
}

pub fn changed_behaviour(series: &Series, change: &Change) -> Alert {
    let detail = format!("By {} it had {}.", change.every.label(change.day), change.evidence());
    Alert::on(series, Kind::Behaviour, change.day).saying(change.headline().into(), detail)
}
