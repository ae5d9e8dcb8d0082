//! Sorting, narrowing and watching: the same on every tab.

use cropdesk::market::SeriesKey;

use crate::support::{Office, View, daily, key};

/// The names in the list of series, top to bottom, each with its marks.
fn names(view: &View) -> Vec<String> {
    let name = |line: &str| {
        let (marks, rest) = line.split_at_checked(2)?;
        let name = rest.split("  ").next()?.split('│').next()?.trim();
        (!name.is_empty()).then(|| format!("{}{name}", marks.replace(' ', "")))
    };
    view.screen().lines().skip(2).map_while(name).collect()
}

/// Prices of 30, 10 and 20; changes of +50%, -50% and 0%; and one series that ended a year ago.
fn stall() -> Office {
    let office = Office::new();
    office.add(&[
        (key("Beet"), daily("2024-07-01", [20.0, 30.0])),
        (key("Kale"), daily("2024-07-01", [20.0, 10.0])),
        (key("Kale Old"), daily("2023-07-01", [99.0, 99.0])),
        (key("Okra"), daily("2024-07-01", [20.0, 20.0])),
    ]);
    office
}

#[test]
fn the_list_sorts_by_each_column_and_the_cursor_follows_the_screen() {
    let office = stall();
    let mut view = View::open(&office);
    assert_eq!(names(view.press("2 > <")), [">Okra", "Kale", "Beet"]);
    assert_eq!(names(view.press("> down")), ["Beet", ">Okra", "Kale"]);
    assert!(view.press("enter down").screen().lines().nth(1).unwrap().starts_with(" Kale"));
    assert_eq!(names(view.press("esc > < end")), ["Kale", "Okra", ">Beet"]);
    assert_eq!(names(view.press(">")), [">Beet", "Kale", "Okra"]);
}

#[test]
fn a_table_sorts_and_its_cursor_stops_at_the_ends() {
    let office = Office::new();
    office.add(&[(key("Okra"), daily("2024-07-01", [12.0, 10.0, 13.0, 11.0]))]);
    let mut view = View::open(&office);
    let mut current =
        |keys| view.press(keys).screen().lines().find(|line| line.starts_with(" >")).unwrap()[3..13].to_owned();
    let visited = ["2 t > >", "up", "down", "down", "down", "down"].map(&mut current);
    assert_eq!(visited.map(|date| date[8..].to_owned()), ["03", "03", "01", "04", "02", "02"]);
}

#[test]
fn inactive_series_wait_to_be_asked_for() {
    let office = stall();
    let mut view = View::open(&office);
    assert_eq!(names(view.press("2 down down")), ["Beet", "Kale", ">Okra"]);
    assert!(view.screen().contains("D: 1 inactive"));
    assert_eq!(names(view.press("D up")), ["Beet", "Kale", ">Kale Old", "Okra"]);
    assert!(view.screen().contains("Jul 2023"));
    assert_eq!(names(view.press("D / old enter")), [">Kale Old"]);
}

#[test]
fn find_puts_live_series_first() {
    let office = Office::new();
    office.add(&[(key("Pea"), daily("2020-01-01", [1.0])), (key("Snow Pea"), daily("2024-01-01", [1.0]))]);
    assert_eq!(names(View::open(&office).press("2 / pea enter")), [">Snow Pea", "Pea"]);
}

#[test]
fn the_watchlist_is_shared_with_the_shell_and_narrows_the_list() {
    let office = stall();
    let mut view = View::open(&office);
    assert!(view.press("2 W").screen().contains("watchlist is empty"));
    assert_eq!(names(view.press("down * W")), [">*Kale"]);
    let id = |name| office.store().summaries().unwrap().into_iter().find(|series| series.name == name).unwrap().id;
    assert_eq!(Vec::from_iter(office.store().watchlist().unwrap()), [id("Kale")]);
    office.store().set_watched(&[id("Okra")], true).unwrap();
    assert_eq!(names(view.wait_for("Okra")), [">*Kale", "*Okra"]);
    office.store().set_watched(&[id("Kale")], false).unwrap();
    assert_eq!(names(view.wait_for(">*Okra").press("esc")), ["Beet", "Kale", ">*Okra"]);
}

#[test]
fn one_market_can_be_shown_or_found() {
    let office = Office::new();
    let at = |product, market: &str| (SeriesKey { market: market.into(), ..key(product) }, daily("2024-07-01", [1.0]));
    office.add(&[at("Beet", "Gulu"), at("Kale", "Lira"), at("Okra", "Gulu")]);
    let mut view = View::open(&office);
    let own = |names: Vec<String>| names.into_iter().map(|name| name.replace('>', "")).collect::<Vec<_>>();
    assert_eq!(own(names(view.press("2 M gulu enter"))), ["Beet", "Okra"]);
    assert_eq!(own(names(view.press("esc / lira enter"))), ["Kale"]);
}

#[test]
fn chinese_names_sort_and_are_found_by_pinyin_and_in_english() {
    let office = Office::new();
    office.add(&["土豆", "大蒜", "白菜", "番茄", "蒜苗", "长茄"].map(|name| (key(name), daily("2024-07-01", [1.0]))));
    let mut view = View::open(&office);
    assert_eq!(names(view.press("2"))[..5], [">白菜", "大蒜", "番茄", "蒜苗", "土豆"]);
    let wanted = [
        ("dasuan", "大蒜"),
        ("ds", "大蒜"),
        ("garlic", "大蒜"),
        ("西红柿", "番茄"),
        ("changqie", "长茄"),
        ("pota", "土豆"),
    ];
    for (typed, name) in wanted {
        assert_eq!(names(view.press(&format!("/ {typed} enter")))[0], format!(">{name}"), "{typed}");
    }
}

#[test]
fn esc_returns_from_the_tab_that_a_key_opened() {
    let office = stall();
    let mut view = View::open(&office);
    let screen = view.press("2 i").screen();
    assert!(screen.contains("[1 Today]") && screen.contains("esc back to Prices"), "{screen}");
    assert!(view.press("4x esc").screen().contains("[1 Today]"));
    assert!(view.press("esc").screen().contains("[2 Prices]"));
}
