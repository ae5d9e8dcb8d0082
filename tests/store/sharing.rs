//! Several people on one store. Where the tests run as root, they are two other Unix users.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, chown};
use std::process::{Command, Stdio};

use crate::support::{BINARY, Office, Pty};
use crate::{file, import, onions};

const GROUP: u32 = 61_000;

fn is_root() -> bool {
    // SAFETY: no pointers are involved.
    unsafe { libc::geteuid() == 0 }
}

/// Shares the store as docs/store.md says, and gives the start of a command line for each of two users.
fn share(office: &Office) -> [Vec<String>; 2] {
    let binary = office.folder().join("cropdesk");
    assert!(Command::new("cp").arg(BINARY).arg(&binary).status().unwrap().success());
    for (path, mode) in [(office.folder(), 0o2770), (&office.db(), 0o660)] {
        if is_root() {
            chown(path, None, Some(GROUP)).unwrap();
        }
        fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    }
    [61_001, 61_002].map(|user| {
        let switch = format!("/usr/bin/setpriv --reuid={user} --regid={user} --groups={GROUP}");
        let line = format!("{} /usr/bin/env CROPDESK_USER={user}", if is_root() { switch.as_str() } else { "" });
        line.split_whitespace().map(String::from).chain([binary.display().to_string()]).collect()
    })
}

fn command(office: &Office, user: &[String], args: &[&str]) -> Command {
    let mut command = Command::new(&user[0]);
    command.args(&user[1..]).args(args).current_dir(office.folder()).env_clear().envs(office.environment());
    command
}

#[test]
fn eight_consoles_and_two_importers_share_a_store() {
    let office = Office::small_market();
    // Notes each time that a job ends a second time on the same inputs.
    let spy = "CREATE TABLE twice (name); CREATE TRIGGER spy BEFORE INSERT ON jobs BEGIN
               INSERT INTO twice SELECT name FROM jobs WHERE name = new.name AND inputs = new.inputs; END";
    rusqlite::Connection::open(office.db()).unwrap().execute_batch(spy).unwrap();
    let users = share(&office);
    let mut consoles: Vec<Pty> = (0..8)
        .map(|n| Pty::spawn(&office, &users[n % 2].iter().map(String::as_str).collect::<Vec<_>>(), &[]))
        .collect();
    for console in &mut consoles {
        console.wait_for("? help").send("2");
    }
    std::thread::scope(|scope| {
        for (product, user) in ["Yam", "Taro"].into_iter().zip(&users) {
            let office = &office;
            scope.spawn(move || {
                for day in 10..20 {
                    let name = format!("{product}.csv");
                    office.file(&name, format!("date,product,price\n2019-06-{day},{product},7{day}\n"));
                    let output = command(office, user, &["import", "prices", &name]).output().unwrap();
                    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
                }
            });
        }
    });
    assert!(command(&office, &users[0], &["update"]).output().unwrap().status.success());
    for console in &mut consoles {
        console.wait_until("both last prices", |screen| screen.matches(" 719 ").count() == 2).send("q");
        assert!(console.wait_for_exit().success());
        assert!(!String::from_utf8_lossy(&console.bytes).contains("locked"));
    }
    assert_eq!(office.csv(&["batches"]).len(), 21);
    let db = rusqlite::Connection::open(office.db()).unwrap();
    assert_eq!(db.query_row("SELECT count(*) FROM twice", [], |row| row.get(0)), Ok(0));
}

#[test]
fn a_read_only_store_can_be_viewed() {
    let office = Office::small_market();
    office.run(&["update"]);
    let [reader, _] = share(&office);
    fs::set_permissions(office.db(), Permissions::from_mode(0o440)).unwrap();
    for args in [["prices", "garlic"], ["trend", "garlic"], ["today", "garlic"]] {
        let output = command(&office, &reader, &args).output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stdout).contains("Garlic"),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
    let refusal = command(&office, &reader, &["undo", "1"]).output().unwrap();
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("read-only"));
    let mut console = Pty::spawn(&office, &reader.iter().map(String::as_str).collect::<Vec<_>>(), &[]);
    console.wait_for("read-only").send("2").wait_for("Garlic").send("q");
    assert!(console.wait_for_exit().success());
    assert!(!office.folder().join("store.db-wal").exists());
}

#[test]
fn a_viewer_never_locks_the_owner_out() {
    let office = Office::new();
    import(&office, "a.csv", &onions(&[(1, 40.0)]));
    let [owner, viewer] = share(&office);
    if is_root() {
        chown(office.db(), Some(61_001), None).unwrap();
    }
    fs::set_permissions(office.db(), Permissions::from_mode(0o640)).unwrap();
    let succeeds = |user: &[String], args: &[&str]| {
        let output = command(&office, user, args).output().unwrap();
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
    };
    std::thread::scope(|scope| {
        let importing = scope.spawn(|| {
            (2..=31).for_each(|day| {
                succeeds(&owner, &["import", "prices", file(&office, "a.csv", &onions(&[(day, 40.0)]))])
            });
        });
        while !importing.is_finished() {
            succeeds(&viewer, &["series"]);
        }
    });
    let seen = command(&office, &viewer, &["prices", "--format", "csv"]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&seen.stdout).lines().count(), 32);
}

#[test]
fn a_store_can_be_shared_while_a_watcher_runs() {
    let office = Office::new();
    fs::create_dir(office.folder().join("inbox")).unwrap();
    let mut watcher = Pty::spawn(&office, &[BINARY, "watch", "inbox"], &[]);
    watcher.wait_for("Watching");
    let [colleague, _] = share(&office);
    let file = file(&office, "a.csv", &onions(&[(1, 40.0)]));
    let output = command(&office, &colleague, &["import", "prices", file]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn a_stalled_pipe_holds_no_lock() {
    let office = Office::small_market();
    let commands: [&[&str]; 5] = [
        &["import", "prices", "-"],
        &["import", "posts", "-"],
        &["import", "consumers", "-"],
        &["receive", "-"],
        &["prices", "--format", "csv"],
    ];
    let spawn = |args| office.command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stalled = commands.map(spawn);
    // The last has begun to print, and has more than a pipe holds.
    std::io::Read::read_exact(stalled[4].stdout.as_mut().unwrap(), &mut [0]).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    let db = rusqlite::Connection::open(office.db()).unwrap();
    let written = db.execute_batch("INSERT INTO preferences VALUES ('', 'written', '1')");
    let blocked = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0));
    for mut child in stalled {
        assert!(child.try_wait().unwrap().is_none());
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert_eq!((written, blocked), (Ok(()), Ok(false)));
}
