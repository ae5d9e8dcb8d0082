//! How much a price matters, so that maize comes before salt.

use std::sync::LazyLock;

use foldhash::HashSet;
use serde::Deserialize;
use unicode_segmentation::UnicodeSegmentation;

use crate::market::{Day, Every, Series, fold};

/// Of a product that the table does not name.
const ORDINARY: f64 = 0.35;
pub(super) const LEAST_OF_A_FOOD: f64 = ORDINARY / 2.0;
/// Cereals, potatoes, onions and tomatoes reach this where they are quoted most of the time.
pub(super) const LEAST_OF_A_STAPLE: f64 = 0.75;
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

fn phrase_of(product: &str) -> Option<&'static (String, f64)> {
    let name = stems(product);
    PHRASES.iter().find(|(phrase, _)| name.contains(phrase))
}

/// By the weight that `claim` gives beside each one's family, but with one of every staple before the second of any:
/// rice comes between red potatoes and white.
pub(super) fn most_important_first<'a, T>(
    all: impl Iterator<Item = &'a T>,
    claim: impl Fn(&'a T) -> (&'a str, f64),
) -> Vec<&'a T> {
    let mut all: Vec<&T> = all.collect();
    all.sort_by(|a, b| claim(b).1.total_cmp(&claim(a).1));
    let staple = |family: &str| phrase_of(family).map_or_else(|| fold(family), |(phrase, _)| phrase.clone());
    let mut seen = HashSet::default();
    let (firsts, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|one| seen.insert(staple(claim(one).0)));
    [firsts, others].concat()
}

/// From 0 to 1: the weight of the product's class, less for a series that is often not quoted.
pub(super) fn importance(series: &Series, today: Day) -> f64 {
    let class = phrase_of(&series.key.product).map_or(ORDINARY, |(_, weight)| *weight);
    let month = Every::Month.period(today);
    let quotes = series.history.all();
    let has_quote = |month: &i32| !quotes.between(Every::Month.start(*month), Every::Month.end(*month)).is_empty();
    let quoted = (month - MONTHS_OF_PRESENCE + 1..=month).filter(has_quote).count();
    class * (0.5 + 0.5 * quoted as f64 / f64::from(MONTHS_OF_PRESENCE))
}
