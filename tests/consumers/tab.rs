use cropdesk::demo::consumers;

use crate::support::{Office, View};

fn survey() -> (Office, View) {
    let office = Office::new();
    consumers::add(&office.store()).unwrap();
    let mut view = View::open(&office);
    view.press("7");
    (office, view)
}

#[test]
fn views() {
    let (_office, mut view) = survey();
    insta::assert_snapshot!("segments", view.screen());
    insta::assert_snapshot!("profile", view.press("down enter").screen());
    insta::assert_snapshot!("map", view.press("m").screen());
    insta::assert_snapshot!("map_by_age", view.press("c Age enter left").screen());
    insta::assert_snapshot!("members", view.press("v").screen());
    insta::assert_snapshot!("roles", view.press("r down down down down").screen());
    insta::assert_snapshot!("prediction", view.press("p Offer enter").screen());
    insta::assert_snapshot!("income", view.press("i").screen());
    insta::assert_snapshot!("channels", view.press("x").screen());
    insta::assert_snapshot!("evidence", view.press("d").screen());
    insta::assert_snapshot!("small", view.press("esc").resize(60, 20).screen());
}

#[test]
fn every_view_fits_any_window() {
    let (_office, mut view) = survey();
    for key in ["enter", "m", "v", "r", "i", "x", "d", "esc"] {
        view.press(key);
        for (columns, rows) in [(1, 1), (20, 6), (60, 20), (200, 60)] {
            let screen = view.resize(columns, rows).screen();
            assert!(columns < 60 || screen.contains(consumers::TABLE), "{screen}");
        }
    }
}

#[test]
fn a_segment_opens_and_esc_returns() {
    let (_office, mut view) = survey();
    assert!(view.press("o").screen().contains("simulated survey > "));
    assert!(view.press("esc").screen().contains("900 consumers fall into 4"));
}

#[test]
fn a_role_changed_in_the_console_is_everyones() {
    let (office, mut view) = survey();
    view.press("r down enter ignore enter").wait_for("chosen");
    assert_eq!(office.csv(&["consumers", "--roles"])[1]["role"], "ignore");
}

#[test]
fn the_empty_view_says_what_to_import() {
    let office = Office::new();
    assert!(View::open(&office).press("7").screen().contains("cropdesk import consumers FILE"));
}
