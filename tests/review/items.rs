use cropdesk::analysis::review::{Reader, Today};

use crate::samples::{Prices, at, calm_then, review, wavering};
use crate::support::{daily, day, key};

fn lines(all: &[Prices], reader: Reader) -> Vec<String> {
    let queue = Today::new(review(all, (None, None), None), reader).queue();
    queue.iter().map(|item| format!("{}: {}", item.title(), item.headline())).collect()
}

#[test]
fn a_product_that_rises_in_forty_markets_is_one_item_of_forty_parts() {
    let all: Vec<Prices> =
        (0..40).map(|market| at(&format!("M{market}"), calm_then("Onion", 100.0, &[150.0]))).collect();
    assert_eq!(lines(&all, Reader::default()), ["Onion: large rise in 40 markets"]);
    assert_eq!(Today::new(review(&all, (None, None), None), Reader::default()).queue()[0].opened().len(), 40);
}

#[test]
fn a_spike_and_its_return_are_one_item_but_a_crash_after_a_rise_is_not_a_return() {
    let reader = || Reader { since: Some(day("2024-07-01")), ..Reader::default() };
    assert_eq!(
        lines(&[calm_then("Rice", 100.0, &[150.0, 101.0])], reader()),
        ["Rice: spiked to 150, then back to 101"]
    );
    assert_eq!(lines(&[calm_then("Rice", 100.0, &[150.0, 50.0])], reader()).len(), 2);
}

#[test]
fn many_products_that_move_in_one_market_are_one_item_apart_from_those_watched() {
    let all = ["A", "B", "C", "D", "E"].map(|product| at("Hill", calm_then(product, 100.0, &[120.0])));
    assert_eq!(lines(&all, Reader::default()), ["Hill: large rise in 5 products"]);
    let watching = lines(&all, Reader { watchlist: [3].into(), ..Reader::default() });
    assert!(watching[0].starts_with("C: up") && watching[1] == "Hill: large rise in 4 products", "{watching:?}");
}

#[test]
fn a_staple_comes_before_salt() {
    let all = [calm_then("Salt", 100.0, &[160.0]), calm_then("Potatoes (Irish)", 100.0, &[125.0])];
    assert!(lines(&all, Reader::default())[0].starts_with("Potatoes"));
}

#[test]
fn after_weeks_away_the_review_sums_up() {
    let all =
        [calm_then("A", 100.0, &[150.0; 21]), calm_then("B", 100.0, &[150.0; 21]), calm_then("C", 100.0, &[100.0; 21])];
    let then = Some(day("2024-07-18"));
    let reader = Reader { since: then, last_review: then, ..Reader::default() };
    assert_eq!(lines(&all, reader.clone()), ["Earlier: 2 large moves, over a week ago"]);
    // The cube root of 1.5 squared is 1.31.
    assert_eq!(
        Today::new(review(&all, (None, None), None), reader).pulse().unwrap().sentence(),
        "Since your last review, on 18 Jul 2024, prices are up 31%. 2 rose, 0 fell and 1 held."
    );
}

#[test]
fn a_staple_is_never_folded_into_its_market() {
    let steady =
        |product: &str| at("Hill", (key(product), daily("2022-06-01", wavering(100.0, 0.01, 780).chain([120.0]))));
    let found = lines(&["A", "B", "C", "D", "Onion"].map(steady), Reader::default());
    assert!(found.len() == 2 && found.iter().any(|line| line.starts_with("Onion: up")), "{found:?}");
}
