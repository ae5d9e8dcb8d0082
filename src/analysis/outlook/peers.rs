//! What a series can learn from the others: price indexes of its product, its family and its currency.

use std::hash::Hash;
use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;

use super::Settings;
use super::origins::market_of;
use super::panel::{Case, Member, Panel, span};
use crate::market::{Series, fold};
use crate::methods::stats::{mean, median, quantile};
use crate::methods::timeseries::{Ewma, Path, trimmed_mean};

/// The shares cut from each end of a period's moves. A currency's index keeps more of them, since under inflation
/// most prices still stand still in any one period.
const PRODUCT_TRIM: f64 = 0.25;
const CURRENCY_TRIM: f64 = 0.1;
const SEASON_YEARS: usize = 8;

/// A value for each group of a panel's members.
pub struct Groups<T> {
    /// By member.
    pub numbers: Vec<usize>,
    pub values: Vec<T>,
}

impl<T: Send> Groups<T> {
    fn new<K: Hash + Eq>(panel: &Panel, key: impl Fn(&Series) -> K, value: impl Fn(&Group) -> T + Sync) -> Groups<T> {
        let mut known = HashMap::default();
        let mut groups: Vec<Vec<&Member>> = Vec::new();
        let mut numbers = Vec::new();
        for member in &panel.members {
            let number = *known.entry(key(member.series)).or_insert(groups.len());
            groups.resize(groups.len().max(number + 1), Vec::new());
            groups[number].push(member);
            numbers.push(number);
        }
        let values = groups.into_par_iter().map(|members| value(&Group::new(members, panel.settings))).collect();
        Groups { numbers, values }
    }

    pub fn of(&self, index: usize) -> &T {
        &self.values[self.numbers[index]]
    }
}

struct Group<'a> {
    settings: Settings,
    periods: Range<i32>,
    /// Without the combined series.
    members: Vec<&'a Member<'a>>,
    /// By period: each member that has a price, and the period's place in it.
    priced: Vec<Vec<(usize, usize)>>,
}

impl<'a> Group<'a> {
    fn new(mut members: Vec<&'a Member<'a>>, settings: Settings) -> Group<'a> {
        let periods = span(members.iter().map(|member| &member.means));
        members.retain(|member| !member.series.is_combined());
        let mut priced = vec![Vec::new(); periods.len()];
        for (index, Member { means, .. }) in members.iter().enumerate() {
            for (place, period) in means.periods().enumerate().filter(|&(place, _)| !means.logs[place].is_nan()) {
                priced[(period - periods.start) as usize].push((index, place));
            }
        }
        Group { settings, periods, members, priced }
    }

    fn by_period<T>(&self, value: impl FnMut(&Vec<(usize, usize)>) -> T) -> ByPeriod<T> {
        ByPeriod { first: self.periods.start, values: self.priced.iter().map(value).collect() }
    }
}

/// A value for each period in which any member of a group has a place.
pub struct ByPeriod<T> {
    first: i32,
    values: Vec<T>,
}

impl<T> ByPeriod<T> {
    pub fn at(&self, period: i32) -> &T {
        &self.values[(period - self.first) as usize]
    }
}

/// A chained index of log prices at the end of one period.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub level: f64,
    pub change: f64,
    /// Whether any series had a price both now and in the last year. If none had, the level is carried forward.
    pub linked: bool,
}

/// Each series counts by its move since its own last price, so series may come and go.
fn chain(group: &Group, trim: f64) -> ByPeriod<Link> {
    let mut offsets = vec![0.0; group.members.len()];
    let mut level = 0.0;
    group.by_period(|priced| {
        let implied = priced.iter().filter_map(|&(index, place)| {
            let means = &group.members[index].means;
            let recent = means.standings[place.checked_sub(1)?].gap < group.settings.years(1);
            recent.then(|| means.logs[place] - offsets[index])
        });
        let mut implied: Vec<f64> = implied.collect();
        let linked = !implied.is_empty();
        let change = if linked { trimmed_mean(&mut implied, trim) - level } else { 0.0 };
        level += change;
        for &(index, place) in priced {
            offsets[index] = group.members[index].means.logs[place] - level;
        }
        Link { level, change, linked }
    })
}

/// The mean change a period over the last `periods`, with no change beyond `limit`. Under a year of them says little,
/// so it is spread over a year.
fn rate(past: &[Link], periods: usize, limit: f64, settings: Settings) -> f64 {
    let recent = &past[past.len().saturating_sub(periods)..];
    let sum: f64 = recent.iter().map(|link| link.change.clamp(-limit, limit)).sum();
    sum / recent.len().max(periods.min(settings.years(1))) as f64
}

/// The drift that the last quarter, year and four years agree on. One step in prices is not inflation, so no change
/// counts for more than the usual large one.
fn inflation(past: &[Link], settings: Settings) -> f64 {
    const USUAL_LARGE: f64 = 0.8;
    let year = &past[past.len().saturating_sub(settings.years(1))..];
    let mut sizes: Vec<f64> = year.iter().filter(|link| link.linked).map(|link| link.change.abs()).collect();
    let limit = quantile(&mut sizes, USUAL_LARGE).max(0.0);
    median(&mut [3, 12, 48].map(|months| rate(past, settings.months(months), limit, settings)))
}

/// The median move from this date in earlier years, less the drift, and shrunk while the years are few.
fn season(past: &[Link], settings: Settings) -> Path {
    const PRIOR_YEARS: f64 = 2.0;
    let drift = rate(past, settings.years(SEASON_YEARS), f64::INFINITY, settings);
    let starts = (1..=SEASON_YEARS).map_while(|years| (past.len() - 1).checked_sub(settings.years(years)));
    let starts: Vec<usize> = starts.filter(|&start| past[start].linked).collect();
    let mut moves = Vec::with_capacity(starts.len());
    std::array::from_fn(|step| {
        moves.clear();
        for &start in &starts {
            let end = past.get(start + step + 1).filter(|end| end.linked);
            moves.extend(end.map(|end| end.level - past[start].level - drift * (step + 1) as f64));
        }
        let years = moves.len() as f64;
        if moves.is_empty() { 0.0 } else { (median(&mut moves) * years / (years + PRIOR_YEARS)) as f32 }
    })
}

/// A family's or a currency's index, and what it suggested at the end of one period.
pub struct Broad {
    pub link: Link,
    pub season: Path,
    pub inflation: f64,
}

fn broad(group: &Group, trim: f64) -> ByPeriod<Broad> {
    let ByPeriod { first, values: links } = chain(group, trim);
    let start = links.iter().position(|link| link.linked).unwrap_or(links.len());
    let value = |(at, &link): (usize, &Link)| match links.get(start..=at) {
        Some(past @ [_, ..]) => {
            Broad { link, season: season(past, group.settings), inflation: inflation(past, group.settings) }
        }
        _ => Broad { link, season: Path::default(), inflation: 0.0 },
    };
    ByPeriod { first, values: links.iter().enumerate().map(value).collect() }
}

/// A product in all its markets at the end of one period.
pub struct Product {
    pub link: Link,
    pub quoted: bool,
    /// The usual size of a change, and the share of prices that stand still: where a new series starts from.
    pub volatility: f64,
    pub stillness: f64,
}

fn product(group: &Group) -> ByPeriod<Product> {
    const MEMORY_MONTHS: f64 = 12.0;
    const PRIOR_WEIGHT: f64 = 0.2;
    const PRIOR_VOLATILITY: f64 = 0.05;
    const PRIOR_STILLNESS: f64 = 0.1;
    let mut links = chain(group, PRODUCT_TRIM).values.into_iter();
    let mut volatility = Ewma::new(group.settings.decay(MEMORY_MONTHS));
    let mut stillness = volatility;
    group.by_period(|priced| {
        let changes = priced.iter().filter_map(|&(index, place)| group.members[index].means.change(place));
        let sizes: Vec<f64> = changes.map(f64::abs).collect();
        if !sizes.is_empty() {
            volatility.add(mean(&sizes));
            stillness.add(sizes.iter().filter(|&&size| size == 0.0).count() as f64 / sizes.len() as f64);
        }
        Product {
            link: links.next().unwrap_or_default(),
            quoted: !priced.is_empty(),
            volatility: volatility.shrunk(PRIOR_VOLATILITY, PRIOR_WEIGHT),
            stillness: stillness.shrunk(PRIOR_STILLNESS, PRIOR_WEIGHT),
        }
    })
}

/// The log mean in the currency of its own day, so that a later change of currency alters nothing.
fn quoted_level(member: &Member, place: usize) -> f64 {
    let Member { means, series, .. } = member;
    means.logs[place] + series.scale_on(means.settings.every.end(means.first + place as i32)).ln()
}

fn median_levels(group: &Group) -> ByPeriod<f64> {
    group.by_period(|priced| {
        median(&mut priced.iter().map(|&(index, place)| quoted_level(group.members[index], place)).collect::<Vec<_>>())
    })
}

/// Whether a market reported at all. One that has only ever had one series is taken to have done.
fn reported(group: &Group) -> ByPeriod<bool> {
    let mut started = 0;
    group.by_period(|priced| {
        started += priced.iter().filter(|&&(_, place)| place == 0).count();
        started == 1 || !priced.is_empty()
    })
}

pub struct Peers {
    pub products: Groups<ByPeriod<Product>>,
    /// Products whose names start with the same word.
    pub families: Groups<ByPeriod<Broad>>,
    pub currencies: Groups<ByPeriod<Broad>>,
    /// Of a product at one level of trade and in one unit.
    median_levels: Groups<ByPeriod<f64>>,
    reported: Groups<ByPeriod<bool>>,
}

fn product_of(series: &Series) -> [String; 3] {
    [&series.key.currency, &series.key.product, &series.key.variety].map(|part| fold(part))
}

fn family_of(series: &Series) -> [String; 2] {
    let first_word = series.family.split([' ', '(', '（', ',']).find(|word| !word.is_empty());
    [fold(&series.key.currency), fold(first_word.unwrap_or_default())]
}

impl Peers {
    pub fn new(panel: &Panel) -> Peers {
        let comparable = |series: &Series| (product_of(series), fold(&series.key.level), fold(&series.key.unit));
        Peers {
            products: Groups::new(panel, product_of, product),
            families: Groups::new(panel, family_of, |group| broad(group, PRODUCT_TRIM)),
            currencies: Groups::new(panel, |series| fold(&series.key.currency), |group| broad(group, CURRENCY_TRIM)),
            median_levels: Groups::new(panel, comparable, median_levels),
            reported: Groups::new(panel, market_of, reported),
        }
    }

    /// How far the product's median market is above this one, in logs.
    pub fn price_gap(&self, index: usize, member: &Member, place: usize) -> f64 {
        /// Twice or half the price is as likely to be another quality as a gap that trade will close.
        const WIDEST: f64 = 0.7;
        let gap = self.median_levels.of(index).at(member.means.first + place as i32) - quoted_level(member, place);
        if gap.is_nan() || member.series.is_combined() { 0.0 } else { gap.clamp(-WIDEST, WIDEST) }
    }

    /// Whether the product has been absent at that time of year, and not merely unreported: its market reported other
    /// products, and no market had this one.
    pub fn out_of_season(&self, case: Case, step: usize) -> bool {
        const YEARS: usize = 10;
        let Member { means, series, .. } = case.member;
        let settings = means.settings;
        let target = case.place + step + 1;
        let earlier = (1..=YEARS).map_while(|years| target.checked_sub(settings.years(years)));
        let earlier = earlier.filter(|&place| place <= case.place);
        // Weeks do not fall on the same dates every year.
        let slack = usize::from(settings.months(1) > 1);
        let sold = |place: usize| {
            (place.saturating_sub(slack)..=case.place.min(place + slack)).any(|place| {
                !means.logs[place].is_nan() || self.products.of(case.index).at(means.first + place as i32).quoted
            })
        };
        if earlier.clone().any(sold) {
            return false;
        }
        let missed = |&place: &usize| {
            means.standings[place].gap < settings.years(1)
                && *self.reported.of(case.index).at(means.first + place as i32)
        };
        // A survey that asks once a period misses a product by chance far more easily than a market's daily list.
        let enough = if series.key.every < settings.every { 2 } else { 3 };
        earlier.filter(missed).count() >= enough
    }
}
