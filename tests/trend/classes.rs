//! Classes, boundaries and odds.

use cropdesk::analysis::Reason;
use cropdesk::analysis::trend::{Ahead, Class, Cuts, FixedCuts, Model, NoCall, PostCounts, Score, Settings};
use cropdesk::market::{Every, Quote};
use proptest::prelude::*;

use crate::simulated::{forecaster, market, settings, walks};
use crate::support::{cases, day, key};

#[test]
fn boundaries_are_quantiles_of_the_past_moves_that_were_not_zero() {
    // Moves of 1% to 11%, up and down in turn, each followed by a week without one.
    let moves = (1..=11).flat_map(|size| [f64::from(if size % 2 == 0 { size } else { -size }) / 100.0, 0.0]);
    let (mut prices, mut price) = (walks(1, Every::Week, 23, |_, _| 0.0), 100.0);
    for (quote, change) in prices[0].1.iter_mut().zip([0.0].into_iter().chain(moves)) {
        price *= 1.0 + change;
        quote.price = price;
    }
    let (market, posts) = (market(&prices), PostCounts::default());
    let (forecaster, _) = forecaster(&market, &posts, market.last_day().unwrap());
    let cuts = |settings| {
        let Cuts { steady, sharp } = forecaster.call(&market.series[0], settings, Ahead::One).unwrap().cuts;
        [steady, sharp].map(|cut| cut.map(|cut| (cut * 1e4).round() / 100.0))
    };
    let own = [2, 3, 4, 5].map(|classes| cuts(settings(classes, Model::Default)));
    assert_eq!(own, [[None, None], [Some(4.33), None], [None, Some(6.0)], [Some(3.0), Some(7.0)]]);
    let fixed = Settings { cuts: FixedCuts::parse("2.5%, 8"), ..settings(5, Model::Default) };
    assert_eq!(cuts(fixed), [Some(2.5), Some(8.0)]);
}

#[test]
fn an_unchanged_week_is_steady_or_not_counted() {
    assert_eq!(Cuts { steady: None, sharp: Some(0.1) }.class_of(0.0), None);
    let five = Cuts { steady: Some(0.02), sharp: Some(0.1) };
    let classes = [-0.11, -0.1, -0.02, 0.0, 0.021, 0.5].map(|change| five.class_of(change).unwrap());
    assert_eq!(classes, [Class::SharpDown, Class::Down, Class::Steady, Class::Steady, Class::Up, Class::SharpUp]);
}

#[test]
fn fixed_boundaries_must_be_two_rising_percentages() {
    for text in ["", "2", "8,2", "0,5", "2,nan", "2,1e9", "-2,8", "2,8,9"] {
        assert!(FixedCuts::parse(text).is_none(), "{text}");
    }
}

#[test]
fn copies_of_one_series_do_not_narrow_the_interval() {
    let (market, posts) = (market(&walks(1, Every::Day, 700, |_, _| 0.0)), PostCounts::default());
    let (forecaster, mut window) = forecaster(&market, &posts, market.last_day().unwrap());
    window.from = day("2020-01-01");
    let one = forecaster
        .backtest(&market.series[0], settings(2, Model::LastQuote), Ahead::One, &[], window)
        .unwrap()
        .scores
        .remove(0);
    let many = Score::totals([&one; 20]).remove(0);
    assert_eq!(many.calls, 20 * one.calls);
    assert!((many.interval().0 - one.interval().0).abs() < 1e-9);
}

proptest! {
    #![proptest_config(cases(24))]
    /// Sticky prices, long gaps and slips of many orders of magnitude.
    #[test]
    fn any_history_gives_sound_odds_or_a_reason(
        runs in prop::collection::vec((prop_oneof![9 => 1..4, 1 => 5..90], 1..9, prop_oneof![9 => 0.0..0.3, 1 => -9.0..9.0]), 1..160),
        classes in 2..6_usize,
        ahead in prop::sample::select(&Ahead::ALL[..]),
    ) {
        let (mut quotes, mut date) = (Vec::new(), day("2021-01-01"));
        for (gap, length, power) in runs {
            quotes.extend((0..length).map(|offset| Quote::new(date + gap + offset, 10f64.powf(power))));
            date = date + gap + length - 1;
        }
        let (market, posts) = (market(&vec![(key("Leek"), quotes)]), PostCounts::default());
        let (forecaster, _) = forecaster(&market, &posts, date);
        for model in Model::ALL {
            match forecaster.call(&market.series[0], settings(classes, model), ahead) {
                Ok(call) => {
                    prop_assert!(call.probabilities.iter().all(|odds| (0.0..=1.0).contains(odds)), "{model} {call:?}");
                    prop_assert!((call.probabilities.iter().sum::<f64>() - 1.0).abs() < 1e-5, "{model} {call:?}");
                    if let Some(forecast) = call.forecast {
                        let prices = [0.0, forecast.low80, forecast.expected, forecast.high80, f64::MAX];
                        prop_assert!(prices.is_sorted() && forecast.p_surge <= forecast.p_rise, "{call:?}");
                    }
                }
                Err(reason) => {
                    let failed = matches!(reason, Reason::Trend(NoCall::FitFailed | NoCall::NotFitted { .. }));
                    prop_assert!(!failed, "{reason}");
                }
            }
        }
    }
}
