//! Simulated prices whose behaviour is known.

use cropdesk::analysis::groups::{Clustering, Report, Settings, Study};
use cropdesk::market::{Day, Every, Quote, Series, SeriesKey};
use cropdesk::methods::stats::generator;
use rand::RngExt;

use crate::support::{self, Office, key};

/// A Monday: 2018-01-01.
pub const START: Day = Day(17_532);

/// Prices in whole cents that are pulled back to 2.00. `behaviour` gives each quote's chance and size of a move.
pub fn walk(seed: u64, quotes: usize, behaviour: impl Fn(usize) -> (f64, f64)) -> Vec<f64> {
    let (mut random, mut level) = (generator(seed), 0.0f64);
    let price = |index| {
        let (chance, size) = behaviour(index);
        if random.random_bool(chance) {
            level = 0.9 * level + size * random.sample::<f64, _>(rand_distr::StandardNormal);
        }
        (200.0 * level.exp()).round() / 100.0
    };
    (0..quotes).map(price).collect()
}

pub fn dated(id: i64, every: Every, quotes: impl IntoIterator<Item = (Day, f64)>) -> Series {
    let key = SeriesKey { product: format!("Crop {id}"), every, ..SeriesKey::default() };
    let quotes: Vec<Quote> = quotes.into_iter().map(|(day, price)| Quote::new(day, price)).collect();
    Series::new(id, key.product.clone(), key, &quotes)
}

pub fn regular(id: i64, every: Every, prices: &[f64]) -> Series {
    dated(id, every, (every.period(START)..).map(|period| every.start(period)).zip(prices.iter().copied()))
}

pub fn daily(id: i64, prices: &[f64]) -> Series {
    regular(id, Every::Day, prices)
}

/// Twelve series in three kinds, by `id % 3`: they move on one day in twenty, one in five, and every day.
pub fn three_kinds() -> Vec<Series> {
    (0..12).map(|id| daily(id, &walk(id as u64, 1500, |_| ([0.05, 0.2, 1.0][id as usize % 3], 0.1)))).collect()
}

pub fn report(market: &[Series], settings: &Settings) -> Report {
    Report::new(market.iter().map(|series| (series, Study::new(series, settings))), *settings, Clustering::default())
}

/// Three series of each kind, one that has just turned restless, and one too short to study.
pub fn office() -> Office {
    let quotes = |prices: Vec<f64>| support::daily("2018-01-01", prices);
    let kinds = ["Garlic", "Onion", "Tomato"].into_iter().zip([0.05, 0.2, 1.0]).cycle();
    let kind = |(seed, (name, chance))| {
        (key(&format!("{name} {}", 1 + seed / 3)), quotes(walk(seed, 1500, |_| (chance, 0.1))))
    };
    let mut market: Vec<_> = (0..9).zip(kinds).map(kind).collect();
    market.push((key("Lime"), quotes(walk(9, 1500, |index| (if index < 1465 { 0.2 } else { 1.0 }, 0.1)))));
    market.push((key("Truffle"), quotes(vec![900.0; 20])));
    let office = Office::new();
    office.add(&market);
    office
}
