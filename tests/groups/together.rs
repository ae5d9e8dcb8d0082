//! Which products of a market move together.

use cropdesk::methods::stats::generator;
use rand::RngExt;

use crate::support::{Office, daily, key};

/// Three greens that share their shocks, two roots that share others, and two fruits that share none.
pub fn office() -> Office {
    let mut random = generator(1);
    let mut shocks = || -> Vec<f64> { (0..900).map(|_| random.random_range(-0.03..0.03)).collect() };
    let shared = [shocks(), shocks(), vec![0.0; 900]];
    let products = [("Kale", 0), ("Chard", 0), ("Spinach", 0), ("Beet", 1), ("Carrot", 1), ("Fig", 2), ("Lime", 2)];
    let office = Office::new();
    office.add(&products.map(|(product, kind)| {
        let mut log = 3.0;
        let prices = shocks().into_iter().zip(&shared[kind]).map(|(own, shared)| {
            log += own + shared;
            f64::exp(log)
        });
        (key(product), daily("2020-01-06", prices))
    }));
    office
}

#[test]
fn planted_sets_are_found_at_their_correlation() {
    let rows = office().csv(&["groups", "--show", "together"]);
    let pairs: Vec<String> = rows.iter().map(|row| format!("{}{}", row["series"], row["set"])).collect();
    let expected = "Chard1 Chard1 Kale1 Kale1 Spinach1 Spinach1 Beet2 Carrot2 Fig Lime";
    assert_eq!(pairs.join(" "), expected);
    // Half of each move's variance is shared.
    assert!(rows[..8].iter().all(|row| (row["correlation"].parse::<f64>().unwrap() - 0.5).abs() < 0.2));
}
