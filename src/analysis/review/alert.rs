//! One thing that calls for attention, and how a run of bad days becomes one alert.

use serde::{Deserialize, Serialize};

use crate::market::{Day, Every, Series, SeriesId};

/// In the order that the queue ranks them, other things being equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Kind {
    Conflict,
    Floor,
    Ceiling,
    Suspect,
    Late,
    Rise,
    Fall,
    Alps,
    Ifpa,
    Band,
    Correction,
    TrendUp,
    TrendDown,
    Sentiment,
    Behaviour,
}

impl Kind {
    /// As scripts read it. Marks are stored under it too, so it never changes.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Conflict => "conflict",
            Kind::Floor => "floor",
            Kind::Ceiling => "ceiling",
            Kind::Suspect => "suspect",
            Kind::Late => "late",
            Kind::Rise => "large-rise",
            Kind::Fall => "large-fall",
            Kind::Alps => "alps",
            Kind::Ifpa => "ifpa",
            Kind::Band => "outside-band",
            Kind::Correction => "correction",
            Kind::TrendUp => "trend-up",
            Kind::TrendDown => "trend-down",
            Kind::Sentiment => "sentiment",
            Kind::Behaviour => "behaviour",
        }
    }

    /// Whether it waits to be seen however long ago it began, because someone asked for it or must act on it.
    pub fn waits(self) -> bool {
        matches!(self, Kind::Conflict | Kind::Floor | Kind::Ceiling | Kind::Late | Kind::Correction)
    }
}

/// An alert's day and level when a user saw it.
pub type Mark = (Day, u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alert {
    pub kind: Kind,
    /// The same from day to day; marks are stored under it.
    pub id: String,
    /// One, or all those of a late market or a large correction.
    pub series: Vec<SeriesId>,
    pub name: String,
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
    /// A few words that follow the name: "up 44% in a day, to 141".
    pub headline: String,
    /// The grounds, in a sentence or two.
    pub detail: String,
    /// The user whose own typing it reports, and who need not be told.
    pub by: Option<String>,
}

impl Alert {
    /// At level 1 and still open. `topic` tells apart the alerts of one kind.
    pub fn new(kind: Kind, topic: &str, name: &str, series: Vec<SeriesId>, day: Day) -> Alert {
        Alert {
            kind,
            id: format!("{} {topic}", kind.name()),
            series,
            name: name.into(),
            began: day,
            day,
            level: 1,
            size: 0.0,
            open: true,
            fresh: false,
            headline: String::new(),
            detail: String::new(),
            by: None,
        }
    }

    pub(super) fn on(series: &Series, kind: Kind, day: Day) -> Alert {
        Alert::new(kind, &series.id.to_string(), &series.name, vec![series.id], day)
    }

    pub fn saying(self, headline: String, detail: String) -> Alert {
        Alert { headline, detail, ..self }
    }

    pub fn mark(&self) -> Mark {
        (self.day, self.level)
    }

    /// Whether the mark was made in this same run of bad days, when it was at least as bad.
    pub fn is_seen(&self, (day, level): Mark) -> bool {
        day >= self.began && level >= self.level
    }

    /// As the `alerts` field spells it.
    pub fn token(&self) -> &'static str {
        match (self.kind, self.level) {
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
    /// Oldest first.
    pub hits: Vec<(Day, T)>,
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
        let (mut hits, mut open) = (Vec::new(), None);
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

    pub fn last(&self) -> &(Day, T) {
        &self.hits[self.hits.len() - 1]
    }

    /// Dated on the first day that reached the run's highest level, whose reading comes with it.
    pub fn alert(&self, series: &Series, kind: Kind, level: impl Fn(&T) -> u32) -> (Alert, &T) {
        let (day, worst) = self.hits.iter().rev().max_by_key(|(_, hit)| level(hit)).unwrap_or(self.last());
        (Alert { began: self.hits[0].0, level: level(worst), open: self.open, ..Alert::on(series, kind, *day) }, worst)
    }
}

/// 1, and one more each time that `ratio` has grown by a further `step`.
pub(super) fn steps(ratio: f64, step: f64) -> u32 {
    1 + (ratio.ln() / step.ln_1p()).clamp(0.0, 1000.0) as u32
}
