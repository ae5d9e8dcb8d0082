//! Many markets, short records and inflation, on simulated countries whose truth is known.

use cropdesk::analysis::outlook::{Driver, Model, Score};
use cropdesk::market::{Every, Festival, Market};

use crate::samples::*;
use crate::support::assert_close;

fn to_no_change(score: &Score) -> f64 {
    score.of(Model::Default).mean() / score.of(Model::Latest).mean()
}

const PRODUCTS: [&str; 8] = ["Maize", "Rice", "Beans", "Salt", "Oil", "Sugar", "Millet", "Wheat"];

fn walks(drift: f64) -> Market {
    country((0..32).map(|seed| (PRODUCTS[seed % 8], seed / 8, monthly(walk(seed as u64, 120, drift, 0.04)))))
}

#[test]
fn where_nothing_can_be_known_it_is_as_good_as_no_change() {
    let ratio = to_no_change(&score(&walks(0.0), "2012-01-01"));
    assert!((0.98..1.02).contains(&ratio), "{ratio}");
}

#[test]
fn under_inflation_it_follows_the_drift_and_misses_on_both_sides() {
    let score = score(&walks(0.03), "2012-01-01");
    assert!(to_no_change(&score) < 0.7, "{}", to_no_change(&score));
    assert_close(&score.misses(), &[0.1, 0.1], 0.04);
}

#[test]
fn bands_are_wider_on_the_side_of_the_misses() {
    // Prices that slip a little in most months and jump in a few.
    let skewed = |seed: u64| {
        let mut level = 0.0;
        let step = |shock: f64| {
            level += 0.03 * (shock.exp() - 1.65);
            level
        };
        monthly(noise(seed).take(120).map(step).collect::<Vec<_>>())
    };
    let market = country((0..32).map(|seed| (PRODUCTS[seed % 8], seed / 8, skewed(seed as u64))));
    let next = outlook(&market, 0).unwrap().steps[0];
    assert!((next.high95 / next.forecast).ln() > 2.0 * (next.forecast / next.low95).ln(), "{next:?}");
    assert_close(&score(&market, "2013-01-01").misses(), &[0.1, 0.1], 0.04);
}

#[test]
fn the_record_says_when_forecasts_have_run_low() {
    let logs = walk(3, 72, 0.0, 0.02).into_iter().zip(0..).map(|(log, at)| log + 0.05 * f64::from((at - 60).max(0)));
    let outlook = alone(Every::Month, monthly(logs)).unwrap();
    assert!(cropdesk::wording::outlook::record(&outlook, 6).contains("In the last year it ran low"));
}

#[test]
fn a_market_that_has_left_the_others_is_expected_back() {
    let national = walk(9, 60, 0.0, 0.04);
    let town = |town: usize| {
        let mut logs: Vec<f64> = national.iter().zip(noise(town as u64)).map(|(log, own)| log + 0.04 * own).collect();
        logs[59] += if town == 0 { 0.2 } else { 0.0 };
        ("Maize", town, monthly(logs))
    };
    let outlook = outlook(&country((0..12).map(town)), 0).unwrap();
    assert_close(&[(outlook.steps[2].forecast / 100.0).ln()], &[national[59]], 0.08);
    assert_eq!(outlook.main_driver(&outlook.steps[2]), Some(Driver::OtherMarkets));
}

#[test]
fn a_new_market_takes_its_season_from_the_others() {
    // Dearest in July, by 0.25 above the year.
    let season = |month: usize| -0.25 * (std::f64::consts::TAU * month as f64 / 12.0).cos();
    let town = |town: usize| {
        let log =
            |(month, own): (usize, f64)| if town == 0 && month < 89 { f64::NAN } else { season(month) + 0.02 * own };
        ("Maize", town, monthly(noise(town as u64).take(97).enumerate().map(log)))
    };
    let outlook = outlook(&country((0..8).map(town)), 0).unwrap();
    assert_close(&[(outlook.steps[5].forecast / outlook.latest.price).ln()], &[0.5], 0.15);
}

#[test]
fn a_festival_that_moves_takes_its_price_rise_with_it() {
    let in_ramadan = |month: i32| {
        let days = Every::Month.start(month).0..=Every::Month.end(month).0;
        let fasting = |&day: &i32| Festival::Ramadan.dates().iter().any(|first| (0..30).contains(&(day - first.0)));
        days.filter(fasting).count() as f64 / 30.0
    };
    let town = |town: usize| {
        let logs =
            (2010 * 12..2025 * 12).zip(noise(town as u64)).map(|(month, own)| 0.3 * in_ramadan(month) + 0.02 * own);
        ("Dates", town, monthly(logs))
    };
    // Ramadan filled March in 2025, and had been mostly in April or May in the five years before.
    let found = forecasts(&outlook(&country((0..6).map(town)), 0).unwrap());
    assert!(found[2] > 1.12 * found[3] && found[2] > 1.12 * found[0], "{found:?}");
}
