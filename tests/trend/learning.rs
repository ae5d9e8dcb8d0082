//! The default model finds causes that were planted, and names them.

use cropdesk::analysis::trend::{Against, Ahead, Cause, Lean, PostCount, PostCounts, Theme};
use cropdesk::market::{Every, Festival, Market};

use crate::simulated::{Prices, forecaster, market, reports, scores, shock, until, walks, weather};
use crate::support::day;

const SERIES: usize = 12;
const WEEKS: usize = 260;

/// A random walk has no skill to find, so any that shows is the planted cause's.
#[track_caller]
fn assert_learnt(market: &Market, posts: &PostCounts, cause: Cause) {
    let fitted = forecaster(market, posts, day("2024-01-01"));
    let own = scores(&fitted, Against::Price, Ahead::One).remove(0);
    assert!(own.accuracy() > 0.62, "{}", own.accuracy());
    let reports = reports(&fitted.0);
    let firsts: Vec<_> = reports.iter().filter_map(|report| report.at(Ahead::One).drivers.first()).collect();
    assert!(firsts.iter().filter(|driver| driver.cause == cause).count() >= SERIES / 2, "{firsts:?}");
}

#[track_caller]
fn assert_learnt_from_prices(prices: &Prices, theme: Theme) {
    assert_learnt(&market(prices), &PostCounts::default(), Cause::Theme(theme));
}

#[test]
fn a_season_is_learnt() {
    let season = |series, step| 0.03 * (step as f64 / 52.18 * 12.0 * std::f64::consts::PI + series as f64).sin();
    assert_learnt_from_prices(&walks(SERIES, Every::Week, WEEKS, season), Theme::Season);
}

#[test]
fn a_glut_that_lowers_the_next_price_is_learnt() {
    let mut prices = walks(SERIES, Every::Week, WEEKS, |series, step| -0.03 * shock(series, step));
    for (series, (_, quotes)) in prices.iter_mut().enumerate() {
        for (step, quote) in quotes.iter_mut().enumerate() {
            quote.volume = Some(500.0 * (0.3 * shock(series, step + 1)).exp());
        }
    }
    assert_learnt_from_prices(&prices, Theme::Volume);
}

#[test]
fn a_market_that_strays_from_the_others_is_expected_back() {
    let common = walks(1, Every::Week, WEEKS, |_, _| 0.0).remove(0);
    let strayed = |series: usize| {
        let (mut key, quotes) = common.clone();
        key.market = format!("Town {series}");
        // Knowing the stray exactly would call 68% of the moves.
        let stray = |step: usize| 0.03 * shock(series, step + 1) + 0.006 * shock(series, step);
        (key, quotes.iter().enumerate().map(|(step, quote)| quote.scaled(stray(step).exp())).collect())
    };
    assert_learnt_from_prices(&(0..SERIES).map(strayed).collect(), Theme::Spread);
}

#[test]
fn posts_that_foretell_the_price_are_learnt() {
    let prices = walks(SERIES, Every::Week, WEEKS, |series, step| 0.03 * shock(series, step));
    let count = |series: usize, step: usize| {
        let lean = 5.0 * shock(series, step + 1);
        PostCount { day: prices[series].1[step].day, bullish: lean as u32, bearish: -lean as u32 }
    };
    let posts = (0..SERIES).map(|series| (series as i64 + 1, (0..WEEKS).map(|step| count(series, step)).collect()));
    assert_learnt(&market(&prices), &posts.collect(), Cause::Theme(Theme::Posts));
}

#[test]
fn rain_that_raises_the_next_price_is_used_and_an_indicator_of_noise_is_not() {
    let days = 7 * WEEKS;
    // The three days before the last week's quote.
    let rained = |week: usize| (8..11).map(|back| shock(50, (7 * week).saturating_sub(back))).sum::<f64>();
    let mut market = market(&walks(SERIES, Every::Week, WEEKS, |_, week| 0.015 * rained(week)));
    let noise = |number: usize| weather(&format!("Noise {number}"), (0..days).map(|step| shock(60 + number, step)));
    market.indicators = vec![weather("Rain", (0..days).map(|step| shock(50, step))), noise(1), noise(2)];
    let no_posts = PostCounts::default();
    let fitted = forecaster(&market, &no_posts, day("2024-01-01"));
    assert!(scores(&fitted, Against::Price, Ahead::One)[0].accuracy() > 0.7);
    assert_eq!(reports(&fitted.0)[0].at(Ahead::One).indicators, ["Rain"]);
}

#[test]
fn a_rise_before_the_lunar_new_year_is_expected_whenever_it_falls() {
    let first = day("2020-01-06");
    let push = |_, step: usize| {
        let today = first + step as i32;
        match Festival::LunarNewYear.nearest(today).unwrap() - today {
            0..14 => 0.03,
            -21..-7 => -0.03,
            _ => 0.0,
        }
    };
    // It fell on 17 February in 2026, later than in any of the years before.
    let market = market(&until(&walks(6, Every::Day, 2240, push), day("2026-01-25")));
    let no_posts = PostCounts::default();
    for report in reports(&forecaster(&market, &no_posts, day("2025-01-01")).0) {
        let horizon = report.at(Ahead::Four);
        assert_eq!(horizon.drivers[0].cause, Cause::Theme(Theme::Festival(Some(Festival::LunarNewYear))));
        assert!(horizon.call.forecast.unwrap().lean() == Lean::Dearer);
    }
}

#[test]
fn a_surge_that_comes_every_year_is_warned_of_in_time_and_only_then() {
    // Up by a half from 1 to 21 March, and down again over the summer.
    let push = |_, step: usize| match day("2020-01-06") + step as i32 {
        today if today.month() == 3 && today - Every::Month.start(Every::Month.period(today)) < 21 => 0.02,
        today if (5..=8).contains(&today.month()) => -0.42 / 123.0,
        _ => 0.0,
    };
    let prices = walks(6, Every::Day, 2400, push);
    let warnings = |last: &str| -> Vec<_> {
        let market = market(&until(&prices, day(last)));
        let reports = reports(&forecaster(&market, &PostCounts::default(), day("2025-01-01")).0);
        reports.iter().filter_map(|report| report.warning).collect()
    };
    let in_february = warnings("2026-02-26");
    assert_eq!(in_february.len(), 6);
    for warning in in_february {
        assert!((day("2026-02-08")..day("2026-02-26")).contains(&warning.began), "{warning:?}");
        assert!(warning.record.came_true * 2 > warning.record.warnings, "{warning:?}");
    }
    assert_eq!(warnings("2026-06-01"), []);
}
