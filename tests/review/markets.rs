use cropdesk::analysis::review::{Across, kilograms};
use cropdesk::market::SeriesKey;
use proptest::prelude::*;

use crate::samples::{Prices, at, series};
use crate::support::{Office, View, cases, daily, key};

fn onions(market: &str, unit: &str, currency: &str, prices: &[f64]) -> Prices {
    let mut quotes = daily("2024-07-01", prices.iter().copied());
    quotes.retain(|quote| !quote.price.is_nan());
    at(market, (SeriesKey { unit: unit.into(), currency: currency.into(), ..key("Onion") }, quotes))
}

fn overall(all: &[Prices]) -> Vec<f64> {
    Across::new(&series(all), "kg", None).panels[0].overall.iter().map(|point| (point.1 * 1e6).round() / 1e6).collect()
}

const GAP: f64 = f64::NAN;

#[test]
fn weights_convert_and_nothing_else_does() {
    let known = ["KG", "per Quintal", "MT", "lbs", "斤", "50 kg", "500g"].map(kilograms);
    assert_eq!(known, [1.0, 100.0, 1000.0, 0.45359237, 0.5, 50.0, 0.5].map(Some));
    assert_eq!(["", "dozen", "ton", "cwt", "12", "0 kg", "1 Pc"].map(kilograms), [None; 7]);
}

#[test]
fn the_overall_price_does_not_jump_when_a_dear_market_misses_a_day_or_joins() {
    let cheap = onions("Farm", "kg", "Rs", &[20.0, 20.0, 20.0, 22.0]);
    assert_eq!(
        overall(&[cheap.clone(), onions("City", "kg", "Rs", &[100.0, GAP, 100.0, GAP])]),
        [60.0, 60.0, 60.0, 66.0]
    );
    assert_eq!(overall(&[cheap, onions("City", "kg", "Rs", &[GAP, GAP, 100.0, 110.0])]), [60.0, 60.0, 60.0, 66.0]);
}

#[test]
fn with_every_market_present_it_is_their_mean() {
    assert_eq!(
        overall(&[
            onions("A", "kg", "Rs", &[10.0, 30.0, 14.0]),
            onions("B", "quintal", "Rs", &[3000.0, 2000.0, 5000.0])
        ]),
        [20.0, 25.0, 32.0]
    );
}

fn three_currencies_and_units() -> Office {
    let office = Office::new();
    office.add(&[
        onions("Agra", "quintal", "Rs", &[3000.0, 3100.0, 3000.0]),
        onions("Pune", "kg", "Rs", &[44.0, 47.0, 45.0]),
        onions("Goa", "lb", "Rs", &[27.0, 28.0, GAP]),
        onions("Xinfadi", "斤", "元", &[1.5, 1.6, 1.4]),
        onions("Village", "bunch", "Rs", &[10.0, 10.0, 10.0]),
    ]);
    office
}

#[test]
fn currencies_and_bunches_are_kept_apart() {
    let office = three_currencies_and_units();
    let rows = office.csv(&["markets", "onion", "--unit", "kg"]);
    let price =
        |market: &str| rows.iter().find(|row| row["market"] == market).unwrap()["price"].parse::<f64>().unwrap();
    assert_eq!([price("Agra"), price("Xinfadi"), price("Village")], [30.0, 2.8, 10.0]);
    assert_eq!(rows.iter().filter(|row| row["market"] == "overall").count(), 3);
    assert!(office.run(&["markets", "onion"]).contains("Never averaged together: different currencies, units"));
    assert!(office.fail(&["markets", "onion", "--unit", "crate"]).contains("not a weight"));
    insta::assert_snapshot!(View::open(&office).press("x u u u u down").screen());
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn markets_that_move_together_give_their_own_path_whoever_is_absent(
        path in prop::collection::vec(1.0..3.0f64, 10),
        absent in prop::collection::vec(any::<[bool; 2]>(), 9),
    ) {
        let market = |name, level: f64, which: Option<usize>| {
            let gone = |day: usize| day > 0 && which.is_some_and(|which| absent[day - 1][which]);
            onions(name, "kg", "Rs", &(0..10).map(|day| if gone(day) { GAP } else { level * path[day] }).collect::<Vec<_>>())
        };
        let found = overall(&[market("A", 10.0, None), market("B", 20.0, Some(0)), market("C", 90.0, Some(1))]);
        prop_assert!(found.iter().zip(&path).all(|(found, path)| (found - 40.0 * path).abs() < 1e-5));
    }
}
