//! The settings that everyone on a store shares.

use std::str::FromStr;

use anyhow::Result;

use super::read;
use crate::analysis::groups::{Clustering, Cut, Recipe, Settings};
use crate::catalogue::label;
use crate::jobs::{AnySetting, Setting};
use crate::market::{Day, Every};
use crate::store::Store;

/// Leaves a setting to be chosen from the data.
const AUTO: &str = "auto";

macro_rules! settings {
    ($($constant:ident: $kind:ty = ($name:literal, $default:expr, $read:expr, $about:ident);)*) => {
        $(const $constant: Setting<Option<$kind>> =
            Setting { name: $name, default: $default, about: label!($about), parse: |text| unless_auto(text, $read) };)*
        pub(super) const ALL: &[&dyn AnySetting] = &[$(&$constant),*];
    };
}

settings! {
    COUNT: usize = ("groups.count", AUTO, read::count, groups_setting_count);
    RECIPE: Recipe = ("groups.recipe", "balanced", read::recipe, groups_setting_recipe);
    EVERY: Every = ("groups.every", AUTO, parsed, groups_setting_every);
    FROM: Day = ("groups.from", AUTO, parsed, groups_setting_from);
    DELAY: usize = ("groups.delay", AUTO, read::count, groups_setting_delay);
    DIMENSION: usize = ("groups.dimension", AUTO, read::dimension, groups_setting_dimension);
    RATE: f64 = ("groups.rate", "0.02", read::rate, groups_setting_rate);
    THRESHOLD: f64 = ("groups.threshold", AUTO, read::threshold, groups_setting_threshold);
    THEILER: usize = ("groups.theiler", "1", read::theiler, groups_setting_theiler);
    EPOCH: usize = ("groups.epoch", AUTO, read::epoch, groups_setting_epoch);
}

fn parsed<T: FromStr<Err = crate::market::words::Expected>>(text: &str) -> Result<T> {
    Ok(text.parse()?)
}

fn unless_auto<T>(text: &str, read: fn(&str) -> Result<T>) -> Result<Option<T>> {
    (!text.trim().eq_ignore_ascii_case(AUTO)).then(|| read(text)).transpose()
}

pub fn shared_settings(store: &Store) -> Result<(Settings, Clustering)> {
    let usual = Settings::default();
    let settings = Settings {
        every: EVERY.get(store)?,
        from: FROM.get(store)?,
        delay: DELAY.get(store)?,
        dimension: DIMENSION.get(store)?,
        threshold: THRESHOLD.get(store)?,
        rate: RATE.get(store)?.unwrap_or(usual.rate),
        theiler: THEILER.get(store)?.unwrap_or(usual.theiler),
        epoch: EPOCH.get(store)?,
        ..usual
    };
    let recipe = RECIPE.get(store)?.unwrap_or_default();
    Ok((settings, Clustering { recipe, cut: COUNT.get(store)?.map(Cut::Count) }))
}
