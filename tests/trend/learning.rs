//! The default model finds causes that were planted, and names them.

use cropdesk::analysis::trend::{Festival, Model, Mood, Moods, Theme};
use cropdesk::market::Every;
use cropdesk::methods::stats::generator;

use crate::simulated::{Prices, caller, day, market, normal, scores, settings, until, walks};

const SERIES: usize = 12;
const WEEKS: usize = 260;

/// A weekly random walk has no skill to find, so any that shows is the planted cause's.
#[track_caller]
fn assert_learnt(prices: &Prices, moods: &Moods, cause: Theme) {
    let own = scores(prices, moods, "2024-01-01").remove(0);
    assert!(own.accuracy() > 0.62, "{}", own.accuracy());
    let market = market(prices);
    let (caller, _) = caller(&market, moods, day("2024-01-01"));
    let reports = market.iter().map(|series| caller.report(series, settings(2, Model::Default)).unwrap());
    let named = reports.filter(|report| report.drivers[0].theme == cause).count();
    assert!(named >= SERIES / 2, "{named}");
}

fn shock(series: usize, step: usize) -> f64 {
    normal(&mut generator((1000 * (series + 1) + step) as u64))
}

#[test]
fn a_season_is_learnt() {
    let season = |series, step| 0.03 * (step as f64 / 52.18 * 12.0 * std::f64::consts::PI + series as f64).sin();
    assert_learnt(&walks(SERIES, Every::Week, WEEKS, season), &Moods::default(), Theme::Season);
}

#[test]
fn a_glut_that_lowers_the_next_price_is_learnt() {
    let mut prices = walks(SERIES, Every::Week, WEEKS, |series, step| -0.03 * shock(series, step));
    for (series, (_, quotes)) in prices.iter_mut().enumerate() {
        for (step, quote) in quotes.iter_mut().enumerate() {
            quote.volume = Some(500.0 * (0.3 * shock(series, step + 1)).exp());
        }
    }
    assert_learnt(&prices, &Moods::default(), Theme::Volume);
}

#[test]
fn posts_that_foretell_the_price_are_learnt() {
    let prices = walks(SERIES, Every::Week, WEEKS, |series, step| 0.03 * shock(series, step));
    let mood = |series: usize, step: usize| {
        let lean = 5.0 * shock(series, step + 1);
        Mood { day: prices[series].1[step].day, bullish: lean as u32, bearish: -lean as u32 }
    };
    let moods = (0..SERIES).map(|series| (series as i64 + 1, (0..WEEKS).map(|step| mood(series, step)).collect()));
    assert_learnt(&prices, &moods.collect(), Theme::Posts);
}

#[test]
fn a_rise_before_the_lunar_new_year_is_expected_whenever_it_falls() {
    let new_years = ["2020-01-25", "2021-02-12", "2022-02-01", "2023-01-22", "2024-02-10", "2025-01-29", "2026-02-17"];
    let first = day("2020-01-06");
    let push = |_, step: usize| {
        let wait = |new_year: &&str| day(new_year) - (first + step as i32);
        new_years
            .iter()
            .map(wait)
            .filter(|wait| (-7..7).contains(wait))
            .map(|wait| if wait < 0 { -0.04 } else { 0.04 })
            .sum()
    };
    let (market, moods) = (market(&until(&walks(6, Every::Day, 2240, push), day("2026-02-10"))), Moods::default());
    let (caller, _) = caller(&market, &moods, day("2026-01-01"));
    for series in market.iter() {
        let report = caller.report(series, settings(2, Model::Default)).unwrap();
        let festival =
            report.drivers.iter().find(|driver| driver.theme == Theme::Festival(Some(Festival::LunarNewYear)));
        assert!(festival.unwrap().push > 0.2, "{:?}", report.drivers);
    }
}

#[test]
fn festivals_fall_within_two_days_of_the_calendars() {
    let known = [
        (Festival::LunarNewYear, ["2014-01-31", "2015-02-19", "2023-01-22", "2024-02-10"]),
        (Festival::Easter, ["2016-03-27", "2018-04-01", "2024-03-31", "2025-04-20"]),
        (Festival::Dashain, ["2017-09-30", "2019-10-08", "2023-10-24", "2024-10-12"]),
    ];
    for (festival, date) in known.iter().flat_map(|(festival, dates)| dates.map(|date| (festival, day(date)))) {
        assert!((festival.date(date.year()) - date).abs() <= 2, "{festival:?} {date}: {}", festival.date(date.year()));
    }
    for date in ["2015-07-17", "2020-05-24", "2024-04-10"].map(day) {
        assert!((2015..2027).any(|year| (Festival::Eid.date(year) - date).abs() <= 2), "{date}");
    }
}
