//! Units of weight and volume, and when one certainly converts to another.

use std::sync::LazyLock;

use foldhash::HashMap;
use serde::Deserialize;

use super::{SeriesKey, fold};

#[derive(Clone, Deserialize)]
struct Unit {
    kilograms: Option<f64>,
    litres: Option<f64>,
    spellings: Vec<String>,
    /// If given, the only currencies in which the size is certain.
    currencies: Option<Vec<String>>,
}

static UNITS: LazyLock<HashMap<String, Unit>> = LazyLock::new(|| {
    let file: HashMap<String, Vec<Unit>> =
        toml::from_str(include_str!("../../data/units.toml")).expect("a built-in table");
    let units = file.values().flatten();
    units.flat_map(|unit| unit.spellings.iter().map(|spelling| (fold(spelling), unit.clone()))).collect()
});

/// So many kilograms or litres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measure {
    pub amount: f64,
    /// "kg" or "L".
    pub base: &'static str,
}

impl Measure {
    /// Of "kg", "per quintal", "100_kg" or "500 ml". None for a box or a dozen. A quintal is the metric one.
    pub fn named(unit: &str) -> Option<Measure> {
        Some(read(unit)?.0)
    }

    /// What a series' price is for, where that is certain.
    pub fn of(key: &SeriesKey) -> Option<Measure> {
        let (measure, unit) = read(&key.unit)?;
        let currency = fold(&key.currency);
        let certain = unit.currencies.as_ref().is_none_or(|known| known.iter().any(|known| fold(known) == currency));
        certain.then_some(measure)
    }
}

fn read(unit: &str) -> Option<(Measure, &'static Unit)> {
    let unit = fold(unit);
    let unit = unit.trim_start_matches("per").trim_start_matches('/').trim_end_matches('.');
    let (count, name) = unit.split_at(unit.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    let count = if count.is_empty() { 1.0 } else { count.parse().ok().filter(|&count: &f64| count > 0.0)? };
    let unit = UNITS.get(name.trim_start_matches(['_', '-']))?;
    let (size, base) = unit.kilograms.map(|size| (size, "kg")).or(unit.litres.map(|size| (size, "L")))?;
    Some((Measure { amount: count * size, base }, unit))
}
