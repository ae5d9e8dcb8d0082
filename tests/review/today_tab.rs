use cropdesk::market::Quote;

use crate::samples::{at, calm_then, eventful};
use crate::support::{Office, Pty, View};

#[test]
fn screens() {
    let office = eventful();
    office.run(&["watchlist", "add", "onion", "potato"]);
    let mut view = View::open(&office);
    insta::assert_snapshot!("queue", view.screen());
    insta::assert_snapshot!("evidence", view.press("down enter n export space ban enter home down").screen());
    insta::assert_snapshot!("small", view.press("esc").resize(60, 20).settle().screen());
    insta::assert_snapshot!("wide", view.resize(160, 30).settle().screen());
    assert_eq!(office.csv(&["note", "onion"])[0]["note"], "export ban");
    assert!(view.press("enter enter").screen().contains("[2 Prices]"));
}

#[test]
fn no_view_fails_at_any_size() {
    let office = eventful();
    let mut view = View::open(&office);
    for keys in ["w", "enter", "esc i"] {
        view.press(keys);
        for (columns, rows) in [(1, 1), (10, 3), (30, 6), (140, 4), (300, 90)] {
            assert_eq!(view.resize(columns, rows).settle().screen().split('\n').count(), usize::from(rows));
        }
    }
    assert!(View::open(&Office::new()).press("i x w space").screen().contains("no prices yet"));
}

#[test]
fn one_key_clears_an_item_for_this_user_only_and_outlives_the_connection() {
    let office = eventful();
    let mut console = Pty::open(&office);
    console.wait_for("3 new items").send("  w").wait_for("Watching Tomato");
    // Writes are made in order, so the marks are on the disk once the watchlist is.
    let watched = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        !office.store().watchlist().unwrap().is_empty()
    };
    assert!((0..600).any(watched));
    console.signal(libc::SIGKILL);
    console.wait_for_exit();
    let mut view = View::open(&office);
    assert!(view.screen().contains("1 new item") && view.screen().contains("Watchlist"), "{}", view.screen());
    assert!(view.press("space").screen().contains("Nothing new"));
    assert!(view.press("u").screen().contains("1 new item"));
    let colleague = office.command(&["today"]).env("CROPDESK_USER", "other").output().unwrap();
    assert!(String::from_utf8(colleague.stdout).unwrap().contains("3 new items"));
}

#[test]
fn a_suspect_price_is_fixed_in_place() {
    let office = eventful();
    let mut view = View::open(&office);
    assert!(view.press("f abc enter").screen().contains("is not a price"));
    assert!(view.press("f 301 enter").screen().contains("2 new items"));
    assert_eq!(office.csv(&["today", "garlic"])[0]["alerts"], "");
    assert_eq!(
        office.csv(&["history", "garlic", "2024-07-19"]).iter().map(|row| &row["price"]).collect::<Vec<_>>(),
        ["3100", "301"]
    );
}

#[test]
fn limits_and_bulletins_are_a_key_away() {
    let office = eventful();
    let mut view = View::open(&office);
    view.press("/ potato enter L 35 enter enter").wait_for("below its floor of 35");
    let path = office.folder().join("b.md");
    view.press(&format!("B enter enter ctrl-u {} enter", path.display()));
    assert!(std::fs::read_to_string(path).unwrap().contains("Covers one price from Central"));
}

#[test]
fn an_event_opens_into_its_parts_and_one_key_clears_them_all() {
    let office = Office::new();
    let market = |(name, last): (&str, f64)| {
        let (key, quotes) = calm_then("Onion", 100.0, &[last]);
        let arriving = |quote: Quote| Quote { volume: Some(f64::from(40 + quote.day.0 % 9)), ..quote };
        at(name, (key, quotes.into_iter().map(arriving).collect()))
    };
    office.add(&[("Hill", 150.0), ("Dale", 140.0), ("Port", 160.0)].map(market));
    let mut view = View::open(&office);
    assert!(
        view.screen().contains("1 new item") && view.screen().contains("large rise in 3 markets"),
        "{}",
        view.screen()
    );
    let parts = view.press("enter").screen();
    assert!(["Hill", "Dale", "Port", "all markets"].iter().all(|name| parts.contains(name)), "{parts}");
    insta::assert_snapshot!("part_with_volumes", view.press("down enter").screen());
    assert!(view.press("esc esc space").screen().contains("Nothing new"), "{}", view.screen());
}
