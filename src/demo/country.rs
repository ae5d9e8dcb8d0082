//! Simulated staples in six markets of two regions, with a CPI and the weather.
//!
//! One market leads each staple's price, and the others close part of their gap to it every week.

use std::f64::consts::TAU;

use anyhow::Result;
use rand::RngExt;
use rand_distr::StandardNormal;

use super::{SOURCE, prices};
use crate::market::{
    Day, Every, Indicator, IndicatorKey, IndicatorKind, Place, PriceRow, PriceSink, Quote, SeriesKey, Source,
};
use crate::methods::stats::generator;
use crate::store::{Intake, IntakeRules, Store};

/// A Monday: 2020-01-06.
const FIRST_DAY: Day = Day(18_267);
const RETAIL_MARKUP: f64 = 1.3;
const GAP_CLOSED_WEEKLY: f64 = 0.3;
const WEEKS_MISSED: f64 = 0.08;
/// In the last weeks one market runs short of the first staple, so that the country has something unusual to show.
const SHORTAGE: (&str, i32, f64) = ("South Ford", 42, 1.35);

/// Each with its region, and its prices against the first, which leads and alone has a wholesale price.
const MARKETS: [(&str, &str, f64); 6] = [
    ("North Gate", "North", 1.0),
    ("North Ridge", "North", 0.94),
    ("North Mill", "North", 1.05),
    ("South Port", "South", 1.22),
    ("South Ford", "South", 1.1),
    ("South Plain", "South", 1.15),
];

/// Each with its wholesale price, the reach of its season in logs, and its dearest month.
const STAPLES: [(&str, f64, f64, f64); 3] =
    [("Maize", 0.32, 0.14, 6.5), ("Beans", 0.95, 0.08, 4.5), ("Rice", 0.7, 0.03, 8.5)];

/// Stores whatever is dated from `first` to `last`.
pub(super) fn add(store: &Store, first: Day, last: Day) -> Result<()> {
    let mut intake = Intake::default();
    for (source, quotes) in simulate(last) {
        let series = intake.series(source);
        for quote in quotes.into_iter().filter(|quote| quote.day >= first) {
            intake.row(series, PriceRow { line: 0, quote })?;
        }
    }
    let months =
        (Every::Month.period(prices::FIRST_DAY)..Every::Month.period(last)).map(|month| Every::Month.start(month));
    intake.indicator(indicator(
        IndicatorKind::Cpi,
        "Simulated CPI",
        Every::Month,
        months.map(|day| (day, 100.0 * prices::inflation(day + 15).exp())),
    ));
    let rain = (prices::FIRST_DAY.0..=last.0)
        .map(Day)
        .zip(prices::weather_shocks())
        .map(|(day, shock)| (day, (4.0 + 3.0 * shock).max(0.0)));
    intake.indicator(indicator(
        IndicatorKind::Weather,
        "Simulated rain, mm",
        Every::Day,
        rain.filter(|(day, _)| *day >= first),
    ));
    intake.commit(store, SOURCE, IntakeRules::default()).map(drop)
}

fn indicator(kind: IndicatorKind, name: &str, every: Every, figures: impl Iterator<Item = (Day, f64)>) -> Indicator {
    let (days, values) = figures.map(|(day, value)| (day, (value * 10.0).round() / 10.0)).unzip();
    Indicator { key: IndicatorKey { kind, name: name.into(), every, ..IndicatorKey::default() }, days, values }
}

/// A later `last` only adds to the quotes.
fn simulate(last: Day) -> Vec<(Source, Vec<Quote>)> {
    let weeks: Vec<Day> = (FIRST_DAY.0..=last.0).step_by(7).map(Day).collect();
    let mut all = Vec::new();
    for (seed, (staple, price, swing, dearest_month)) in (100..).step_by(10).zip(STAPLES) {
        let mut random = generator(seed);
        let mut level = 0.0;
        let leading = |&day: &Day| {
            level = 0.985 * level + 0.025 * random.sample::<f64, _>(StandardNormal);
            let season = swing * (TAU * (f64::from(day.0) / 365.25 - dearest_month / 12.0)).cos();
            price.ln() + season + prices::inflation(day) + level
        };
        let lead: Vec<f64> = weeks.iter().map(leading).collect();
        for (place, (market, region, dearness)) in (0..).zip(MARKETS) {
            let source = |level: &str| Source {
                key: SeriesKey {
                    product: staple.into(),
                    market: market.into(),
                    level: level.into(),
                    unit: "kg".into(),
                    currency: "$".into(),
                    ..SeriesKey::default()
                },
                every: Some(Every::Week),
                place: Place { region: region.into(), ..Place::default() },
            };
            let quote = |day: Day, price: f64| Quote::new(day, (price * 1000.0).round() / 1000.0);
            let mut random = generator(seed + 1 + place);
            let mut log = lead[0];
            let mut retail = Vec::new();
            for (week, &day) in weeks.iter().enumerate() {
                let noise = 0.012 * random.sample::<f64, _>(StandardNormal);
                log = noise
                    + if place == 0 {
                        lead[week]
                    } else {
                        log + GAP_CLOSED_WEEKLY * (lead[week.saturating_sub(1)] - log)
                    };
                let (short_market, short_days, short_factor) = SHORTAGE;
                let short = staple == STAPLES[0].0
                    && market == short_market
                    && (0..short_days).contains(&(super::LAST_DAY - day));
                if !random.random_bool(WEEKS_MISSED) || super::LAST_DAY - day < 7 {
                    retail.push(quote(
                        day,
                        log.exp() * RETAIL_MARKUP * dearness * if short { short_factor } else { 1.0 },
                    ));
                }
            }
            all.push((source("retail"), retail));
            if place == 0 {
                all.push((
                    source("wholesale"),
                    weeks.iter().zip(&lead).map(|(&day, log)| quote(day, log.exp())).collect(),
                ));
            }
        }
    }
    all
}
