//! Results follow the data, whichever process brings it.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use cropdesk::analysis::Progress;
use cropdesk::jobs::{Job, JobState, Work};

use crate::support::{BINARY, Office, Pty, daily, key};

#[test]
fn another_process_changes_the_price_and_the_call_with_no_key_pressed() {
    let office = Office::small_market();
    let (mut prices, mut calls) = (Pty::open(&office), Pty::open(&office));
    prices.send("2").wait_for("Series");
    calls.send("3");
    let row = |screen: &str| {
        screen.lines().find(|line| line.starts_with("> Carrot")).unwrap_or("").chars().take(32).collect::<String>()
    };
    for (date, price) in [("2019-07-01", "3.33"), ("2019-07-02", "0.555")] {
        let file =
            format!("date,product,market,level,unit,currency,price\n{date},Carrot,Simulated,wholesale,kg,$,{price}\n");
        office.run(&["import", "prices", office.file("day.csv", file)]);
        prices.wait_until(price, |screen| row(screen).contains(price));
        calls.wait_for(price);
    }
}

#[test]
fn the_demo_is_marked_and_a_key_brings_the_next_day() {
    let office = Office::new();
    let mut console = Pty::spawn(&office, &[BINARY, "demo"], &[]);
    console.wait_for("SIMULATED").send("2").wait_for("30 Jun 2026").send("N").wait_for("1 Jul 2026");
}

#[test]
fn unchanged_data_costs_nothing() {
    let office = Office::small_market();
    assert!(office.run(&["update"]).contains("Trend"));
    assert_eq!(office.run(&["update"]), "Everything is up to date.\n");
}

#[test]
fn only_changed_series_are_recomputed_and_a_panic_is_that_series_reason() {
    const COUNTS: cropdesk::jobs::SeriesCache<usize> = cropdesk::jobs::SeriesCache::new("count", 1);
    static RUNS: AtomicUsize = AtomicUsize::new(0);
    let job = Job {
        id: "Counting",
        version: 1,
        run: |work| {
            COUNTS.refresh(
                work,
                |series| series.digest,
                |series| {
                    RUNS.fetch_add(1, SeqCst);
                    assert!(series.name != "Bad", "planted");
                    Ok(series.history.all().len())
                },
            )
        },
        ..cropdesk::jobs::consumers::JOB
    };
    let (office, progress) = (Office::new(), Progress::default());
    let store = office.store();
    office.add(&["Bad", "Okra", "Yam"].map(|name| (key(name), daily("2024-01-01", [1.0]))));
    Work::new(&store, &progress).update(&job).unwrap();
    office.add(&[(key("Yam"), daily("2024-01-02", [1.0]))]);
    assert_eq!(job.state(&store).unwrap(), JobState::Stale);
    let work = Work::new(&store, &progress);
    work.update(&job).unwrap();
    assert_eq!(RUNS.load(SeqCst), 4);
    let result = |name| COUNTS.last(&work, work.select_one(name).unwrap().id).unwrap().unwrap();
    assert_eq!((result("Okra"), result("Yam")), (Ok(1), Ok(2)));
    assert_eq!(result("Bad"), Err(cropdesk::analysis::Reason::Failed));
}

#[test]
fn a_panic_in_a_job_is_its_error() {
    let (office, progress) = (Office::new(), Progress::default());
    let (store, job) = (
        office.store(),
        Job { id: "Failing", version: 1, run: |_| panic!("planted"), ..cropdesk::jobs::consumers::JOB },
    );
    assert!(Work::new(&store, &progress).update(&job).is_err());
    assert_eq!(job.state(&store).unwrap(), JobState::Failed("internal error: planted".into()));
}

#[test]
fn a_quote_that_arrives_between_two_jobs_is_not_missed() {
    let (office, progress) = (Office::new(), cropdesk::analysis::Progress::default());
    let prices = (0..100).map(|day| 50.0 + f64::from(day % 9));
    office.add(&[(key("Leek"), daily("2024-01-01", prices))]);
    let store = office.store();
    let work = cropdesk::jobs::Work::new(&store, &progress);
    work.market().unwrap();
    office.add(&[(key("Leek"), daily("2024-04-10", [70.0]))]);
    (cropdesk::jobs::trend::JOB.run)(&work).unwrap();
    assert_eq!(office.csv(&["trend"])[0]["origin"], "2024-04-10");
}

#[test]
fn one_quote_dated_far_ahead_moves_no_other_series() {
    let (office, today) = (Office::new(), cropdesk::market::Day::today());
    let prices = || daily(&(today - 399).to_string(), (0..400).map(|day| 50.0 + f64::from(day % 9)));
    office.add(&["Kale", "Leek", "Okra"].map(|name| (key(name), prices())));
    office.add(&[(key("Okra"), daily(&(today + 200).to_string(), [50.0]))]);
    for command in ["trend", "outlook"] {
        assert_eq!(office.csv(&[command, "Leek"])[0]["origin"], today.to_string());
    }
}

#[test]
fn nor_does_one_misdated_in_an_archive() {
    let office = Office::new();
    let prices = || daily("2020-01-01", (0..100).map(|day| 50.0 + f64::from(day % 9)));
    office.add(&(0..12).map(|number| (key(&format!("Crop {number}")), prices())).collect::<Vec<_>>());
    office.add(&[(key("Crop 0"), daily("2020-09-04", [50.0]))]);
    for command in ["trend", "bulletin"] {
        assert_eq!(office.csv(&[command]).len(), 12, "{command}");
    }
}
