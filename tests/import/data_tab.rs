//! The Data tab.

use crate::commands::stored;
use crate::support::{Office, View, daily, key};

/// Without the clock's part.
fn screen(view: &mut View) -> String {
    let time = regex::Regex::new(r"(\d{4}-)?\d\d-\d\d \d\d:\d\d").unwrap();
    time.replace_all(&view.screen(), |found: &regex::Captures| "#".repeat(found[0].len())).into_owned()
}

#[test]
fn preview_correct_import_and_undo() {
    let office = Office::new();
    let file = office.file("rates.csv", "Day,Crop,North,Rain\n6/12/2024,Leek,4,12\n6/11/2024,Leek,0,3\n");
    let mut view = View::open(&office);
    insta::assert_snapshot!("empty", screen(view.press("8")));
    view.press(&format!("i p {} enter", office.folder().join(file).display()));
    insta::assert_snapshot!("question", screen(view.press("i")));
    view.press("a down enter down down enter price enter");
    insta::assert_snapshot!("ready", screen(&mut view));
    insta::assert_snapshot!("quotes", screen(view.press("t")));
    insta::assert_snapshot!("imported", screen(view.press("s board enter i")));
    assert_eq!(stored(&office), ["Leek 2024-06-12 4"]);
    insta::assert_snapshot!("skipped", screen(view.press("enter")));
    insta::assert_snapshot!("sources", screen(view.press("esc left")));
    view.press("right u");
    assert!(stored(&office).is_empty());
}

#[test]
fn rename_merge_hide_and_history() {
    let office = Office::new();
    office.add(&[(key("Kale"), daily("2024-01-01", [1.0])), (key("Leek"), daily("2024-01-02", [400.0]))]);
    office.add(&[(key("Leek"), daily("2024-01-02", [500.0]))]);
    let mut view = View::open(&office);
    insta::assert_snapshot!("series", screen(view.press("8 right down")));
    insta::assert_snapshot!("history", screen(view.press("enter enter")));
    view.press("esc esc r unit enter ctrl-u box enter ctrl-u 10 enter");
    assert_eq!(stored(&office), ["Kale 2024-01-01 1", "Leek 2024-01-02 5000"]);
    view.press("m enter 0.001 enter");
    assert_eq!(stored(&office), ["Kale 2024-01-01 1", "Kale 2024-01-02 5"]);
    view.press("f enter 2 enter");
    assert_eq!(stored(&office), ["Kale 2024-01-01 2", "Kale 2024-01-02 5"]);
    view.press("x");
    assert!(stored(&office).is_empty());
    insta::assert_snapshot!("small", screen(view.press("x left").resize(60, 20)));
}
