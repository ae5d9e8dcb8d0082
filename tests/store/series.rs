//! Undoing, renaming, merging and hiding.

use cropdesk::market::SeriesKey;

use crate::support::{Office, daily, key};

fn prices(office: &Office) -> Vec<String> {
    office.stored(&["product", "unit", "price"])
}

fn two_series() -> Office {
    let office = Office::new();
    let by_quintal = SeriesKey { unit: "quintal".into(), ..key("Bhindi") };
    office.add(&[(by_quintal, daily("2024-01-01", [1000.0])), (key("Okra"), daily("2024-01-02", [11.0]))]);
    office
}

#[test]
fn undoing_an_undo_redoes() {
    let office = two_series();
    let before = prices(&office);
    office.run(&["undo"]);
    assert!(prices(&office).is_empty());
    assert!(office.fail(&["undo", "1"]).contains("already undone"));
    assert!(office.fail(&["undo", "3"]).contains("no batch 3"));
    office.run(&["undo", "2"]);
    assert_eq!(prices(&office), before);
}

#[test]
fn a_renamed_series_takes_files_under_both_names() {
    let office = two_series();
    office.run(&["edit", "rename", "Bhindi", "--product", "Lady finger", "--unit", "kg", "--factor", "0.01"]);
    let old = SeriesKey { unit: "quintal".into(), ..key("Bhindi") };
    let imported =
        office.add(&[(old, daily("2024-01-01", [1000.0, 1200.0])), (key("Lady finger"), daily("2024-01-03", [13.0]))]);
    assert_eq!((imported.quotes.added, imported.quotes.unchanged), (2, 1));
    assert_eq!(prices(&office), ["Lady finger kg 10", "Lady finger kg 12", "Lady finger kg 13", "Okra kg 11"]);
    assert!(office.fail(&["edit", "rename", "Okra", "--product", "Lady finger"]).contains("merge"));
    office.run(&["undo", "2"]);
    assert_eq!(prices(&office), ["Bhindi quintal 1000", "Bhindi quintal 1200", "Lady finger kg 13", "Okra kg 11"]);
    office.run(&["check"]);
}

#[test]
fn merging_different_units_needs_a_factor() {
    let office = two_series();
    let before = prices(&office);
    assert!(office.fail(&["edit", "merge", "Bhindi", "Okra"]).contains("factor"));
    office.run(&["edit", "merge", "Bhindi", "Okra", "--factor", "0.01"]);
    assert_eq!(prices(&office), ["Okra kg 10", "Okra kg 11"]);
    office.run(&["check"]);
    office.run(&["undo"]);
    assert_eq!(prices(&office), before);
}

#[test]
fn hiding_and_rescaling() {
    let office = two_series();
    office.run(&["edit", "hide", "Bhindi"]);
    assert_eq!(prices(&office), ["Okra kg 11"]);
    assert_eq!(office.csv(&["series", "--hidden"])[0]["product"], "Bhindi");
    office.run(&["edit", "show", "Bhindi"]);
    office.run(&["edit", "rescale", "Bhindi", "--to", "2024-01-01", "--factor", "0.001"]);
    assert_eq!(prices(&office), ["Bhindi quintal 1", "Okra kg 11"]);
}
