//! Who sends to whom, and what is missing.

use crate::support::Office;
use crate::{carry, import, onions, prices, quotes, run};

pub fn called(name: &str) -> Office {
    let office = Office::new();
    office.store().set_office_name(name).unwrap();
    office
}

#[test]
fn each_office_is_sent_what_it_has_not_had_and_nothing_of_its_own() {
    let [field, desk, other] = ["field", "desk", "other"].map(called);
    import(&field, "a.csv", &onions(&[(1, 41.0)]));
    assert!(carry(&field, &desk, &["--to", "desk"]).contains("1 quote in 1 batch; from field, a new office"));
    import(&field, "b.csv", &onions(&[(2, 42.0)]));
    assert!(carry(&field, &other, &["--to", "other"]).contains("2 quotes in 2 batches"));
    assert!(carry(&field, &desk, &["--to", "Desk"]).ends_with("1 quote in 1 batch; from field\n"));
    run(&desk, "fix Onion 2024-12-01 40");
    assert!(carry(&desk, &field, &["--to", "field"]).contains("1 quote in 1 batch; from desk"));
    assert!(carry(&field, &desk, &["--to", "desk"]).ends_with("nothing new; from field\n"));
    assert_eq!([prices(&field), prices(&desk)], [[40.0, 42.0]; 2]);
}

#[test]
fn a_file_that_was_never_delivered_is_not_lost_by_writing_the_next_over_it() {
    let field = called("field");
    for day in [1, 2] {
        import(&field, "a.csv", &onions(&[(day, 40.0)]));
        assert!(run(&field, "send out.cropdesk --to desk").contains(&format!("in {day} batch")));
    }
}

#[test]
fn a_gap_is_reported_until_it_is_filled() {
    for flags in ["--since last", "--to desk"] {
        let [field, desk] = ["field", "desk"].map(called);
        for day in 1..=4 {
            import(&field, "a.csv", &onions(&[(day, 40.0)]));
            run(&field, &format!("send {}/{day}.cropdesk {flags}", desk.folder().display()));
        }
        let gaps = [1, 3, 4, 2].map(|day| run(&desk, &format!("receive {day}.cropdesk")).contains("is missing"));
        assert_eq!(gaps, [false, true, true, false], "{flags}");
    }
}

#[test]
fn a_file_can_be_limited_to_a_market_and_the_rest_follow_through_a_relay() {
    let [desk, field, village] = ["desk", "field", "village"].map(called);
    import(&desk, "a.csv", &["2024-12-01,Kale,East,kg,10", "2024-12-01,Leek,Easton,kg,20"]);
    import(&desk, "b.csv", &["2024-12-02,Leek,Easton,kg,21"]);
    carry(&desk, &field, &["--to", "field", "--market", "east"]);
    carry(&field, &village, &["--to", "village"]);
    assert_eq!((quotes(&village), village.store().revision().unwrap()), (vec!["Kale kg 1 10".into()], 1));
    assert!(!carry(&desk, &field, &["--to", "field"]).contains("missing"));
    carry(&field, &village, &["--to", "village"]);
    assert_eq!(prices(&village), [10.0, 20.0, 21.0]);
    assert!(desk.fail(&["send", "x", "--market", "west"]).contains("no market matches"));
}

#[test]
fn the_sources_to_pull_from_never_travel_and_combined_series_do() {
    let [field, desk] = ["field", "desk"].map(called);
    let store = field.store();
    store.set_setting("pull.india", Some("a secret key")).unwrap();
    store.undo(None).unwrap();
    store.add_note(-7, cropdesk::market::Day(20_000), "drought").unwrap();
    store.set_limits(-7, cropdesk::store::review::Limits { floor: Some(3.0), ceiling: None }).unwrap();
    store.set_watched(&[-7], true).unwrap();
    assert!(carry(&field, &desk, &["--all"]).contains("2 other changes in 2 batches"));
    assert_eq!((desk.store().notes(-7).unwrap().len(), desk.store().limits().unwrap()[&-7].floor), (1, Some(3.0)));
    assert_eq!(store.check().unwrap(), []);
}

#[test]
fn an_office_started_from_a_backup_has_a_key_of_its_own_and_takes_no_others_name() {
    let [field, desk, second] = [called("field"), called("desk"), Office::new()];
    import(&field, "a.csv", &onions(&[(1, 41.0)]));
    carry(&field, &desk, &[]);
    field.run(&["backup", second.db().to_str().unwrap()]);
    assert!(carry(&second, &desk, &[]).contains("from field-"));
    assert_ne!(field.store().public_key().unwrap(), second.store().public_key().unwrap());
}
