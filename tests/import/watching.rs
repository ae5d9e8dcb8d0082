//! The watched folder.

use std::fs::{self, File};
use std::io::Write;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use cropdesk::jobs::import::Request;
use cropdesk::jobs::watch::{self, Watching};

use crate::commands::stored;
use crate::support::{Office, Pty};

const LEEK: &str = "date,product,price\n2024-01-05,Leek,4\n";

struct Inbox {
    reports: Receiver<String>,
    _watching: Watching,
}

impl Inbox {
    fn watch(office: &Office) -> Inbox {
        let folder = office.folder().join("inbox");
        fs::create_dir_all(folder.join("posts")).unwrap();
        let (tell, reports) = mpsc::channel();
        let report =
            move |report: anyhow::Result<String>| drop(tell.send(report.unwrap_or_else(|error| format!("{error:#}"))));
        Inbox { reports, _watching: watch::start(&office.store(), &folder, Request::default(), report).unwrap() }
    }

    #[track_caller]
    fn expect(&self, start: &str) {
        let report = self.reports.recv_timeout(Duration::from_secs(60)).unwrap();
        assert!(report.starts_with(start), "{report}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn waits_for_a_writer_to_finish() {
    let office = Office::new();
    let inbox = Inbox::watch(&office);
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
    let inbox = Inbox::watch(&office);
    office.file("inbox/a.csv", LEEK);
    inbox.expect("a.csv: 1 added");
    drop(inbox);
    office.run(&["undo"]);
    office.file("inbox/b.csv", LEEK.replace("Leek", "Kale"));
    let inbox = Inbox::watch(&office);
    inbox.expect("b.csv: 1 added");
    assert_eq!(stored(&office), ["Kale 2024-01-05 4"]);
    office.file("inbox/b.csv", LEEK.replace("Leek,4", "Kale,5"));
    inbox.expect("b.csv: 0 added, 0 unchanged, 1 corrected");
}

#[test]
fn a_file_that_asked_is_read_once_the_answer_is_saved() {
    let office = Office::new();
    let inbox = Inbox::watch(&office);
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
    let inbox = Inbox::watch(&office);
    office.file("inbox/posts/a.csv", "date,text\n2024-01-05,Leeks are getting dearer\n");
    inbox.expect("posts/a.csv: 1 post");
    fs::create_dir(office.folder().join("inbox/consumers")).unwrap();
    office.file("inbox/consumers/survey.csv", "age,income\n30,100\n40,200\n");
    inbox.expect("consumers/survey.csv: ");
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
