//! Calls as issued: kept, never rewritten, and scored only if made in time.

use std::collections::BTreeMap;

use serde_json::json;

use crate::commands::{office, prices};
use crate::support::{Office, column, daily, day, key};

/// The first series' calls for 2022-03-15, after bringing the calls up to date.
fn issued(office: &Office) -> Vec<BTreeMap<String, String>> {
    office.run(&["trend"]);
    let rows = office.csv(&["trend", "crop00", "--issued"]).into_iter();
    rows.filter(|row| row["origin"] == "2022-03-15").collect()
}

fn quote(office: &Office, first: &str, days: usize, factor: f64) {
    let price = prices()[0].1[799].price * factor;
    office.add(&[(key("Crop00"), daily(first, vec![price; days]))]);
}

#[test]
fn other_dates_flags_and_backtests_issue_nothing() {
    let office = office(&prices());
    office.run(&["trend", "--as-of", "2022-03-15"]);
    office.run(&["trend", "--classes", "2"]);
    office.run(&["backtest", "trend", "--quick"]);
    assert!(office.csv(&["trend", "--issued"]).is_empty());
}

#[test]
fn the_last_call_before_the_outcome_is_scored_and_none_is_rewritten() {
    let office = office(&prices());
    let first = issued(&office);
    assert_eq!(column(&first, "verdict"), ["open"]);
    quote(&office, "2022-03-15", 1, 1.3);
    assert_eq!(column(&issued(&office), "verdict"), ["replaced", "open"]);
    quote(&office, "2022-03-16", 7, 1.6);
    let scored = issued(&office);
    let verdict = if scored[1]["class"] == "up" { "right" } else { "wrong" };
    assert_eq!(column(&scored, "verdict"), ["replaced", verdict]);
    assert_eq!(column(&scored, "actual"), ["up", "up"]);

    quote(&office, "2022-03-14", 1, 0.9);
    office.store().clear_results().unwrap();
    assert_eq!(issued(&office), scored);
    for field in ["class", "probability", "issued", "batch"] {
        assert_eq!(scored[0][field], first[0][field]);
    }
}

#[test]
fn a_call_made_after_its_outcome_was_seen_and_undone_does_not_count() {
    let office = office(&prices());
    issued(&office);
    quote(&office, "2022-03-16", 7, 1.4);
    issued(&office);
    office.run(&["undo"]);
    quote(&office, "2022-03-15", 1, 1.3);
    assert_eq!(column(&issued(&office), "verdict"), ["open", "late"]);
}

#[test]
fn each_horizon_is_scored_when_its_own_week_has_ended() {
    let office = office(&prices());
    issued(&office);
    quote(&office, "2022-03-16", 7, 1.4);
    quote(&office, "2022-03-23", 7, 0.6);
    let actual = |ahead| office.csv(&["trend", "crop00", "--issued", "--ahead", ahead])[0]["actual"].clone();
    assert_eq!(["1", "2", "4"].map(actual), ["up", "down", ""]);
}

#[test]
fn a_call_of_release_0_1_is_still_scored_against_the_mean() {
    let office = Office::new();
    office.add(&[(key("Leek"), daily("2024-01-01", [100.0; 69].into_iter().chain([70.0])))]);
    let call = json!({"origin": "2024-03-10", "class": "down", "odds": [0.94, 0.04, 0.02], "cuts": {"steady": 0.02, "sharp": null}});
    let issue = json!({"model": "default", "call": call, "mean": 95.7, "last_quote": 70.0});
    let store = office.store();
    store.issue("trend", store.revision().unwrap(), &[(1, day("2024-03-10"), issue)]).unwrap();
    // Above the last quote, and below the mean.
    office.add(&[(key("Leek"), daily("2024-03-11", [80.0; 7]))]);
    let row = &office.csv(&["trend", "--issued"])[0];
    assert_eq!(
        ["against", "probability", "actual", "verdict"].map(|field| &row[field][..]),
        ["mean", "0.94", "down", "right"]
    );
}
