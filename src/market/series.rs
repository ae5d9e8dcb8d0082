//! What identifies a series, and the market that series make up.

use serde::{Deserialize, Serialize};

use super::{Day, Every, History, Quote, fold};

/// A series' number in one store. Between stores a series travels by its key.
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

    /// "Rs/kg", or as much of that as is known.
    pub fn price_unit(&self) -> String {
        match (self.currency.is_empty(), self.unit.is_empty()) {
            (false, false) => format!("{}/{}", self.currency, self.unit),
            (true, false) => format!("per {}", self.unit),
            _ => self.currency.clone(),
        }
    }
}

/// A series with all its quotes.
#[derive(Clone, Debug)]
pub struct Series {
    pub id: SeriesId,
    /// Unique in the store: the product, and as much of the key as tells it from the others.
    pub name: String,
    pub key: SeriesKey,
    pub history: History,
    /// Changes whenever a quote does.
    pub digest: u64,
}

impl Series {
    pub fn new(id: SeriesId, name: String, key: SeriesKey, quotes: &[Quote]) -> Series {
        let history = History::new(quotes);
        Series { id, name, key, digest: history.all().digest(), history }
    }
}

/// What a list needs to know of a series without reading its quotes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub id: SeriesId,
    pub name: String,
    pub key: SeriesKey,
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
    /// The change from the previous quote, as a fraction.
    pub fn change(&self) -> Option<f64> {
        self.previous.map(|previous| self.price / previous - 1.0)
    }
}

/// Every series that is not hidden, in the order of their keys, whatever order they arrived in.
#[derive(Clone, Debug, Default)]
pub struct Market {
    pub series: Vec<std::sync::Arc<Series>>,
}

impl Market {
    pub fn get(&self, id: SeriesId) -> Option<&Series> {
        self.iter().find(|series| series.id == id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Series> + Clone {
        self.series.iter().map(|series| &**series)
    }

    pub fn last_day(&self) -> Option<Day> {
        newest_day(self.iter().map(|series| series.history.all().days))
    }
}

/// The day against which a series is behind. A few series cannot move it alone, for they may be misdated.
pub fn day_reached<'a>(each: impl Iterator<Item = &'a [Day]> + Clone) -> Option<Day> {
    let newest = newest_day(each.clone())?;
    let mut lasts: Vec<Day> = each.filter_map(|days| Some(newest.min(*days.last()?))).collect();
    let ahead = (lasts.len() / 10).min(5);
    Some(*lasts.select_nth_unstable_by(ahead, |a, b| b.cmp(a)).1)
}

/// From each series' days. A slip in a year must not move it into the future, so dates after tomorrow count only if
/// most series have them.
pub fn newest_day<'a>(each: impl Iterator<Item = &'a [Day]> + Clone) -> Option<Day> {
    let tomorrow = Day::today() + 1;
    let lasts = each.clone().filter_map(<[Day]>::last);
    if lasts.clone().filter(|&&last| last > tomorrow).count() * 2 >= lasts.clone().count() {
        return lasts.max().copied();
    }
    each.filter_map(|days| days.iter().rfind(|&&day| day <= tomorrow)).max().copied()
}

impl FromIterator<Series> for Market {
    fn from_iter<I: IntoIterator<Item = Series>>(series: I) -> Market {
        Market { series: series.into_iter().map(Into::into).collect() }
    }
}
