//! Every job's settings, by name.

use anyhow::{Context, Result};

use super::{AnySetting, all_jobs};
use crate::catalogue::say;
use crate::export::{Table, column};
use crate::row;
use crate::store::Store;

fn all() -> impl Iterator<Item = &'static dyn AnySetting> {
    all_jobs().into_iter().flat_map(|job| job.settings).copied()
}

pub fn find(name: &str) -> Result<&'static dyn AnySetting> {
    all().find(|setting| setting.name() == name).with_context(|| say!(setting_unknown, name))
}

/// None returns to the default.
pub fn set(store: &Store, name: &str, value: Option<&str>) -> Result<()> {
    find(name)?.set(store, value)
}

pub fn table(store: &Store) -> Result<Table> {
    let rows = all().map(|setting| Ok(row![setting.name(), setting.text(store)?, setting.default(), setting.about()]));
    let columns = [column!(setting), column!(value), column!(default), column!(about)];
    Ok(Table::new(columns, rows.collect::<Result<Vec<_>>>()?))
}
