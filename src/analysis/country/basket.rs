//! What a fixed list of goods costs in each market and region, by month.
//!
//! An item that a place did not quote in a month takes its region's price, or else that of all markets. A place
//! that quoted fewer than half of the items itself has no cost that month.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Scope;
use super::scope::every_scope;
use crate::market::{Combination, Every, Market, Periods, SeriesKey, fold};

/// Stored as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Basket {
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// A family, one product, or a word of the name of one family.
    pub product: String,
    /// In kilograms or litres where the product's unit converts, and otherwise in that unit.
    pub quantity: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum NoCost {
    UnknownProduct(String),
    /// No level and currency has every item.
    NothingInCommon,
}

#[derive(Clone, Debug)]
pub struct Cost {
    pub scope: Scope,
    pub months: Periods,
    /// For each of `months`, how many items took a wider price.
    pub filled: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Costing {
    /// What each item was priced by. They share a level and a currency.
    pub items: Vec<(Item, SeriesKey)>,
    /// All markets, the regions, then the markets with the latest costs first.
    pub costs: Vec<Cost>,
}

type Prices = BTreeMap<Scope, Periods>;

impl Basket {
    /// At `level`; or else at retail, or at whichever level has every item in most markets.
    pub fn cost(&self, market: &Market, level: Option<&str>) -> Result<Costing, NoCost> {
        let offers = self.items.iter().map(|item| item.offers(market)).collect::<Result<Vec<_>, _>>()?;
        let stall = |offer: &Combination| (fold(&offer.key.level), fold(&offer.key.currency));
        let stalls: BTreeSet<_> = offers.iter().flatten().map(stall).collect();
        let complete =
            stalls.iter().filter(|(own, _)| level.is_none_or(|level| fold(level) == *own)).filter_map(|wanted| {
                let chosen = offers.iter().map(|offers| offers.iter().find(|offer| stall(offer) == *wanted));
                Some((wanted.0.contains("retail"), chosen.collect::<Option<Vec<_>>>()?))
            });
        let breadth = |chosen: &[&Combination]| chosen.iter().map(|offer| offer.markets()).sum::<usize>();
        let (_, chosen) =
            complete.max_by_key(|(retail, chosen)| (*retail, breadth(chosen))).ok_or(NoCost::NothingInCommon)?;
        let prices: Vec<Prices> = chosen.iter().map(|offer| monthly(offer)).collect();
        let scopes: BTreeSet<&Scope> = prices.iter().flat_map(Prices::keys).collect();
        let mut costs: Vec<_> = scopes.into_iter().filter_map(|scope| self.cost_in(scope, &prices)).collect();
        costs.sort_by_key(|cost| {
            matches!(cost.scope, Scope::Market { .. }).then(|| std::cmp::Reverse(cost.months.last()))
        });
        Ok(Costing {
            items: self.items.iter().cloned().zip(chosen.iter().map(|offer| offer.key.clone())).collect(),
            costs,
        })
    }

    fn cost_in(&self, scope: &Scope, prices: &[Prices]) -> Option<Cost> {
        let region = Scope::Region(scope.region().into());
        let own: Vec<_> = prices.iter().map(|prices| prices.get(scope)).collect();
        // A product of one market has no wider price but that market's.
        let wider: Vec<_> = prices.iter().map(|prices| [prices.get(&region), prices.values().next()]).collect();
        let in_month = |month: i32| {
            let mut total = 0.0;
            let mut filled = 0;
            for ((item, own), wider) in self.items.iter().zip(&own).zip(&wider) {
                let quoted = own.and_then(|own| own.get(month));
                filled += usize::from(quoted.is_none());
                total += item.quantity * quoted.or_else(|| wider.iter().find_map(|&prices| prices?.get(month)))?;
            }
            (2 * filled <= self.items.len()).then_some((total, filled))
        };
        let first = own.iter().flatten().map(|months| months.first).min()?;
        let newest = own.iter().flatten().filter_map(|months| months.last()).max()?;
        let last = (first..=newest).rfind(|&month| in_month(month).is_some())?;
        let (means, filled) = (first..=last).map(|month| in_month(month).unwrap_or((f64::NAN, 0))).unzip();
        Some(Cost { scope: scope.clone(), months: Periods { every: Every::Month, first, means }, filled })
    }
}

impl Item {
    /// Whether such a series could be one of its prices.
    pub fn may_name(&self, family: &str, product: &str) -> bool {
        [family, product].iter().any(|name| fold(name) == fold(&self.product)) || self.is_word_of(family)
    }

    fn is_word_of(&self, family: &str) -> bool {
        family.split(|letter: char| !letter.is_alphanumeric()).any(|word| fold(word) == fold(&self.product))
    }

    /// The ways in which it is quoted: those that report now first, then those with most markets.
    fn offers<'a>(&self, market: &'a Market) -> Result<Vec<Combination<'a>>, NoCost> {
        let wanted = fold(&self.product);
        let mut offers = Combination::all(market.quoted().filter(|series| fold(&series.family) == wanted));
        if offers.is_empty() {
            offers = Combination::all(market.quoted().filter(|series| fold(&series.key.product) == wanted));
        }
        if offers.is_empty() {
            let holding = market.quoted().filter(|series| self.is_word_of(&series.family));
            let families: BTreeSet<_> = holding.clone().map(|series| fold(&series.family)).collect();
            offers = Combination::all(holding.filter(|_| families.len() == 1));
        }
        let last = |offer: &Combination| {
            offer.members.iter().filter_map(|(series, _)| series.history.all().days.last()).max().copied()
        };
        let newest =
            offers.iter().filter_map(last).max().ok_or_else(|| NoCost::UnknownProduct(self.product.clone()))?;
        offers.sort_by_cached_key(|offer| {
            (
                last(offer).is_none_or(|last| offer.key.every.is_quiet_after(newest - last)),
                std::cmp::Reverse(offer.markets()),
            )
        });
        Ok(offers)
    }
}

fn monthly(offer: &Combination) -> Prices {
    every_scope(offer).into_iter().map(|(scope, series)| (scope, series.history.all().means(Every::Month))).collect()
}
