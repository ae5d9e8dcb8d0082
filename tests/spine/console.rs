//! The frame around the tabs: any terminal, any size, the user's own files.

mod paint;

use cropdesk::methods::stats::generator;
use cropdesk::tui::Key;
use cropdesk::tui::theme::{Charts, THEMES, Theme};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{BINARY, Office, Pty, View, daily, key};

#[test]
fn help_and_the_palette_reach_the_views_actions() {
    let office = Office::small_market();
    let mut view = View::open(&office);
    insta::assert_snapshot!("help", view.press("2 ?").screen());
    assert!(view.press("esc : earlier enter").screen().contains("earlier years"));
}

#[test]
fn every_empty_tab_says_what_to_add() {
    let office = Office::new();
    let mut view = View::open(&office);
    for tab in 1..=8 {
        let screen = view.press(&tab.to_string()).screen();
        assert!(screen.to_lowercase().contains("import"), "{screen}");
    }
}

#[test]
fn a_view_exports_and_copies_its_table() {
    let office = Office::small_market();
    let mut console = Pty::open(&office);
    console.send("2").wait_for("Garlic").send("E\r").wait_for("Wrote 4 rows");
    let exported = std::fs::read_to_string(office.folder().join("cropdesk-prices.csv")).unwrap();
    assert_eq!(exported, office.run(&["series", "--format", "csv"]));
    console.send("E\r").wait_for("already exists").send("Y").wait_for("clipboard");
    // "series", in base 64.
    assert!(String::from_utf8_lossy(&console.bytes).contains("\x1b]52;c;c2VyaWVz"));
}

#[test]
fn random_keys_and_sizes_find_no_panic() {
    let letters = ('a'..='z').chain('0'..='9').chain("+-[]/:?<>*WMD ".chars()).map(Key::Char);
    let keys: Vec<Key> =
        letters.chain(["enter", "esc", "down"].into_iter().chain(Key::NAMES).map(Key::Named)).collect();
    for (seed, office) in (0..).zip([Office::new(), Office::demo()]) {
        let (mut view, mut random) = (View::open(&office), generator(seed));
        for round in 0..2500 {
            if round % 7 == 0 {
                let largest = *[3, 25, 90, 200].choose(&mut random).unwrap();
                view.resize(random.random_range(1..largest), random.random_range(1..largest / 3 + 2));
            }
            view.app.press(keys.choose(&mut random).unwrap());
            view.app.refresh();
            while view.app.reading() {
                std::thread::yield_now();
                view.app.refresh();
            }
            let screen = view.screen();
            view.app.shown();
            assert!(!screen.contains("internal error"), "round {round}: {screen}");
        }
    }
}

#[test]
fn a_window_of_one_cell_is_survived() {
    let office = Office::small_market();
    let mut console = Pty::open(&office);
    console.resize(1, 1);
    console.cost("2");
    console.resize(100, 30);
    console.wait_for("Garlic").send("q");
    assert!(console.wait_for_exit().success());
}

/// Everything sent while each tab is opened.
fn tour(office: &Office, args: &[&str], variables: &[(&str, &str)]) -> String {
    let mut console = Pty::spawn(office, &[&[BINARY], args].concat(), variables);
    console.wait_for("? help");
    for tab in (1..=8).rev() {
        console.cost(&tab.to_string());
    }
    String::from_utf8(console.bytes.clone()).unwrap()
}

#[test]
fn the_terminal_decides_symbols_and_colours() {
    let office = Office::small_market();
    office.run(&["update"]);
    let braille = |text: &str| text.contains(|c| ('\u{2801}'..='\u{28ff}').contains(&c));
    let coloured = regex::Regex::new(r"\x1b\[([0-9]+;)*(3|4|9|10)[0-8][;m]").unwrap();
    let usual = tour(&office, &[], &[]);
    assert!(braille(&usual) && coloured.is_match(&usual));
    let bare = tour(&office, &["--theme", "dark"], &[("LANG", "C"), ("NO_COLOR", "1")]);
    assert!(bare.is_ascii() && !coloured.is_match(&bare) && bare.contains("\x1b[1m"));
    let linux = tour(&office, &["--theme", "dark"], &[("TERM", "linux")]);
    assert!(!braille(&linux) && linux.contains('▄') && !linux.contains("38;"));
    assert!(tour(&office, &["--theme", "light"], &[("COLORTERM", "truecolor")]).contains("48;2;251;250;246"));
}

#[test]
fn every_built_in_theme_loads() {
    assert!(THEMES.iter().all(|(name, _)| Theme::built_in(name, Charts::Ascii).is_ok()));
}

#[test]
fn users_files_patch_the_defaults() {
    let office = Office::new();
    office.add(&[(key("Kale"), daily("2024-01-01", [9.0, 9.0])), (key("Okra"), daily("2024-01-01", [10.0, 12.0]))]);
    office.file("config/keys.toml", "[global]\nquit = \"ctrl-x\"\n[prices]\nyears = \"t\"\n");
    office.file("config/settings.toml", "red-for-up = true\ntheme = \"mine\"\n");
    office.file("config/themes/mine.toml", "down = \"blue\"\n");
    let mut console = Pty::open(&office);
    console.send("q2").wait_for("+20%");
    assert_eq!(console.colour_of("+20%"), vt100::Color::Idx(4));
    console.send("t").wait_for("No earlier year").send("\x18");
    assert!(console.wait_for_exit().success());
}

#[test]
fn a_mistake_in_a_users_file_names_its_line() {
    for (name, text) in [
        ("settings.toml", "theme = \"dark\"\ncharts = \"fancy\"\n"),
        ("settings.toml", "\nthem = \"dark\"\n"),
        ("themes/terminal.toml", "up = \"green\"\ndown = \"reddish\"\n"),
        ("keys.toml", "[global]\nleave = \"x\"\n"),
        ("keys.toml", "[global]\nquit = \"hyper-x\"\n"),
    ] {
        let office = Office::new();
        office.file(&format!("config/{name}"), text);
        let error = office.fail(if name == "keys.toml" { &["keys"] } else { &[] });
        assert!(error.contains(name) && error.contains("line 2"), "{error}");
    }
}
