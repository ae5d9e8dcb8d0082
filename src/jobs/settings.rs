//! The settings that change results. They live in the store, so everyone sees the same figures.

use anyhow::{Context, Result};

use super::{groups, outlook, trend};
use crate::export::Table;
use crate::row;
use crate::store::Store;

pub struct Setting {
    /// Such as "trend.classes".
    pub name: &'static str,
    pub default: &'static str,
    pub about: &'static str,
    /// Says what is wrong with a value.
    pub check: fn(&str) -> Result<()>,
}

impl Setting {
    pub fn text(&self, store: &Store) -> Result<String> {
        Ok(store.setting(self.name)?.unwrap_or_else(|| self.default.into()))
    }
}

fn all() -> impl Iterator<Item = &'static Setting> {
    [trend::SETTINGS, outlook::SETTINGS, groups::SETTINGS].into_iter().flatten()
}

pub fn find(name: &str) -> Result<&'static Setting> {
    all()
        .find(|setting| setting.name == name)
        .with_context(|| format!("there is no setting \"{name}\"; `cropdesk settings` lists them"))
}

/// None returns to the default.
pub fn set(store: &Store, name: &str, value: Option<&str>) -> Result<()> {
    let setting = find(name)?;
    value.map(setting.check).transpose().with_context(|| format!("cannot set {name}"))?;
    store.set_setting(name, value)
}

pub fn table(store: &Store) -> Result<Table> {
    let rows = all().map(|setting| Ok(row![setting.name, setting.text(store)?, setting.default, setting.about]));
    Ok(Table::new(["setting", "value", "default", "about"], rows.collect::<Result<Vec<_>>>()?))
}
