use calamine::{Data, Reader, Xlsx};

use crate::samples::{at, eventful};
use crate::support::{Office, daily, key};

#[test]
fn the_text_forms_give_their_date_and_coverage() {
    let office = eventful();
    office.add(&[
        at("Central", (key("Leek"), daily("2024-07-15", [70.0]))),
        at("Central", (key("Mango"), daily("2024-01-15", [9.0]))),
    ]);
    office.run(&["note", "onion", "a private remark"]);
    for form in ["text", "sms", "markdown"] {
        insta::assert_snapshot!(form, office.run(&["bulletin", "--format", form]));
    }
    let past = office.run(&["bulletin", "onion", "--as-of", "2024-07-18"]);
    assert!(past.contains("Thursday 18 July 2024") && !past.contains("Headlines"), "{past}");
    assert!(!office.run(&["bulletin", "--format", "json"]).contains("private"));
    assert!(Office::new().fail(&["bulletin"]).contains("no prices"));
    assert!(office.fail(&["bulletin", "--watchlist"]).contains("watchlist is empty"));
    assert!(office.fail(&["bulletin", "--output", "store.db"]).contains("is not a bulletin"));
}

const NAMES: [&str; 3] = ["<script>alert(1)</script>\"x", "=1+1", "a|b [link](https://example.org)"];

fn awkward() -> Office {
    let (office, long) = (Office::new(), "很长的名字🧅".repeat(40));
    office.add(
        &NAMES
            .into_iter()
            .chain([long.as_str()])
            .map(|name| at(NAMES[0], (key(name), daily("2024-07-01", [10.0; 9].into_iter().chain([20.0])))))
            .collect::<Vec<_>>(),
    );
    office
}

#[test]
fn a_message_never_passes_160_characters_or_loses_its_price() {
    let messages = awkward().run(&["bulletin", "--format", "sms"]);
    assert_eq!(messages.lines().count(), 4);
    assert!(
        messages.lines().all(|line| line.encode_utf16().count() <= 160 && line.contains("10 Jul 2024: 20 Rs/kg")),
        "{messages}"
    );
}

#[test]
fn names_stay_text_in_a_page_and_it_loads_nothing() {
    let office = awkward();
    office.run(&["bulletin", "--output", "b.html", "--title", "<img src=x>"]);
    let page = std::fs::read_to_string(office.folder().join("b.html")).unwrap();
    assert!(page.contains("&lt;script&gt;") && page.contains("<svg"));
    assert!(["<script", "<img", "<link", "href", "url(", "\"x"].iter().all(|part| !page.contains(part)));
    let markdown = office.run(&["bulletin", "--format", "markdown"]);
    assert!(markdown.contains(r"a\|b \[link\]") && !markdown.contains("<script"));
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let office = awkward();
    office.run(&["bulletin", "--output", "b.xlsx"]);
    let mut book: Xlsx<_> = calamine::open_workbook(office.folder().join("b.xlsx")).unwrap();
    assert_eq!(book.sheet_names(), ["Prices", "Headlines", "About"]);
    let prices = book.worksheet_range("Prices").unwrap();
    assert!(prices.rows().any(|row| row[0] == Data::String("=1+1".into()) && row[4] == Data::Float(20.0)));
    assert!(book.worksheet_formula("Prices").unwrap().is_empty());
    assert!(office.run(&["bulletin", "--format", "csv"]).contains("\n'=1+1,"));
}

#[test]
fn a_long_bulletin_names_the_weeks_largest_moves() {
    let office = Office::new();
    let crop = |step: i32| {
        (key(&format!("Crop {step}")), daily("2024-07-01", [[100.0; 7], [f64::from(92 + 2 * step); 7]].concat()))
    };
    office.add(&(1..=9).map(crop).collect::<Vec<_>>());
    let text = office.run(&["bulletin"]);
    assert!(
        text.contains("Up most on the week: Crop 9 10%, Crop 8 8% and Crop 7 6%.\nDown most on the week: Crop 1 6%,"),
        "{text}"
    );
}
