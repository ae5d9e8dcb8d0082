//! Terminals that differ from xterm.

use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use unicode_width::UnicodeWidthChar;

use crate::support::{BINARY, Office, Pty};

#[test]
fn the_linux_consoles_shift_tab_goes_back_and_alt_q_does_not_quit() {
    let office = Office::small_market();
    let mut console = Pty::open(&office);
    console.send("3").wait_for("[3 Trend]").send("\x1b\t").wait_for("[2 Prices]");
    console.send("/on\x1bqi").wait_for("Find: oni_");
    // Esc and a key that the link has run together.
    console.send("\r\x1b8").wait_for("[8 Data]").send("\x1bq\x1bOr").wait_for("[2 Prices]").wait_for("Carrot");
}

#[test]
fn a_terminal_with_wide_symbols_is_sent_none() {
    let office = Office::small_market();
    office.run(&["update"]);
    let mut console = Pty::open(&office);
    assert!(String::from_utf8_lossy(&console.bytes).contains("…\x1b[6n"));
    console.cost("\x1b[2;3R");
    let answered = console.bytes.len();
    console.resize(120, 40);
    for tab in 1..=8 {
        console.cost(&tab.to_string());
    }
    let sent = String::from_utf8_lossy(&console.bytes[answered..]);
    assert_eq!(sent.chars().find(|c| c.width() != c.width_cjk()), None);
    assert!(sent.contains("Garlic") && sent.contains("+--"));
}

#[test]
fn bands_suit_the_background_that_the_terminal_reports() {
    let office = Office::small_market();
    let mut console = Pty::open(&office);
    console.send("2\r").wait_for("range").drain(Duration::from_millis(200));
    assert!(String::from_utf8_lossy(&console.bytes).contains("48;5;236"));
    console.cost("\x1b]11;rgb:fdfd/f6f6/e3e3\x1b\\");
    assert!(String::from_utf8_lossy(&console.bytes).contains("48;5;254") && console.screen().contains("range"));
}

#[test]
fn under_tmux_a_copy_is_claimed_only_if_tmux_took_it() {
    let office = Office::small_market();
    let tmux = |script: &str| {
        let path = office.folder().join(office.file("bin/tmux", format!("#!/bin/sh\n{script}\n")));
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    };
    let bin = office.folder().join("bin");
    let mut console = Pty::spawn(&office, &[BINARY], &[("TMUX", "mock"), ("PATH", bin.to_str().unwrap())]);
    tmux("/bin/cat > buffer");
    console.wait_for("? help").send("2").wait_for("Garlic").send("Y").wait_for("paste buffer");
    assert!(std::fs::read_to_string(office.folder().join("buffer")).unwrap().starts_with("series\t"));
    tmux("echo no server >&2; exit 1");
    console.send("Y").wait_for("did not take the copy; export with E: no server");
}
