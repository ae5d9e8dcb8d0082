//! Who sends to whom, what is missing, and whose files a watched folder takes.

use std::fs::{self, File};
use std::io::Write;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use cropdesk::jobs::import::Request;
use cropdesk::jobs::watch::{self, Watching};

use crate::support::{Office, View};
use crate::{carry, file, import, onions, prices, quotes, run};

fn called(name: &str) -> Office {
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

struct Inbox {
    reports: Receiver<String>,
    _watching: Watching,
}

impl Inbox {
    fn watch(office: &Office, folder: &str) -> Inbox {
        let folder = office.folder().join(folder);
        fs::create_dir_all(&folder).unwrap();
        let (tell, reports) = mpsc::channel();
        let report =
            move |report: anyhow::Result<String>| drop(tell.send(report.unwrap_or_else(|error| format!("{error:#}"))));
        Inbox { reports, _watching: watch::start(&office.store(), &folder, Request::default(), report).unwrap() }
    }

    /// The next report about a file.
    #[track_caller]
    fn expect(&self, start: &str) {
        let mut reports = std::iter::repeat_with(|| self.reports.recv_timeout(Duration::from_secs(60)).unwrap());
        let report = reports.find(|report| !report.starts_with("cannot watch")).unwrap();
        assert!(report.starts_with(start), "{report}");
    }
}

#[test]
fn a_watched_folder_holds_a_strangers_file_until_a_person_accepts_it() {
    let [field, desk] = ["field", "desk"].map(called);
    let inbox = Inbox::watch(&desk, "inbox");
    let send = |day: u32| {
        import(&field, "a.csv", &onions(&[(day, 40.0)]));
        run(&field, &format!("send {}/inbox/{day}.cropdesk --to desk", desk.folder().display()));
    };
    send(1);
    inbox.expect("1.cropdesk: held, since it is from an unknown office, \"field\"");
    assert!(prices(&desk).is_empty() && run(&desk, "offices").contains("1.cropdesk: held"));
    let mut view = View::open(&desk);
    assert!(view.press("8 left").screen().contains("waiting for you"));
    view.press("a");
    assert_eq!(desk.store().held_files().unwrap(), []);
    send(2);
    // The watcher may look at the first again while it is being accepted.
    assert!(
        inbox.reports.iter().take(2).any(|report| report.starts_with("2.cropdesk: 1 quote in 1 batch; from field"))
    );
    assert_eq!(prices(&desk), [40.0, 40.0]);
}

#[test]
fn a_file_with_an_impossible_clock_waits_even_from_a_known_office() {
    let [field, desk] = ["field", "desk"].map(called);
    carry(&field, &desk, &[]);
    import(&field, "a.csv", &onions(&[(1, 41.0)]));
    let a_year_on = "UPDATE batches SET clock = clock + 31536000000, time = time + 31536000";
    rusqlite::Connection::open(field.db()).unwrap().execute_batch(a_year_on).unwrap();
    let inbox = Inbox::watch(&desk, "inbox");
    run(&field, &format!("send {}/inbox/a.cropdesk", desk.folder().display()));
    inbox.expect("a.cropdesk: held, since its sender's clock read");
    assert!(desk.fail(&["receive", "inbox/a.cropdesk"]).contains("--accept"));
    run(&desk, "receive inbox/a.cropdesk --accept");
    assert_eq!(prices(&desk), [41.0]);
}

#[test]
fn the_watcher_knows_files_by_content_and_a_bare_undo_passes_its_batches_by() {
    let office = Office::new();
    import(&office, "junk.csv", &["2024-12-01,Junk,C,kg,9"]);
    let inbox = Inbox::watch(&office, "in");
    file(&office, "in/latest.csv", &onions(&[(1, 41.0)]));
    inbox.expect("latest.csv: 1 added");
    assert!(run(&office, "undo").contains("junk.csv"));
    run(&office, "undo 2");
    file(&office, "in/latest (1).csv", &onions(&[(1, 41.0)]));
    inbox.expect("latest (1).csv: 0 added");
    drop(inbox);
    fs::rename(office.folder().join("in"), office.folder().join("moved")).unwrap();
    file(&office, "moved/next.csv", &onions(&[(2, 42.0)]));
    Inbox::watch(&office, "moved").expect("next.csv: 1 added");
    assert_eq!(prices(&office), [42.0]);
}

#[test]
#[cfg(target_os = "linux")]
fn half_a_file_is_not_read_in_a_folder_that_has_been_replaced() {
    let office = Office::new();
    let inbox = Inbox::watch(&office, "in");
    file(&office, "new/other.csv", &["2024-12-01,Leek,C,kg,9"]);
    let mut slow = File::create(office.folder().join("new/a.csv")).unwrap();
    slow.write_all(b"date,product,price\n2024-12-01,Onion,41\n").unwrap();
    fs::remove_dir(office.folder().join("in")).unwrap();
    fs::rename(office.folder().join("new"), office.folder().join("in")).unwrap();
    inbox.expect("other.csv: 1 added");
    file(&office, "in/later.csv", &["2024-12-02,Leek,C,kg,9"]);
    inbox.expect("later.csv: 1 added");
    slow.write_all(b"2024-12-02,Onion,42\n").unwrap();
    drop(slow);
    inbox.expect("a.csv: 2 added");
}
