//! One product in every region and market that quotes it.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::Scope;
use crate::market::{
    Combination, Day, Every, Freshness, History, Measure, Periods, Premium, Quote, Series, SeriesId, SeriesKey,
};

/// The price of all markets, of a region, or of one series in a market.
#[derive(Clone, Debug)]
pub struct Line {
    pub id: SeriesId,
    pub scope: Scope,
    /// Of a market's series: its name, and its product or variety where the panel has several.
    pub series: String,
    pub variety: String,
    /// In the panel's unit.
    pub history: History,
    /// Of a combined line: the markets behind each price.
    pub markets: Vec<u32>,
    pub date: Day,
    pub price: f64,
    /// The last price and its key as they were quoted, if the price has been converted.
    pub quoted: Option<(f64, SeriesKey)>,
    pub months: Periods,
    /// Against all markets.
    pub premium: Option<Premium>,
    /// Whether it has reported lately.
    pub active: bool,
}

/// Series whose prices may be combined.
#[derive(Clone, Debug)]
pub struct Panel {
    pub key: SeriesKey,
    /// The products that its family took in.
    pub products: Vec<String>,
    pub overall: Line,
    /// Each dearest first, with the inactive last.
    pub regions: Vec<Line>,
    pub markets: Vec<Line>,
    by_period: Periods,
}

impl Panel {
    /// A panel for each level, currency and kind of unit: those that report now first, then those with most markets.
    /// Weights or volumes are given in `unit`, if it is one.
    pub fn all<'a>(series: impl IntoIterator<Item = &'a Series>, unit: Option<&str>) -> Vec<Panel> {
        let mut panels: Vec<_> = Combination::all(series).into_iter().map(|whole| Panel::new(whole, unit)).collect();
        let newest = panels.iter().map(|panel| panel.overall.date).max().unwrap_or_default();
        panels.sort_by_key(|panel| {
            (panel.key.every.is_quiet_after(newest - panel.overall.date), std::cmp::Reverse(panel.active().count()))
        });
        panels
    }

    fn new(whole: Combination, unit: Option<&str>) -> Panel {
        let convertible = Measure::of(&whole.members[0].0.key);
        let wanted = unit.and_then(|unit| Some((unit, Measure::named(unit)?)));
        let wanted = wanted.filter(|(_, wanted)| convertible.is_some_and(|own| own.base == wanted.base));
        let scale = wanted.map_or(1.0, |(_, measure)| measure.amount);
        let key = SeriesKey { unit: wanted.map_or(&*whole.key.unit, |(unit, _)| unit).into(), ..whole.key.clone() };
        let overall = Line::new(&whole.series(""), Scope::All, scale);
        let products: BTreeSet<_> = whole.members.iter().map(|(series, _)| series.key.product.clone()).collect();
        let varied = whole.members.iter().any(|(series, _)| series.key.variety != whole.members[0].0.key.variety);
        let regions = whole.by_region().into_par_iter();
        let regions =
            regions.map(|(region, part)| Line::new(&part.series(region), Scope::Region(region.into()), scale));
        let markets = whole.members.par_iter().map(|&(series, factor)| {
            let scope = Scope::Market { name: series.key.market.clone(), region: series.region.clone() };
            let line = Line::new(series, scope, factor * scale);
            let product = series.key.product.strip_prefix(&key.product).unwrap_or(&series.key.product);
            let parts = [(products.len() > 1, product.trim_matches([' ', '(', ')'])), (varied, &series.key.variety)];
            let telling = parts.into_iter().filter(|(differs, part)| *differs && !part.is_empty());
            let converted = (factor * scale - 1.0).abs() > 1e-12;
            Line {
                series: series.name.clone(),
                variety: telling.map(|(_, part)| part).collect::<Vec<_>>().join(", "),
                quoted: series.history.all().last().filter(|_| converted).map(|(_, price)| (price, series.key.clone())),
                ..line
            }
        });
        Panel {
            regions: ranked(regions.collect(), &overall, key.every),
            markets: ranked(markets.collect(), &overall, key.every),
            products: products.into_iter().collect(),
            by_period: overall.history.all().means(key.every),
            overall,
            key,
        }
    }

    /// All markets, the regions, then the markets.
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        [&self.overall].into_iter().chain(&self.regions).chain(&self.markets)
    }

    pub fn active(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.markets.iter().filter(|line| line.active)
    }

    /// The markets that stand furthest from their usual place against the rest, the furthest first.
    pub fn unusual(&self) -> Vec<(&Line, Premium)> {
        let premiums = self.active().filter_map(|line| Some((line, line.premium?)));
        let mut unusual: Vec<_> = premiums.filter(|(_, premium)| premium.is_unusual()).collect();
        unusual.sort_by(|a, b| b.1.score.abs().total_cmp(&a.1.score.abs()));
        unusual
    }

    /// A price against that of all markets in its day, week or month.
    pub fn spread(&self, day: Day, price: f64) -> Option<f64> {
        Some(price / self.by_period.get(self.key.every.period(day))? - 1.0)
    }
}

fn ranked(mut lines: Vec<Line>, overall: &Line, every: Every) -> Vec<Line> {
    for line in &mut lines {
        line.active = Freshness::of(every, overall.date - line.date) < Freshness::Quiet;
        line.premium = Premium::of(&line.months, &overall.months);
    }
    let reporting = lines.iter_mut().filter(|line| line.months.last() == overall.months.last());
    Premium::among(&mut reporting.filter_map(|line| line.premium.as_mut()).collect::<Vec<_>>());
    lines.sort_by(|a, b| b.active.cmp(&a.active).then(b.price.total_cmp(&a.price)).then(a.scope.cmp(&b.scope)));
    lines
}

impl Line {
    fn new(series: &Series, scope: Scope, factor: f64) -> Line {
        let quotes = series.history.all().iter().map(|quote| Quote::new(quote.day, quote.price * factor));
        let history = History::new(&quotes.collect::<Vec<_>>());
        let (date, price) = history.all().last().unwrap_or_default();
        Line {
            id: series.id,
            scope,
            series: String::new(),
            variety: String::new(),
            months: history.all().means(Every::Month),
            history,
            markets: series.markets.clone(),
            date,
            price,
            quoted: None,
            premium: None,
            active: true,
        }
    }
}
