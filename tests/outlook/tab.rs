use crate::support::{Office, View, daily, day, key};

#[test]
fn views() {
    let office = Office::new();
    let add = |last| office.add(&cropdesk::demo::prices::simulate(day(last))[..3]);
    add("2021-04-30");
    office.run(&["outlook"]);
    add("2021-07-12");
    let mut view = View::open(&office);
    insta::assert_snapshot!("list", view.press("4 down").screen());
    insta::assert_snapshot!("table", view.press("enter right").screen());
    insta::assert_snapshot!("scoreboard", view.press("b").screen());
    insta::assert_snapshot!("issued", view.press("right").screen());
    insta::assert_snapshot!("decomposition", view.press("d").screen());
    insta::assert_snapshot!("tests", view.press("right").screen());
    insta::assert_snapshot!("weekly", view.press("esc p").wait_for("in the week of").screen());
    insta::assert_snapshot!("small", view.press("p m ets enter").wait_for("About").resize(60, 20).screen());
}

#[test]
fn a_series_without_an_outlook_says_why() {
    let office = Office::new();
    office.add(&[(key("Garlic"), daily("2024-01-01", (0..70).map(|at| 50.0 + f64::from(at % 5))))]);
    assert!(View::open(&office).press("4").screen().contains("needs 6 months"));
}
