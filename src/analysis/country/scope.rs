//! All markets, a region or one market.

use rayon::prelude::*;

use crate::market::{Combination, Series};

/// Where a figure holds.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    All,
    Region(String),
    Market { name: String, region: String },
}

impl Scope {
    pub fn market(&self) -> &str {
        if let Scope::Market { name, .. } = self { name } else { "" }
    }

    pub fn region(&self) -> &str {
        match self {
            Scope::All => "",
            Scope::Region(region) | Scope::Market { region, .. } => region,
        }
    }
}

/// A combination's price for all its markets, for each region and for each market with its varieties together.
pub(super) fn every_scope(whole: &Combination) -> Vec<(Scope, Series)> {
    let regions = whole.by_region().into_iter().map(|(region, part)| (Scope::Region(region.into()), part));
    let markets = whole
        .by_market()
        .into_iter()
        .map(|(name, part)| (Scope::Market { name: name.into(), region: part.members[0].0.region.clone() }, part));
    let wider = (whole.markets() > 1).then(|| [(Scope::All, whole.clone())].into_iter().chain(regions));
    let parts: Vec<_> = wider.into_iter().flatten().chain(markets).collect();
    parts.into_par_iter().map(|(scope, part)| (scope, part.series(""))).collect()
}
