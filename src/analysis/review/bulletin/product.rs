//! The main products: which they are, and how each stands by region, by season and ahead.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::entry::EARLIER_YEARS;
use super::{Entry, Phases};
use crate::analysis::outlook::Step;
use crate::analysis::review::importance::most_important_first;
use crate::analysis::review::{Figures, Scope};
use crate::market::{Day, Every, Periods, Series, SeriesId};
use crate::methods::stats::{extent, mean};

/// What a product's claim to be among them is worth if its price is not recent.
const OLDER: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct Product {
    pub entry: Entry,
    pub regions: BTreeMap<String, Entry>,
    /// Of the markets behind it.
    pub phases: Phases,
    pub seasons: Seasons,
    /// By month, the nearest first. Empty where there is no forecast.
    pub outlook: Vec<Step>,
    /// Whether its past forecasts have erred less than no change. None while they are too few to tell.
    pub beats_no_change: Option<bool>,
}

/// Monthly means from January; NaN where there is none.
#[derive(Clone, Debug)]
pub struct Seasons {
    pub year: i32,
    pub this_year: [f64; 12],
    pub last_year: [f64; 12],
    /// The first of the earlier years that has a price; at most five back.
    pub since: i32,
    /// Over the earlier years, in the months that at least two of them have.
    pub low: [f64; 12],
    pub mean: [f64; 12],
    pub high: [f64; 12],
}

impl Seasons {
    fn new(months: &Periods, year: i32) -> Seasons {
        let of_year = |year: i32| std::array::from_fn(|month| months.get(12 * year + month as i32).unwrap_or(f64::NAN));
        let earlier: [Vec<f64>; 12] = std::array::from_fn(|month| {
            (year - EARLIER_YEARS..year).filter_map(|year| months.get(12 * year + month as i32)).collect()
        });
        let across = |summary: fn(&[f64]) -> f64| {
            earlier.each_ref().map(|prices| if prices.len() < 2 { f64::NAN } else { summary(prices) })
        };
        Seasons {
            year,
            this_year: of_year(year),
            last_year: of_year(year - 1),
            since: (year - EARLIER_YEARS).max(months.first.div_euclid(12)),
            low: across(|prices| extent(prices.iter().copied()).0),
            mean: across(mean),
            high: across(|prices| extent(prices.iter().copied()).1),
        }
    }
}

/// One series for each kind of product, as wide and as current as there is.
pub(super) fn main_products(
    all: &[&Entry],
    series: &HashMap<SeriesId, &Series>,
    day: Day,
    most: usize,
) -> Vec<Product> {
    let present: HashSet<SeriesId> = all.iter().map(|entry| entry.standing.id).collect();
    let leads = all.iter().copied().filter(|entry| !entry.standing.within.iter().any(|id| present.contains(id)));
    let leads = most_important_first(leads, |entry| {
        (&entry.standing.family, entry.standing.prominence() * if entry.recent { 1.0 } else { OLDER })
    });
    let product = |lead: &Entry| {
        let behind = all.iter().copied().filter(|entry| entry.standing.within.contains(&lead.standing.id));
        let regions = behind.clone().filter(|entry| entry.standing.scope == Scope::Region);
        let months = series[&lead.standing.id].history.all().means(Every::Month);
        Product {
            entry: lead.clone(),
            regions: regions.map(|entry| (entry.standing.region.clone(), entry.clone())).collect(),
            phases: Phases::new(behind),
            seasons: Seasons::new(&months, day.year()),
            outlook: Vec::new(),
            beats_no_change: None,
        }
    };
    leads.into_iter().take(most).map(product).collect()
}

/// The geometric mean of the main products' changes, each only where three quarters of them have it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overall {
    pub products: usize,
    pub month: Option<f64>,
    pub year: Option<f64>,
    pub five_years: Option<f64>,
}

impl Overall {
    /// None for fewer than two current products. `figures` picks the nominal or the real ones.
    pub fn new(main: &[Product], figures: fn(&Entry) -> Option<Figures>) -> Option<Overall> {
        let sound = main.iter().map(|product| &product.entry).filter(|entry| entry.is_sound());
        let each: Vec<Figures> = sound.filter_map(figures).filter(|own| own.month.or(own.year).is_some()).collect();
        let average = |change: fn(&Figures) -> Option<f64>| {
            let logs: Vec<f64> = each.iter().filter_map(change).map(f64::ln_1p).collect();
            (4 * logs.len() >= 3 * each.len()).then(|| mean(&logs).exp_m1())
        };
        (each.len() > 1).then(|| Overall {
            products: each.len(),
            month: average(|figures| figures.month),
            year: average(|figures| figures.year),
            five_years: average(|figures| figures.five_years),
        })
    }
}
