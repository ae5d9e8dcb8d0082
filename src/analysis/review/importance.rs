//! How much a price matters, so that maize comes before salt.

use std::sync::LazyLock;

use serde::Deserialize;
use unicode_segmentation::UnicodeSegmentation;

use crate::market::{Day, Series};

/// Of a product that the table does not name.
const ORDINARY: f64 = 0.35;
pub(super) const LEAST_OF_A_FOOD: f64 = ORDINARY / 2.0;
/// A series counts in full if it was quoted in each of this many months.
const MONTHS_OF_PRESENCE: i32 = 24;

#[derive(Deserialize)]
struct Classes {
    class: Vec<Class>,
}

#[derive(Deserialize)]
struct Class {
    weight: f64,
    names: Vec<String>,
}

/// Longest first.
static PHRASES: LazyLock<Vec<(String, f64)>> = LazyLock::new(|| {
    let file: Classes = toml::from_str(include_str!("../../../data/staples.toml")).expect("a built-in table");
    let named = file.class.iter().flat_map(|class| class.names.iter().map(|name| (stems(name), class.weight)));
    let mut phrases: Vec<_> = named.collect();
    phrases.sort_by_key(|(phrase, _)| std::cmp::Reverse(phrase.len()));
    phrases
});

/// The words in lower case and without plural endings, each between spaces. A Chinese character is a word.
fn stems(name: &str) -> String {
    let mut stems = String::from(" ");
    for word in name.to_lowercase().unicode_words() {
        let singular = word.strip_suffix('s').unwrap_or(word);
        stems += singular.strip_suffix('e').filter(|stem| stem.len() > 3).unwrap_or(singular);
        stems.push(' ');
    }
    stems
}

/// From 0 to 1: the weight of the product's class, less for a series that is often not quoted.
pub(super) fn importance(series: &Series, today: Day) -> f64 {
    let name = stems(&series.key.product);
    let class = PHRASES.iter().find(|(phrase, _)| name.contains(phrase)).map_or(ORDINARY, |(_, weight)| *weight);
    let quotes = series.history.all();
    let quoted =
        (0..MONTHS_OF_PRESENCE).filter(|back| !quotes.between(today - 31 * back - 30, today - 31 * back).is_empty());
    class * (0.5 + 0.5 * quoted.count() as f64 / f64::from(MONTHS_OF_PRESENCE))
}
