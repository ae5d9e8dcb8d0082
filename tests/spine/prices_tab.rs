use crate::support::{Office, View, daily, key};

#[test]
fn views() {
    let office = crate::small_market();
    let mut view = View::open(&office);
    insta::assert_snapshot!("list", view.press("2 down").screen());
    insta::assert_snapshot!("chart", view.press("enter + left left").screen());
    insta::assert_snapshot!("compared", view.press("space down").screen());
    insta::assert_snapshot!("years", view.press("y").screen());
    insta::assert_snapshot!("quotes", view.press("t p down").screen());
    insta::assert_snapshot!("small", view.press("esc x").resize(60, 20).screen());
}

#[test]
fn a_gap_is_not_bridged() {
    let office = Office::new();
    let quotes = [daily("2024-01-01", [10.0; 20]), daily("2024-03-01", [20.0; 20])].concat();
    office.add(&[(key("Okra"), quotes)]);
    let screen = View::open(&office).press("2 enter").screen();
    let drawn = screen.lines().filter(|line| line.contains(|c| ('\u{2801}'..='\u{28ff}').contains(&c)));
    assert_eq!(drawn.count(), 2, "{screen}");
}

#[test]
fn find_forgives_slips_and_esc_shows_all() {
    let office = crate::small_market();
    let mut view = View::open(&office);
    for typed in ["ONI", "onoin", "nn"] {
        let screen = view.press(&format!("2 / {typed} enter")).screen();
        assert!(screen.contains("> Onion") && !screen.contains("Carrot"), "{typed}: {screen}");
    }
    let screen = view.press("esc").screen();
    assert!(screen.contains("> Onion") && screen.contains("Carrot"), "{screen}");
}
