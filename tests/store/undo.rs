//! A batch is what its source said, and undoing one gives the store that never had it.

use cropdesk::market::{Day, Indicator, IndicatorKey, IndicatorKind, Place};
use cropdesk::store::IntakeRules;

use crate::support::Office;
use crate::{carry, file, import, onions, prices, run};

#[test]
fn rows_that_another_live_file_holds_stay() {
    let office = Office::new();
    import(&office, "a.csv", &onions(&[(1, 41.0), (2, 42.0), (3, 43.0)]));
    import(&office, "b.csv", &onions(&[(1, 41.0), (2, 42.0), (3, 43.0), (4, 44.0)]));
    import(&office, "c.csv", &onions(&[(2, 42.0), (4, 44.0)]));
    run(&office, "undo 1");
    assert_eq!(prices(&office), [41.0, 42.0, 43.0, 44.0]);
    run(&office, "undo 2");
    assert_eq!(prices(&office), [42.0, 44.0]);
    run(&office, "undo 3");
    assert!(prices(&office).is_empty());
}

#[test]
fn a_series_that_a_grown_file_has_dropped_goes_with_the_older_file() {
    let office = Office::new();
    let mut rows = onions(&[(1, 41.0), (2, 42.0), (3, 43.0)]);
    import(&office, "a.csv", &[&rows[..], &["2024-12-01,Leek,C,kg,9".into()]].concat());
    rows.extend(onions(&[(4, 44.0)]));
    import(&office, "b.csv", &rows);
    assert!(office.store().batch(2).unwrap().base.is_some());
    run(&office, "undo 1");
    assert_eq!(prices(&office), [41.0, 42.0, 43.0, 44.0]);
}

#[test]
fn importing_again_writes_nothing_even_after_a_merge() {
    let office = Office::new();
    let rows = ["2024-12-01,A,C,kg,10", "2024-12-01,B,C,kg,20"];
    import(&office, "a.csv", &rows);
    run(&office, "edit merge A B");
    assert!(import(&office, "a.csv", &rows).ends_with("0 added, 2 unchanged, 0 corrected, 0 skipped; 2 series\n"));
    assert_eq!((office.store().revision().unwrap(), prices(&office)), (2, vec![20.0]));
    assert_eq!(crate::alerts(&office), "");
}

#[test]
fn a_bare_undo_takes_back_a_whole_command_and_names_it() {
    let office = Office::new();
    import(&office, "first.csv", &onions(&[(1, 41.0)]));
    office.file("a.csv", "date,product,unit,price\n12/02/2024,Onion,kg,42\n");
    office.file("b.csv", "date,product,unit,price\n12/03/2024,Onion,kg,43\n");
    run(&office, "import prices a.csv b.csv --date-order mdy --market C --save central");
    let said = run(&office, "undo");
    assert!(said.contains("a.csv, 1 added") && said.contains("b.csv, 1 added"), "{said}");
    assert_eq!((prices(&office), office.csv(&["sources"]).len()), (vec![41.0], 0));
    run(&office, said.trim_end().rsplit_once("cropdesk ").unwrap().1);
    assert_eq!((prices(&office), office.csv(&["sources"]).len()), (vec![41.0, 42.0, 43.0], 1));
}

#[test]
fn a_dry_run_creates_no_store_and_a_backup_needs_one() {
    let office = Office::new();
    assert!(
        office
            .run(&["import", "prices", file(&office, "a.csv", &onions(&[(1, 41.0)])), "--dry-run"])
            .contains("1 added")
    );
    assert!(office.fail(&["backup", "copy.db"]).contains("there is no store"));
    assert_eq!(
        std::fs::read_dir(office.folder())
            .unwrap()
            .filter(|entry| entry.as_ref().unwrap().path().extension().is_some_and(|end| end == "db"))
            .count(),
        0
    );
}

#[test]
fn indicators_of_any_sign_are_undone_and_sent_like_prices() {
    let [field, desk] = [Office::new(), Office::new()];
    let key =
        IndicatorKey { kind: IndicatorKind::Weather, name: "Frost".into(), market: "C".into(), ..Default::default() };
    let frost = Indicator { key, days: (20_000..20_003).map(Day).collect(), values: vec![-4.25, 0.0, 1.0 / 3.0] };
    let store = field.store();
    let added = store.add_indicators("frost.csv", vec![frost.clone()], &[], IntakeRules::default()).unwrap();
    assert_eq!((added.quotes.added, store.summaries().unwrap().len()), (3, 0));
    carry(&field, &desk, &[]);
    assert_eq!(desk.store().indicators().unwrap(), [frost]);
    run(&field, "undo");
    carry(&field, &desk, &[]);
    assert_eq!(desk.store().indicators().unwrap(), []);
}

#[test]
fn a_file_fills_in_places_and_a_person_outranks_it() {
    use cropdesk::market::{PriceRow, PriceSink, Quote, SeriesKey, Source};
    let [field, desk] = [Office::new(), Office::new()];
    let store = field.store();
    let import = |region: &str, latitude| {
        let mut intake = cropdesk::store::Intake::default();
        let key = SeriesKey { market: "Kano".into(), ..crate::support::key("Maize") };
        let series = intake.series(Source {
            key,
            every: None,
            place: Place { region: region.into(), latitude, longitude: None },
        });
        intake.row(series, PriceRow { line: 2, quote: Quote::new(Day(20_000), 40.0) }).unwrap();
        intake.commit(&store, "maize.csv", IntakeRules::default()).unwrap().batch
    };
    assert_eq!([import("", None), import("North", None), import("North", None)], [Some(1), Some(2), None]);
    assert_eq!(store.places().unwrap()["kano"].region, "North");
    store.set_place("KANO", Place { region: "North West".into(), ..Place::default() }).unwrap();
    import("North", Some(12.0));
    carry(&field, &desk, &[]);
    assert_eq!(
        desk.store().places().unwrap()["kano"],
        Place { region: "North West".into(), latitude: Some(12.0), longitude: None }
    );
    store.undo(Some(3)).unwrap();
    assert_eq!(store.places().unwrap()["kano"].region, "North");
}

#[test]
fn an_erased_table_leaves_no_trace_in_the_files() {
    let office = Office::new();
    let _console = office.store();
    let rows: String = (0..40).map(|n| format!("person-{n}@example.org,{},zanzibar\n", 20 + n)).collect();
    office.run(&["import", "consumers", office.file("survey.csv", format!("id,age,town\n{rows}"))]);
    let holds_answers = || {
        let files = ["store.db", "store.db-wal"].map(|name| {
            std::process::Command::new("grep")
                .args(["-q", "zanzibar"])
                .arg(office.folder().join(name))
                .status()
                .unwrap()
        });
        files.iter().any(|found| found.success())
    };
    assert!(holds_answers());
    office.store().erase_consumers("SURVEY").unwrap();
    assert!(!holds_answers() && office.store().consumer_tables().unwrap().is_empty());
    assert!(office.fail(&["undo"]).contains("for good"));
}
