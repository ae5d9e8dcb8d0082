//! A series counted in market days, with its gaps marked.

use std::borrow::Cow;
use std::ops::Range;

use super::{NoGroup, Settings};
use crate::analysis::Outcome;
use crate::market::{Day, Every, Series};
use crate::methods::stats::{median, quantile};

/// The work grows as the square of the length, and this is 270 years of days.
const MOST_QUOTES: usize = 100_000;
/// Where prices range this many times over, as after inflation, equal differences would make the cheap years pass
/// for still ones.
pub(super) const WIDE_RANGE: f64 = 5.0;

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

    /// The median price, and the 95th percentile over the 5th. None without a quote.
    pub fn middle_and_range(&self) -> Option<(f64, f64)> {
        let mut prices: Vec<f64> = self.stretches().flatten().copied().collect();
        (!prices.is_empty()).then(|| (median(&mut prices), quantile(&mut prices, 0.95) / quantile(&mut prices, 0.05)))
    }

    /// What distances are taken between. Unless the user has given a threshold in price units, prices of a wide range
    /// go by their logarithms, scaled to differ as the prices do at the median.
    pub fn levels(&self, settings: &Settings) -> Cow<'_, [f64]> {
        match self.middle_and_range().filter(|&(_, range)| range >= WIDE_RANGE && settings.threshold.is_none()) {
            Some((middle, _)) => self.prices.iter().map(|price| middle * (1.0 + (price / middle).ln())).collect(),
            None => Cow::Borrowed(&self.prices),
        }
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
