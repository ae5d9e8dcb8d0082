use cropdesk::analysis::review::Kind;
use cropdesk::market::{Day, Quote};

use crate::samples::{Prices, at, day, monthly, review};
use crate::support::key;

fn market(name: &str, last: &str, open: impl Fn(Day) -> bool) -> Prices {
    let days = (day("2022-01-01").0..=day(last).0).map(Day).filter(|&day| open(day));
    at(name, (key("Onion"), days.map(|day| Quote::new(day, 50.0)).collect()))
}

fn late_on(today: &str, markets: &[Prices]) -> Vec<String> {
    let mut review = review(markets, (None, None), Some(day(today)));
    review.add_late(day(today));
    let late = review.alerts.iter().filter(|alert| alert.kind == Kind::Late);
    late.map(|alert| format!("{} {}", alert.name, alert.headline)).collect()
}

/// Beside a market that reports every day.
fn late(today: &str, other: Prices) -> Vec<String> {
    late_on(today, &[market("Steady", today, |_| true), other])
}

const NONE: [&str; 0] = [];

#[test]
fn a_weekend_is_not_late_but_a_monday_is() {
    let weekdays = || market("Hill", "2024-06-07", |day| day.weekday() < 5);
    assert_eq!(late("2024-06-09", weekdays()), NONE);
    assert_eq!(late("2024-06-10", weekdays()), ["Hill late: 1 market day missing"]);
    assert_eq!(late("2024-06-13", weekdays()), ["Hill late: 4 market days missing"]);
}

#[test]
fn closed_and_resting_markets_are_not_late() {
    assert_eq!(late("2024-06-10", market("Shut", "2024-03-01", |_| true)), NONE);
    assert_eq!(late("2024-06-10", market("Winter", "2024-05-31", |day| !(6..10).contains(&day.month()))), NONE);
    assert_eq!(late("2024-05-01", market("Feast", "2024-04-30", |day| day.format("%m-%d") != "05-01")), NONE);
}

#[test]
fn a_market_that_often_lapses_is_given_longer() {
    let patchy = |last| market("Patchy", last, |day| day.0 % 23 >= 3);
    assert_eq!(late("2024-06-10", patchy("2024-06-08")), NONE);
    assert_eq!(late("2024-06-18", patchy("2024-06-08")).len(), 1);
}

#[test]
fn a_lone_market_is_late_by_the_calendar_unless_it_is_an_archive() {
    let only = [market("Only", "2024-06-07", |_| true)];
    assert_eq!(late_on("2024-06-08", &only), NONE);
    assert_eq!(late_on("2024-06-09", &only), ["Only late: 1 market day missing"]);
    assert_eq!(late_on("2025-06-09", &only), NONE);
}

#[test]
fn a_monthly_market_is_late_once_another_has_reported() {
    let months = |name, count| at(name, monthly("Maize", "2022-01-01", vec![30.0; count]));
    assert_eq!(late_on("2024-07-10", &[months("North", 30), months("South", 29)]), ["South late: 1 month missing"]);
    assert_eq!(late_on("2024-07-10", &[months("South", 29)]), NONE);
}
