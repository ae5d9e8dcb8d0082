//! Small markets with planted events.

use cropdesk::analysis::review::{Alert, Bounds, Kind, Review};
use cropdesk::market::{Day, Every, Market, Quote, Series, SeriesKey};

use crate::support::{Office, daily, day, key};

pub type Prices = (SeriesKey, Vec<Quote>);

/// Wavers around `level` by up to `reach`, the same way every time.
pub fn wavering(level: f64, reach: f64, count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |at| (100.0 * level * (1.0 + reach * (at as f64 * 2.4).sin())).round() / 100.0)
}

/// 200 calm days from 2024-01-01 to 2024-07-18, then `more`.
pub fn calm_then(product: &str, level: f64, more: &[f64]) -> Prices {
    (key(product), daily("2024-01-01", wavering(level, 0.01, 200).chain(more.iter().copied())))
}

pub fn monthly(product: &str, first: &str, prices: impl IntoIterator<Item = f64>) -> Prices {
    let months = (Every::Month.period(day(first))..).zip(prices).filter(|(_, price)| !price.is_nan());
    let quotes = months.map(|(month, price)| Quote::new(Every::Month.start(month), price));
    (SeriesKey { every: Every::Month, ..key(product) }, quotes.collect())
}

pub fn at(market: &str, (key, quotes): Prices) -> Prices {
    (SeriesKey { market: market.into(), ..key }, quotes)
}

pub fn series(all: &[Prices]) -> Vec<Series> {
    let each = (1..).zip(all).map(|(id, (key, quotes))| Series::new(id, key.product.clone(), key.clone(), quotes));
    each.collect()
}

/// The bounds are the first series'.
pub fn review(all: &[Prices], bounds: Bounds, as_of: Option<Day>) -> Review {
    let market = Market::from_iter(series(all));
    Review::new(&as_of.map_or_else(|| market.clone(), |day| market.until(day)), &[(1, bounds)].into_iter().collect())
}

pub fn of_kind(review: &Review, kind: Kind) -> Option<Alert> {
    review.alerts.iter().find(|alert| alert.kind() == kind).cloned()
}

/// On its last day, 2024-07-19, onions leap, tomatoes drop and garlic has a slip.
pub fn eventful() -> Office {
    let market = [("Onion", 60.0, 90.0), ("Tomato", 40.0, 28.0), ("Garlic", 300.0, 3100.0), ("Potato", 30.0, 30.5)];
    let prices = |(name, level, last)| (key(name), daily("2024-06-09", wavering(level, 0.01, 40).chain([last])));
    let office = Office::new();
    office.add(&market.map(|product| at("Central", prices(product))));
    office
}
