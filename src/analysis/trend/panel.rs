//! The series that learn from each other, and the fixed dates on which models are refitted.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::timeline::Timeline;
use crate::market::{Day, Every, Indicator, Market, Quotes, Series, SeriesId, day_reached, newest_day};

/// One day's posts about a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PostCount {
    pub day: Day,
    pub bullish: u32,
    pub bearish: u32,
}

/// In date order, for the series that have posts.
pub type PostCounts = HashMap<SeriesId, Arc<[PostCount]>>;

/// Every series of one period, as it stood on one day.
#[derive(Clone)]
pub struct Panel<'a> {
    pub every: Every,
    pub series: Vec<&'a Series>,
    pub(super) as_of: Option<Day>,
    pub(super) first: Day,
    /// The day that the series have reached, and that of the newest quote of any.
    pub(super) reached: Day,
    pub(super) newest: Day,
    pub(super) indicators: &'a [Indicator],
    posts: &'a PostCounts,
}

impl<'a> Panel<'a> {
    /// A panel for each period that the market has.
    pub fn all(market: &'a Market, posts: &'a PostCounts, as_of: Option<Day>) -> Vec<Panel<'a>> {
        let panel = |every| {
            let series: Vec<_> = market.iter().filter(|series| series.key.every == every).collect();
            let days = series.iter().map(|series| known(series, as_of).days);
            let first = days.clone().filter_map(<[Day]>::first).min().copied().or(as_of)?;
            let reached = day_reached(days.clone()).unwrap_or(first);
            let newest = newest_day(days).unwrap_or(first);
            let indicators = &market.indicators;
            (!series.is_empty()).then_some(Panel { every, series, as_of, first, reached, newest, indicators, posts })
        };
        Every::ALL.into_iter().filter_map(panel).collect()
    }

    /// Those that are evidence: a combined series only repeats them.
    pub(super) fn quoted(&self) -> impl Iterator<Item = &'a Series> {
        self.series.iter().copied().filter(|series| !series.is_combined())
    }

    pub(super) fn known<'s>(&self, series: &'s Series) -> Quotes<'s> {
        known(series, self.as_of)
    }

    pub(super) fn timeline<'s>(&self, series: &'s Series) -> Timeline<'s> {
        Timeline::new(self.known(series), self.every)
    }

    pub(super) fn posts(&self, series: &Series) -> &'a [PostCount] {
        self.posts.get(&series.id).map_or(&[], |posts| posts)
    }

    /// The day against which a quote is old.
    pub(super) fn today(&self) -> Day {
        self.as_of.unwrap_or(self.reached)
    }

    /// Whether a series is quoted recently enough to be called.
    pub(super) fn is_live(&self, series: &Series) -> bool {
        self.known(series).last().is_some_and(|(day, _)| !self.every.is_quiet_after(self.today() - day))
    }

    /// Outcomes are known up to the end of the period that a series, or its market, has reached.
    pub(super) fn settled(&self, series: &Series) -> Day {
        let reached = self.known(series).last().map_or(self.reached, |(day, _)| day.max(self.reached));
        self.every.end(self.every.period(reached))
    }

    /// The date of the model that serves an origin. It has learnt from outcomes complete before that date.
    pub(super) fn refit(&self, origin: Day) -> Day {
        refit(self.first, origin)
    }

    /// Changes whenever anything that could be known before `day` does.
    pub fn digest_before(&self, day: Day) -> u64 {
        let last = self.as_of.unwrap_or(day).min(day - 1);
        let quotes: Vec<u64> = self.series.par_iter().map(|series| series.history.until(last).digest()).collect();
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        for (series, quotes) in self.series.iter().zip(quotes) {
            if !series.history.until(last).is_empty() {
                let posts = self.posts(series);
                let posts = &posts[..posts.partition_point(|count| count.day <= last)];
                (series.id, &series.key, &series.family, &series.region, quotes, posts).hash(&mut hasher);
            }
        }
        for indicator in self.indicators {
            let known = indicator.known_by(last);
            if known > 0 {
                (&indicator.key, &indicator.days[..known]).hash(&mut hasher);
                indicator.values[..known].iter().for_each(|value| value.to_bits().hash(&mut hasher));
            }
        }
        hasher.finish()
    }

    /// Changes whenever anything does.
    pub fn digest(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        for series in &self.series {
            (series.id, &series.key, &series.family, &series.region).hash(&mut hasher);
            (series.digest, self.posts(series)).hash(&mut hasher);
        }
        self.indicators.hash(&mut hasher);
        hasher.finish()
    }
}

fn known(series: &Series, as_of: Option<Day>) -> Quotes<'_> {
    as_of.map_or(series.history.all(), |day| series.history.until(day))
}

/// Each New Year's Day; each quarter while a history that began on `first` is under three years old, and each
/// month in its first half year, when new quotes still add much.
pub(super) fn refit(first: Day, origin: Day) -> Day {
    let month = Every::Month.period(origin);
    let born = Every::Month.period(first);
    let due = |month: &i32| match month - born {
        ..=6 => true,
        7..=36 => month % 3 == 0,
        _ => month % 12 == 0,
    };
    Every::Month.start((month - 12..=month).rev().find(due).unwrap_or(month))
}
