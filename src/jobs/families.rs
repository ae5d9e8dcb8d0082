//! The desk's own choice of which products go together.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow};

use crate::market::{Families, Summary, fold, select, tidy};
use crate::store::Store;

/// Each product has a setting of its own, so that two offices' choices add up.
const PREFIX: &str = "family.";

pub(super) fn chosen(store: &Store) -> Result<Families> {
    let settings = store.settings()?.into_iter();
    Ok(Families(settings.filter_map(|(name, family)| Some((name.strip_prefix(PREFIX)?.into(), family))).collect()))
}

/// Puts in `family` the product of every series that the filters name.
pub fn assign(store: &Store, series: &[Summary], family: &str, filters: &[String]) -> Result<()> {
    let family = tidy(family);
    let mut products = BTreeSet::new();
    for filter in filters {
        let found = select(series, filter).map_err(|no_match| anyhow!(no_match))?;
        products.extend(found.into_iter().map(|series| &series.key.product));
    }
    for product in products {
        let by_name = Families::default().of(product) == family;
        store.set_setting(&format!("{PREFIX}{}", fold(product)), (!by_name).then_some(&family))?;
    }
    Ok(())
}
