//! What an alert has found, in figures.

use serde::{Deserialize, Serialize};

use super::{Anomaly, Score};
use crate::analysis::groups::Change;
use crate::analysis::trend::SurgeWarning;
use crate::market::{Day, Every, Suspect};

/// In the order that the queue ranks them, other things being equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Kind {
    Conflict,
    Republished,
    Floor,
    Ceiling,
    Suspect,
    Source,
    Late,
    Rise,
    Fall,
    Unquoted,
    LowArrivals,
    HighArrivals,
    Surge,
    Alps,
    Ifpa,
    Unusual,
    Band,
    Correction,
    Sentiment,
    Behaviour,
}

impl Kind {
    /// As scripts read it. Marks are stored under it too, so it never changes.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Conflict => "conflict",
            Kind::Republished => "republished",
            Kind::Floor => "floor",
            Kind::Ceiling => "ceiling",
            Kind::Suspect => "suspect",
            Kind::Source => "source",
            Kind::Late => "late",
            Kind::Rise => "large-rise",
            Kind::Fall => "large-fall",
            Kind::Unquoted => "unquoted",
            Kind::LowArrivals => "low-arrivals",
            Kind::HighArrivals => "high-arrivals",
            Kind::Surge => "surge",
            Kind::Alps => "alps",
            Kind::Ifpa => "ifpa",
            Kind::Unusual => "unusual",
            Kind::Band => "outside-band",
            Kind::Correction => "correction",
            Kind::Sentiment => "sentiment",
            Kind::Behaviour => "behaviour",
        }
    }

    /// Whether someone must decide or chase something. These come before all others.
    pub fn needs_action(self) -> bool {
        self <= Kind::Late
    }

    /// Whether it waits to be seen for as long as it holds, however long ago it began.
    pub(super) fn waits(self) -> bool {
        self == Kind::Correction || (self.needs_action() && self != Kind::Suspect)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Finding {
    /// Offices gave one quote these values, of which the first stands.
    Conflict {
        versions: Vec<Version>,
    },
    /// A publisher has given a new value for a quote that a person had fixed.
    Republished {
        fixed: Version,
        published: Version,
    },
    /// A batch changed `count` stored prices; this is the largest change.
    Correction {
        count: usize,
        before: Option<f64>,
        after: Version,
        batch: i64,
    },
    Limit(Crossing),
    /// `before` is the last price that was accepted.
    Suspect {
        price: f64,
        suspect: Suspect,
        before: f64,
    },
    /// A pulled source. Its own words for the last failure are carried, since this is never stored.
    SourceFailing {
        times: u32,
        failure: String,
    },
    /// Nothing newer has come from it since the alert's day.
    SourceStale,
    Late(Lateness),
    Move(Move),
    /// The market has traded in `missed` periods since the series' last quote.
    Unquoted {
        missed: usize,
        last: Day,
        price: f64,
    },
    /// Mean arrivals with each quote, lately and in the weeks before.
    Arrivals {
        now: f64,
        usual: f64,
    },
    Surge(SurgeWarning),
    /// Of the month of `on`, as far as that day. `real` is the same score after inflation.
    High {
        anomaly: Anomaly,
        score: Score,
        real: Option<f64>,
        on: Day,
    },
    /// The month of `on` is this fraction away from the series' usual place against all markets.
    Unusual {
        excess: f64,
        on: Day,
    },
    /// A period's mean, or its mean so far, against its forecast and the 95% band.
    Band {
        every: Every,
        actual: f64,
        forecast: f64,
        band: (f64, f64),
    },
    /// The posts of a period, which leaned the other way in the one before.
    Sentiment {
        every: Every,
        bullish: u32,
        bearish: u32,
    },
    Behaviour(Change),
}

impl Finding {
    pub fn kind(&self) -> Kind {
        match self {
            Finding::Conflict { .. } => Kind::Conflict,
            Finding::Republished { .. } => Kind::Republished,
            Finding::Correction { .. } => Kind::Correction,
            Finding::Limit(crossing) if crossing.price < crossing.limit => Kind::Floor,
            Finding::Limit(_) => Kind::Ceiling,
            Finding::Suspect { .. } => Kind::Suspect,
            Finding::SourceFailing { .. } | Finding::SourceStale => Kind::Source,
            Finding::Late(_) => Kind::Late,
            Finding::Move(moved) if moved.ratio > 1.0 => Kind::Rise,
            Finding::Move(_) => Kind::Fall,
            Finding::Unquoted { .. } => Kind::Unquoted,
            Finding::Arrivals { now, usual } if now < usual => Kind::LowArrivals,
            Finding::Arrivals { .. } => Kind::HighArrivals,
            Finding::Surge(_) => Kind::Surge,
            Finding::High { anomaly: Anomaly::Alps, .. } => Kind::Alps,
            Finding::High { anomaly: Anomaly::Ifpa, .. } => Kind::Ifpa,
            Finding::Unusual { .. } => Kind::Unusual,
            Finding::Band { .. } => Kind::Band,
            Finding::Sentiment { .. } => Kind::Sentiment,
            Finding::Behaviour(_) => Kind::Behaviour,
        }
    }

    /// Whether it says that the price is, or will be, higher (true) or lower than it was.
    pub fn dearer(&self) -> Option<bool> {
        match self {
            Finding::Move(moved) => Some(moved.ratio > 1.0),
            Finding::Surge(_) | Finding::High { .. } => Some(true),
            Finding::Unusual { excess, .. } => Some(*excess > 0.0),
            Finding::Band { actual, forecast, .. } => Some(actual > forecast),
            _ => None,
        }
    }
}

/// What one batch said of a quote.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    /// None where the quote was withdrawn.
    pub price: Option<f64>,
    pub user: String,
    pub source: String,
    /// In seconds since 1970.
    pub time: i64,
}

/// The last price that was past a floor or a ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossing {
    pub limit: f64,
    pub price: f64,
    pub on: Day,
    pub latest: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lateness {
    /// The start of the last period that it reported in full.
    pub last: Day,
    /// The end of the last period that is due.
    pub due: Day,
    pub missed: usize,
    /// The most that it usually misses in a row.
    pub usual: usize,
    /// Where some prices have come since: how many the newest period has, and how many are usual.
    pub sent: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub span: Span,
    /// The quote before, or the mean of the week before.
    pub from: f64,
    /// The quote that ends the move.
    pub to: f64,
    pub ratio: f64,
    /// The ratio beyond which a rise is large for this series.
    pub bar: f64,
    /// Whether the series' own past gave the bar.
    pub by_habit: bool,
}

impl Move {
    /// What `ratio` led to: the last quote, or the last week's mean.
    pub fn reached(&self) -> f64 {
        if self.span == Span::Week { self.from * self.ratio } else { self.to }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Span {
    /// From one quote to the next, this many of the series' periods apart.
    Periods(usize),
    /// The mean of 7 days against that of the 7 before.
    Week,
}

impl Span {
    /// As a count of periods, in a series quoted `every` so often.
    pub fn length(self, every: Every) -> (Every, usize) {
        match self {
            Span::Periods(count) => (every, count),
            Span::Week => (Every::Week, 1),
        }
    }
}
