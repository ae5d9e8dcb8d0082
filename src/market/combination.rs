//! Which series may be combined, and the combined series of a region or of all markets.

use std::collections::BTreeMap;

use foldhash::HashSet;
use rayon::prelude::*;

use super::effects::{Member, combine};
use super::{History, Measure, Quote, Series, SeriesId, SeriesKey, fold};

/// Series of one family, level, currency and period, in units that certainly convert.
#[derive(Clone)]
pub struct Combination<'a> {
    /// Its product is the family, and it has no variety or market.
    pub key: SeriesKey,
    /// Each with what turns its prices into the combination's unit.
    pub members: Vec<(&'a Series, f64)>,
}

impl<'a> Combination<'a> {
    /// Every series is in exactly one. They are in the order of their keys.
    pub fn all(series: impl IntoIterator<Item = &'a Series>) -> Vec<Combination<'a>> {
        let mut all = BTreeMap::new();
        for series in series {
            let (key, factor) = common_key(&series.key, &series.family);
            all.entry(key.identity())
                .or_insert(Combination { key, members: Vec::new() })
                .members
                .push((series, factor));
        }
        all.into_values().collect()
    }

    pub fn markets(&self) -> usize {
        self.members.iter().map(|(series, _)| fold(&series.key.market)).collect::<HashSet<_>>().len()
    }

    /// One part for each region that is known, with its name.
    pub fn by_region(&self) -> Vec<(&'a str, Combination<'a>)> {
        let mut parts = self.split(|series| &series.region);
        parts.retain(|(region, _)| !region.is_empty());
        parts
    }

    /// One part for each market, holding its varieties.
    pub fn by_market(&self) -> Vec<(&'a str, Combination<'a>)> {
        self.split(|series| &series.key.market)
    }

    fn split(&self, name: fn(&Series) -> &String) -> Vec<(&'a str, Combination<'a>)> {
        let mut parts = BTreeMap::new();
        for &(series, factor) in &self.members {
            let empty = || (name(series).as_str(), Combination { key: self.key.clone(), members: Vec::new() });
            parts.entry(fold(name(series))).or_insert_with(empty).1.members.push((series, factor));
        }
        parts.into_values().collect()
    }

    /// Without a name. `region` is empty for all markets.
    pub fn series(&self, region: &str) -> Series {
        let mut markets = foldhash::HashMap::default();
        let member = |&(series, factor): &(&'a Series, f64)| {
            let next = markets.len();
            let market = *markets.entry(fold(&series.key.market)).or_insert(next);
            Member { quotes: series.history.all(), factor, market }
        };
        let members: Vec<_> = self.members.iter().map(member).collect();
        let (quotes, markets): (Vec<Quote>, Vec<u32>) = combine(&members, self.key.every).into_iter().unzip();
        let history = History::new(&quotes);
        Series {
            id: combined_id(&self.key, region),
            name: String::new(),
            key: self.key.clone(),
            family: self.key.product.clone(),
            region: region.into(),
            digest: history.all().digest(),
            history,
            doubts: Vec::new(),
            rebases: Vec::new(),
            members: self.members.iter().map(|(series, _)| series.id).collect(),
            markets,
        }
    }
}

/// The key of the combination that a series belongs to, and what turns its prices into that unit.
fn common_key(key: &SeriesKey, family: &str) -> (SeriesKey, f64) {
    let measure = Measure::of(key);
    let key = SeriesKey {
        product: family.into(),
        variety: String::new(),
        market: String::new(),
        level: key.level.clone(),
        unit: measure.map_or_else(|| key.unit.clone(), |measure| measure.base.into()),
        currency: key.currency.clone(),
        every: key.every,
    };
    (key, measure.map_or(1.0, |measure| measure.amount.recip()))
}

/// Watchlists and notes keep this number, so the way it is made must never change. It fits a JSON number.
fn combined_id(key: &SeriesKey, region: &str) -> SeriesId {
    let hash = xxhash_rust::xxh3::xxh3_64(format!("{}\u{1f}{}", key.identity(), fold(region)).as_bytes());
    -1 - (hash >> 12) as SeriesId
}

/// For each combination of several markets: the series of them all, then each region's. They have no names yet.
pub fn combined_series<'a>(series: impl IntoIterator<Item = &'a Series>) -> Vec<Series> {
    let several = Combination::all(series).into_iter().filter(|combination| combination.markets() > 1);
    let parts: Vec<_> = several
        .flat_map(|whole| {
            let regions = whole.by_region();
            [("", whole)].into_iter().chain(regions)
        })
        .collect();
    parts.par_iter().with_max_len(1).map(|(region, part)| part.series(region)).collect()
}
