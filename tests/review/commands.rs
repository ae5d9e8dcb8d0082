use crate::samples::{at, calm_then, eventful};
use crate::support::{Office, daily, key};

fn alerts(office: &Office, args: &[&str]) -> Vec<String> {
    office.csv(&[&["today"], args].concat()).iter().map(|row| row["alerts"].clone()).collect()
}

#[test]
fn today_has_the_fields_that_scripts_rely_on() {
    let office = eventful();
    let fields = "series,product,date,price,day_pct,week_pct,month_pct,year_pct,five_year_pct,alps,ifpa,alerts,";
    assert!(office.run(&["today", "--format", "csv"]).starts_with(fields));
    assert_eq!(alerts(&office, &[]), ["suspect", "large-rise", "", "large-fall"]);
    let onion = &office.csv(&["today", "onion"])[0];
    assert_eq!([&onion["alps"], &onion["alps_phase"]], ["", "needs 3 years, has 2 months"]);
    assert!((onion["day_pct"].parse::<f64>().unwrap() - 50.0).abs() < 2.0);
    insta::assert_snapshot!(office.run(&["today"]));
    assert_eq!(Office::new().csv(&["today"]).len(), 0);
}

#[test]
fn seen_items_stay_away_except_in_a_replay() {
    let office = eventful();
    assert_eq!(office.run(&["seen", "onion"]), "Marked 1 item seen.\n");
    assert_eq!(alerts(&office, &["onion"]), [""]);
    assert_eq!(office.csv(&["today", "onion"])[0]["older_alerts"], "large-rise");
    assert_eq!(alerts(&office, &["onion", "--as-of", "2024-07-19"]), ["large-rise"]);
    assert_eq!(alerts(&office, &["--as-of", "2024-07-18"]), [""; 4]);
    assert!(office.fail(&["today", "--as-of", "2020-01-01"]).contains("no prices on or before"));
}

#[test]
fn a_correction_to_an_old_date_is_raised_and_many_are_one_item() {
    let office = eventful();
    office.run(&["seen"]);
    let correct = |products: &[&str], price| {
        office.add(
            &products.iter().map(|name| at("Central", (key(name), daily("2024-06-10", [price])))).collect::<Vec<_>>(),
        )
    };
    correct(&["Potato"], 33.0);
    assert_eq!(alerts(&office, &[]), ["", "", "correction", ""]);
    assert_eq!(alerts(&office, &["--as-of", "2024-07-01"]), [""; 4]);
    office.run(&["undo"]);
    correct(&["Garlic", "Onion", "Potato", "Tomato"], 50.0);
    let queue = office.csv(&["today", "--queue"]);
    assert_eq!(queue.iter().map(|row| &row["what"]).collect::<Vec<_>>(), ["4 prices corrected"]);
}

#[test]
fn limits_notes_and_the_watchlist_follow_a_series_into_a_new_unit() {
    let office = Office::new();
    office.add(&[calm_then("Rice", 100.0, &[])]);
    office.run(&["limits", "rice", "--floor", "80"]);
    office.run(&["limits", "rice", "--ceiling", "120"]);
    assert!(office.fail(&["limits", "rice", "--floor", "130"]).contains("below the ceiling"));
    assert!(office.fail(&["limits", "rice", "--floor", "NaN"]).contains("above zero"));
    office.run(&["note", "rice", "new\u{1b}[2J crop", "--date", "2024-02-01"]);
    office.run(&["watchlist", "add", "rice"]);
    office.run(&["edit", "rename", "rice", "--unit", "quintal", "--factor", "100"]);
    let limits = &office.csv(&["limits"])[0];
    assert_eq!([&limits["floor"], &limits["ceiling"]], ["8000", "12000"]);
    assert_eq!(office.csv(&["note", "rice"])[0]["note"], "new [2J crop");
    assert_eq!(office.csv(&["watchlist"]).len(), 1);
    office.run(&["watchlist", "remove", "rice"]);
    office.run(&["limits", "rice", "--clear"]);
    assert_eq!(office.csv(&["watchlist"]).len() + office.csv(&["limits"]).len(), 0);
}

#[test]
fn a_file_that_may_not_have_been_delivered_keeps_its_batches() {
    let office = Office::new();
    office.add(&[(key("Leek"), daily("2024-01-01", [4.0]))]);
    let send = || office.run(&["send", "out.cropdesk", "--since", "last"]);
    assert!(send().contains("1 quote in") && send().contains("1 quote in"));
    std::fs::remove_file(office.folder().join("out.cropdesk")).unwrap();
    assert!(send().contains("0 quotes in"));
}

#[test]
fn a_bulletin_replaces_only_a_bulletin() {
    let office = Office::new();
    office.add(&[(key("Leek"), daily("2024-01-01", [4.0]))]);
    assert!(office.fail(&["bulletin", "-o", office.file("source.csv", "precious")]).contains("--replace"));
    assert_eq!(std::fs::read_to_string(office.folder().join("source.csv")).unwrap(), "precious");
    (0..2).for_each(|_| _ = office.run(&["bulletin", "-o", "daily.csv"]));
}

#[test]
fn a_change_of_currency_is_bridged_in_the_comparisons() {
    let office = Office::new();
    office.add(&[(key("Leek"), daily("2023-01-01", [4000.0; 200].into_iter().chain([4.0; 200])))]);
    let row = &office.csv(&["today", "--prices-only"])[0];
    assert_eq!((row["month_pct"].parse(), row["year_pct"].parse()), (Ok(0.0), Ok(0.0)));
}
