//! All markets, a region or one market.

use rayon::prelude::*;

use crate::market::{Combination, History, Series};
use crate::methods::stats::mean;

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
    let series = |(scope, part): (Scope, Combination)| {
        let series = if matches!(scope, Scope::Market { .. }) { at_current_varieties(&part) } else { part.series("") };
        (scope, series)
    };
    parts.into_par_iter().map(series).collect()
}

/// One market's price, at the level of the varieties that it still quotes: one that it no longer sells must not lift it.
fn at_current_varieties(market: &Combination) -> Series {
    let series = market.series("");
    let Some((newest, _)) = series.history.all().last() else { return series };
    let every = market.key.every;
    let premiums = market.members.iter().filter_map(|(variety, factor)| {
        let (day, price) =
            variety.history.until(newest).last().filter(|&(day, _)| !every.is_quiet_after(newest - day))?;
        Some((price * factor / series.history.until(every.end(every.period(day))).last()?.1).ln())
    });
    let factor = mean(&premiums.collect::<Vec<_>>()).exp();
    let quotes: Vec<_> = series.history.all().iter().map(|quote| quote.scaled(factor)).collect();
    Series { history: History::new(&quotes), ..series }
}
