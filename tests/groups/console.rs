//! The Groups tab.

use cropdesk::jobs::{all_jobs, fingerprint, groups};
use cropdesk::store::JobRecord;
use insta::assert_snapshot;

use crate::simulated::{office, walk};
use crate::support::{Office, View, daily, key};

/// With the other tabs' jobs recorded as done, since a view would wait for all their models.
fn open(office: &Office) -> View {
    let store = office.store();
    for job in all_jobs().into_iter().filter(|job| **job != groups::JOB) {
        let inputs = fingerprint((job.version, store.revision().unwrap()));
        store.save_job_record(job.id, &JobRecord { inputs, error: None }).unwrap();
    }
    View::open(office)
}

#[test]
fn each_view_at_80_by_24() {
    let office = office();
    let mut view = open(&office);
    assert_snapshot!("list", view.press("6 n").screen());
    for (key, name) in [
        ("enter", "epochs"),
        ("g", "groups"),
        ("f", "tree"),
        ("t", "table"),
        ("r", "plot"),
        ("v", "gallery"),
        ("d", "diagnostics"),
    ] {
        assert_snapshot!(name, view.press(key).screen());
        assert!(view.press("esc").screen().contains("turned more restless"), "{name}");
    }
}

#[test]
fn products_that_move_together_and_markets_that_lead() {
    assert_snapshot!("together", open(&crate::together::office()).press("6 T").screen());
    let office = crate::leaders::office();
    let mut view = open(&office);
    assert_snapshot!("leaders", view.press("6 L down").screen());
    assert!(view.press("home").screen().contains("Town 02 leads 4 markets."));
}

#[test]
fn the_tab_catches_up_with_a_new_day() {
    let office = Office::new();
    let prices = walk(1, 201, |_| (0.5, 0.1));
    office.add(&[(key("Leek"), daily("2024-01-01", prices[..200].to_vec()))]);
    office.run(&["groups"]);
    office.add(&[(key("Leek"), daily("2024-01-01", prices))]);
    open(&office).press("6").wait_for("From 201 daily prices");
}

#[test]
fn the_cut_moves_and_returns_to_the_knee() {
    let office = office();
    let mut view = open(&office);
    let at_the_knee = view.press("6 g").screen();
    assert!(view.press("c 0 enter").screen().contains("fall into 10 groups"));
    assert!(view.press("- -").screen().contains("fall into 8 groups"));
    assert!(view.press("c tall enter").screen().contains("give a height of 0 or more"));
    assert_eq!(view.press("c enter").screen(), at_the_knee);
}

#[test]
fn the_plot_zooms_to_the_newest_dates_and_moves() {
    let office = office();
    let mut view = open(&office);
    let whole = view.press("6 r").screen();
    let zoomed = view.press("+ +").screen();
    assert!(whole.contains("Jan 2018") && !zoomed.contains("2018") && zoomed.contains("Zoomed 4 times"));
    assert_ne!(view.press("left down").screen(), zoomed);
    assert_eq!(view.press("- -").screen(), whole);
}

#[test]
fn a_branch_opens_and_closes() {
    let office = office();
    let mut view = open(&office);
    let top = view.resize(80, 9).press("6 f").screen();
    assert!(top.contains("+2") && top.contains("Tomato"));
    assert!(!view.press("enter").screen().contains("Tomato"));
    assert_eq!(view.press("esc").screen(), top);
}

#[test]
fn a_setting_is_changed_from_the_console() {
    let office = Office::new();
    office.add(&[(key("Leek"), daily("2024-01-01", walk(1, 120, |_| (0.5, 0.1))))]);
    open(&office).press("6 d s groups.delay enter 7 enter").wait_for("Delay 7, as set.");
}

#[test]
fn short_records_say_what_they_need() {
    let office = Office::new();
    assert!(open(&office).press("6").screen().contains("cropdesk import prices"));
    office.add(&[(key("Leek"), daily("2024-01-01", [2.0; 9]))]);
    let screen = open(&office).press("6 g").screen();
    assert!(screen.contains("needs 60 quotes, has 9") && screen.contains("cropdesk import prices"));
}

#[test]
fn every_view_survives_any_size_and_any_series() {
    let office = office();
    office.add(&[(key("Salt"), daily("2020-01-01", [2.0; 100]))]);
    let mut view = open(&office);
    view.press("6");
    for (columns, rows) in [(1, 1), (20, 5), (130, 40)] {
        for (key, filter) in ["enter", "g", "f", "t", "r", "v", "d", "T", "L"]
            .into_iter()
            .flat_map(|key| [(key, "salt"), (key, "truffle")])
        {
            view.resize(columns, rows).press(&format!("/ {filter} enter {key}"));
            for key in ["m", "left", "+", "down", "m"] {
                assert_eq!(view.press(key).screen().split('\n').count(), usize::from(rows));
            }
            view.press("esc esc");
        }
    }
}
