use crate::support::{Office, View, daily, key};

#[test]
fn views() {
    let office = Office::small_market();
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
    let office = Office::small_market();
    let mut view = View::open(&office);
    for typed in ["ONI", "onoin", "nn"] {
        let screen = view.press(&format!("2 / {typed} enter")).screen();
        assert!(screen.contains("> Onion") && !screen.contains("Carrot"), "{typed}: {screen}");
    }
    let screen = view.press("esc").screen();
    assert!(screen.contains("> Onion") && screen.contains("Carrot"), "{screen}");
}

#[test]
fn a_slip_is_shown_and_marked_but_does_not_squash_the_chart() {
    let office = Office::new();
    let prices = (0..40).map(|day| if day == 39 { 680.0 } else { 66.0 + f64::from(day % 5) });
    office.add(&[(key("Okra"), daily("2024-01-01", prices))]);
    let mut view = View::open(&office);
    let screen = view.press("2").screen();
    assert!(screen.contains("69.0 on 8 Feb 2024") && screen.contains("680 on 9 Feb 2024 is left out"), "{screen}");
    let screen = view.press("enter").screen();
    assert!(screen.contains("680.00  ! left out") && screen.contains("70.0│") && !screen.contains("600"), "{screen}");
    assert!(screen.lines().nth(3).unwrap().ends_with('!'), "{screen}");
}

#[test]
fn a_new_currency_is_drawn_without_a_cliff_and_read_as_quoted() {
    let office = Office::new();
    let prices = (0..60).map(|day| (50.0 + f64::from(day % 5)) * if day < 30 { 1000.0 } else { 1.0 });
    office.add(&[(key("Okra"), daily("2024-01-01", prices))]);
    let mut view = View::open(&office);
    let screen = view.press("2 enter").screen();
    assert!(screen.contains("divided by 1,000") && screen.contains("54.0│"), "{screen}");
    assert!(view.press("t end").screen().contains("> 2024-01-01  50,000"));
}

#[test]
fn a_quote_is_fixed_or_excluded_where_it_shows() {
    let office = Office::new();
    office.add(&[(key("Okra"), daily("2024-01-01", [10.0, 11.0, 12.0, 13.0]))]);
    let mut view = View::open(&office);
    view.press("2 f 14 enter enter left f 12.5 enter t end f x enter");
    let prices: Vec<f64> = office.store().quotes(1).unwrap().iter().map(|quote| quote.price).collect();
    assert_eq!(prices, [11.0, 12.5, 14.0]);
    assert!(view.wait_for("x excluded").screen().contains("2024-01-01  10.00"));
    assert!(view.press("p f").screen().contains("These are means"));
}
