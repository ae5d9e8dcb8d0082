//! The watched folder.

use std::fs::{self, File};
use std::io::Write;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use cropdesk::jobs::import::Request;
use cropdesk::jobs::watch::{self, Watching};

use crate::offices::called;
use crate::support::{Office, Pty, View};
use crate::{carry, file, import, onions, prices, run};

const LEEK: &str = "date,product,price\n2024-01-05,Leek,4\n";

fn stored(office: &Office) -> Vec<String> {
    office.stored(&["product", "date", "price"])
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
#[cfg(target_os = "linux")]
fn waits_for_a_writer_to_finish() {
    let office = Office::new();
    let inbox = Inbox::watch(&office, "inbox");
    let mut slow = File::create(office.folder().join("inbox/a.csv")).unwrap();
    slow.write_all(LEEK.as_bytes()).unwrap();
    office.file("inbox/b.csv.part", LEEK);
    office.file("inbox/.b.csv", LEEK);
    office.file("inbox/c.csv", LEEK.replace("Leek", "Kale"));
    inbox.expect("c.csv: 1 added");
    slow.write_all(b"2024-01-06,Leek,5\n").unwrap();
    drop(slow);
    inbox.expect("a.csv: 2 added");
}

#[test]
fn a_restart_does_not_bring_back_an_undone_file() {
    let office = Office::new();
    let inbox = Inbox::watch(&office, "inbox");
    office.file("inbox/a.csv", LEEK);
    inbox.expect("a.csv: 1 added");
    drop(inbox);
    office.run(&["undo", "1"]);
    office.file("inbox/b.csv", LEEK.replace("Leek", "Kale"));
    let inbox = Inbox::watch(&office, "inbox");
    inbox.expect("b.csv: 1 added");
    assert_eq!(stored(&office), ["Kale 2024-01-05 4"]);
    office.file("inbox/b.csv", LEEK.replace("Leek,4", "Kale,5"));
    inbox.expect("b.csv: 0 added, 0 unchanged, 1 corrected");
}

#[test]
fn a_file_that_asked_is_read_once_the_answer_is_saved() {
    let office = Office::new();
    let inbox = Inbox::watch(&office, "inbox");
    office.file("inbox/a.csv", "date,product,price\n6/12/2024,Leek,4\n");
    inbox.expect("a.csv: line 2: the date");
    let earlier = office.file("earlier.csv", "date,product,price\n6/11/2024,Leek,4\n");
    office.run(&["import", "prices", earlier, "--date-order", "mdy", "--save", "board"]);
    inbox.expect("a.csv: 1 added");
    assert_eq!(stored(&office), ["Leek 2024-06-11 4", "Leek 2024-06-12 4"]);
}

#[test]
fn takes_posts_consumers_and_change_files() {
    let (office, field) = (Office::new(), Office::new());
    let inbox = Inbox::watch(&office, "inbox");
    office.file("inbox/posts/a.csv", "date,text\n2024-01-05,Leeks are getting dearer\n");
    inbox.expect("posts/a.csv: 1 post");
    fs::create_dir(office.folder().join("inbox/consumers")).unwrap();
    office.file("inbox/consumers/survey.csv", "age,income\n30,100\n40,200\n");
    inbox.expect("consumers/survey.csv: ");
    carry(&field, &office, &[]);
    field.run(&["import", "prices", field.file("a.csv", LEEK)]);
    field.run(&["send", office.folder().join("inbox/field.cropdesk").to_str().unwrap()]);
    inbox.expect("field.cropdesk: ");
    assert_eq!(stored(&office), ["Leek 2024-01-05 4"]);
    assert_eq!(office.csv(&["batches"]).len(), 3);
}

#[test]
fn the_command_and_the_console_both_watch() {
    for (argv, word) in [(["watch", "inbox"], "up to date"), (["--watch", "inbox"], "a.csv: 1 added")] {
        let office = Office::new();
        fs::create_dir(office.folder().join("inbox")).unwrap();
        office.file("inbox/a.csv", LEEK);
        let argv = [env!("CARGO_BIN_EXE_cropdesk"), argv[0], argv[1]];
        Pty::spawn(&office, &argv, &[]).wait_for("a.csv: 1 added").wait_for(word);
        assert_eq!(stored(&office), ["Leek 2024-01-05 4"]);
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
    assert!(view.press("8 right right right right").screen().contains("waiting for you"));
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
