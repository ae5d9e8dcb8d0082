//! Every product that several markets quote, by region.

use std::collections::BTreeMap;

use crate::market::{Day, Every, Market, Periods, Series, SeriesId, SeriesKey};

/// What this month's mean is set against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Span {
    Month,
    Quarter,
    #[default]
    Year,
}

impl Span {
    pub fn months(self) -> i32 {
        match self {
            Span::Month => 1,
            Span::Quarter => 3,
            Span::Year => 12,
        }
    }

    pub fn next(self) -> Span {
        match self {
            Span::Year => Span::Month,
            Span::Month => Span::Quarter,
            Span::Quarter => Span::Year,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Product {
    /// Of the series of all markets.
    pub id: SeriesId,
    pub key: SeriesKey,
    pub date: Day,
    pub price: f64,
    pub markets: u32,
    pub active: bool,
    pub months: Periods,
    /// Under `Overview::regions`. None where a region has not reported lately.
    pub regions: Vec<Option<Periods>>,
}

#[derive(Clone, Debug, Default)]
pub struct Overview {
    /// Those that report most products first.
    pub regions: Vec<String>,
    /// By name, with the inactive last.
    pub products: Vec<Product>,
}

impl Overview {
    pub fn new(market: &Market) -> Overview {
        let day = market.day_reached(None).unwrap_or_default();
        let last = |series: &Series| series.history.all().last().unwrap_or_default();
        let active = |series: &Series| !series.key.every.is_quiet_after(day - last(series).0);
        let months = |series: &Series| series.history.all().means(Every::Month);
        let combined = market.iter().filter(|series| series.is_combined());
        let (wholes, parts): (Vec<_>, Vec<_>) = combined.partition(|series| series.region.is_empty());
        let mut by_region: BTreeMap<&str, BTreeMap<&SeriesKey, &Series>> = BTreeMap::new();
        for series in parts.into_iter().filter(|series| active(series)) {
            by_region.entry(&series.region).or_default().insert(&series.key, series);
        }
        let mut regions: Vec<_> = by_region.into_iter().collect();
        regions.sort_by_key(|(_, series)| std::cmp::Reverse(series.len()));
        let product = |series: &Series| Product {
            id: series.id,
            key: series.key.clone(),
            date: last(series).0,
            price: last(series).1,
            markets: series.markets.last().copied().unwrap_or_default(),
            active: active(series),
            months: months(series),
            regions: regions.iter().map(|(_, own)| own.get(&series.key).map(|part| months(part))).collect(),
        };
        let mut products: Vec<_> = wholes.into_iter().map(product).collect();
        products.sort_by_key(|product| !product.active);
        Overview { regions: regions.iter().map(|(region, _)| (*region).into()).collect(), products }
    }

    /// Of the active products that can be compared over `span`: each with its change, the largest rise first.
    pub fn moves(&self, span: Span) -> Vec<(&Product, f64)> {
        let active = self.products.iter().filter(|product| product.active);
        let mut moves: Vec<_> =
            active.filter_map(|product| Some((product, product.months.change(span.months())?))).collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves
    }
}
