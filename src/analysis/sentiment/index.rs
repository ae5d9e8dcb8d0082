//! Bullishness and attention by month or week.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Topic;
use crate::market::posts::{Lean, Tally};
use crate::market::{Day, Every, Periods, words};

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
        let (bullish, bearish) = (f64::from(self.tally.bullish), f64::from(self.tally.bearish));
        let clear = (bullish - bearish).abs() > 1.5 * (bullish + bearish).sqrt();
        if clear { Lean::of_sign(bullish - bearish) } else { Lean::Neutral }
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

    /// "Jul 2024", or "The week of 29 Jul 2024".
    pub fn label(&self, period: &Period) -> String {
        let label = self.every.label(period.start);
        if self.every == Every::Week { format!("The week of {label}") } else { label }
    }

    /// "Jul 2024: posts lean bullish, 31 to 12, with 8 neutral."
    pub fn sentence(&self, period: &Period) -> String {
        let Tally { bullish, bearish, neutral, .. } = period.tally;
        let [bullish, bearish, neutral] = [bullish, bearish, neutral].map(|count| words::count(count as usize));
        let label = self.label(period) + if self.is_whole(period.start) { "" } else { " (partly covered)" };
        match period.lean() {
            _ if period.bi.is_none() => format!("{label}: no posts."),
            Lean::Bullish => format!("{label}: posts lean bullish, {bullish} to {bearish}, with {neutral} neutral."),
            Lean::Bearish => format!("{label}: posts lean bearish, {bearish} to {bullish}, with {neutral} neutral."),
            Lean::Neutral => {
                format!("{label}: no clear lean; {bullish} bullish, {bearish} bearish, {neutral} neutral.")
            }
        }
    }
}

impl Turn {
    /// "posts turned bearish: 12 bullish to 31 bearish, after 40 to 9 the week before"
    pub fn sentence(&self) -> String {
        let (now, before) = (self.now.tally, self.before.tally);
        format!(
            "posts turned {}: {} bullish to {} bearish, after {} to {} the {} before",
            self.to, now.bullish, now.bearish, before.bullish, before.bearish, self.every
        )
    }
}

/// The log change of the mean price into each period that starts on one of `starts`; NaN where either mean is missing.
pub fn log_changes(prices: &Periods, starts: impl Iterator<Item = Day>) -> Vec<f64> {
    let change = |period: i32| Some((prices.get(period)? / prices.get(period - 1)?).ln());
    starts.map(|start| change(prices.every.period(start)).unwrap_or(f64::NAN)).collect()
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
