//! Nothing is lost: backups, strange stores, kills and full disks.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use cropdesk::methods::stats::generator;
use cropdesk::store::{Store, network_file_system};
use rand::RngExt;

use crate::support::Office;

fn quotes(store: &Store) -> usize {
    store.summaries().unwrap().iter().map(|series| series.quotes).sum()
}

#[test]
fn a_backup_is_whole_private_and_replaces_nothing() {
    let office = Office::small_market();
    let in_use = office.store();
    in_use.set_setting("a", Some("still in the log")).unwrap();
    office.run(&["backup", "copy.db"]);
    assert_eq!(office.run(&["--db", "copy.db", "batches"]), office.run(&["batches"]));
    assert_eq!(office.run(&["--db", "copy.db", "prices"]), office.run(&["prices"]));
    for file in ["copy.db", "store.db", "store.db-wal"] {
        assert_eq!(fs::metadata(office.folder().join(file)).unwrap().permissions().mode() & 0o077, 0, "{file}");
    }
    assert!(office.fail(&["backup", "copy.db"]).contains("already exists"));
}

#[test]
fn quotes_that_do_not_match_their_digest_are_refused_however_they_are_read() {
    let office = Office::small_market();
    office.run(&["update"]);
    let spoil = "UPDATE runs SET entries = (SELECT entries FROM runs ORDER BY series DESC)";
    rusqlite::Connection::open(office.db()).unwrap().execute_batch(spoil).unwrap();
    let first = office.store().summary(1).unwrap().name;
    for command in ["markets", "prices", "coverage"] {
        assert!(office.fail(&[command, &first]).contains("damaged"), "{command}");
    }
}

#[test]
fn a_newer_foreign_or_damaged_store_is_refused_untouched() {
    fn sql(path: &Path, sql: &str) {
        rusqlite::Connection::open(path).unwrap().execute_batch(sql).unwrap();
    }
    fn rewrite(path: &Path, change: fn(&mut Vec<u8>)) {
        let mut bytes = fs::read(path).unwrap();
        change(&mut bytes);
        fs::write(path, bytes).unwrap();
    }
    type Spoil = fn(&Path);
    let spoilings: [(&str, Spoil); 5] = [
        ("newer", |path| sql(path, "PRAGMA user_version = 99")),
        ("not a cropdesk store", |path| sql(path, "PRAGMA application_id = 0")),
        ("not a cropdesk store", |path| fs::write(path, "date,price\n".repeat(500)).unwrap()),
        ("damaged", |path| rewrite(path, |bytes| bytes.truncate(bytes.len() / 2))),
        ("damaged", |path| rewrite(path, |bytes| bytes[8192..20_000].fill(0x55))),
    ];
    for (cause, spoil) in spoilings {
        let office = Office::small_market();
        spoil(&office.db());
        let before = fs::read(office.db()).unwrap();
        for command in ["series", "undo", "check"] {
            let refusal = office.fail(&[command]);
            assert!(refusal.contains(cause), "{cause}: {refusal}");
        }
        assert!(fs::read(office.db()).unwrap() == before, "{cause}");
    }
}

#[test]
fn check_finds_quotes_that_sqlite_cannot_know_are_wrong() {
    let office = Office::small_market();
    let swap = "UPDATE runs SET entries = (SELECT entries FROM runs WHERE series = 2) WHERE series = 1";
    rusqlite::Connection::open(office.db()).unwrap().execute_batch(swap).unwrap();
    assert!(office.fail(&["check"]).contains("Carrot"));
}

#[test]
fn an_older_store_is_copied_before_it_is_migrated() {
    let office = Office::new();
    let first = include_str!("../../src/store/migrations/01-prices.sql");
    let old = format!(
        "PRAGMA application_id = 0x43524f50; PRAGMA user_version = 1; {first};
         INSERT INTO preferences VALUES ('desk', 'kept', '7')"
    );
    rusqlite::Connection::open(office.db()).unwrap().execute_batch(&old).unwrap();
    assert_eq!(office.store().preference("kept").unwrap(), Some(7));
    let copy = rusqlite::Connection::open(office.folder().join("store.db.format-1")).unwrap();
    assert_eq!(copy.query_row("PRAGMA user_version", [], |row| row.get(0)), Ok(1));
}

#[test]
fn network_file_systems_are_recognised() {
    let mounts =
        "/dev/sda / ext4 rw 0 0\nhost:/x /mnt/desk\\040share nfs4 rw 0 0\n/dev/sdb /mnt/desk\\040share/own xfs rw 0 0";
    assert_eq!(network_file_system(mounts, Path::new("/mnt/desk share/a.db")), Some("nfs4"));
    assert_eq!(network_file_system(mounts, Path::new("/mnt/desk share/own/a.db")), None);
    assert_eq!(network_file_system(mounts, Path::new("/mnt/desk shares/a.db")), None);
}

const ROWS: usize = 4000;

/// A file of its own market, so that each adds exactly `ROWS` quotes.
fn market_file(office: &Office, market: usize) -> &'static str {
    let row = |n: usize| {
        format!("{},crop {},m{market},{}\n", cropdesk::market::Day(19_000 + n as i32 / 10), n % 10, 10 + n * 7 % 13)
    };
    office.file("market.csv", format!("date,product,market,price\n{}", (0..ROWS).map(row).collect::<String>()))
}

#[test]
fn a_kill_at_any_point_leaves_a_whole_batch_or_none() {
    let (office, mut random) = (Office::new(), generator(1));
    let started = Instant::now();
    office.run(&["import", "prices", market_file(&office, 0)]);
    let (mut usual, mut cut_short) = (started.elapsed(), 0);
    for round in 1..=200 {
        let before = quotes(&office.store());
        let (args, change) = match round % 3 {
            1 if before > ROWS => (vec!["undo"], -1),
            2 => (vec!["update"], 0),
            _ => (vec!["import", "prices", market_file(&office, round)], 1),
        };
        let mut child = office.command(&args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(usual.mul_f64(random.random_range(0.0..if change == 0 { 4.0 } else { 1.5 })));
        child.kill().unwrap();
        let confirmed = child.wait().unwrap().success();
        // Keeps about half of the kills inside the work, however busy the machine.
        usual = usual.mul_f64(if change == 0 {
            1.0
        } else if confirmed {
            0.85
        } else {
            1.1
        });
        cut_short += usize::from(!confirmed);
        let store = office.store();
        assert_eq!(store.check().unwrap(), []);
        let (after, whole) = (quotes(&store), before.saturating_add_signed(change * ROWS as isize));
        assert!(after == whole || (after == before && !confirmed), "round {round}: {before} became {after}");
    }
    assert!((40..190).contains(&cut_short), "{cut_short} of the kills came in time");
}

#[test]
fn a_full_disk_loses_nothing() {
    let office = Office::small_market();
    let before = office.run(&["prices"]);
    let mut import = office.command(&["import", "prices", market_file(&office, 0)]);
    // SAFETY: both calls are safe between fork and exec. Writes past the limit then fail as on a full disk.
    unsafe {
        import.pre_exec(|| {
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
            libc::setrlimit(libc::RLIMIT_FSIZE, &libc::rlimit { rlim_cur: 40_000, rlim_max: 40_000 });
            Ok(())
        });
    }
    assert_eq!(import.output().unwrap().status.code(), Some(1));
    assert_eq!(office.run(&["prices"]), before);
    office.run(&["check"]);
    assert!(office.run(&["import", "prices", "market.csv"]).contains("4,000 added"));
}
