use cropdesk::market::{CurrencyChanges, Every, Freshness, History, Quote, RawSeries, Series, Suspect};
use proptest::prelude::*;

use crate::simulated::{Prices, assert_near, at, cleaned, monthly, prices, walk};
use crate::support::{cases, daily, day, key};

fn alone(quoted: &[f64]) -> Series {
    Series::new(1, "Potato".into(), key("Potato"), &daily("2024-01-01", quoted.iter().copied()))
}

/// Daily products of one market, whose prices are multiplied by `factor` from the 40th day on.
fn market(products: u64, factor: f64) -> Vec<Prices> {
    let product = |seed: u64| {
        let quoted = walk(seed, 50.0, 0.02, 60).into_iter().enumerate();
        (
            at("Central", &format!("Crop {seed}")),
            daily("2024-01-01", quoted.map(|(at, price)| if at < 40 { price } else { price * factor })),
        )
    };
    (0..products).map(product).collect()
}

#[test]
fn a_slip_is_left_out_and_the_return_from_it_is_not() {
    let series = alone(&[68.0, 69.0, 680.0, 68.0, 6.9, 6.8, 70.0]);
    assert_eq!(prices(&series), [68.0, 69.0, 68.0, 70.0]);
    assert_eq!(series.doubts.iter().map(|doubt| doubt.price).collect::<Vec<_>>(), [680.0, 6.9, 6.8]);
    assert_eq!(series.doubted_on(day("2024-01-03")).map(|doubt| doubt.suspect), Some(Suspect::Jump));
    assert_eq!(series.doubted_on(day("2024-01-04")), None);
}

#[test]
fn a_real_surge_stays() {
    let surge = [50.0, 50.0, 97.0, 150.0, 300.0, 280.0, 90.0];
    assert_eq!(prices(&alone(&surge)), surge);
}

#[test]
fn a_calm_price_is_doubted_sooner_and_later_quotes_bear_it_out() {
    let series = alone(&[vec![50.0; 30], vec![300.0; 4]].concat());
    assert_eq!(prices(&series), [vec![50.0; 30], vec![300.0; 2]].concat());
    assert!(series.rebases.is_empty());
}

#[test]
fn a_person_s_confirmation_brings_a_quote_in() {
    let history = History::new(&daily("2024-01-01", [68.0, 68.0, 680.0, 70.0]));
    let raw = RawSeries { key: key("Potato"), history, confirmed: vec![day("2024-01-03")], ..RawSeries::default() };
    assert_eq!(prices(&raw.clean(&CurrencyChanges::default())), [68.0, 68.0, 680.0, 70.0]);
}

#[test]
fn a_price_outside_its_range_is_left_out_only_if_the_range_is_the_likelier() {
    let mut quotes = daily("2024-01-01", [40.0, 41.0, 82.0, 42.0]);
    (quotes[1].low, quotes[1].high) = (Some(4.0), Some(4.2));
    (quotes[2].low, quotes[2].high) = (Some(40.0), Some(44.0));
    let series = Series::new(1, String::new(), key("Potato"), &quotes);
    assert_eq!(prices(&series), [40.0, 41.0, 42.0]);
    assert_eq!(series.doubts[0].suspect, Suspect::OutsideRange);
}

#[test]
fn a_lasting_thousandfold_fall_is_a_new_currency() {
    let series = alone(&[68_000.0, 70_000.0, 71.0, 72.0, 73.0, 74.0]);
    assert_near(&prices(&series), &[68.0, 70.0, 73.0, 74.0], 1e-12);
    assert_near(&[series.scale_on(day("2024-01-02"))], &[1000.0], 1e-12);
}

#[test]
fn a_new_season_may_open_at_ten_times_the_last_one_s_close() {
    let quotes = [daily("2024-01-01", [20.0; 5]), daily("2024-06-01", [200.0; 4])].concat();
    assert!(Series::new(1, String::new(), key("Mango"), &quotes).rebases.is_empty());
}

#[test]
fn a_market_s_change_of_currency_is_bridged_on_its_day_whatever_the_factor() {
    for factor in [1.0 / 7.5345, 1.0 / 1.95583, 1.0 / 0.585274, 0.001, 7.5] {
        for (changed, plain) in cleaned(&market(8, factor)).iter().zip(cleaned(&market(8, 1.0))) {
            let expected: Vec<f64> = prices(&plain).iter().map(|price| price * factor).collect();
            assert_near(&prices(changed), &expected, 0.02);
        }
    }
}

#[test]
fn a_series_that_was_away_takes_up_its_market_s_currency_on_its_return() {
    let mut all = market(8, 0.2);
    all[0].1.drain(35..50);
    assert_eq!(cleaned(&all)[0].rebases.iter().map(|change| change.day).collect::<Vec<_>>(), [day("2024-02-20")]);
}

#[test]
fn one_faulty_report_from_a_whole_market_leaves_no_trace() {
    let faulty = |number: u32| {
        let back = 45.0 + 4.0 * f64::from(number);
        monthly(at("Central", &format!("Crop {number}")), [65.0, 65.0, 10.0, back, 65.0])
    };
    for series in cleaned(&(0..8).map(faulty).collect::<Vec<_>>()) {
        let clean = prices(&series);
        assert_near(&[clean[1], clean[2], clean[4]], &[65.0; 3], 1e-9);
    }
}

#[test]
fn neither_a_devaluation_nor_one_product_s_shortage_is_a_new_currency() {
    let rises = [1.5, 1.7, 1.9, 2.0, 2.1, 2.4, 2.7, 1.3];
    let inflated =
        rises.map(|rise| monthly(at("Central", &format!("Crop {rise}")), [10.0, 10.0, 10.0 * rise, 11.0 * rise]));
    let onions = ["Red", "White", "Local"].map(|variety| {
        let key = cropdesk::market::SeriesKey { variety: variety.into(), ..at("Other", "Onion") };
        (key, daily("2024-01-01", [10.0, 10.0, 60.0, 60.0]))
    });
    assert!(cleaned(&[&inflated[..], &onions].concat()).iter().all(|series| series.rebases.is_empty()));
}

#[test]
fn a_gap_is_more_than_three_missing_market_days() {
    let weekdays: Vec<_> = (0..70).map(|offset| day("2024-01-01") + offset).filter(|day| day.weekday() < 5).collect();
    let gaps = |missing: usize| {
        let days = [&weekdays[..43], &weekdays[43 + missing..]].concat();
        Every::Day.gaps(&days).filter(|&gap| gap).count()
    };
    assert_eq!([gaps(0), gaps(3), gaps(4)], [0, 0, 1]);
    assert!(Freshness::of(Every::Day, 20) > Freshness::of(Every::Week, 20));
}

proptest! {
    #![proptest_config(cases(128))]

    #[test]
    fn cleaning_never_looks_ahead(
        slips in prop::collection::vec((0..5usize, 0..60usize, 1..6usize, prop::sample::select(vec![0.1, 10.0, 6.0, 1000.0])), 0..8),
        factor in prop::sample::select(vec![1.0, 0.13, 0.001]),
        cut in 0..60i32,
    ) {
        let mut all = market(5, factor);
        for (series, first, length, slip) in slips {
            all[series].1.iter_mut().skip(first).take(length).for_each(|quote| quote.price *= slip);
        }
        let last = day("2024-01-01") + cut;
        let known = |quotes: &[Quote]| quotes.iter().copied().filter(|quote| quote.day <= last).collect();
        let early: Vec<Prices> = all.iter().map(|(key, quotes)| (key.clone(), known(quotes))).collect();
        for (whole, early) in cleaned(&all).iter().zip(cleaned(&early)) {
            let then = whole.until(last).unwrap();
            prop_assert_eq!((then.history.all().days, &then.doubts), (early.history.all().days, &early.doubts));
            assert_near(&prices(&then), &prices(&early), 1e-9);
        }
    }
}
