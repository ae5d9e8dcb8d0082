//! Files against stored quotes.

use std::collections::BTreeMap;

use cropdesk::market::{Day, Every, PriceRow, PriceSink, Quote, SeriesKey, Source};
use cropdesk::store::{Intake, IntakeRules};
use proptest::prelude::*;

use crate::support::{Office, cases, daily, key};

fn import(office: &Office, rows: &str, flags: &[&str]) -> String {
    let file = office.file("prices.csv", format!("date,product,unit,price,volume\n{rows}"));
    office.run(&[&["import", "prices", file], flags].concat())
}

fn prices(office: &Office) -> Vec<String> {
    office.stored(&["series", "date", "price"])
}

#[test]
fn case_and_spacing_make_no_series_and_units_never_merge() {
    let office = Office::new();
    import(&office, "2024-01-01,Red Onion,kg,10,\n2024-01-02,red  onion,KG,11,\n2024-01-02,RedOnion,crate,90,\n", &[]);
    assert_eq!(
        prices(&office),
        ["RedOnion, crate 2024-01-02 90", "Red Onion, kg 2024-01-01 10", "Red Onion, kg 2024-01-02 11"]
    );
}

#[test]
fn a_weekly_series_that_began_as_a_daily_one_can_be_merged() {
    let office = Office::new();
    import(
        &office,
        "2024-01-01,Okra,kg,10,\n2024-01-08,Okra,kg,11,\n2024-01-01,Kale,kg,5,\n2024-01-02,Kale,kg,6,\n",
        &[],
    );
    import(&office, "2024-01-15,Bhindi,kg,12,\n", &["--every", "week"]);
    assert!(office.fail(&["edit", "merge", "Kale", "Bhindi"]).contains("daily and the other weekly"));
    office.run(&["edit", "merge", "Okra", "Bhindi"]);
    assert_eq!(prices(&office)[..3], ["Bhindi 2024-01-01 10", "Bhindi 2024-01-08 11", "Bhindi 2024-01-15 12"]);
}

#[test]
fn identical_rows_count_once_and_differing_ones_are_averaged() {
    let office = Office::new();
    let rows = "2024-01-01,Okra,kg,10,\n2024-01-01,Okra,kg,10,\n2024-01-01,Okra,kg,16,\n\
                2024-01-02,Okra,kg,10,300\n2024-01-02,Okra,kg,20,100\n";
    import(&office, rows, &[]);
    assert_eq!(prices(&office), ["Okra 2024-01-01 13", "Okra 2024-01-02 12.5"]);
    let history = office.csv(&["history", "okra", "2024-01-02"]);
    let sources: Vec<_> = history.iter().map(|row| (row["source"].as_str(), row["price"].as_str())).collect();
    assert_eq!(sources, [("prices.csv", "12.5"), ("line 5", "10"), ("line 6", "20")]);
    import(&office, rows, &[]);
    assert_eq!(office.csv(&["batches"]).len(), 1);
}

#[test]
fn a_correction_keeps_the_old_value_and_a_dry_run_keeps_nothing() {
    let office = Office::new();
    import(&office, "2024-01-01,Okra,kg,10,5\n", &[]);
    assert!(import(&office, "2024-01-01,Okra,kg,10,\n", &[]).contains("1 unchanged"));
    assert!(import(&office, "2024-01-01,Okra,kg,99,\n", &["--dry-run"]).contains("1 corrected"));
    import(&office, "2024-01-01,Okra,kg,12,\n", &[]);
    let history: Vec<_> =
        office.csv(&["history", "Okra", "2024-01-01"]).iter().map(|row| row["price"].clone()).collect();
    assert_eq!(history, ["10", "12"]);
}

#[test]
fn another_markets_file_must_say_so() {
    let office = Office::new();
    let rows =
        |price: u32| (1..=20).map(|day| format!("2024-01-{day:02},Okra,kg,{},\n", price + day)).collect::<String>();
    import(&office, &rows(10), &[]);
    let before = prices(&office);
    let other = office.file("other.csv", format!("date,product,unit,price,volume\n{}", rows(50)));
    let refusal = office.fail(&["import", "prices", other]);
    assert!(refusal.contains("--market") && refusal.contains("--correct"), "{refusal}");
    assert_eq!(prices(&office), before);
    assert!(import(&office, &rows(50), &["--market", "Pokhara"]).contains("20 added"));
    assert!(import(&office, &rows(50), &["--correct"]).contains("20 corrected"));
}

#[test]
fn the_period_comes_from_the_dates_and_a_short_file_joins_its_series() {
    for (every, step) in [(Every::Day, 1), (Every::Week, 7), (Every::Month, 31)] {
        let office = Office::new();
        let row = |index: i32| format!("{},Okra,kg,10,\n", Day(19_000) + index * step);
        import(&office, &(0..15).map(row).collect::<String>(), &[]);
        import(&office, &row(15), &[]);
        let series = office.csv(&["series"]);
        assert_eq!((series.len(), series[0]["every"].as_str(), series[0]["quotes"].as_str()), (1, every.name(), "16"));
    }
}

#[test]
fn suspect_prices_are_stored_and_marked() {
    let office = Office::new();
    let mut quotes = daily("2024-01-01", [10.0, 11.0, 120.0, 11.0, 21.0]);
    quotes[4].high = Some(11.5);
    assert_eq!(office.add(&[(key("Okra"), quotes)]).quotes.suspect, 2);
    let marked: Vec<_> = office.csv(&["prices", "--suspect"]).iter().map(|row| row["price"].clone()).collect();
    assert_eq!(marked, ["120", "21"]);
}

#[test]
fn rows_far_apart_in_a_huge_file_still_meet() {
    let (office, mut intake) = (Office::new(), Intake::default());
    let series: Vec<_> =
        (0..130).map(|n| intake.series(Source { key: key(&format!("p{n:03}")), ..Source::default() })).collect();
    for (day, &series) in (0..10_000).flat_map(|day| series.iter().map(move |series| (Day(day), series))) {
        intake.row(series, PriceRow { line: 2, quote: Quote::new(day, 10.0) }).unwrap();
    }
    intake.row(series[0], PriceRow { line: 3, quote: Quote::new(Day(0), 20.0) }).unwrap();
    let store = office.store();
    assert_eq!(intake.commit(&store, "huge", IntakeRules::default()).unwrap().quotes.added, 1_300_000);
    assert_eq!(store.quotes(store.summaries().unwrap()[0].id).unwrap()[0].price, 15.0);
}

proptest! {
    #![proptest_config(cases(20))]

    /// The model is a map, with a copy kept from before each batch.
    #[test]
    fn batches_and_undos_match_a_plain_map(
        files in prop::collection::vec(prop::collection::btree_map((0..2usize, 0..12i32), 1e-3..1e9f64, 1..8), 1..6),
        cents: bool,
    ) {
        let office = Office::new();
        let store = office.store();
        let keys: [SeriesKey; 2] = [key("a"), key("b")];
        let stored = || -> BTreeMap<_, _> {
            let summaries = store.summaries().unwrap();
            let all = summaries.iter().flat_map(|series| {
                let number = usize::from(series.name == "b");
                store.quotes(series.id).unwrap().into_iter().map(move |quote| ((number, quote.day.0), quote.price))
            });
            all.collect()
        };
        let mut states = vec![BTreeMap::new()];
        for mut file in files {
            file.values_mut().for_each(|price| *price = if cents { (*price % 1e4 * 100.0).ceil() / 100.0 } else { *price });
            let rows = file.iter().map(|(&(series, day), &price)| (keys[series].clone(), vec![Quote::new(Day(day), price)]));
            office.add(&rows.collect::<Vec<_>>());
            let mut state = states[states.len() - 1].clone();
            state.extend(file);
            prop_assert_eq!(&stored(), &state);
            states.push(state);
        }
        for state in states.iter().rev().skip(1) {
            store.undo(None).unwrap();
            prop_assert_eq!(&stored(), state);
        }
        prop_assert_eq!(store.check().unwrap(), []);
    }
}
