//! Simulated markets whose truth is known.

use cropdesk::market::{CurrencyChanges, Every, History, Quote, RawSeries, Series, SeriesKey};
use cropdesk::methods::stats::generator;
use rand::RngExt;
use rand_distr::StandardNormal;

use crate::support::key;

pub type Prices = (SeriesKey, Vec<Quote>);

pub fn at(market: &str, product: &str) -> SeriesKey {
    SeriesKey { market: market.into(), ..key(product) }
}

/// One quote a month from January 2019. NaN is a month without one.
pub fn monthly(key: SeriesKey, prices: impl IntoIterator<Item = f64>) -> Prices {
    let quotes = (2019 * 12..).zip(prices).map(|(month, price)| Quote::new(Every::Month.start(month), price));
    (SeriesKey { every: Every::Month, ..key }, quotes.filter(|quote| !quote.price.is_nan()).collect())
}

/// A price that wanders about `level`, by `step` in logs at a time.
pub fn walk(seed: u64, level: f64, step: f64, count: usize) -> Vec<f64> {
    let mut random = generator(seed);
    let mut log = 0.0f64;
    let next = |_| {
        log = 0.98 * log + step * random.sample::<f64, _>(StandardNormal);
        level * log.exp()
    };
    (0..count).map(next).collect()
}

/// As the gateway cleans them.
pub fn cleaned(all: &[Prices]) -> Vec<Series> {
    let raw = |(id, (key, quotes)): (i64, &Prices)| RawSeries {
        id,
        name: key.product.clone(),
        key: key.clone(),
        history: History::new(quotes),
        confirmed: Vec::new(),
    };
    let raw: Vec<_> = (1..).zip(all).map(raw).collect();
    let changes = CurrencyChanges::find(&raw);
    raw.into_iter().map(|raw| raw.clean(&changes)).collect()
}

pub fn prices(series: &Series) -> Vec<f64> {
    series.history.all().prices.to_vec()
}

#[track_caller]
pub fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let near =
        found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a / b - 1.0).abs() <= tolerance);
    assert!(near, "{found:?} is not {expected:?}");
}
