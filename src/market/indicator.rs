//! Dated figures that are not prices: inflation, exchange rates, weather.

use serde::{Deserialize, Serialize};

use super::{Day, Every, SeriesKey, fold};

/// Statistical offices publish a month's figures about this many days after it ends.
const PUBLICATION_LAG: i32 = 20;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum IndicatorKind {
    /// A consumer price index
    Cpi,
    /// Units of a currency to a US dollar
    Rate,
    Weather,
    #[default]
    Other,
}

impl IndicatorKind {
    pub const ALL: [IndicatorKind; 4] = [Self::Cpi, Self::Rate, Self::Weather, Self::Other];

    pub fn name(self) -> &'static str {
        match self {
            IndicatorKind::Cpi => "cpi",
            IndicatorKind::Rate => "rate",
            IndicatorKind::Weather => "weather",
            IndicatorKind::Other => "other",
        }
    }
}

/// With neither a market nor a currency, an indicator belongs to the whole store.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct IndicatorKey {
    pub kind: IndicatorKind,
    pub name: String,
    pub market: String,
    pub currency: String,
    pub every: Every,
}

impl IndicatorKey {
    /// Its name, with its market if it has one.
    pub fn title(&self) -> String {
        if self.market.is_empty() { self.name.clone() } else { format!("{}, {}", self.name, self.market) }
    }

    pub fn concerns(&self, series: &SeriesKey) -> bool {
        let matches = |own: &str, other: &str| own.is_empty() || fold(own) == fold(other);
        matches(&self.market, &series.market) && matches(&self.currency, &series.currency)
    }

    /// The first day by whose end the figure dated `day` could have been known.
    pub fn known_from(&self, day: Day) -> Day {
        let end = self.every.end(self.every.period(day));
        match (self.kind, self.every) {
            (IndicatorKind::Rate, _) => end,
            (IndicatorKind::Weather, _) => end + 1,
            (IndicatorKind::Cpi, _) | (IndicatorKind::Other, Every::Month) => end + PUBLICATION_LAG,
            (IndicatorKind::Other, _) => end + 1,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Indicator {
    pub key: IndicatorKey,
    /// In order, one figure a day at most.
    pub days: Vec<Day>,
    /// Finite, and of any sign.
    pub values: Vec<f64>,
}

impl Indicator {
    /// How many of the figures could have been known by the end of `origin`.
    pub fn known_by(&self, origin: Day) -> usize {
        self.days.partition_point(|&day| self.key.known_from(day) <= origin)
    }
}

impl std::hash::Hash for Indicator {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.key.hash(state);
        self.days.hash(state);
        self.values.iter().for_each(|value| value.to_bits().hash(state));
    }
}
