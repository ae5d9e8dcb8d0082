//! Changes of currency, seen where a market's series all jump alike on one day.

use std::collections::BTreeMap;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::clean::{apart, nearest_power_of_ten};
use super::{Day, Every, Freshness, RawSeries, SeriesKey, fold};

/// The least change that can be told from an ordinary day.
const LEAST_FACTOR: f64 = 1.4;
/// The share of the series quoted that day that must jump alike.
const NEARLY_ALL: f64 = 0.8;
/// Beyond this, no shortage or devaluation moves a whole market at once.
const BEYOND_ANY_SHOCK: f64 = 5.0;
/// A factor this near a power of ten, or the inverse of the one before, is taken to be exactly that.
const ROUNDING: f64 = 1.2;

/// From `day` on, prices are quoted at `factor` times what they were.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rebase {
    pub day: Day,
    pub factor: f64,
}

impl Rebase {
    /// What turns a price quoted on `day` into the latest currency.
    pub(super) fn since(changes: &[Rebase], day: Day) -> f64 {
        changes.iter().filter(|change| change.day > day).map(|change| change.factor).product()
    }

    /// A few days quoted in another unit must leave no trace on the days around them.
    pub(super) fn undoing(self, earlier: Option<&Rebase>) -> Rebase {
        match earlier.map(|earlier| earlier.factor.recip()) {
            Some(factor) if apart(self.factor, factor) <= ROUNDING => Rebase { factor, ..self },
            _ => self,
        }
    }
}

/// The changes that each market has been through.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CurrencyChanges(BTreeMap<Till, Vec<Rebase>>);

/// Series that change their currency together: a market, its currency and its period.
type Till = (String, String, Every);

fn till(key: &SeriesKey) -> Till {
    (fold(&key.market), fold(&key.currency), key.every)
}

impl CurrencyChanges {
    pub fn find(series: &[RawSeries]) -> CurrencyChanges {
        let mut tills: BTreeMap<Till, Vec<&RawSeries>> = BTreeMap::new();
        for series in series {
            tills.entry(till(&series.key)).or_default().push(series);
        }
        let found = tills.into_iter().map(|(till, series)| (till, changes(&series)));
        CurrencyChanges(found.filter(|(_, changes)| !changes.is_empty()).collect())
    }

    pub(super) fn of(&self, key: &SeriesKey) -> &[Rebase] {
        if self.0.is_empty() { &[] } else { self.0.get(&till(key)).map_or(&[], Vec::as_slice) }
    }
}

/// The ratio of a quote to the one before it, unless that one is old.
fn step(series: &RawSeries, index: usize) -> Option<f64> {
    let quotes = series.history.all();
    let before = index.checked_sub(1)?;
    let recent = Freshness::of(series.key.every, quotes.days[index] - quotes.days[before]) < Freshness::Quiet;
    recent.then(|| quotes.prices[index] / quotes.prices[before])
}

fn changes(market: &[&RawSeries]) -> Vec<Rebase> {
    if market.len() < 2 {
        return Vec::new();
    }
    let mut large: BTreeMap<Day, usize> = BTreeMap::new();
    for series in market {
        let quotes = series.history.all();
        for (pair, &day) in quotes.prices.windows(2).zip(quotes.days.iter().skip(1)) {
            if apart(pair[0], pair[1]) >= LEAST_FACTOR {
                *large.entry(day).or_default() += 1;
            }
        }
    }
    let mut changes: Vec<Rebase> = Vec::new();
    for (day, count) in large.into_iter().filter(|(_, count)| *count >= 2) {
        let quoted = |series: &&RawSeries| step(series, series.history.all().days.binary_search(&day).ok()?);
        // Most days are ruled out after a few series, without reading the rest.
        if market.iter().filter_map(quoted).nth(2 * count).is_some() {
            continue;
        }
        let steps = market.iter().filter_map(|series| Some((quoted(series)?, &series.key)));
        if let Some(factor) = common_factor(steps.collect()) {
            changes.push(Rebase { day, factor }.undoing(changes.last()));
        }
    }
    changes
}

fn common_factor(mut steps: Vec<(f64, &SeriesKey)>) -> Option<f64> {
    steps.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (upper, key) = *steps.get(steps.len() / 2)?;
    let median = (upper * steps[(steps.len() - 1) / 2].0).sqrt();
    let size = apart(median, 1.0);
    // Inflation and shortage also lift every price at once, so a modest rise must be far more uniform than a fall.
    let spread = match size {
        BEYOND_ANY_SHOCK.. => size.powf(0.25),
        _ if median < 1.0 => size.powf(1.0 / 6.0),
        _ => size.powf(0.1),
    };
    let alike: Vec<_> = steps.iter().filter(|(ratio, _)| apart(*ratio, median) <= spread).collect();
    let products: HashSet<_> = alike.iter().map(|(_, key)| fold(&key.product)).collect();
    if (alike.len() as f64) < NEARLY_ALL * steps.len() as f64 || size < least_factor(products.len(), key.every) {
        return None;
    }
    let power = nearest_power_of_ten(median);
    Some(if apart(median, power) <= ROUNDING { power } else { rounded(median) })
}

/// As a rate of so many to one, to three decimals, so that the noise of division does not get into every price.
fn rounded(factor: f64) -> f64 {
    let size = (apart(factor, 1.0) * 1000.0).round() / 1000.0;
    if factor < 1.0 { size.recip() } else { size }
}

/// The fewer the products and the longer the period, the further they can move together of their own accord.
fn least_factor(products: usize, every: Every) -> f64 {
    match (products, every) {
        (..=1, _) => f64::INFINITY,
        (2, _) => BEYOND_ANY_SHOCK,
        (3..=5, Every::Day) | (6.., Every::Week | Every::Month) => 1.8,
        (3..=5, _) => 3.0,
        (6.., Every::Day) => LEAST_FACTOR,
    }
}
