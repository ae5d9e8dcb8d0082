//! What version 0.1 wrote opens whole, and what is written today keeps its bytes.

use std::collections::BTreeMap;
use std::io::Read;

use cropdesk::market::{Day, Indicator, Place, PriceRow, PriceSink, Quote, Skip, Source};
use cropdesk::store::exchange::{Extra, Selection};
use cropdesk::store::review::Limits;
use cropdesk::store::{Intake, IntakeRules};
use flate2::read::{DeflateDecoder, GzDecoder};
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::run;
use crate::support::{Office, key};

const CHANGE_FILE: &[u8] = include_bytes!("fixtures/v0.1.cropdesk");

fn read_all(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

fn old_store() -> Office {
    let office = Office::new();
    office.file("store.db", read_all(GzDecoder::new(&include_bytes!("fixtures/v0.1.db.gz")[..])));
    office
}

/// Each field that version 0.1 printed is still printed, with the same values.
#[track_caller]
fn assert_prints(office: &Office, command: &str, before: &[u8]) {
    let before: Vec<BTreeMap<String, String>> =
        csv::Reader::from_reader(before).deserialize().map(Result::unwrap).collect();
    let mut now = office.csv(&[command]);
    now.iter_mut().for_each(|row| row.retain(|field, _| before[0].contains_key(field)));
    assert_eq!(now, before);
}

#[track_caller]
fn assert_whole(office: &Office) {
    assert_prints(office, "prices", &read_all(GzDecoder::new(&include_bytes!("fixtures/v0.1-prices.csv.gz")[..])));
    let store = office.store();
    let onion = cropdesk::jobs::edits::find_any(&store, "Onion").unwrap().id;
    assert_eq!(store.check().unwrap(), []);
    assert_eq!(office.csv(&["series", "--hidden"])[0]["product"], "Fish");
    assert_eq!(store.notes(onion).unwrap()[0].text, "frost in the hills");
    assert_eq!(store.limits().unwrap()[&onion], Limits { floor: Some(30.0), ceiling: Some(70.0) });
    assert_eq!(store.setting("trend.classes").unwrap().as_deref(), Some("3"));
    assert_eq!(store.post(1).unwrap().unwrap().views, Some(120));
    let conflicts = store.conflicts().unwrap();
    assert_eq!((conflicts.len(), conflicts[0].claims.len()), (1, 2));
}

#[test]
fn a_store_of_the_first_version_opens_whole() {
    let office = old_store();
    assert_whole(&office);
    assert_prints(&office, "batches", include_bytes!("fixtures/v0.1-batches.csv"));
    assert_eq!(office.csv(&["batches", "3"])[0]["reason"], "zero is not a price");
    assert_eq!(office.csv(&["history", "Garlic", "2024-05-14"]).len(), 3);
    assert_eq!(office.csv(&["sources"])[0]["source"], "board");
    let store = office.store().as_user("ana");
    assert_eq!(store.consumer_table(&store.consumer_tables().unwrap()[0]).unwrap().rows(), 3);
    assert_eq!(store.marks().unwrap().len(), 2);

    let copy = Connection::open(office.folder().join("store.db.format-4")).unwrap();
    let mut issued = copy.prepare("SELECT kind, series, origin, batch, forecast FROM issued").unwrap();
    let issued = issued.query_map([], |row| <(String, i64, i32, i64, String)>::try_from(row)).unwrap();
    let issued: Vec<_> = issued.map(Result::unwrap).collect();
    assert!(issued.len() > 2);
    for (kind, series, origin, batch, forecast) in issued {
        let now = store.issued::<Value>(&kind, series).unwrap();
        let now = now.iter().find(|now| (now.origin, now.batch) == (Day(origin), batch)).unwrap();
        assert_eq!(now.forecast, serde_json::from_str::<Value>(&forecast).unwrap());
    }
}

#[test]
fn its_corrections_stand_and_its_batches_can_be_undone() {
    let office = old_store();
    let repeated = ["2024-05-14,Okra,East,kg,32", "2024-05-14,Yam,East,kg,53", "2024-05-13,Yam,East,kg,52000"];
    assert!(crate::import(&office, "again.csv", &repeated).contains("0 added, 3 unchanged, 0 corrected"));
    run(&office, "undo 9");
    assert_eq!(office.csv(&["prices", "Garlic"])[0]["price"], "9000");
    assert!(office.store().as_user("ana").undo(None).unwrap().lines()[0].contains("withdrawn: Yam"));
}

#[test]
fn a_change_file_of_the_first_version_opens_whole_and_can_be_passed_on() {
    let [desk, next] = [Office::new(), Office::new()];
    assert!(
        desk.run(&["receive", desk.file("a.cropdesk", CHANGE_FILE)])
            .contains("568 quotes and 8 other changes in 24 batches")
    );
    assert_whole(&desk);
    crate::carry(&desk, &next, &["--all"]);
    assert_whole(&next);
    let old = old_store();
    assert!(old.run(&["receive", old.file("a.cropdesk", CHANGE_FILE)]).contains("nothing new"));
}

/// A few batches that use each stored form, with nothing left to chance or to the clock.
fn sample() -> Office {
    let office = Office::new();
    let store = office.store();
    for days in [3, 4] {
        let mut intake = Intake::default();
        let place = Place { region: "Hills".into(), latitude: Some(27.5), longitude: None };
        let key = cropdesk::market::SeriesKey { market: "East".into(), ..key("Kale") };
        let series = intake.series(Source { key, every: None, place });
        for (line, day) in (2..).zip([0].into_iter().chain(0..days)) {
            let quote = Quote {
                low: Some(38.0),
                volume: Some(1.0 / 3.0).filter(|_| day == 3),
                ..Quote::new(Day(20_000 + day), 38.5 + f64::from(line))
            };
            intake.row(series, PriceRow { line, quote }).unwrap();
        }
        (10..15).for_each(|line| intake.skip(line, Skip::Zero));
        intake.indicator(Indicator {
            key: cropdesk::market::IndicatorKey { name: "Frost".into(), ..Default::default() },
            days: vec![Day(20_000)],
            values: vec![-4.25],
        });
        intake.commit(&store, "kale.csv", IntakeRules::default()).unwrap();
    }
    run(&office, "edit rename Kale --unit g --factor 0.001");
    run(&office, "edit rescale Kale --to 2024-10-04 --factor 2");
    run(&office, "fix Kale 2024-10-05 --exclude");
    run(&office, "note Kale hail");
    run(&office, "limits Kale --floor 0.03");
    run(&office, "undo");
    let sql = "UPDATE batches SET (base, undoes) = ((SELECT id FROM batches b WHERE b.uid = batches.base), (SELECT id FROM batches b WHERE b.uid = batches.undoes));
               UPDATE batches SET uid = id, clock = 1800000000000 + id, time = 1800000000";
    Connection::open(office.db()).unwrap().execute_batch(sql).unwrap();
    office
}

#[test]
fn the_stored_forms_keep_their_bytes() {
    let office = sample();
    let db = Connection::open(office.db()).unwrap();
    let column = |sql: &str| -> Vec<String> {
        db.prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    };
    // One entry: day 20,000 doubled, as a varint; 425 hundredths below zero; and four amounts that are missing.
    assert_eq!(column("SELECT hex(entries) FROM runs WHERE series = 1"), ["01C0B80204A90300000000"]);
    let forms = [
        "SELECT voice || ' ' || provisional || ' ' || hex(entries) || ' ' || hex(repeats) FROM runs",
        "SELECT hex(rows) FROM averaged",
        "SELECT hex(rows) FROM skip_lists",
        "SELECT digest || ' ' || hex(sketch) FROM imports",
        "SELECT digest || ' ' || hex(recent) FROM summaries",
        "SELECT place FROM places UNION ALL SELECT hex(places) FROM placings",
        "SELECT edit || ' ' || coalesce(shown, '') FROM edits",
        "SELECT note FROM batches",
    ];
    insta::assert_snapshot!(forms.map(|sql| format!("{sql}\n{}\n", column(sql).join("\n"))).join("\n"));
}

#[test]
fn issued_forecasts_keep_their_bytes() {
    let office = Office::new();
    let store = office.store();
    let forecast = json!({"origin": "2024-10-04", "class": "up", "odds": [0.25, 0.75], "ahead": 2});
    store.issue("trend", 3, &[(1, Day(20_000), &forecast)]).unwrap();
    let db = Connection::open(office.db()).unwrap();
    let (shape, packed) = db
        .query_row("SELECT shape, hex(packed) FROM forecast_shapes, forecasts", [], |row| {
            <(String, String)>::try_from(row)
        })
        .unwrap();
    assert_eq!(shape, r#"{"ahead":0,"class":"up","odds":[1,1],"origin":2}"#);
    // One record of eight numbers, in eight columns: each is a tag, its decimals, a length and a doubled step. The
    // third is the time.
    let (before_time, after_time) =
        ("010808 000001C0B802 00000106 000001", "00000102 00000104 00020132 0002019601 000001C0B802");
    assert!(
        packed.starts_with(&before_time.replace(' ', "")) && packed.ends_with(&after_time.replace(' ', "")),
        "{packed}"
    );
}

#[test]
fn a_change_file_keeps_its_bytes() {
    let store = sample();
    let store = store.store();
    let selection = Selection { to: Some("desk".into()), extras: Extra::ALL.into(), ..Selection::default() };
    let bytes = store.sign(&store.changes(&selection).unwrap()).unwrap();
    let opening = [&b"CROPDESK\x02"[..], &store.public_key().unwrap().unwrap()].concat();
    let stream = read_all(DeflateDecoder::new(bytes.strip_prefix(&opening[..]).unwrap()));
    insta::assert_snapshot!(stream.chunks(64).map(|line| format!("{}\n", line.escape_ascii())).collect::<String>());
}
