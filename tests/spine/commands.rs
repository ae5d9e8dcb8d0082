//! What scripts rely on: fields, filters and exit codes.

use std::io::Read;
use std::process::Stdio;

use crate::support::{Office, daily, key};

#[test]
fn csv_fields_are_the_documented_ones() {
    let office = Office::small_market();
    let header = |command| office.run(&[command, "--format", "csv"]).lines().next().unwrap().to_owned();
    let series = "series,product,variety,market,level,unit,currency,every";
    assert_eq!(header("series"), format!("{series},first,last,quotes,region"));
    assert_eq!(header("prices"), format!("{series},date,price,low,high,volume,region,mark"));
}

#[test]
fn a_whole_name_wins_and_no_match_suggests_the_nearest() {
    let office = Office::new();
    office.add(&["Onion", "Onion Green", "Garlic"].map(|name| (key(name), daily("2024-01-01", [1.0]))));
    assert_eq!(office.csv(&["series", "ONION"]).len(), 1);
    assert_eq!(office.csv(&["series", "nio"]).len(), 2);
    assert!(office.fail(&["series", "garlik"]).contains("nearest are \"Garlic\""));
    assert_eq!(office.output(&["series", "garlik"]).status.code(), Some(1));
    assert_eq!(office.output(&["prices", "--every", "year"]).status.code(), Some(2));
}

#[test]
fn weeks_run_from_monday_and_json_has_numbers() {
    let office = Office::new();
    office.add(&[(key("Okra"), daily("2024-01-06", [1.0, 2.0, 4.0, 5.0, 9.0]))]);
    let json = office.run(&["prices", "--every", "week", "--to", "2024-01-09", "--format", "json"]);
    let rows: Vec<serde_json::Value> = serde_json::from_str(&json).unwrap();
    let found: Vec<_> =
        rows.iter().map(|row| (row["date"].as_str().unwrap(), row["price"].as_f64().unwrap())).collect();
    assert_eq!(found, [("2024-01-01", 1.5), ("2024-01-08", 4.5)]);
}

#[test]
fn names_stay_text() {
    let office = Office::new();
    office.add(&[(key("=SUM(A1)\x1b[2J\u{202e}"), daily("2024-01-01", [1.0]))]);
    assert!(!office.run(&["series"]).contains(['\x1b', '\u{202e}']));
    assert!(office.csv(&["series"])[0]["product"].starts_with("'=SUM"));
}

#[test]
fn a_closed_pipe_is_success() {
    let office = Office::small_market();
    for format in ["table", "csv", "json"] {
        let mut child = office.command(&["prices", "--format", format]).stdout(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        assert!(child.wait().unwrap().success(), "{format}");
    }
}

#[test]
fn the_demo_keeps_out_of_a_real_store() {
    let office = Office::small_market();
    assert!(office.fail(&["demo", "--prepare", "--db", "store.db"]).contains("store of its own"));
    let path = office.run(&["demo", "--prepare"]);
    assert_eq!(office.csv(&["series", "--db", path.trim()]).len(), 17 + 3 * 7);
    assert_eq!(office.csv(&["series"]).len(), 4);
}

#[test]
fn completions_and_man_pages_cover_the_commands() {
    let office = Office::new();
    assert!(office.run(&["completions", "bash"]).contains("backtest"));
    office.run(&["man", "man1"]);
    assert!(std::fs::read_to_string(office.folder().join("man1/cropdesk-trend.1")).unwrap().contains("classes"));
}

/// Every line of the README that starts with `cropdesk `, in order, but for those that open the console or
/// would fetch from a publisher.
#[test]
fn the_readmes_commands_run() {
    let office = Office::new();
    office.file("data/us-produce-cpi.csv", include_str!("../../data/us-produce-cpi.csv"));
    let lines = include_str!("../../README.md").lines().filter_map(|line| line.strip_prefix("cropdesk "));
    let commands = lines.map(|line| line.split('#').next().unwrap().split_whitespace().collect::<Vec<_>>());
    let ran = commands
        .filter(|args| !matches!(args[..], [] | ["demo"] | ["pull", ..]))
        .inspect(|args| _ = office.run(args))
        .count();
    assert!(ran >= 5);
}
