//! The Trend tab.

use cropdesk::demo::prices::simulate;
use insta::assert_snapshot;

use crate::commands::{office, prices};
use crate::support::{Office, Pty, View, daily, day, key};

#[test]
fn each_view_reads_well() {
    let mut prices = simulate(day("2024-07-31"))[..3].to_vec();
    prices.iter_mut().for_each(|(_, quotes)| quotes.retain(|quote| quote.day >= day("2019-01-01")));
    prices.push((key("Yam"), daily("2024-07-20", [5.0; 12])));
    let office = office(&prices);
    let mut view = View::open(&office);
    assert_snapshot!("list", view.press("3").screen());
    assert_snapshot!("why", view.press("enter").screen());
    assert_snapshot!("scoreboard", view.press("b").screen());
    assert_snapshot!("experiments", view.press("x").screen());
    assert!(view.press("i").screen().contains("Still open: 3."));
    assert!(view.press("esc end").screen().contains("No call: needs 4 weeks of quotes, has 1."));
    assert_snapshot!("small", view.resize(60, 20).press("home h").screen());
    assert_snapshot!("wide", view.resize(140, 40).screen());
    assert_snapshot!("paper", view.resize(80, 24).press("h c m paper-lr enter enter").screen());
    assert!(view.press("b a").screen().contains("All 4 series"));
    assert!(office.csv(&["trend", "--issued"]).iter().all(|row| row["model"] == "default"));
}

#[test]
fn an_empty_store_says_how_to_add_prices() {
    assert!(View::open(&Office::new()).press("3").screen().contains("cropdesk import prices FILE"));
}

#[test]
fn a_day_imported_by_another_process_changes_the_price_and_the_call_with_no_key_pressed() {
    let mut prices = prices();
    prices[0].1[799].price = 70.0;
    let office = office(&prices);
    let mut console = Pty::open(&office);
    console.wait_for("Trend").send("3").wait_for("70.0").wait_for("15 Mar");
    let file = office.file("day.csv", "date,product,unit,currency,price\n2022-03-16,Crop00,kg,Rs,123\n");
    office.run(&["import", "prices", file]);
    console.wait_until("a call from the new price", |screen| screen.contains("123 on"));
}
