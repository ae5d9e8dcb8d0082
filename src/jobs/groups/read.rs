//! Settings from text, for flags and the store alike.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow};

use crate::analysis::groups::{Metric, Recipe};
use crate::catalogue::{Label, label, say};
use crate::market::words::one_of;

fn whole(text: &str, range: RangeInclusive<usize>) -> Result<usize> {
    let value = text.trim().parse().ok().filter(|value| range.contains(value));
    value.with_context(|| say!(groups_give_whole, low = range.start(), high = range.end()))
}

fn number(text: &str, range: RangeInclusive<f64>, wanted: Label) -> Result<f64> {
    text.trim().parse().ok().filter(|value| range.contains(value)).context(wanted)
}

/// A delay, a step, a shortest line or a number of groups.
pub fn count(text: &str) -> Result<usize> {
    whole(text, 1..=1000)
}

pub fn dimension(text: &str) -> Result<usize> {
    whole(text, 1..=20)
}

pub fn theiler(text: &str) -> Result<usize> {
    whole(text, 0..=10_000)
}

pub fn epoch(text: &str) -> Result<usize> {
    whole(text, 20..=1000)
}

pub fn threshold(text: &str) -> Result<f64> {
    number(text, 1e-100..=1e100, label!(groups_give_distance))
}

pub fn rate(text: &str) -> Result<f64> {
    number(text, 0.001..=0.5, label!(groups_give_rate))
}

pub fn height(text: &str) -> Result<f64> {
    number(text, 0.0..=f64::MAX, label!(groups_give_height))
}

pub fn metric(text: &str) -> Result<Metric> {
    let name = |metric| match metric {
        Metric::Euclidean => "euclidean",
        Metric::Manhattan => "manhattan",
        Metric::Max => "max",
    };
    one_of(text, &[Metric::Euclidean, Metric::Manhattan, Metric::Max], name).map_err(|error| anyhow!(error))
}

pub fn recipe(text: &str) -> Result<Recipe> {
    let name = |recipe| if recipe == Recipe::Paper { "paper" } else { "balanced" };
    one_of(text, &[Recipe::Balanced, Recipe::Paper], name).map_err(|error| anyhow!(error))
}
