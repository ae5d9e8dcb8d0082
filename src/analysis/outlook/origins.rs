//! The day that each series' forecast is made from.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use foldhash::HashMap;
use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3Default;

use super::{NoForecast, Settings};
use crate::market::{Day, Every, Freshness, Market, Series, SeriesId, fold, newest_day};

#[derive(Clone, Copy, Debug, Hash)]
pub struct Origin {
    pub(super) day: Day,
    /// The last period that is over by then.
    pub(super) period: i32,
    /// Its market has gone on for over a year without it, so `day` is its own last.
    pub(super) ended: bool,
    /// Its market has changed currency since its last quote.
    pub(super) old_currency: bool,
}

pub struct Origins {
    pub settings: Settings,
    by_series: HashMap<SeriesId, Result<Origin, NoForecast>>,
    /// The newest origin among the series of each rhythm.
    ends: BTreeMap<Every, Day>,
}

/// Equal for series that are quoted together.
pub(super) fn market_of(series: &Series) -> [String; 3] {
    [&series.key.market, &series.key.level, &series.key.currency].map(|part| fold(part))
}

/// The last day that a series' quotes speak for: the end of the period if its next quote is not due before then.
fn covered(series: &Series, last: Day, every: Every) -> Day {
    let end = every.end(every.period(last));
    if series.key.every == every || last + series.key.every.days() > end { end } else { last }
}

/// The last day by `until` on which most of the series quoted that day changed their currency.
fn changeover(market: &[&Series], until: Day) -> Option<Day> {
    let rebases = market.iter().flat_map(|series| &series.rebases);
    let mut days: Vec<Day> = rebases.map(|rebase| rebase.day).filter(|&day| day <= until).collect();
    days.sort_unstable();
    let quoted = |day| market.iter().filter(|series| series.history.all().days.binary_search(&day).is_ok()).count();
    let shared = days.chunk_by(|a, b| a == b).rfind(|run| run.len() > 1 && 2 * run.len() > quoted(run[0]));
    shared.map(|run| run[0])
}

impl Origins {
    pub fn new(market: &Market, settings: Settings, as_of: Option<Day>) -> Origins {
        let mut origins = Origins { settings, by_series: HashMap::default(), ends: BTreeMap::new() };
        let until = as_of.unwrap_or(Day(i32::MAX));
        let mut markets: HashMap<_, Vec<&Series>> = HashMap::default();
        for series in market.iter() {
            if series.key.every > settings.every {
                origins.by_series.insert(series.id, Err(NoForecast::QuotedMonthly));
            } else if series.history.until(until).is_empty() {
                origins.by_series.insert(series.id, Err(NoForecast::NoQuotes));
            } else {
                markets.entry((series.key.every, market_of(series))).or_default().push(series);
            }
        }
        let newest = newest_day(market.quoted().map(|series| series.history.all().days)).unwrap_or(until);
        markets.values().for_each(|market| origins.add(market, newest, as_of));
        // A series that began in the period under way takes no part in a replay, so its arrival calls for none.
        for series in markets.into_values().flatten() {
            if series.history.until(origins.end(series)).is_empty() {
                let too_short = NoForecast::TooShort { every: settings.every, needs: settings.fewest(), has: 0 };
                origins.by_series.insert(series.id, Err(too_short));
            }
        }
        origins
    }

    /// A product that missed a day or is out of season keeps the date of its market.
    fn add(&mut self, market: &[&Series], newest: Day, as_of: Option<Day>) {
        let every = self.settings.every;
        let until = as_of.unwrap_or(Day(i32::MAX));
        // A quote that is left out still shows that its day has come.
        let last_quote = |series: &Series| match series.doubted_on(until) {
            Some(doubt) => doubt.day,
            None => series.history.until(until).last().unwrap_or_default().0,
        };
        let mut days: Vec<Day> =
            market.iter().map(|series| covered(series, last_quote(series).min(newest), every)).collect();
        days.sort_unstable_by(|a, b| b.cmp(a));
        // A tenth of the market must have reached a date, so that one early or misdated quote moves no other series.
        let reached = days[days.len() / 10];
        let changeover = changeover(market, as_of.unwrap_or(reached));
        for series in market {
            let last = last_quote(series);
            let day = as_of.unwrap_or(reached.max(covered(series, last, every)));
            let ended = Freshness::of(series.key.every, day - last) == Freshness::Ended;
            // The change is certain only some quotes after it began.
            let settling = series.key.every.days() * series.key.every.quotes_to_settle() as i32;
            let old_currency = !ended && changeover.is_some_and(|changeover| last <= changeover - settling);
            let own = if ended { every.end(every.period(last)) } else { day };
            let origin = Origin { day: own, period: self.settings.complete_by(own), ended, old_currency };
            let end = self.ends.entry(series.key.every).or_insert(day);
            *end = origin.day.max(day).max(*end);
            self.by_series.insert(series.id, Ok(origin));
        }
    }

    pub fn of(&self, series: SeriesId) -> Result<Origin, NoForecast> {
        self.by_series.get(&series).cloned().unwrap_or(Err(NoForecast::NoQuotes))
    }

    /// The end of the last period that is over for any series of this one's rhythm. Models learn up to it.
    pub(super) fn end(&self, series: &Series) -> Day {
        let newest = self.ends.get(&series.key.every).copied().unwrap_or_default();
        self.settings.every.end(self.settings.complete_by(newest))
    }

    /// Changes whenever a series' complete periods do.
    pub fn digest_of(&self, series: &Series) -> (Day, u64) {
        let end = self.end(series);
        (end, series.history.until(end).digest())
    }

    /// Changes whenever a replay would, and so not with a quote inside the period under way.
    pub fn digest(&self, market: &Market) -> u64 {
        let each = market.series.par_iter().filter_map(|series| {
            self.of(series.id).ok()?;
            Some((series.id, &series.key, &series.family, self.digest_of(series)))
        });
        let mut hasher = Xxh3Default::new();
        (self.settings, each.collect::<Vec<_>>()).hash(&mut hasher);
        hasher.finish()
    }
}
