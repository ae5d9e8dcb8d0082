//! The regular customers who have stopped coming.

use cropdesk::market::Day;
use cropdesk::methods::stats::generator;
use rand::RngExt;

use crate::support::{Office, View};
use crate::tables::import;

/// A year of purchases. Forty customers come at random throughout, and five others have habits of their own.
fn shop(more: &str) -> Office {
    let start: Day = "2024-01-01".parse().unwrap();
    let mut random = generator(1);
    let mut rows = String::from("Customer,Date,Product,Amount\n");
    let mut buy =
        |customer: &str, day: i32, amount: u32| rows += &format!("{customer},{},Leek,{amount}\n", start + day);
    for customer in 0..40 {
        (0..365).filter(|_| random.random_bool(0.1)).for_each(|day| buy(&format!("C{customer}"), day, 20));
    }
    (0..200).step_by(10).for_each(|day| buy("Cafe", day, 50));
    (0..200).step_by(5).for_each(|day| buy("Hotel", day, 300));
    [3, 5].into_iter().for_each(|day| buy("Twice", day, 9000));
    (0..320).step_by(60).for_each(|day| buy("Seldom", day, 900));
    (0..365).step_by(7).for_each(|day| buy("Weekly", day, 900));
    let office = Office::new();
    import(&office, rows + more, &[]);
    office
}

#[test]
fn those_who_stopped_are_listed_by_what_they_spent() {
    // The slip in a year must not make everyone look long gone.
    for more in ["", "C1,2026-05-01,Leek,20\n"] {
        let rows = shop(more).csv(&["consumers", "--lapsed"]);
        let listed: Vec<_> =
            rows.iter().map(|row| (row["customer"].as_str(), row["monthly"].parse().unwrap())).collect();
        assert_eq!(listed[..2], [("Hotel", 1800.0), ("Cafe", 150.0)]);
        assert!(listed.len() <= 3 && rows[0]["last"] == "2024-07-14" && rows[0]["days_away"] == "169", "{rows:?}");
    }
}

#[test]
fn the_tab_lists_them() {
    insta::assert_snapshot!(View::open(&shop("")).press("7 g").screen());
}

#[test]
fn a_survey_has_none() {
    let office = Office::new();
    import(&office, "a,b\n1,2\n", &[]);
    assert!(office.fail(&["consumers", "--lapsed"]).contains("purchases with dates"));
}
