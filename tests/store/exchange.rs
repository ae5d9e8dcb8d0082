//! Change files: any order, damage, conflicts, and size.

use std::io::{Read, Write};

use cropdesk::market::{Day, Quote, SeriesKey};
use cropdesk::store::exchange::{Changes, Extra, Reception, Selection, Since};
use cropdesk::store::review::{Limits, Sitting};
use cropdesk::store::{Edit, Store};
use proptest::prelude::*;

use crate::support::{Office, cases, daily, day, key, shared};

fn file(store: &Store, since: i64, extras: &[Extra]) -> Vec<u8> {
    let selection = Selection { since: Since::Batch(since), extras: extras.into(), ..Selection::default() };
    store.sign(&store.changes(&selection).unwrap()).unwrap()
}

fn receive(store: &Store, bytes: &[u8]) {
    store.receive(&Changes::from_bytes(bytes).unwrap(), &Reception::default()).unwrap();
}

fn set(store: &Store, product: &str, day: Day, price: Option<f64>) {
    store.type_quote(Default::default(), &key(product), day, price.map(|price| Quote::new(day, price))).unwrap();
}

/// Everything that a user can see, without this store's own numbering.
fn contents(store: &Store) -> Vec<String> {
    let (conflicts, limits) = (store.conflicts().unwrap(), store.limits().unwrap());
    let series = store.all_summaries().unwrap().into_iter().map(|series| {
        let disputed = conflicts.iter().filter(|conflict| conflict.series == series.id);
        let disputed: Vec<_> = disputed
            .map(|conflict| (conflict.day, conflict.claims.iter().map(|claim| claim.price()).collect::<Vec<_>>()))
            .collect();
        let notes: Vec<_> =
            store.notes(series.id).unwrap().into_iter().map(|note| (note.day, note.user, note.text)).collect();
        let quotes = store.quotes(series.id).unwrap();
        format!("{:?} {} {quotes:?} {disputed:?} {notes:?} {:?}", series.key, series.hidden, limits.get(&series.id))
    });
    let batches =
        store.batches().unwrap().into_iter().map(|batch| format!("{:?}", cropdesk::store::Batch { id: 0, ..batch }));
    let mut all: Vec<_> = series.chain(batches).collect();
    all.sort();
    assert_eq!(store.check().unwrap(), []);
    all
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn files_in_any_order_and_any_number_of_times_give_one_store(
        steps in prop::collection::vec((0..3usize, 0..12, 0..2usize, 0..3i32, 1..5u32), 5..30),
        arrivals in prop::collection::vec(any::<prop::sample::Index>(), 40),
    ) {
        let offices = [(); 4].map(|()| Office::new());
        let (stores, mut files) = (offices.each_ref().map(Office::store), Vec::new());
        for (office, step, product, offset, price) in steps {
            let (store, product, day) = (&stores[office], ["Kale", "Leek"][product], day("2024-05-01") + offset);
            let (before, first) = (store.revision().unwrap(), store.all_summaries().unwrap().first().map(|series| series.id));
            // Steps that make no sense just now, such as an undo of nothing, are refused and change nothing.
            match (step, first) {
                (5, _) => set(store, product, day, None),
                (6, _) => _ = store.undo(Some(before)),
                (7, Some(id)) => _ = store.add_note(id, day, "rain"),
                (8, Some(id)) => _ = store.set_limits(id, Limits { floor: Some(price.into()), ceiling: None }),
                (9, Some(id)) => _ = store.edit_series(id, Edit::Merge { into: key(product), factor: 2.0 }),
                (10 | 11, _) => receive(store, &file(&stores[(office + 1) % 3], 0, &Extra::ALL)),
                _ => set(store, product, day, Some(price.into())),
            }
            files.extend([file(store, before, &[]), file(store, before, &Extra::ALL)]);
        }
        arrivals.iter().for_each(|index| receive(&stores[3], index.get::<Vec<u8>>(&files)));
        files.iter().rev().for_each(|bytes| receive(&stores[3], bytes));
        for store in &stores[..3] {
            files.iter().for_each(|bytes| receive(store, bytes));
            prop_assert_eq!(contents(store), contents(&stores[3]));
        }
    }
}

fn one_office() -> Office {
    let office = Office::new();
    office.add(&[(key("Kale"), daily("2024-05-01", [40.0, 41.0, 42.0]))]);
    office
}

#[test]
fn a_file_that_is_cut_or_damaged_anywhere_is_refused() {
    let whole = file(&one_office().store(), 0, &[]);
    assert!((0..whole.len()).all(|length| Changes::from_bytes(&whole[..length]).is_err()));
    assert!(Changes::from_bytes(&[&whole[..], b"x"].concat()).is_err());
    for at in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[at] ^= 0x10;
        assert!(Changes::from_bytes(&damaged).is_err(), "byte {at}");
    }
    let desk = Office::new();
    assert!(desk.fail(&["receive", desk.file("a.cropdesk", &whole[..whole.len() - 3])]).contains("cut short"));
    assert!(desk.fail(&["receive", desk.file("a.csv", "date,price\n")]).contains("not a change file"));
    assert_eq!(desk.store().revision().unwrap(), 0);
}

#[test]
fn wrong_contents_under_a_right_signature_never_harm_a_store() {
    let whole = file(&one_office().store(), 0, &[]);
    let (mut plain, desk) = (Vec::new(), Office::new());
    let signer = ed25519_dalek::SigningKey::from_bytes(&[7; 32]);
    let opening = [&whole[..9], signer.verifying_key().as_bytes()].concat();
    flate2::read::DeflateDecoder::new(&whole[opening.len()..]).read_to_end(&mut plain).unwrap();
    let (store, mut refused) = (desk.store(), 0);
    for (at, byte) in (0..plain.len()).flat_map(|at| [(at, 0), (at, 0x7f), (at, 0xff)]) {
        let mut packer = flate2::write::DeflateEncoder::new(opening.clone(), flate2::Compression::fast());
        packer.write_all(&[&plain[..at], &[byte], &plain[at + 1..]].concat()).unwrap();
        let mut forged = packer.finish().unwrap();
        forged.extend(ed25519_dalek::Signer::sign(&signer, &forged).to_bytes());
        let received = Changes::from_bytes(&forged).and_then(|changes| store.receive(&changes, &Reception::default()));
        refused += usize::from(received.is_err());
    }
    assert!(refused > plain.len());
    assert_eq!(store.check().unwrap(), []);
    let quotes = store.summaries().unwrap().into_iter().flat_map(|series| store.quotes(series.id).unwrap());
    assert!(quotes.into_iter().all(|quote| quote.price > 0.0));
}

#[test]
fn two_offices_that_change_one_quote_keep_both_values_until_it_is_settled() {
    let (north, south) = (one_office(), Office::new());
    let swap = || {
        for (from, to) in [(&north, &south), (&south, &north)] {
            from.run(&["send", "out.cropdesk"]);
            to.run(&["receive", from.folder().join("out.cropdesk").to_str().unwrap()]);
        }
    };
    let alerts = |office: &Office| office.csv(&["today", "--prices-only"])[0]["alerts"].clone();
    swap();
    set(&south.store(), "Kale", day("2024-05-01"), Some(39.0));
    swap();
    assert_eq!([alerts(&north), alerts(&south)], ["correction", ""]);
    north.run(&["seen"]);
    set(&north.store(), "Kale", day("2024-05-02"), Some(45.0));
    set(&south.store(), "Kale", day("2024-05-02"), Some(47.0));
    set(&south.store(), "Kale", day("2024-05-02"), Some(48.0));
    swap();
    for office in [&north, &south] {
        assert_eq!(alerts(office), "conflict");
        assert!(office.run(&["today"]).contains("offices differ: 48.00 or 45.00"));
        assert_eq!(office.csv(&["history", "kale", "2024-05-02"]).len(), 4);
    }
    crate::support::View::open(&north).press("f 45 enter");
    swap();
    assert_eq!(south.csv(&["prices"])[1]["price"], "45");
    assert!(!alerts(&north).contains("conflict") && !alerts(&south).contains("conflict"));
}

#[test]
fn only_quotes_travel_unless_more_is_asked_for() {
    let (field, desk) = (one_office(), Office::new());
    field.run(&["note", "kale", "a private remark"]);
    field.run(&["limits", "kale", "--floor", "30"]);
    field.run(&["undo"]);
    field.run(&["settings", "trend.classes", "2"]);
    field.run(&["import", "posts", field.file("posts.csv", "date,text\n2024-05-01,frost ruins the kale crop\n")]);
    let carry = |flags: &[&str]| {
        field.run(&[&["send", "out.cropdesk"], flags].concat());
        desk.run(&["receive", field.folder().join("out.cropdesk").to_str().unwrap()]);
        desk.store().batches().unwrap().into_iter().rev().map(|batch| batch.kind).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(carry(&[]), "prices");
    assert_eq!(carry(&["--with", "notes"]), "prices note");
    assert_eq!(carry(&["--all"]), "prices note limits undo setting posts");
    assert_eq!(contents(&desk.store()), contents(&field.store()));
    assert_eq!(desk.run(&["sentiment", "index"]), field.run(&["sentiment", "index"]));
    assert!(field.run(&["send", "next.cropdesk", "--all", "--since", "last"]).contains("0 quotes in 0 batches"));
}

#[test]
fn send_replaces_nothing_but_a_change_file() {
    let office = one_office();
    assert!(office.fail(&["send", "store.db"]).contains("not a change file"));
    assert!(office.fail(&["send", "a.cropdesk", "--since", "9"]).contains("no batch 9"));
    assert_eq!(office.csv(&["prices"]).len(), 3);
}

/// The sizes of a day as one import and as typed lines.
fn sizes(day: &[(SeriesKey, Vec<Quote>)]) -> [usize; 2] {
    let (imported, typed) = (Office::new(), Office::new());
    imported.add(day);
    let (store, mut sitting) = (typed.store(), Sitting::default());
    for (key, quotes) in day {
        store.type_quote(sitting.next_line(), key, quotes[0].day, Some(quotes[0])).unwrap();
    }
    [imported, typed].map(|office| file(&office.store(), 0, &[]).len())
}

#[test]
fn a_day_of_a_hundred_quotes_travels_in_two_kilobytes() {
    let kinds = ["Local", "Indian", "Large", "Small", "Organic", "Washed"];
    let names =
        cropdesk::demo::prices::CROPS.iter().flat_map(|crop| kinds.map(|kind| format!("{} ({kind})", crop.name)));
    let quotes = (0..100).zip(names).map(|(number, name)| {
        let price = f64::from(2000 + number * 7919 % 30_000) / 100.0;
        let [low, high] = [0.9, 1.1].map(|side| Some((price * side).round()));
        let key = SeriesKey { market: "Central wholesale".into(), ..key(&name) };
        (key, vec![Quote { low, high, ..Quote::new(day("2024-05-01"), price) }])
    });
    let sizes = sizes(&quotes.collect::<Vec<_>>());
    assert!(sizes.iter().all(|&size| size <= 2000), "{sizes:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn so_does_a_day_of_kalimati() {
    let office = Office::new();
    office.run(&["import", "prices", &shared("data/layouts/kalimati-no-date-03-16-2023.csv"), "--date", "2023-03-16"]);
    let store = office.store();
    let day: Vec<_> = store
        .summaries()
        .unwrap()
        .into_iter()
        .take(100)
        .map(|series| (series.key, store.quotes(series.id).unwrap()))
        .collect();
    let sizes = sizes(&day);
    println!("imported and typed: {sizes:?} bytes");
    assert!(day.len() == 100 && sizes.iter().all(|&size| size <= 2000));
}
