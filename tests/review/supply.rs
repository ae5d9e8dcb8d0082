use cropdesk::analysis::review::Kind;
use cropdesk::market::{Day, Quote};

use crate::samples::{Prices, of_kind, review, wavering};
use crate::support::{daily, day, key};

/// Onions beside two products that are quoted every day from 2023-01-01 to 2024-06-30.
fn unquoted_on(today: &str, quoted: impl Fn(Day) -> bool) -> Option<(Day, String)> {
    let steady = |product: &str| (key(product), daily("2023-01-01", [50.0; 547]));
    let mut onion = steady("Onion");
    onion.1.retain(|quote| quoted(quote.day));
    let review = review(&[onion, steady("Leek"), steady("Rice")], (None, None), Some(day(today)));
    of_kind(&review, Kind::Unquoted).map(|alert| (alert.day, alert.headline()))
}

#[test]
fn a_usual_product_is_raised_on_the_third_market_day_without_it() {
    let until_june = |date: Day| date < day("2024-06-01");
    assert_eq!(unquoted_on("2024-06-02", until_june), None);
    assert_eq!(unquoted_on("2024-06-03", until_june), Some((day("2024-06-03"), "no quote for 3 market days".into())));
    assert_eq!(unquoted_on("2024-06-06", until_june), Some((day("2024-06-03"), "no quote for 6 market days".into())));
}

#[test]
fn an_occasional_product_and_the_end_of_a_season_are_not_raised() {
    assert_eq!(unquoted_on("2024-06-06", |date| date < day("2024-06-01") && date.0 % 3 > 0), None);
    assert_eq!(unquoted_on("2024-06-06", |date| !(6..10).contains(&date.month())), None);
    let lapsed = |date: Day| date < day("2024-06-01") && !(day("2024-05-10")..day("2024-05-14")).contains(&date);
    assert_eq!(unquoted_on("2024-06-06", lapsed).unwrap().0, day("2024-06-05"));
}

#[test]
fn a_day_on_which_the_whole_market_is_shut_is_no_missing_product() {
    let shut = |product: &str| (key(product), daily("2024-01-01", [50.0; 100]));
    let review = review(&[shut("Onion"), shut("Leek")], (None, None), Some(day("2024-04-20")));
    assert_eq!(review.alerts, []);
}

/// About 100 a day, and then a week of `last`.
fn arriving(last: f64) -> Prices {
    let volumes = wavering(100.0, 0.4, 300).chain([last; 7]);
    let quotes = daily("2023-01-01", [50.0; 307]).into_iter().zip(volumes);
    (key("Onion"), quotes.map(|(quote, volume)| Quote { volume: Some(volume), ..quote }).collect())
}

#[test]
fn arrivals_far_from_normal_are_raised_either_way() {
    let said = |last: f64| -> Vec<String> {
        review(&[arriving(last)], (None, None), None).alerts.iter().map(|alert| alert.headline()).collect()
    };
    assert_eq!(said(25.0), ["arrivals are 25% of normal"]);
    assert_eq!(said(300.0), ["arrivals are 3.0 times normal"]);
    assert!(said(70.0).is_empty());
}
