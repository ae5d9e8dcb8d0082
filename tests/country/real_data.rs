use std::collections::BTreeMap;

use cropdesk::analysis::Progress;
use cropdesk::jobs::Work;
use cropdesk::market::{Day, Market};

use crate::support::{Office, day, shared};

fn market(file: &str) -> Market {
    let office = Office::new();
    office.run(&["import", "prices", &shared(&format!("data/{file}"))]);
    Work::new(&office.store(), &Progress::default()).market().unwrap().clone()
}

/// How many series of each market were bridged on each day, leaving out changes that were taken back.
fn bridged(market: &Market) -> BTreeMap<(Day, &str), usize> {
    let mut counts = BTreeMap::new();
    for series in market.quoted().filter(|series| (series.scale_on(Day(i32::MIN)) - 1.0).abs() > 1e-9) {
        series
            .rebases
            .iter()
            .for_each(|change| *counts.entry((change.day, series.key.market.as_str())).or_default() += 1);
    }
    counts
}

#[test]
#[ignore = "needs ../shared"]
fn israel_s_new_shekel_is_bridged() {
    let market = market("prices/israel-monthly.xlsx");
    let in_1986 = market.quoted().flat_map(|series| &series.rebases).filter(|change| change.day == day("1986-01-01"));
    let factors: Vec<f64> = in_1986.map(|change| change.factor).collect();
    assert!(factors.len() > 20 && factors.iter().all(|&factor| factor == 0.001), "{factors:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn no_market_that_kept_its_currency_is_taken_to_have_changed_it() {
    let countries =
        ["kenya", "ethiopia", "sri-lanka", "bangladesh", "pakistan"].map(|name| format!("countries/wfp-{name}.csv.gz"));
    let others = ["countries/fews-nigeria.xlsx", "prices/kalimati-2014-2024.csv", "prices/korea-5veg-daily.csv"];
    let mut together = Vec::new();
    for file in countries.iter().map(String::as_str).chain(others) {
        let market = market(file);
        let bridged = bridged(&market);
        println!(
            "{file}: {} left out, {} bridged",
            market.quoted().map(|series| series.doubts.len()).sum::<usize>(),
            bridged.len()
        );
        together.extend(bridged.into_iter().filter(|(_, count)| *count > 2).map(|found| format!("{file}: {found:?}")));
    }
    assert_eq!(together, Vec::<String>::new());
}

#[test]
#[ignore = "needs ../shared"]
fn kaura_namoda_s_slip_is_left_out() {
    let market = market("countries/fews-nigeria.xlsx");
    let in_market = market.quoted().filter(|series| series.key.market == "Kaura Namoda");
    assert!(in_market.flat_map(|series| &series.doubts).any(|doubt| doubt.price == 8340.0));
}
