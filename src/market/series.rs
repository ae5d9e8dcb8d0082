//! What identifies a series, and the market that series make up.

use serde::{Deserialize, Serialize};

use super::clean::{Cleaned, clean};
use super::{CurrencyChanges, Day, Doubt, Every, History, Indicator, Quote, Rebase, day_reached, fold, newest_day};

/// A series' number in one store. Between stores a series travels by its key. A combined series is not stored, and
/// has a negative number that follows from its key.
pub type SeriesId = i64;

/// A part that is not known is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SeriesKey {
    pub product: String,
    pub variety: String,
    pub market: String,
    pub level: String,
    pub unit: String,
    pub currency: String,
    pub every: Every,
}

impl SeriesKey {
    pub const FIELDS: [&str; 7] = ["product", "variety", "market", "level", "unit", "currency", "every"];

    pub fn parts(&self) -> [&str; 7] {
        [&self.product, &self.variety, &self.market, &self.level, &self.unit, &self.currency, self.every.name()]
    }

    /// Equal for keys that differ only in letter case or spacing.
    pub fn identity(&self) -> String {
        self.parts().map(fold).join("\u{1f}")
    }
}

/// A series as the store has it, without the quotes that a person has excluded.
#[derive(Clone, Debug, Default)]
pub struct RawSeries {
    pub id: SeriesId,
    pub name: String,
    pub key: SeriesKey,
    pub history: History,
    /// The days whose quote a person has given or confirmed, in order.
    pub confirmed: Vec<Day>,
}

impl RawSeries {
    pub fn clean(self, changes: &CurrencyChanges) -> Series {
        let RawSeries { id, name, key, history, confirmed } = self;
        let Cleaned { history, doubts, rebases } = clean(history, key.every, &confirmed, changes.of(&key));
        Series {
            id,
            name,
            family: key.product.clone(),
            region: String::new(),
            key,
            digest: history.all().digest(),
            history,
            doubts,
            rebases,
            members: Vec::new(),
            markets: Vec::new(),
        }
    }
}

/// A series as every analysis reads it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series {
    pub id: SeriesId,
    /// Unique in the store: the product, and as much of the key as tells it from the others.
    pub name: String,
    pub key: SeriesKey,
    /// What the product and its varieties go by together.
    pub family: String,
    /// Empty if it is not known, and for a series that combines all markets.
    pub region: String,
    /// Without slips, and in the latest currency throughout.
    pub history: History,
    /// Changes whenever `history` does.
    pub digest: u64,
    /// The quotes that were left out, in order.
    pub doubts: Vec<Doubt>,
    /// The changes of currency or unit that were bridged, in order.
    pub rebases: Vec<Rebase>,
    /// Of a combined series: the markets' series that it is made of.
    pub members: Vec<SeriesId>,
    /// Of a combined series: how many markets stand behind each quote.
    pub markets: Vec<u32>,
}

impl Series {
    /// Cleaned by its own quotes alone.
    pub fn new(id: SeriesId, name: String, key: SeriesKey, quotes: &[Quote]) -> Series {
        RawSeries { id, name, key, history: History::new(quotes), confirmed: Vec::new() }
            .clean(&CurrencyChanges::default())
    }

    /// Made from other series, so it is no further evidence and no market.
    pub fn is_combined(&self) -> bool {
        self.id < 0
    }

    /// What turns a price of `history` into the currency in which the series was quoted on `day`.
    pub fn scale_on(&self, day: Day) -> f64 {
        Rebase::since(&self.rebases, day).recip()
    }

    /// The newest quote by `day`, if it was left out.
    pub fn doubted_on(&self, day: Day) -> Option<&Doubt> {
        let accepted = self.history.until(day).last().map(|(day, _)| day);
        self.doubts.iter().rfind(|doubt| doubt.day <= day).filter(|doubt| Some(doubt.day) > accepted)
    }

    /// As a store that ended on `day` would give it. None before its first quote.
    pub fn until(&self, day: Day) -> Option<Series> {
        let known = self.history.until(day);
        let scale = self.scale_on(day);
        let history = if scale == 1.0 {
            known.to_history()
        } else {
            History::new(&known.iter().map(|quote| quote.scaled(scale)).collect::<Vec<_>>())
        };
        (!known.is_empty()).then(|| Series {
            digest: history.all().digest(),
            history,
            doubts: self.doubts.iter().copied().take_while(|doubt| doubt.day <= day).collect(),
            rebases: self.rebases.iter().copied().take_while(|change| change.day <= day).collect(),
            markets: self.markets.iter().copied().take(known.len()).collect(),
            ..self.without_quotes()
        })
    }

    pub(super) fn without_quotes(&self) -> Series {
        Series {
            id: self.id,
            name: self.name.clone(),
            key: self.key.clone(),
            family: self.family.clone(),
            region: self.region.clone(),
            history: History::default(),
            digest: 0,
            doubts: self.doubts.clone(),
            rebases: self.rebases.clone(),
            members: self.members.clone(),
            markets: Vec::new(),
        }
    }

    pub fn summary(&self) -> Summary {
        let quotes = self.history.all();
        let (last, price) = quotes.last().unwrap_or_default();
        let recent = &quotes.prices[quotes.len().saturating_sub(Summary::RECENT)..];
        Summary {
            id: self.id,
            name: self.name.clone(),
            key: self.key.clone(),
            family: self.family.clone(),
            region: self.region.clone(),
            first: quotes.days.first().copied().unwrap_or_default(),
            last,
            quotes: quotes.len(),
            price,
            previous: quotes.prices.iter().nth_back(1).copied(),
            recent: recent.iter().map(|&price| price as f32).collect(),
            digest: self.digest,
            hidden: false,
        }
    }
}

/// What a list needs to know of a series without reading its quotes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub id: SeriesId,
    pub name: String,
    pub key: SeriesKey,
    /// As in `Series`. The gateway fills them in; the store does not.
    pub family: String,
    pub region: String,
    pub hidden: bool,
    pub first: Day,
    pub last: Day,
    pub quotes: usize,
    pub price: f64,
    pub previous: Option<f64>,
    /// The latest prices, oldest first, for a sparkline.
    pub recent: Vec<f32>,
    pub digest: u64,
}

impl Summary {
    /// How many prices `recent` holds.
    pub const RECENT: usize = 30;

    pub fn is_combined(&self) -> bool {
        self.id < 0
    }

    /// The change from the previous quote, as a fraction.
    pub fn change(&self) -> Option<f64> {
        self.previous.map(|previous| self.price / previous - 1.0)
    }
}

/// Every series that is not hidden, in the order of their keys, whatever order they arrived in; then the
/// combined ones.
#[derive(Clone, Debug, Default)]
pub struct Market {
    pub series: Vec<std::sync::Arc<Series>>,
    pub indicators: Vec<Indicator>,
}

impl Market {
    pub fn get(&self, id: SeriesId) -> Option<&Series> {
        self.iter().find(|series| series.id == id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Series> + Clone {
        self.series.iter().map(|series| &**series)
    }

    /// The markets' own series, without the combined ones.
    pub fn quoted(&self) -> impl Iterator<Item = &Series> + Clone {
        self.iter().filter(|series| !series.is_combined())
    }

    pub fn last_day(&self) -> Option<Day> {
        newest_day(self.quoted().map(|series| series.history.all().days))
    }

    /// The day against which a series is behind, in a store that ends on `as_of`.
    pub fn day_reached(&self, as_of: Option<Day>) -> Option<Day> {
        day_reached(self.quoted().map(|series| series.history.until(as_of.unwrap_or(Day(i32::MAX))).days))
    }

    /// As a store that ended on `day` would give it.
    pub fn until(&self, day: Day) -> Market {
        let known = |indicator: &Indicator| {
            let count = indicator.known_by(day);
            Indicator {
                key: indicator.key.clone(),
                days: indicator.days[..count].into(),
                values: indicator.values[..count].into(),
            }
        };
        let indicators = self.indicators.iter().map(known).filter(|known| !known.days.is_empty()).collect();
        Market { indicators, ..self.iter().filter_map(|series| series.until(day)).collect() }
    }
}

impl FromIterator<Series> for Market {
    fn from_iter<I: IntoIterator<Item = Series>>(series: I) -> Market {
        Market { series: series.into_iter().map(Into::into).collect(), indicators: Vec::new() }
    }
}
