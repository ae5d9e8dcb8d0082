//! `outlook` and `backtest outlook`, through the real binary.

use std::collections::BTreeMap;

use cropdesk::analysis::Progress;
use cropdesk::jobs::{Work, outlook};
use cropdesk::market::Quote;

use crate::samples::seasonal;
use crate::support::{Office, assert_close, daily, day, key, shared};

fn stock(office: &Office, last: &str) {
    office.add(&[(key("Garlic"), seasonal(1, last)), (key("Onion"), seasonal(2, last))]);
}

fn office(last: &str) -> Office {
    let office = Office::new();
    stock(&office, last);
    office
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn number(row: &BTreeMap<String, String>, field: &str) -> f64 {
    row[field].parse().unwrap()
}

#[test]
fn csv_has_the_promised_fields() {
    let text = office("2019-12-31").run(&words("outlook garlic --horizon 2 --format csv"));
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(
        lines[0],
        "series,product,origin,model,horizon,period,forecast,low80,high80,low95,high95,latest,latest_date,change,market,region"
    );
    assert!(lines[2].starts_with("Garlic,Garlic,2019-12-31,default,2,2020-02-01,") && lines.len() == 3);
}

#[test]
fn a_store_that_ends_there_as_of_and_the_backtest_agree() {
    let (then, later) = (office("2019-06-30"), office("2020-12-31"));
    later.run(&["outlook"]);
    for flags in ["", " --every week --horizon 13", " --model arima-svr --order 1,1,0,1,1,0"] {
        let live = then.csv(&words(&format!("outlook onion{flags}")));
        assert_eq!(later.csv(&words(&format!("outlook onion --as-of 2019-06-30{flags}"))), live);
        let mut replayed =
            later.csv(&words(&format!("backtest outlook --from 2019-06-30 --to 2019-06-30 --detail{flags}")));
        replayed.retain_mut(|row| row.remove("actual").is_some() && row["series"] == "Onion");
        assert_eq!(replayed, live);
    }
}

#[test]
fn the_summary_is_the_mean_of_the_detail() {
    let office = office("2019-12-31");
    let mut detail = office.csv(&words("backtest outlook --from 2018-01-01 --detail"));
    detail.retain(|row| !row["actual"].is_empty());
    let errors: f64 = detail.iter().map(|row| (number(row, "actual") / number(row, "forecast")).ln().abs()).sum();
    let summary = &office.csv(&words("backtest outlook --from 2018-01-01"))[0];
    let count = detail.len() as f64;
    assert_close(&[number(summary, "forecasts"), number(summary, "error")], &[count, errors / count], 1e-12);
}

#[test]
fn forecasts_are_kept_as_issued_and_other_runs_issue_nothing() {
    let office = office("2019-06-30");
    let issued = office.csv(&words("outlook garlic"));
    stock(&office, "2019-07-31");
    office.run(&words("outlook --as-of 2019-07-31"));
    office.run(&words("outlook --model ets"));
    office.run(&words("backtest outlook"));
    // Corrected history changes the backtest, but not what was issued.
    office.add(&[(key("Garlic"), seasonal(9, "2019-08-31"))]);
    let scored = office.csv(&words("outlook garlic --issued"));
    assert_eq!(scored.iter().map(|row| &row["origin"]).collect::<Vec<_>>(), ["2019-06-30"; 2]);
    let band = number(&issued[0], "high80") - number(&issued[0], "low80");
    assert_close(&[number(&scored[1], "forecast")], &[number(&issued[0], "forecast")], band / 40.0);
}

#[test]
fn an_outcome_outside_its_band_is_reported() {
    let office = office("2019-06-30");
    office.add(&[(key("Onion"), daily("2019-07-01", [400.0; 31]))]);
    office.add(&[(key("Garlic"), vec![Quote::new(day("2019-07-31"), seasonal(1, "2019-07-01").pop().unwrap().price)])]);
    office.run(&["outlook"]);
    let (store, progress) = (office.store(), Progress::default());
    let surprises = outlook::surprises(&Work::new(&store, &progress), None).unwrap();
    assert_eq!(surprises.len(), 1);
    assert_eq!((surprises[0].2.actual, surprises[0].2.step.period), (400.0, day("2019-07-01")));
}

#[test]
fn wrong_flags_are_refused_with_the_cause() {
    let office = office("2015-12-31");
    let cases = [
        ("outlook --horizon 13", "1 to 12 months"),
        ("outlook --horizon 0 --every week", "1 to 13 weeks"),
        ("outlook --every day", "choose one of week, month"),
        ("outlook --model lstm", "arima-svr"),
        ("outlook --order 9,1,1", "highest orders"),
        ("outlook --every week --order 1,1,0,1,1,0", "p,d,q only"),
        ("backtest outlook --from 2020-01-01 --to 2019-01-01", "--from is after --to"),
    ];
    for (line, cause) in cases {
        let output = office.output(&words(line));
        assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(cause), "{line}");
    }
}

#[test]
fn for_people_it_answers_in_words() {
    let office = office("2019-09-14");
    insta::assert_snapshot!("outlook", office.run(&words("outlook garlic")));
    insta::assert_snapshot!("diagnostics", office.run(&words("outlook garlic --diagnostics --order 1,1,0,1,1,0")));
    insta::assert_snapshot!("backtest", office.run(&words("backtest outlook --from 2018-01-01")));
}

#[test]
fn many_series_without_an_outlook_are_summed_up() {
    let office = office("2016-12-31");
    office.add(&Vec::from_iter((0..40).map(|at| (key(&format!("Herb {at:02}")), daily("2016-11-01", [5.0; 61])))));
    let said = String::from_utf8(office.output(&["outlook"]).stderr).unwrap();
    assert!(said.starts_with("40 series, such as \"Herb 00\" and \"Herb 01\", have under the 6 months"), "{said}");
    assert!(said.lines().count() <= 3, "{said}");
}

fn errors(office: &Office, line: &str) -> BTreeMap<String, f64> {
    office.csv(&words(line)).iter().map(|row| (row["model"].clone(), number(row, "error"))).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn it_beats_both_baselines_on_the_us_files() {
    for (file, every) in [("us-produce-cpi.csv", "month"), ("us-farm-retail-weekly.csv", "week")] {
        let office = Office::new();
        office.run(&["import", "prices", &shared(&format!("data/prices/{file}"))]);
        let errors = errors(&office, &format!("backtest outlook --every {every} --from 2010-01-01"));
        assert!(errors["default"] < errors["last"].min(errors["last-year"]), "{file}: {errors:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn its_bands_hold_on_kalimati() {
    let office = Office::new();
    office.run(&["import", "prices", &shared("data/prices/kalimati-2014-2024.csv")]);
    let scores = &office.csv(&words("backtest outlook --from 2018-01-01 --to 2023-12-31"))[0];
    assert!((0.76..=0.84).contains(&number(scores, "held80")) && (0.92..=0.97).contains(&number(scores, "held95")));
}

#[test]
fn a_still_price_that_has_just_stepped_is_inside_its_next_band() {
    for (days, stepped) in [(1461, 3), (1461, 10), (1471, 5)] {
        let office = crate::support::Office::new();
        let prices = (0..days).map(|day| if day < days - stepped { 5.0 } else { 6.0 });
        office.add(&[(crate::support::key("Salt"), crate::support::daily("2020-01-01", prices))]);
        let row = &office.csv(&["outlook"])[usize::from(days > 1461)];
        let [low, high] = ["low95", "high95"].map(|field| row[field].parse::<f64>().unwrap());
        assert!((low..=high).contains(&6.0), "{days} {stepped}: {row:?}");
    }
}
