//! The period of files that are too short to show one.

use crate::support::Office;
use crate::{carry, import, prices, run};

/// Each series' period and number of quotes.
fn series(office: &Office) -> Vec<String> {
    assert_eq!(office.store().check().unwrap(), []);
    office.store().summaries().unwrap().iter().map(|series| format!("{} {}", series.key.every, series.quotes)).collect()
}

fn one_date(office: &Office, date: &str, price: u32) {
    import(office, &format!("{date}.csv"), &[format!("{date},Onion,C,kg,{price}")]);
}

fn monthly() -> Office {
    let office = Office::new();
    import(&office, "history.csv", &(1..=11).map(|month| format!("2024-{month:02},Onion,C,kg,40")).collect::<Vec<_>>());
    office
}

#[test]
fn daily_files_start_a_daily_series_beside_the_monthly_one() {
    for first in ["2024-11-01", "2024-11-15", "2024-12-01"] {
        let [office, desk] = [monthly(), Office::new()];
        let first: cropdesk::market::Day = first.parse().unwrap();
        for offset in 0..3 {
            one_date(&office, &(first + offset).to_string(), 46 + offset as u32);
            carry(&office, &desk, &[]);
        }
        for store in [&office, &desk] {
            assert_eq!(series(store), ["day 3", "month 11"], "from {first}");
            assert_eq!(prices(store), [&[46.0, 47.0, 48.0][..], &[40.0; 11]].concat());
        }
        assert!(office.store().corrections().unwrap().iter().all(|correction| correction.entries.is_empty()));
    }
}

#[test]
fn a_months_file_joins_its_monthly_series() {
    let office = monthly();
    one_date(&office, "2024-12-01", 41);
    one_date(&office, "2024-11-01", 42);
    assert_eq!((series(&office), &prices(&office)[10..]), (vec!["month 12".into()], &[42.0, 41.0][..]));
}

#[test]
fn twelve_monthly_files_make_one_monthly_series_which_keeps_its_notes() {
    let office = Office::new();
    one_date(&office, "2024-01-01", 40);
    run(&office, "note Onion frost");
    (2..=12).for_each(|month| one_date(&office, &format!("2024-{month:02}-01"), 40 + month % 5));
    assert_eq!(series(&office), ["month 12"]);
    import(
        &office,
        "history.csv",
        &(1..=12).map(|month| format!("2023-{month:02}-01,Onion,C,kg,33")).collect::<Vec<_>>(),
    );
    run(&office, "undo 3");
    assert_eq!(series(&office), ["month 23"]);
    let store = office.store();
    assert_eq!(store.notes(store.summaries().unwrap()[0].id).unwrap()[0].text, "frost");
}

#[test]
fn weekly_files_make_a_weekly_series_and_a_rare_product_of_a_daily_market_stays_daily() {
    let [weekly, daily] = [Office::new(), Office::new()];
    for day in 1..=15 {
        let mut rows = vec![format!("2024-12-{day:02},Onion,C,kg,40")];
        if day % 7 == 1 {
            import(&weekly, "a.csv", &rows);
            rows.push(format!("2024-12-{day:02},Truffle,C,kg,900"));
        }
        import(&daily, "a.csv", &rows);
    }
    assert_eq!([series(&weekly), series(&daily)], [vec!["week 3"], vec!["day 15", "day 3"]]);
}

#[test]
fn daily_files_stop_at_a_series_that_an_edit_made_monthly() {
    let office = Office::new();
    one_date(&office, "2024-10-01", 40);
    run(&office, "edit rename Onion --every month");
    one_date(&office, "2024-11-01", 41);
    let second = crate::file(&office, "a.csv", &["2024-11-02,Onion,C,kg,42"]);
    assert!(office.fail(&["import", "prices", second]).contains("second quote in the month"));
    assert_eq!(series(&office), ["month 2"]);
}
