//! `cropdesk groups`, and the job behind it.

use std::collections::BTreeMap;

use cropdesk::analysis::Progress;
use cropdesk::jobs::{Work, groups};
use cropdesk::market::Day;

use crate::reference::{self, RQA};
use crate::simulated::{office, walk};
use crate::support::{Office, column, daily, key, shared};

type Rows = Vec<BTreeMap<String, String>>;

#[test]
fn the_csv_has_the_fixed_fields_and_the_planted_groups() {
    let office = office();
    let output = office.output(&["groups", "--format", "csv"]);
    assert!(output.stdout.starts_with(b"series,product,group,delay,dimension,threshold,rr,det,l,lam,tt,"));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "Skipped Truffle: needs 60 quotes, has 20\n");
    let rows = office.csv(&["groups", "--count", "3"]);
    for (kind, group) in [("Garlic", "1"), ("Onion", "2"), ("Tomato", "3")] {
        let of_kind: Vec<_> = rows.iter().filter(|row| row["series"].starts_with(kind)).collect();
        assert!(of_kind.len() == 3 && of_kind.iter().all(|row| row["group"] == group), "{kind}");
    }
}

#[test]
fn a_filter_selects_rows_and_leaves_the_groups_alone() {
    let office = office();
    let all = office.csv(&["groups"]);
    let tomatoes: Rows = all.into_iter().filter(|row| row["series"].starts_with("Tomato")).collect();
    assert_eq!(office.csv(&["groups", "tomato"]), tomatoes);
    assert!(office.fail(&["groups", "tomatto"]).contains("the nearest are"));
}

#[test]
fn flags_reproduce_a_reference_case() {
    let office = Office::new();
    office.add(&[(key("Tied"), daily("2015-01-01", reference::series("tied_prices")))]);
    let rows = office.csv(&["groups", "--delay=25", "--dimension=4", "--threshold=0.1426533185", "--theiler=25"]);
    for (field, name) in [("rr", "RR"), ("det", "DET"), ("l", "L"), ("lam", "LAM"), ("tt", "TT"), ("entropy", "ENTR")] {
        let expected = RQA["cases"][5]["expected"][name].as_f64().unwrap();
        assert!((rows[0][field].parse::<f64>().unwrap() - expected).abs() < 1e-9, "{field}");
    }
    let epochs = office.csv(&["groups", "--delay=25", "--dimension=4", "--step=50", "--show=epochs"]);
    let expected = RQA["epochs"]["rows"][1]["TT"].as_f64().unwrap();
    assert!((epochs[1]["tt"].parse::<f64>().unwrap() - expected).abs() < 1e-9);
}

#[test]
fn flags_never_replace_the_shared_results_and_settings_do() {
    let office = office();
    let usual = office.csv(&["groups"]);
    assert_eq!(column(&office.csv(&["groups", "--delay", "3", "--cut", "1e6"]), "group"), ["1"; 10]);
    assert_eq!(column(&office.csv(&["groups", "--cut", "0"]), "group")[9], "10");
    assert_eq!(office.csv(&["groups"]), usual);
    cropdesk::jobs::settings::set(&office.store(), "groups.delay", Some("3")).unwrap();
    assert_eq!(column(&office.csv(&["groups"]), "delay"), ["3"; 10]);
    assert!(cropdesk::jobs::settings::set(&office.store(), "groups.delay", Some("0")).is_err());
}

#[test]
fn a_past_date_gives_what_a_store_that_ends_there_gives() {
    let (whole, cut_short, prices) = (Office::new(), Office::new(), walk(1, 500, |_| (0.5, 0.1)));
    whole.add(&[(key("Leek"), daily("2020-01-01", prices.clone()))]);
    cut_short.add(&[(key("Leek"), daily("2020-01-01", prices[..366].to_vec()))]);
    let before = cut_short.csv(&["groups"]);
    assert_eq!(whole.csv(&["groups", "--to", "2020-12-31"]), before);
    cut_short.add(&[(key("Leek"), daily("2021-01-01", prices[366..].to_vec()))]);
    assert_eq!(cut_short.csv(&["groups"]), whole.csv(&["groups"]));
    assert_ne!(cut_short.csv(&["groups"]), before);
}

#[test]
fn a_new_day_costs_the_job_no_study_and_the_command_catches_up() {
    let office = Office::new();
    let prices = walk(1, 560, |_| (0.5, 0.1));
    let store = office.store();
    let progress = Progress::default();
    let studied_after = |prices: &[f64]| {
        office.add(&[(key("Leek"), daily("2020-01-01", prices.to_vec()))]);
        let work = Work::new(&store, &progress);
        work.update(&groups::JOB).unwrap();
        groups::stored(&work).unwrap().unwrap().panels[0].members[0].study.quotes
    };
    assert_eq!([500, 501, 502].map(|count| studied_after(&prices[..count])), [500; 3]);
    assert_eq!(office.csv(&["groups"])[0]["quotes"], "502");
    // A long wait, and a change to an earlier quote, each bring a new study.
    assert_eq!(studied_after(&prices[..550]), 550);
    assert_eq!(studied_after(&[&[2.01], &prices[1..551]].concat()), 551);
}

#[test]
fn wild_flags_are_wrong_usage() {
    let office = Office::new();
    for flag in
        "--delay=0 --dimension=99 --threshold=0 --threshold=NaN --rate=2 --cut=-1 --epoch=5 --count=0".split(' ')
    {
        assert_eq!(office.output(&["groups", flag]).status.code(), Some(2), "{flag}");
    }
}

#[test]
fn a_change_is_offered_to_the_daily_review_for_a_week() {
    let office = office();
    let changes = office.csv(&["groups", "--show", "changes"]);
    assert_eq!(
        (column(&changes, "series"), column(&changes, "change")),
        (vec!["Lime".into()], vec!["turned more restless".into()])
    );
    let (day, store, progress): (Day, _, _) =
        (changes[0]["date"].parse().unwrap(), office.store(), Progress::default());
    let offered =
        [-1, 0, 6, 7].map(|days| groups::just_changed(&Work::new(&store, &progress), day + days).unwrap().len());
    assert_eq!(offered, [0, 1, 1, 0]);
}

#[test]
fn the_table_opens_with_words() {
    insta::assert_snapshot!(office().run(&["groups"]));
}

#[test]
#[ignore = "needs ../shared"]
fn kalimati_falls_into_useful_groups_with_few_marks() {
    let office = Office::new();
    office.run(&["import", "prices", &shared("data/prices/kalimati-2014-2024.csv")]);
    let groups = office.csv(&["groups", "--show", "groups"]);
    let sizes = groups.iter().filter(|row| row["by"] == "measures").map(|row| row["series"].parse().unwrap());
    let sizes: Vec<usize> = sizes.collect();
    assert!(sizes.len() >= 3 && sizes.iter().all(|&size| size >= 5 && 2 * size < sizes.iter().sum()), "{sizes:?}");
    let mut days = column(&office.csv(&["groups", "--show", "changes"]), "date");
    days.sort();
    assert!(days.len() > 20 && days.chunk_by(|a, b| a == b).all(|day| day.len() <= 4));
}
