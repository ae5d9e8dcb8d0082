//! One thing that calls for attention, and how a run of bad days becomes one alert.

use serde::{Deserialize, Serialize};

use super::{Finding, Kind};
use crate::market::{Day, Every, Series, SeriesId};

/// A run of bad days is over once this many have been calm.
pub(super) const CALM_DAYS: i32 = 7;

/// An alert's day and level when a user saw it.
pub type Mark = (Day, u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alert {
    pub finding: Finding,
    /// The same from day to day; marks are stored under it.
    pub id: String,
    /// One, or all those of a late market or a large correction. A source's alert has none.
    pub series: Vec<SeriesId>,
    /// Of the series, market or topic. Empty where several series share none.
    pub name: String,
    pub every: Every,
    /// The first day of the run of bad days.
    pub began: Day,
    /// The day that it was raised, or last got worse.
    pub day: Day,
    /// From 1. An alert that was seen returns only at a higher level.
    pub level: u32,
    /// Ranks alerts of one kind.
    pub size: f64,
    /// Whether it still holds at the last quote.
    pub open: bool,
    /// Whether it came with its market's latest prices, and those are recent.
    pub fresh: bool,
    /// The user whose own typing it reports, and who need not be told.
    pub by: Option<String>,
}

impl Alert {
    /// At level 1 and still open. `topic` tells apart the alerts of one kind.
    pub fn new(finding: Finding, topic: &str, name: &str, series: Vec<SeriesId>, every: Every, day: Day) -> Alert {
        Alert {
            id: format!("{} {topic}", finding.kind().name()),
            finding,
            series,
            name: name.into(),
            every,
            began: day,
            day,
            level: 1,
            size: 1.0,
            open: true,
            fresh: false,
            by: None,
        }
    }

    pub fn on(series: &Series, finding: Finding, day: Day) -> Alert {
        Alert::new(finding, &series.id.to_string(), &series.name, vec![series.id], series.key.every, day)
    }

    /// For a kind of which one series can have several at once.
    pub(super) fn told_apart_by(self, mark: impl std::fmt::Display) -> Alert {
        Alert { id: format!("{} {mark}", self.id), ..self }
    }

    pub fn kind(&self) -> Kind {
        self.finding.kind()
    }

    pub fn mark(&self) -> Mark {
        (self.day, self.level)
    }

    /// Whether the mark was made in this same run of bad days, when it was at least as bad.
    pub(super) fn is_seen(&self, (day, level): Mark) -> bool {
        day >= self.began && level >= self.level
    }

    /// As the `alerts` field spells it.
    pub fn token(&self) -> &'static str {
        match (self.kind(), self.level) {
            (Kind::Alps, 1) => "alps-alert",
            (Kind::Alps, _) => "alps-crisis",
            (kind, _) => kind.name(),
        }
    }
}

/// For how many days something that is over can still be news to a user who was away.
pub(super) fn kept_for(every: Every) -> i32 {
    31.max(2 * every.days() + 2)
}

/// The latest run of bad days. It is worked out from the quotes alone, so it is the same in a replay as it was live.
pub(super) struct Episode<T> {
    /// Oldest first, and never empty.
    hits: Vec<(Day, T)>,
    open: bool,
}

impl<T> Episode<T> {
    /// From readings, newest first, that are None on a calm day. The run's last hit is no older than `oldest`, and
    /// it reaches back until `patience` days, or one whole period, were calm.
    pub fn latest(
        readings: impl Iterator<Item = (Day, Option<T>)>,
        mut oldest: Day,
        patience: i32,
        every: Every,
    ) -> Option<Episode<T>> {
        let mut hits = Vec::new();
        let mut open = None;
        for (day, reading) in readings {
            if day < oldest {
                break;
            }
            open.get_or_insert(reading.is_some());
            if let Some(hit) = reading {
                oldest = day - patience.max(every.days() * 3 / 2);
                hits.push((day, hit));
            }
        }
        hits.reverse();
        (!hits.is_empty()).then_some(Episode { hits, open: open? })
    }

    /// As `latest`, but only while the newest reading is a hit.
    pub fn ongoing(
        readings: impl Iterator<Item = (Day, Option<T>)>,
        patience: i32,
        every: Every,
    ) -> Option<Episode<T>> {
        let mut readings = readings.peekable();
        let &(newest, _) = readings.peek().filter(|(_, reading)| reading.is_some())?;
        Episode::latest(readings, newest, patience, every)
    }

    pub fn first(&self) -> &T {
        &self.hits[0].1
    }

    pub fn last(&self) -> &(Day, T) {
        &self.hits[self.hits.len() - 1]
    }

    /// Dated on the first day that reached the run's highest level, whose reading `finding` is given.
    pub fn alert(&self, series: &Series, level: impl Fn(&T) -> u32, finding: impl FnOnce(&T) -> Finding) -> Alert {
        let (day, worst) = self.hits.iter().rev().max_by_key(|(_, hit)| level(hit)).unwrap_or(self.last());
        Alert { began: self.hits[0].0, level: level(worst), open: self.open, ..Alert::on(series, finding(worst), *day) }
    }
}

/// 1, and one more each time that `ratio` has grown by a further `step`.
pub(super) fn steps(ratio: f64, step: f64) -> u32 {
    1 + (ratio.ln() / step.ln_1p()).clamp(0.0, 1000.0) as u32
}
