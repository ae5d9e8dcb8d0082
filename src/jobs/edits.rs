//! The changes to series that commands and the Data tab share.

use anyhow::{Result, anyhow, ensure};

use crate::market::{Summary, fold, select};
use crate::store::{Edit, Store};

/// The one series that `filter` names, hidden or not.
pub fn find_any(store: &Store, filter: &str) -> Result<Summary> {
    let summaries = store.all_summaries()?;
    super::gateway::only(
        select(&summaries, filter).map_err(|error| anyhow!(error))?.into_iter().cloned().collect(),
        filter,
    )
}

/// Prices in another unit or currency are never merged without a factor. Gives the batch's note.
pub fn merge(store: &Store, from: &Summary, into: &Summary, factor: Option<f64>) -> Result<String> {
    let (own, other) = (from.key.price_unit(), into.key.price_unit());
    ensure!(
        factor.is_some() || fold(&own) == fold(&other),
        "{} is priced \"{own}\" and {} \"{other}\"; give the factor that converts the first to the second",
        from.name,
        into.name
    );
    store.edit_series(from.id, Edit::Merge { into: into.key.clone(), factor: factor.unwrap_or(1.0) })
}
