use cropdesk::analysis::review::{ClosedDays, Kind};
use cropdesk::market::{Day, Quote, SeriesKey};

use crate::samples::{Prices, at, monthly, review};
use crate::support::{Office, View, day, key};

fn market(name: &str, last: &str, open: impl Fn(Day) -> bool) -> Prices {
    let days = (day("2022-01-01").0..=day(last).0).map(Day).filter(|&day| open(day));
    at(name, (key("Onion"), days.map(|day| Quote::new(day, 50.0)).collect()))
}

fn late_on(today: &str, markets: &[Prices]) -> Vec<String> {
    let mut review = review(markets, (None, None), Some(day(today)));
    review.add_late(day(today), &ClosedDays::default());
    let late = review.alerts.iter().filter(|alert| alert.kind() == Kind::Late);
    late.map(|alert| format!("{} {}", alert.name, alert.headline())).collect()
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

#[test]
fn a_market_that_has_sent_two_of_its_nine_prices_is_still_late() {
    let nine = |sent: usize| {
        let product = |number: usize| {
            let (key, quotes) = market("Hill", if number < sent { "2024-06-10" } else { "2024-06-09" }, |_| true);
            (SeriesKey { product: format!("Crop {number}"), ..key }, quotes)
        };
        (0..9).map(product).collect::<Vec<_>>()
    };
    assert_eq!(late_on("2024-06-10", &nine(2)), ["Hill late: sent 2 of its 9 prices"]);
    assert_eq!(late_on("2024-06-10", &nine(7)), NONE);
}

#[test]
fn a_moving_festival_is_not_lateness_in_a_market_that_kept_it_before() {
    // The Spring Festival and the three days after it.
    let holidays = ["2022-02-01", "2023-01-22", "2024-02-10"].map(day);
    let open = |date: Day| !holidays.iter().any(|&feast| (0..4).contains(&(date - feast)));
    assert_eq!(late("2024-02-13", market("Keeps", "2024-02-09", open)), NONE);
    assert_eq!(late("2024-02-15", market("Keeps", "2024-02-09", open)), ["Keeps late: 2 market days missing"]);
    assert_eq!(late("2024-02-13", market("Works", "2024-02-09", |_| true)), ["Works late: 4 market days missing"]);
}

#[test]
fn the_desk_marks_days_closed_from_the_shell_or_with_a_key() {
    let office = Office::new();
    office.add(&[market("Steady", "2024-06-12", |_| true), market("Hill", "2024-06-09", |_| true)]);
    let late =
        || office.csv(&["today", "--queue", "--prices-only"]).iter().map(|row| row["what"].clone()).collect::<Vec<_>>();
    office.run(&["closed", "2024-06-10", "--to", "2024-06-11", "--market", "hill"]);
    assert_eq!(late(), ["late: 1 market day missing"]);
    office.run(&["closed", "2024-06-11", "--market", "hill", "--remove"]);
    assert_eq!(late(), ["late: 2 market days missing"]);
    View::open(&office).press("c").wait_for("Nothing new");
    assert_eq!((late().len(), office.csv(&["closed"]).len()), (0, 3));
    assert!(office.fail(&["closed", "2024-06-10", "--market", "Dale"]).contains("no market"));
}
