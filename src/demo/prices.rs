//! Simulated vegetable prices, with seasons, shortages, sticky quotes and gaps.

use std::f64::consts::TAU;

use rand::RngExt;
use rand_distr::StandardNormal;

use crate::market::{Day, Every, Quote, SeriesKey};
use crate::methods::stats::generator;

pub const MARKET: &str = "Simulated";
/// 2016-07-01
pub const FIRST_DAY: Day = Day(16_983);

pub struct Crop {
    pub name: &'static str,
    pub price: f64,
    /// The season's reach, in logs.
    pub swing: f64,
    pub dearest_month: u32,
    /// The daily noise, in logs.
    pub noise: f64,
    /// The chance that a trader leaves yesterday's price standing.
    pub sticky: f64,
    /// The months in which it is not sold.
    pub off_season: &'static [u32],
    /// A shock on the demo's last day, in logs, so that the first review has something to show.
    pub news: f64,
}

const fn crop(name: &'static str, price: f64, swing: f64, dearest_month: u32, noise: f64, sticky: f64) -> Crop {
    Crop { name, price, swing, dearest_month, noise, sticky, off_season: &[], news: 0.0 }
}

pub const CROPS: [Crop; 17] = [
    crop("Garlic", 6.4, 0.14, 3, 0.014, 0.80),
    crop("Onion", 1.3, 0.20, 4, 0.016, 0.72),
    Crop { news: 0.25, ..crop("Potato", 1.1, 0.12, 5, 0.011, 0.75) },
    crop("Carrot", 1.4, 0.16, 6, 0.017, 0.65),
    crop("Ginger", 5.2, 0.12, 8, 0.014, 0.78),
    crop("Beetroot", 1.5, 0.15, 7, 0.022, 0.50),
    crop("Celery", 2.3, 0.22, 8, 0.026, 0.48),
    Crop { news: 0.3, ..crop("Cabbage", 0.9, 0.28, 9, 0.030, 0.42) },
    crop("Spring onion", 2.9, 0.20, 1, 0.030, 0.45),
    crop("Sweet pepper", 2.7, 0.36, 2, 0.034, 0.30),
    crop("Aubergine", 2.1, 0.32, 1, 0.036, 0.28),
    crop("Courgette", 1.9, 0.40, 1, 0.044, 0.18),
    crop("Spinach", 2.6, 0.30, 8, 0.046, 0.20),
    crop("Lettuce", 1.7, 0.22, 12, 0.050, 0.12),
    crop("Cucumber", 1.6, 0.30, 2, 0.056, 0.06),
    Crop { news: -0.4, ..crop("Tomato", 2.0, 0.26, 3, 0.052, 0.06) },
    Crop { off_season: &[11, 12, 1, 2], ..crop("Green pea", 3.8, 0.25, 3, 0.034, 0.30) },
];

/// The market rests on Sundays and around the new year.
pub fn is_open(day: Day) -> bool {
    day.weekday() != 6 && Every::Month.start(day.year() * 12) + 1 < day
}

/// In logs, since the first day.
pub(super) fn inflation(day: Day) -> f64 {
    0.03 * f64::from(day - FIRST_DAY) / 365.25
}

/// One for each day, the same for every crop. A wet day lifts prices for some weeks.
pub(super) fn weather_shocks() -> impl Iterator<Item = f64> {
    generator(0).sample_iter(StandardNormal)
}

/// Every crop's quotes up to `last`. A later `last` only adds to them.
pub fn simulate(last: Day) -> Vec<(SeriesKey, Vec<Quote>)> {
    let key = |crop: &Crop| SeriesKey {
        product: crop.name.into(),
        market: MARKET.into(),
        level: "wholesale".into(),
        unit: "kg".into(),
        currency: "$".into(),
        ..SeriesKey::default()
    };
    (1..).zip(&CROPS).map(|(seed, crop)| (key(crop), crop.quotes(seed, FIRST_DAY, last))).collect()
}

impl Crop {
    pub fn quotes(&self, seed: u64, first: Day, last: Day) -> Vec<Quote> {
        let mut own = generator(seed);
        let (mut level, mut drift, mut weather, mut shortage, mut felt) = (0.0, 0.0, 0.0, 0.0, 0.0);
        let (mut quotes, mut posted, mut absent) = (Vec::new(), None, 0);
        for (day, shock) in (first.0..=last.0).map(Day).zip(weather_shocks()) {
            let [step, push, spread, crowd]: [f64; 4] = std::array::from_fn(|_| own.sample(StandardNormal));
            weather = 0.97 * weather + 0.012 * shock;
            drift = 0.9 * drift + 0.1 * self.noise * push;
            level = (1.0 - 0.25 * self.noise) * level + drift + 0.6 * self.noise * step;
            shortage = 0.975 * shortage + if own.random_bool(1.0 / 500.0) { own.random_range(0.3..0.9) } else { 0.0 };
            let news = if day == super::LAST_DAY { self.news } else { 0.0 };
            shortage += news;
            felt += news + 0.15 * (shortage - news - felt);
            absent = if own.random_bool(1.0 / 700.0) { own.random_range(5..25) } else { (absent - 1).max(0) };
            let (holds, missed) = (own.random_bool(self.sticky), own.random_bool(0.015));
            if !is_open(day) || missed || absent > 0 || self.off_season.contains(&day.month()) {
                continue;
            }
            let years = f64::from(day.0) / 365.25;
            let season = self.swing * (TAU * (years - (f64::from(self.dearest_month) - 0.5) / 12.0)).cos();
            let cents = |price: f64| (price * 100.0).round().max(1.0) / 100.0;
            let fair = cents(self.price * (season + inflation(day) + level + weather + felt).exp());
            let price = posted.filter(|&old: &f64| holds && (fair / old).ln().abs() < 0.12).unwrap_or(fair);
            posted = Some(price);
            let reach = 0.05 + 0.02 * spread.abs();
            let volume = (4000.0 / self.price * (0.2 * crowd - season - felt).exp()).round();
            let [low, high] = [1.0 - reach, 1.0 + reach].map(|side| Some(cents(price * side)));
            quotes.push(Quote { day, price, low, high, volume: Some(volume) });
        }
        quotes
    }
}
