//! Units of weight.

use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;

use crate::market::fold;

/// The units that a view offers.
pub const USUAL_WEIGHTS: [&str; 5] = ["kg", "quintal", "tonne", "lb", "斤"];

static WEIGHTS: LazyLock<HashMap<String, f64>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Unit {
        kilograms: f64,
        spellings: Vec<String>,
    }
    let file: HashMap<String, Vec<Unit>> =
        toml::from_str(include_str!("../../../data/weights.toml")).expect("a built-in table");
    let units = file.values().flatten();
    units.flat_map(|unit| unit.spellings.iter().map(|spelling| (fold(spelling), unit.kilograms))).collect()
});

/// The weight of "kg", "per quintal" or "50 lb". None for a box, a dozen, or a weight that differs by country.
pub fn kilograms(unit: &str) -> Option<f64> {
    let unit = fold(unit);
    let unit = unit.trim_start_matches("per").trim_start_matches('/').trim_end_matches('.');
    let (count, name) = unit.split_at(unit.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    let count = if count.is_empty() { 1.0 } else { count.parse().ok().filter(|&count: &f64| count > 0.0)? };
    Some(count * WEIGHTS.get(name)?)
}
