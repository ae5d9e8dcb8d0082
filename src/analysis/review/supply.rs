//! Signs of short supply or a glut: a usual product that is not quoted, and arrivals far from normal.

use super::alert::{Episode, kept_for};
use super::gauge::{Gauge, Rule, trailing_means};
use super::lateness::OFF_SEASON;
use super::{Alert, Finding, Rhythm};
use crate::market::{Day, Every, Series};

/// A product is usual if it had a price in this share of its market's recent periods.
const USUAL_SHARE: f64 = 0.9;
/// Seasons do not end on the same date every year.
const SEASON_SLACK: i32 = 21;

const ARRIVALS: Rule = Rule { quantile: 0.97, years: 3, least: 2.0, at_first: 3.0 };
/// Arrivals swing more than prices do, so a run of them takes longer to end.
const ARRIVALS_CALM_DAYS: i32 = 14;
/// Normal arrivals are those of this many weeks, or months, before.
const NORMAL_SPANS: i32 = 8;

/// How many of its market's periods show whether a product is usual, and how many it must then miss.
fn habit_and_patience(every: Every) -> (usize, usize) {
    match every {
        Every::Day => (60, 3),
        Every::Week => (26, 2),
        Every::Month => (12, 1),
    }
}

/// A usual product that has been missing, while its market traded, for longer than it lately has.
pub(super) fn unquoted(series: &Series, market: &Rhythm) -> Option<Alert> {
    let every = series.key.every;
    let quotes = series.history.all();
    let (last, price) = quotes.last()?;
    // A price that is in doubt still shows that the product was there.
    let seen = series.doubts.last().map_or(last, |doubt| doubt.day.max(last));
    let traded = market.whole_periods();
    let (before, missed) = traded.split_at(traded.partition_point(|&period| period <= every.period(seen)));
    let (habit, patience) = habit_and_patience(every);
    if missed.len() < patience {
        return None;
    }
    let quoted = |&period: &i32| !quotes.between(every.start(period), every.end(period)).is_empty();
    let recent = &before[before.len().saturating_sub(habit)..];
    let present: Vec<bool> = recent.iter().map(quoted).collect();
    let share = present.iter().filter(|&&present| present).count() as f64 / present.len() as f64;
    if present.len() < habit / 3 || share < USUAL_SHARE || season_ended(quotes.days, last, every) {
        return None;
    }
    let longest_lapse = present.split(|&present| present).map(<[bool]>::len).max()?;
    let raised = every.start(*missed.get(longest_lapse.max(patience - 1))?);
    let finding = Finding::Unquoted { missed: missed.len(), last, price };
    let alert = Alert { began: seen + 1, ..Alert::on(series, finding, raised) };
    (every.start(market.latest()) - raised <= kept_for(every)).then_some(alert)
}

/// Whether it also stopped for a season about this time last year.
fn season_ended(days: &[Day], last: Day, every: Every) -> bool {
    let then = last - 365;
    let slack = SEASON_SLACK.max(every.days() + 1);
    days.windows(2).any(|pair| (pair[0] - then).abs() <= slack && pair[1] - pair[0] > OFF_SEASON + every.days())
}

/// The last week's arrivals, or the last period's, against those before. Only while they stay far from them.
pub(super) fn arrivals(series: &Series) -> Option<Alert> {
    let every = series.key.every;
    let (last, _) = series.history.all().last()?;
    let quotes = series.history.all().since(last - 365 * (ARRIVALS.years + 1));
    let given = quotes.days.iter().zip(quotes.volumes).filter(|(_, volume)| **volume > 0.0);
    let (days, volumes): (Vec<Day>, Vec<f64>) = given.map(|(&day, &volume)| (day, f64::from(volume))).unzip();
    if days.last() != Some(&last) {
        return None;
    }
    let means = match every {
        Every::Day => trailing_means(&days, &volumes, 7, 7 * NORMAL_SPANS, 3),
        _ => trailing_means(&days, &volumes, 1, (every.days() + 1) * NORMAL_SPANS, 1),
    };
    let (now, usual) = *means.last()?;
    let sign = if now > usual { 1 } else { -1 };
    let mut gauge = Gauge::new(ARRIVALS, &days, means.iter().map(|(now, usual)| now / usual).collect());
    let readings = (0..days.len()).rev().map(|at| (days[at], gauge.large(at, sign)));
    let episode = Episode::ongoing(readings, ARRIVALS_CALM_DAYS, every)?;
    let alert = episode.alert(series, |_| 1, |_| Finding::Arrivals { now, usual });
    Some(Alert { size: (now / usual).ln().abs(), ..alert })
}
