//! The settings of the calls that everyone shares.

use anyhow::{Context, Error, Result};

use crate::analysis::trend::{Classes, FixedCuts, Model, Settings};
use crate::catalogue::{label, say};
use crate::jobs::{AnySetting, Setting};
use crate::store::Store;

const OWN_CUTS: &str = "own";

const CLASSES: Setting<Classes> =
    Setting { name: "trend.classes", default: "3", about: label!(trend_setting_classes), parse: parse_classes };
const MODEL: Setting<Model> = Setting {
    name: "trend.model",
    default: "default",
    about: label!(trend_setting_model),
    parse: |text| text.parse().map_err(Error::msg),
};
const CUTS: Setting<Option<FixedCuts>> = Setting {
    name: "trend.cuts",
    default: OWN_CUTS,
    about: label!(trend_setting_cuts),
    parse: |text| (text != OWN_CUTS).then(|| parse_cuts(text)).transpose(),
};

pub(super) const ALL: &[&dyn AnySetting] = &[&CLASSES, &MODEL, &CUTS];

pub fn parse_classes(text: &str) -> Result<Classes> {
    text.trim().parse().ok().and_then(Classes::new).with_context(|| say!(trend_bad_classes))
}

pub fn parse_cuts(text: &str) -> Result<FixedCuts> {
    FixedCuts::parse(text).with_context(|| say!(trend_bad_cuts))
}

pub fn settings(store: &Store) -> Result<Settings> {
    let model = MODEL.get(store)?;
    Ok(Settings { classes: CLASSES.get(store)?, model, cuts: CUTS.get(store)?, against: model.usual_question() })
}
