//! However the console ends, the terminal is usable and the user's place is kept.

use std::time::{Duration, Instant};

use cropdesk::tui::Key;

use crate::support::{BINARY, Office, Pty, View};

#[test]
fn quitting_and_signals_restore_the_terminal() {
    let office = Office::small_market();
    let endings: [fn(&mut Pty); 5] = [
        |console| _ = console.send("q"),
        |console| _ = console.send("/\x03"),
        |console| console.signal(libc::SIGTERM),
        |console| console.signal(libc::SIGINT),
        |console| console.signal(libc::SIGHUP),
    ];
    for end in endings {
        let mut console = Pty::open(&office);
        assert!(!console.restored());
        end(&mut console);
        assert!(console.wait_for_exit().success());
        assert!(console.restored());
    }
}

#[test]
fn a_hang_up_ends_it_even_when_ignored_and_in_the_middle_of_a_job() {
    let office = Office::demo();
    // Holding the job's lock keeps the console's worker in it for as long as the test likes.
    let _held = office.store().lock("Trend", || false).unwrap();
    let mut console = Pty::spawn(&office, &["/bin/sh", "-c", &format!("trap '' HUP; exec {BINARY}")], &[]);
    console.wait_for("Trend...").send("2j").wait_for("> Beetroot");
    let started = Instant::now();
    console.hang_up();
    console.wait_for_exit();
    // The benchmark has the real figure; this only has to tell an exit from a wait for the job.
    assert!(started.elapsed() < Duration::from_secs(10));
}

#[test]
fn it_reopens_where_the_user_left_it() {
    let office = Office::small_market();
    let mut console = Pty::open(&office);
    console.send("2jjy").wait_for("earlier years").send("q").wait_for_exit();
    Pty::open(&office).wait_for("[2 Prices]").wait_for("Onion").wait_for("earlier years");
    Pty::spawn(&office, &[BINARY], &[("CROPDESK_USER", "other")]).wait_for("[1 Today]");
}

#[test]
fn ctrl_z_suspends() {
    let office = Office::small_market();
    let mut shell = Pty::spawn(&office, &["/bin/bash", "--norc", "-i"], &[("PS1", "ready>")]);
    shell.wait_for("ready>").send(&format!("{BINARY}\n")).wait_for("? help").send("\x1a").wait_for("Stopped");
    assert!(!shell.terminal.screen().alternate_screen());
    shell.send("fg\n").wait_for("? help").send("2").wait_for("[2 Prices]");
}

#[test]
fn a_write_that_fails_on_the_way_out_is_reported() {
    let office = Office::small_market();
    let mut console = Pty::open(&office);
    console.send("2").wait_for("Garlic").send("E\x15missing/table.csv\rq");
    // It is told on the screen or after it, whichever the write ends in time for.
    console.wait_for_exit();
    assert!(String::from_utf8_lossy(&console.bytes).contains("cannot"));
}

#[test]
fn keys_typed_ahead_do_not_hide_a_failed_write() {
    let office = Office::small_market();
    let mut view = View::open(&office);
    view.press("2 E ctrl-u /missing/table.csv").app.press(&Key::Named("enter"));
    while view.app.writes() > 0 {
        std::thread::yield_now();
    }
    view.app.refresh();
    view.app.press(&Key::Named("down"));
    view.app.refresh();
    assert!(view.screen().contains("/missing/table.csv"), "{}", view.screen());
    assert!(view.app.last_writes().is_err());
}

/// No key is known to make the console panic, so this test runs itself on a pty and panics there.
#[test]
fn a_panic_restores_the_terminal_before_it_is_reported() {
    if std::env::var_os("ON_THE_PTY").is_some() {
        let _modes = cropdesk::tui::terminal::Modes::enter().unwrap();
        panic!("planted");
    }
    let itself = std::env::current_exe().unwrap();
    let argv = [itself.to_str().unwrap(), "a_panic_restores_the_terminal", "--nocapture"];
    let mut run = Pty::spawn(&Office::new(), &argv, &[("ON_THE_PTY", "1")]);
    assert!(!run.wait_for("planted").wait_for_exit().success());
    assert!(run.restored());
}
