//! A series counted in market days, with its gaps marked.

use std::ops::Range;

use super::Settings;
use crate::analysis::{Outcome, Reason};
use crate::market::{Day, Every, Series, words};

/// Quotes that may be missing in a row without making a gap.
const MISSING: usize = 3;
/// The work grows as the square of the length, and this is 270 years of days.
const MOST_QUOTES: usize = 100_000;

/// A place for each quote and for each gap. A gap's price is NaN, and its day is that of the quote before it.
pub(super) struct Track {
    pub every: Every,
    pub days: Vec<Day>,
    pub prices: Vec<f64>,
    /// The place of each quote.
    pub quotes: Vec<usize>,
}

impl Track {
    pub fn new(series: &Series, settings: &Settings) -> Outcome<Track> {
        let (own, every) = (series.key.every, settings.every.unwrap_or(series.key.every));
        if every < own {
            return Err(Reason::Prose(format!("is {}, so it has no {} prices", own.adjective(), every.adjective())));
        }
        let all = series.history.all();
        let quotes = all.between(settings.from.unwrap_or(Day(i32::MIN)), settings.to.unwrap_or(Day(i32::MAX)));
        if quotes.len() > MOST_QUOTES {
            let (has, most) = (words::count(quotes.len()), words::count(MOST_QUOTES));
            return Err(Reason::Prose(format!("has {has} quotes, and the limit is {most}")));
        }
        if every == own {
            return Ok(Track::mark_gaps(every, quotes.days, quotes.prices));
        }
        let periods = quotes.means(every);
        let means = periods.means.iter().enumerate().filter(|(_, mean)| !mean.is_nan());
        let (days, prices): (Vec<Day>, Vec<f64>) = means.map(|(index, &mean)| (periods.start(index), mean)).unzip();
        Ok(Track::mark_gaps(every, &days, &prices))
    }

    /// A few missing quotes are closed up rather than filled, since filling would invent stillness.
    fn mark_gaps(every: Every, days: &[Day], prices: &[f64]) -> Track {
        let mut track = Track { every, days: Vec::new(), prices: Vec::new(), quotes: Vec::new() };
        // Market days are the weekdays on which this series is usually quoted, of the quotes seen so far.
        let mut weekdays = [0usize; 7];
        for (&day, &price) in days.iter().zip(prices) {
            if let Some(&before) = track.days.last() {
                let skipped = every.period(before) + 1..every.period(day);
                let usual = |period: &i32| {
                    every != Every::Day
                        || weekdays.iter().all(|&count| count <= 2 + 2 * weekdays[Day(*period).weekday()])
                };
                if skipped.filter(usual).nth(MISSING).is_some() {
                    track.days.push(before);
                    track.prices.push(f64::NAN);
                }
            }
            weekdays[day.weekday()] += 1;
            track.quotes.push(track.days.len());
            track.days.push(day);
            track.prices.push(price);
        }
        track
    }

    pub fn stretches(&self) -> impl Iterator<Item = &[f64]> {
        self.prices.split(|price| price.is_nan())
    }

    /// The length of stretch that half of all quotes lie in, or a longer one.
    pub fn usual_stretch(&self) -> usize {
        let mut lengths: Vec<usize> = self.stretches().map(<[f64]>::len).collect();
        lengths.sort_unstable();
        let mut covered = 0;
        let half = lengths.into_iter().rev().find(|length| {
            covered += length;
            2 * covered >= self.quotes.len()
        });
        half.unwrap_or(0)
    }

    /// The places of each run of `length` quotes, `step` quotes apart. The last run ends on the newest quote.
    pub fn windows(&self, length: usize, step: usize) -> Vec<Range<usize>> {
        let Some(last) = self.quotes.len().checked_sub(length) else { return Vec::new() };
        let starts = (0..last).step_by(step).chain([last]);
        starts.map(|start| self.quotes[start]..self.quotes[start + length - 1] + 1).collect()
    }
}
