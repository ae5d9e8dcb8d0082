//! Bullishness and attention by month or week.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Topic;
use crate::market::posts::{Lean, Tally};
use crate::market::{Day, Every, Periods};

/// In standard deviations of a toss of coins.
const CLEAR_LEAD: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Period {
    pub start: Day,
    pub tally: Tally,
    /// None in a period without posts, and `read` in the one after it too.
    pub bi: Option<f64>,
    pub read: Option<f64>,
}

/// Every period from the first post's to the last one's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Index {
    pub topic: String,
    pub every: Every,
    pub periods: Vec<Period>,
    whole: RangeInclusive<i32>,
}

/// The newest period's posts lean the other way from those of the period before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub topic: String,
    pub every: Every,
    pub to: Lean,
    pub before: Period,
    pub now: Period,
}

impl Period {
    /// Neutral unless one side outnumbers the other by more than a toss of coins often would.
    pub fn lean(&self) -> Lean {
        let sided = f64::from(self.tally.bullish + self.tally.bearish);
        if self.lead().abs() > CLEAR_LEAD * sided.sqrt() { Lean::of_sign(self.lead()) } else { Lean::Neutral }
    }

    fn lead(&self) -> f64 {
        f64::from(self.tally.bullish) - f64::from(self.tally.bearish)
    }

    /// Bullish posts less bearish ones, as a share of all; None without posts.
    pub fn balance(&self) -> Option<f64> {
        self.bi.map(|_| self.lead() / f64::from(self.tally.posts()))
    }
}

impl Index {
    /// Of the posts dated up to `until`.
    pub fn new(topic: &Topic, every: Every, until: Option<Day>) -> Index {
        let mut tallies: Vec<Tally> = Vec::new();
        let first = topic.days.keys().next().map_or(0, |&day| every.period(day));
        let days = topic.days.range(..=until.unwrap_or(Day(i32::MAX)));
        let whole = whole_periods(&days.clone().map(|(&day, _)| day).collect::<Vec<_>>(), every);
        for (&day, tally) in days {
            let place = (every.period(day) - first) as usize;
            tallies.resize(place + 1, Tally::default());
            tallies[place].add(tally);
        }
        let period = |(place, tally): (usize, &Tally)| Period {
            start: every.start(first + place as i32),
            tally: *tally,
            bi: tally.bi(),
            read: place.checked_sub(1).and_then(|before| tally.read(&tallies[before])),
        };
        Index { topic: topic.name.clone(), every, periods: tallies.iter().enumerate().map(period).collect(), whole }
    }

    /// Whether posts cover the period that holds `day` about as well as they do the others.
    pub fn is_whole(&self, day: Day) -> bool {
        self.whole.contains(&self.every.period(day))
    }

    /// `read`, unless it sets part of a period against a whole one.
    pub fn fair_read(&self, period: &Period) -> Option<f64> {
        period.read.filter(|_| self.is_whole(period.start) && self.is_whole(period.start - 1))
    }

    pub fn turn(&self) -> Option<Turn> {
        let &[.., before, now] = &self.periods[..] else { return None };
        let opposed = before.lean() as i8 * now.lean() as i8 == -1;
        opposed.then(|| Turn { topic: self.topic.clone(), every: self.every, to: now.lean(), before, now })
    }
}

/// The change in the mean price, as a fraction, by the first day of each period that has one.
pub fn price_changes(prices: &Periods) -> BTreeMap<Day, f64> {
    let changes =
        prices.means.windows(2).enumerate().map(|(place, pair)| (prices.start(place + 1), pair[1] / pair[0] - 1.0));
    changes.filter(|(_, change)| change.is_finite()).collect()
}

/// Leaves out a first or last period that is covered much less than the others are. Three days of posts would
/// otherwise read as a collapse in attention.
pub fn whole_periods(days: &[Day], every: Every) -> RangeInclusive<i32> {
    let runs = days.chunk_by(|a, b| every.period(*a) == every.period(*b));
    let covered: Vec<i32> = runs.map(|run| run[run.len() - 1] - run[0] + 1).collect();
    let usual = covered.iter().sum::<i32>() / covered.len().max(1) as i32;
    let partial = |covered: Option<&i32>| i32::from(covered.is_some_and(|covered| 3 * covered < 2 * usual));
    let period = |day: Option<&Day>| day.map_or(0, |&day| every.period(day));
    period(days.first()) + partial(covered.first())..=period(days.last()) - partial(covered.last())
}
