//! One product in every market that quotes it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::kilograms;
use crate::market::{Day, Every, History, Quote, Series, SeriesId, SeriesKey, fold, tidy, words};
use crate::methods::stats::mean;

/// How far back the overall price goes, in periods of each length.
const PERIODS: [i32; 3] = [366, 104, 60];
/// A market that has missed more periods than this is left out until it returns.
const PATIENCE: [i32; 3] = [14, 4, 3];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Member {
    pub id: SeriesId,
    pub series: String,
    /// What tells it from the others: its market and variety.
    pub label: String,
    /// Its last quote, as quoted.
    pub date: Day,
    pub quoted: f64,
    pub quoted_unit: String,
    /// That quote in the panel's unit.
    pub price: f64,
    /// Against the overall price of that date.
    pub spread: Option<f64>,
    /// The mean of those spreads over the overall price's stretch.
    pub usual_spread: Option<f64>,
    /// Whether it is part of the latest overall price.
    pub active: bool,
    #[serde(skip)]
    pub prices: Vec<(Day, f64)>,
}

/// Series whose prices may be averaged: one currency, level and period, and units that convert.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Panel {
    /// Without a market or a variety.
    pub key: SeriesKey,
    /// Dearest first, and the inactive last.
    pub members: Vec<Member>,
    /// Never empty.
    pub overall: Vec<(Day, f64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Across {
    pub panels: Vec<Panel>,
}

impl Across {
    /// Weights are converted to `unit`. The panel of the first series comes first.
    pub fn new(series: &[Series], unit: &str, as_of: Option<Day>) -> Across {
        let (until, weight) = (as_of.unwrap_or(Day(i32::MAX)), kilograms(unit));
        let mut groups: Vec<(SeriesKey, Vec<(&Series, f64)>)> = Vec::new();
        let mut places = BTreeMap::new();
        for one in series.iter().filter(|one| !one.history.until(until).is_empty()) {
            let factor = weight.zip(kilograms(&one.key.unit)).map(|(wanted, own)| wanted / own);
            let unit = if factor.is_some() { unit.into() } else { one.key.unit.clone() };
            let key = SeriesKey { unit, market: String::new(), variety: String::new(), ..one.key.clone() };
            let place = *places.entry(key.identity()).or_insert(groups.len());
            groups.extend((place == groups.len()).then_some((key, Vec::new())));
            groups[place].1.push((one, factor.unwrap_or(1.0)));
        }
        Across { panels: groups.into_iter().map(|(key, members)| Panel::new(key, &members, until)).collect() }
    }

    /// Why there is more than one overall price, if there is.
    pub fn caveat(&self) -> Option<String> {
        let parts = [(0, "products"), (5, "currencies"), (4, "units"), (3, "levels"), (6, "periods")];
        let first = self.panels.first()?.key.parts();
        let differs = |part: usize| self.panels.iter().any(|panel| fold(panel.key.parts()[part]) != fold(first[part]));
        let apart: Vec<_> = parts.into_iter().filter(|(part, _)| differs(*part)).map(|(_, name)| name).collect();
        (!apart.is_empty()).then(|| format!("Never averaged together: different {}.", apart.join(", ")))
    }
}

/// The overall price in each period, with whether each market counts in the last. `reports` holds, by period, the
/// place and price of each market that reported.
///
/// The price moves only as those markets do that have a price to compare with, and a market that is missing is
/// carried along at that pace. So nobody's absence, return or arrival makes it jump. Its level is then set so that
/// it ends at the mean of the markets' latest prices.
fn chain(reports: &BTreeMap<i32, Vec<(usize, f64)>>, markets: usize, patience: i32) -> (BTreeMap<i32, f64>, Vec<bool>) {
    // For each market, when it last reported, and its price then as a multiple of the index.
    let mut latest: Vec<Option<(i32, f64)>> = vec![None; markets];
    let (mut index, mut indexes) = (1.0, BTreeMap::new());
    for (&period, prices) in reports {
        let mut pairs: Vec<_> = prices.iter().filter_map(|&(market, price)| Some((latest[market]?, price))).collect();
        if pairs.iter().any(|((seen, _), _)| period - seen <= patience) {
            pairs.retain(|((seen, _), _)| period - seen <= patience);
        }
        if !pairs.is_empty() {
            index = pairs.iter().map(|pair| pair.1).sum::<f64>() / pairs.iter().map(|pair| pair.0.1).sum::<f64>();
        }
        prices.iter().for_each(|&(market, price)| latest[market] = Some((period, price / index)));
        indexes.insert(period, index);
    }
    let last = reports.keys().next_back().copied().unwrap_or(0);
    latest.iter_mut().for_each(|market| *market = market.filter(|(seen, _)| last - seen <= patience));
    let level = mean(&latest.iter().flatten().map(|market| market.1).collect::<Vec<_>>());
    indexes.values_mut().for_each(|index| *index *= level);
    (indexes, latest.iter().map(Option::is_some).collect())
}

impl Panel {
    fn new(key: SeriesKey, series: &[(&Series, f64)], until: Day) -> Panel {
        let every = key.every;
        let lasts: Vec<_> = series.iter().map(|(one, _)| one.history.until(until).last().unwrap_or_default()).collect();
        let newest = lasts.iter().map(|last| last.0).max().unwrap_or_default();
        let first = every.start(every.period(newest) - PERIODS[every as usize] + 1);
        let mut reports = BTreeMap::<i32, Vec<_>>::new();
        let mut members = Vec::new();
        for (place, (&(one, factor), &(date, quoted))) in series.iter().zip(&lasts).enumerate() {
            let means = one.history.until(until).since(first).means(every);
            let prices: Vec<_> = means
                .means
                .iter()
                .enumerate()
                .map(|(at, mean)| (means.start(at), mean * factor))
                .filter(|point| !point.1.is_nan())
                .collect();
            prices.iter().for_each(|&(day, price)| reports.entry(every.period(day)).or_default().push((place, price)));
            let variety =
                Some(&one.key.variety).filter(|_| series.iter().any(|other| other.0.key.variety != one.key.variety));
            let parts: Vec<&str> = [&one.key.market]
                .into_iter()
                .chain(variety)
                .map(String::as_str)
                .filter(|part| !part.is_empty())
                .collect();
            members.push(Member {
                id: one.id,
                series: one.name.clone(),
                label: if parts.is_empty() { one.name.clone() } else { parts.join(", ") },
                date,
                quoted,
                quoted_unit: one.key.price_unit(),
                price: quoted * factor,
                spread: None,
                usual_spread: None,
                active: false,
                prices,
            });
        }
        let (overall, active) = chain(&reports, members.len(), PATIENCE[every as usize]);
        let overall = overall.into_iter().map(|(period, price)| (every.start(period), price)).collect();
        let panel = Panel { key, members: Vec::new(), overall };
        for (member, active) in members.iter_mut().zip(active) {
            let spreads: Vec<f64> = member.prices.iter().filter_map(|&(day, price)| panel.spread(day, price)).collect();
            (member.active, member.spread) = (active, spreads.last().copied());
            member.usual_spread = member.spread.map(|_| mean(&spreads));
        }
        members.sort_by(|a, b| b.active.cmp(&a.active).then(b.price.total_cmp(&a.price)).then(a.series.cmp(&b.series)));
        Panel { members, ..panel }
    }

    /// A price against the overall price of its day, week or month.
    pub fn spread(&self, day: Day, price: f64) -> Option<f64> {
        let start = self.key.every.start(self.key.every.period(day));
        let place = self.overall.binary_search_by_key(&start, |point| point.0).ok()?;
        Some(price / self.overall[place].1 - 1.0)
    }

    /// For a chart: by week where prices are daily, and NaN in a gap.
    pub fn smoothed(&self, prices: &[(Day, f64)]) -> Vec<(Day, f64)> {
        let quotes: Vec<Quote> = prices.iter().map(|&(day, price)| Quote::new(day, price)).collect();
        let short = self.latest().0 - self.overall[0].0 < 60;
        let means =
            History::new(&quotes).all().means(if short { self.key.every } else { self.key.every.max(Every::Week) });
        means.means.iter().enumerate().map(|(at, &mean)| (means.start(at), mean)).collect()
    }

    pub fn latest(&self) -> (Day, f64) {
        self.overall[self.overall.len() - 1]
    }

    /// "45.0 Rs/kg overall (31 Jul 2024), from 12 markets. Dearest is Pune at 60.0, 50% above Agra at 40.0."
    pub fn sentence(&self) -> String {
        let ((day, price), every) = (self.latest(), self.key.every);
        let active: Vec<_> = self.members.iter().filter(|member| member.active).collect();
        let price = format!("{} {} {}", words::price(price), self.key.price_unit(), self.key.level);
        let (price, when) = (tidy(&price), every.label(day));
        let [dear, .., cheap] = active[..] else { return format!("{price} ({when}). Only one market quotes it now.") };
        let carried = match active.iter().filter(|member| every.period(member.date) < every.period(day)).count() {
            0 => String::new(),
            count => format!(", {count} of them carried forward"),
        };
        format!(
            "{price} overall ({when}), from {} markets{carried}. Dearest is {} at {}, {} above {} at {}.",
            active.len(),
            dear.label,
            words::price(dear.price),
            words::size_of_change(dear.price / cheap.price - 1.0),
            cheap.label,
            words::price(cheap.price)
        )
    }
}
