//! A series counted in market days, with its gaps marked.

use std::ops::Range;

use super::{NoGroup, Settings};
use crate::analysis::Outcome;
use crate::market::{Day, Every, Series};

/// The work grows as the square of the length, and this is 270 years of days.
const MOST_QUOTES: usize = 100_000;

/// A place for each quote and for each gap. A gap's price is NaN, and its day is that of the quote before it.
pub(super) struct Record {
    pub every: Every,
    pub days: Vec<Day>,
    pub prices: Vec<f64>,
    /// The place of each quote.
    pub quotes: Vec<usize>,
}

impl Record {
    pub fn new(series: &Series, settings: &Settings) -> Outcome<Record> {
        let own = series.key.every;
        let every = settings.every.unwrap_or(own);
        if every < own {
            return Err(NoGroup::TooCoarse { own, wanted: every }.into());
        }
        let all = series.history.all();
        let quotes = all.between(settings.from.unwrap_or(Day(i32::MIN)), settings.to.unwrap_or(Day(i32::MAX)));
        if quotes.len() > MOST_QUOTES {
            return Err(NoGroup::TooLong { quotes: quotes.len(), most: MOST_QUOTES }.into());
        }
        let scale = settings.to.map_or(1.0, |to| series.scale_on(to));
        if every == own {
            return Ok(Record::mark_gaps(every, quotes.days, quotes.prices, scale));
        }
        let periods = quotes.means(every);
        let means = periods.means.iter().enumerate().filter(|(_, mean)| !mean.is_nan());
        let (days, prices): (Vec<Day>, Vec<f64>) = means.map(|(index, &mean)| (periods.start(index), mean)).unzip();
        Ok(Record::mark_gaps(every, &days, &prices, scale))
    }

    /// The quotes themselves, whatever period the settings bring them to.
    pub fn as_quoted(series: &Series, settings: &Settings) -> Outcome<Record> {
        Record::new(series, &Settings { every: None, ..*settings })
    }

    /// A few missing quotes are closed up rather than filled, since filling would invent stillness.
    fn mark_gaps(every: Every, days: &[Day], prices: &[f64], scale: f64) -> Record {
        let mut record = Record { every, days: Vec::new(), prices: Vec::new(), quotes: Vec::new() };
        for (index, gap) in every.gaps(days).enumerate() {
            if gap {
                record.days.push(days[index - 1]);
                record.prices.push(f64::NAN);
            }
            record.quotes.push(record.days.len());
            record.days.push(days[index]);
            record.prices.push(prices[index] * scale);
        }
        record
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
