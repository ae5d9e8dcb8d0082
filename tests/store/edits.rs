//! Edits are rules, not copies.

use crate::support::Office;
use crate::{alerts, carry, import, onions, prices, quotes, run};

const TO_KILOGRAMS: &str = "edit rename Garlic --unit kg --factor 0.01";

fn garlic() -> Office {
    let office = Office::new();
    import(&office, "a.csv", &["2024-12-01,Garlic,C,quintal,9000"]);
    office
}

#[test]
fn a_conversion_applies_once_whoever_else_makes_it() {
    let [field, desk] = [garlic(), Office::new()];
    carry(&field, &desk, &[]);
    run(&field, TO_KILOGRAMS);
    run(&desk, TO_KILOGRAMS);
    carry(&field, &desk, &["--all"]);
    import(&desk, "b.csv", &["2024-12-02,Garlic,C,quintal,9100"]);
    assert_eq!(quotes(&desk), ["Garlic kg 1 90", "Garlic kg 2 91"]);
}

#[test]
fn two_offices_different_edits_both_hold() {
    let [field, desk] = [garlic(), Office::new()];
    carry(&field, &desk, &[]);
    run(&field, "edit rename Garlic --product Lasun");
    run(&desk, TO_KILOGRAMS);
    carry(&field, &desk, &["--all"]);
    carry(&desk, &field, &["--all"]);
    assert_eq!([quotes(&desk), quotes(&field)], [["Lasun kg 1 90"]; 2]);
}

#[test]
fn undoing_one_edit_beneath_another_leaves_the_other() {
    let office = garlic();
    run(&office, TO_KILOGRAMS);
    run(&office, "edit rename Garlic --product Lasun");
    run(&office, "fix Lasun 2024-12-01 90.7");
    assert_eq!(quotes(&office), ["Lasun kg 1 90.7"]);
    run(&office, "undo 2");
    assert_eq!(quotes(&office), ["Lasun quintal 1 9070"]);
    run(&office, "undo 5");
    run(&office, "undo 3");
    assert_eq!(quotes(&office), ["Garlic kg 1 90.7"]);
}

#[test]
fn a_later_word_on_what_a_unit_is_worth_stands() {
    let office = garlic();
    run(&office, "edit rename Garlic --unit kg");
    run(&office, "edit rename Garlic --unit quintal");
    run(&office, TO_KILOGRAMS);
    assert_eq!(quotes(&office), ["Garlic kg 1 90"]);
}

#[test]
fn a_rescale_follows_the_undoing_of_imports() {
    let office = Office::new();
    import(&office, "a.csv", &onions(&[(1, 40_000.0), (2, 40_000.0)]));
    import(&office, "wrong.csv", &onions(&[(1, 77_000.0), (2, 77_000.0)]));
    run(&office, "edit rescale Onion --to 2024-12-02 --factor 0.001");
    run(&office, "undo 2");
    assert_eq!(prices(&office), [40.0, 40.0]);
    run(&office, "undo 1");
    assert!(prices(&office).is_empty());
}

#[test]
fn a_rescale_applies_once_to_later_files_to_exports_and_between_offices() {
    let [field, desk] = [Office::new(), Office::new()];
    import(&field, "b.csv", &onions(&[(2, 40_000.0), (3, 41_000.0), (5, 42.0)]));
    carry(&field, &desk, &[]);
    run(&field, "edit rescale Onion --to 2024-12-03 --factor 0.001");
    run(&desk, "edit rescale Onion --to 2024-12-04 --factor 0.001");
    assert!(desk.fail(&["edit", "rescale", "Onion", "--to", "2024-12-04", "--factor", "0.001"]).contains("already"));
    import(&field, "rolling.csv", &onions(&[(1, 39_000.0), (3, 41_000.0), (5, 42.0), (6, 43.0)]));
    field.file("export.csv", run(&field, "prices --format csv"));
    assert!(run(&field, "import prices export.csv").contains("5 unchanged"));
    carry(&field, &desk, &[]);
    assert_eq!([prices(&field), prices(&desk)], [[39.0, 40.0, 41.0, 42.0, 43.0]; 2]);
}

#[test]
fn a_rename_hides_no_conflict() {
    let [field, desk] = [Office::new(), Office::new()];
    import(&field, "a.csv", &["2024-12-30,Bhindi,C,kg,40"]);
    carry(&field, &desk, &[]);
    run(&desk, "edit rename Bhindi --product Okra");
    import(&desk, "d.csv", &["2024-12-31,Okra,C,kg,48"]);
    import(&field, "e.csv", &["2024-12-31,Bhindi,C,kg,45"]);
    assert!(carry(&field, &desk, &[]).contains("1 conflict"));
    assert!(alerts(&desk).contains("conflict"));
    run(&desk, "fix Okra 2024-12-31 --confirm");
    assert_eq!((prices(&desk), desk.store().conflicts().unwrap().len()), (vec![40.0, 45.0], 0));
}

#[test]
fn a_rescale_and_a_fix_hold_in_an_office_that_has_not_the_rename() {
    let [field, desk] = [Office::new(), Office::new()];
    import(&field, "b.csv", &["2024-12-01,Bhindi,C,kg,40000", "2024-12-02,Bhindi,C,kg,410"]);
    run(&field, "edit rename Bhindi --product Okra");
    run(&field, "edit rescale Okra --to 2024-12-01 --factor 0.001");
    run(&field, "fix Okra 2024-12-02 41");
    carry(&field, &desk, &[]);
    assert_eq!(quotes(&desk), ["Bhindi kg 1 40", "Bhindi kg 2 41"]);
}

#[test]
fn a_new_currency_splits_nothing() {
    let office = Office::new();
    import(&office, "a.csv", &["2024-12-29,Onion,C,kg,Rs 75"]);
    import(&office, "b.csv", &onions(&[(30, 76.0)]));
    run(&office, "edit rename Onion --currency NPR");
    import(&office, "c.csv", &onions(&[(31, 77.0)]));
    let series = office.csv(&["series"]);
    assert_eq!((series.len(), series[0]["currency"].as_str(), series[0]["quotes"].as_str()), (1, "NPR", "3"));
}

#[test]
fn a_merge_makes_no_conflict_even_when_its_price_is_corrected() {
    let [field, desk] = [Office::new(), Office::new()];
    import(&field, "a.csv", &["2024-12-01,A,C,kg,10"]);
    import(&field, "b.csv", &["2024-12-01,B,C,kg,20"]);
    run(&field, "edit merge A B");
    import(&field, "c.csv", &["2024-12-01,B,C,kg,21"]);
    carry(&field, &desk, &["--all"]);
    for office in [field, desk] {
        assert_eq!((prices(&office), office.store().conflicts().unwrap().len()), (vec![21.0], 0));
    }
}
