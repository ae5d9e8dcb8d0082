//! A slip or a new currency must change no figure that any command gives.

use std::collections::BTreeMap;

use cropdesk::demo::prices::CROPS;
use cropdesk::market::{Day, Quote};

use crate::simulated::{Prices, at};
use crate::support::{Office, View, daily, day, key};

const COMMANDS: [&[&str]; 5] =
    [&["today"], &["trend"], &["outlook"], &["groups"], &["impulse", "Garlic", "--with", "Onion", "--draws", "200"]];
/// Items about the planted fault itself are meant to differ.
const ABOUT_THE_FAULT: [&str; 2] = ["alerts", "older_alerts"];
const CHANGEOVER: &str = "2026-05-12";

fn market() -> Vec<Prices> {
    let crops = (1..).zip(&CROPS[..6]);
    crops
        .map(|(seed, crop)| (at("Central", crop.name), crop.quotes(seed, day("2021-01-04"), day("2026-06-27"))))
        .collect()
}

fn with(change: impl Fn(usize, &mut Vec<Quote>)) -> Office {
    let mut all = market();
    all.iter_mut().enumerate().for_each(|(series, (_, quotes))| change(series, quotes));
    let office = Office::new();
    office.add(&all);
    office
}

/// Each number must be the other store's.
#[track_caller]
fn assert_same_figures(planted: &Office, plain: &Office, tolerance: f64) {
    // Prices may be tiny, while a score or a percentage near zero has no relative error to speak of.
    let floor = |field: &str| if ["price", "base", "expected", "forecast"].contains(&field) { 0.0 } else { 1.0 };
    for command in COMMANDS {
        let (found, expected) = (planted.csv(command), plain.csv(command));
        assert!(
            found.len() == expected.len() && found.len() >= 6,
            "{command:?}: {} rows for {}",
            found.len(),
            expected.len()
        );
        let same = |field: &String, found: &BTreeMap<String, String>, expected: &BTreeMap<String, String>| match (
            found[field].parse::<f64>(),
            expected[field].parse::<f64>(),
        ) {
            (Ok(a), Ok(b)) => (a - b).abs() <= tolerance * b.abs().max(floor(field)),
            _ => found[field] == expected[field] || ABOUT_THE_FAULT.contains(&field.as_str()),
        };
        for (found, expected) in found.iter().zip(&expected) {
            let differing: Vec<_> = found.keys().filter(|field| !same(field, found, expected)).collect();
            assert!(differing.is_empty(), "{command:?} differs in {differing:?}:\n{found:?}\n{expected:?}");
        }
    }
}

/// The percentages that a bulletin gives, in its order.
fn published(office: &Office) -> Vec<String> {
    let percent = regex::Regex::new(r"[+-]?[\d.,]+%").unwrap();
    let found: Vec<String> = percent.find_iter(&office.run(&["bulletin"])).map(|found| found.as_str().into()).collect();
    assert!(found.len() >= 6);
    found
}

#[test]
fn a_tenfold_slip_gives_the_figures_of_a_missing_quote() {
    let slips =
        |series: usize, quote: &Quote| series == 0 && [day("2026-06-24"), day("2024-06-19")].contains(&quote.day);
    let planted = with(|series, quotes| {
        quotes.iter_mut().filter(|quote| slips(series, quote)).for_each(|quote| *quote = quote.scaled(10.0))
    });
    let plain = with(|series, quotes| quotes.retain(|quote| !slips(series, quote)));
    assert_eq!(planted.csv(&["prices", "--suspect"]).len(), 2);
    assert_same_figures(&planted, &plain, 1e-9);
    assert_eq!(published(&planted), published(&plain));
}

#[test]
fn a_new_currency_gives_the_figures_of_a_market_that_always_had_it() {
    // The factor is read from that day's moves, so it is exact only if the market did not also move.
    // Ranges are held in single precision, and on so few series their rounding is enough to grow other trees.
    let still = |quotes: &mut Vec<Quote>| {
        quotes.iter_mut().for_each(|quote| *quote = Quote::new(quote.day, quote.price));
        if let Ok(at) = quotes.binary_search_by_key(&day(CHANGEOVER), |quote| quote.day) {
            quotes[at] = Quote { day: quotes[at].day, ..quotes[at - 1] };
        }
    };
    for factor in [0.001, 1.0 / 7.5] {
        let changed = |day: Day| if day >= self::day(CHANGEOVER) { factor } else { 1.0 };
        let planted = with(|_, quotes| {
            still(quotes);
            quotes.iter_mut().for_each(|quote| *quote = quote.scaled(changed(quote.day)));
        });
        let plain = with(|_, quotes| {
            still(quotes);
            quotes.iter_mut().for_each(|quote| *quote = quote.scaled(factor));
        });
        assert_same_figures(&planted, &plain, 0.01);
        assert_eq!(published(&planted), published(&plain));
    }
}

#[test]
fn a_list_shows_no_change_that_rests_on_a_slip() {
    let office = Office::new();
    let quoted = |product, prices: [f64; 4]| (key(product), daily("2024-01-01", prices));
    office.add(&[quoted("Potato", [50.0, 50.0, 55.0, 550.0]), quoted("Yam", [50.0, 50.0, 500.0, 55.0])]);
    let screen = View::open(&office).press("2").wait_for("+10%").screen();
    assert!(!screen.contains("900%") && !screen.contains("89%"), "{screen}");
}
