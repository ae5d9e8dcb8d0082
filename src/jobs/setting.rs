//! A setting that changes results. It lives in the store, so everyone sees the same figures.

use anyhow::{Context, Result};

use crate::catalogue::{Label, say};
use crate::store::Store;

/// Declared beside its job, and listed in that job's `settings`.
pub struct Setting<T> {
    /// Such as "trend.classes".
    pub name: &'static str,
    pub default: &'static str,
    pub about: Label,
    pub parse: fn(&str) -> Result<T>,
}

impl<T> Setting<T> {
    pub fn get(&self, store: &Store) -> Result<T> {
        (self.parse)(&self.text(store)?).with_context(|| say!(setting_damaged, name = self.name))
    }
}

/// A setting of any type, as the command and the console list and change it.
pub trait AnySetting: Sync {
    fn name(&self) -> &'static str;
    fn default(&self) -> &'static str;
    fn about(&self) -> Label;
    /// Says what is wrong with a value.
    fn check(&self, value: &str) -> Result<()>;

    fn text(&self, store: &Store) -> Result<String> {
        Ok(store.setting(self.name())?.unwrap_or_else(|| self.default().into()))
    }

    /// None returns to the default.
    fn set(&self, store: &Store, value: Option<&str>) -> Result<()> {
        let checked = value.map(|value| self.check(value)).transpose();
        checked.with_context(|| say!(setting_refused, name = self.name()))?;
        store.set_setting(self.name(), value)
    }
}

impl<T> AnySetting for Setting<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn default(&self) -> &'static str {
        self.default
    }

    fn about(&self) -> Label {
        self.about
    }

    fn check(&self, value: &str) -> Result<()> {
        (self.parse)(value).map(drop)
    }
}
