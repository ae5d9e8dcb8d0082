//! The series that learn from each other, and the fixed dates on which models are refitted.

use std::hash::{Hash, Hasher};

use foldhash::HashMap;

use super::steps::Steps;
use crate::market::{Day, Every, Market, Quotes, Series, SeriesId, day_reached, newest_day};

/// One day's posts about a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mood {
    pub day: Day,
    pub bullish: u32,
    pub bearish: u32,
}

/// In date order, for the series that have posts.
pub type Moods = HashMap<SeriesId, std::sync::Arc<[Mood]>>;

/// Every series of one period, as it stood on one day.
#[derive(Clone)]
pub struct Pool<'a> {
    pub every: Every,
    pub series: Vec<&'a Series>,
    pub as_of: Option<Day>,
    pub(super) first: Day,
    /// The day that the series have reached, and that of the newest quote of any.
    pub last: Day,
    pub(super) newest: Day,
    moods: &'a Moods,
}

impl<'a> Pool<'a> {
    /// A pool for each period that the market has.
    pub fn all(market: &'a Market, moods: &'a Moods, as_of: Option<Day>) -> Vec<Pool<'a>> {
        let pool = |every| {
            let series: Vec<_> = market.iter().filter(|series| series.key.every == every).collect();
            let days = series.iter().map(|series| known(series, as_of).days);
            let first = days.clone().filter_map(<[Day]>::first).min().copied().or(as_of)?;
            let [last, newest] = [day_reached(days.clone()), newest_day(days)].map(|day| day.unwrap_or(first));
            (!series.is_empty()).then_some(Pool { every, series, as_of, first, last, newest, moods })
        };
        Every::ALL.into_iter().filter_map(pool).collect()
    }

    pub(super) fn steps<'s>(&self, series: &'s Series) -> Steps<'s> {
        Steps::new(known(series, self.as_of), self.every)
    }

    pub(super) fn mood(&self, series: &Series) -> &'a [Mood] {
        self.moods.get(&series.id).map_or(&[], |mood| mood)
    }

    /// The periods that a series may lag the others by and still be called. Weekly and monthly figures are
    /// published late, and not all at once.
    pub(super) fn patience(&self) -> i32 {
        if self.every == Every::Day { 6 } else { 2 }
    }

    /// Rounded up.
    pub(super) fn periods_in(&self, days: i32) -> i32 {
        (days.max(0) + self.every.days() - 1) / self.every.days()
    }

    /// The date of the model that serves an origin. It has learnt from outcomes complete before that date.
    pub fn refit(&self, origin: Day) -> Day {
        refit(self.first, origin)
    }

    /// Changes whenever anything before `day` does.
    pub fn digest_before(&self, day: Day) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        for series in &self.series {
            let (quotes, mood) = (series.history.until(day - 1), self.mood(series));
            if !quotes.is_empty() {
                let mood = &mood[..mood.partition_point(|mood| mood.day < day)];
                (series.id, &series.key, quotes.digest(), mood).hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    /// Changes whenever anything does.
    pub fn digest(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        for series in &self.series {
            (series.id, &series.key, &series.name, series.digest, self.mood(series)).hash(&mut hasher);
        }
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
