//! A series' quotes in date order, and their means by week or month.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Day, Every};

/// One observation. The price is finite and above zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quote {
    pub day: Day,
    pub price: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub volume: Option<f64>,
}

impl Quote {
    pub fn new(day: Day, price: f64) -> Quote {
        Quote { day, price, low: None, high: None, volume: None }
    }

    /// The same quote in another unit or currency.
    pub fn scaled(self, factor: f64) -> Quote {
        let scale = |value: f64| value * factor;
        Quote { price: scale(self.price), low: self.low.map(scale), high: self.high.map(scale), ..self }
    }

    /// Means by period, dated on the period's first day, with the lowest low, the highest high and the
    /// total volume. `quotes` is in date order.
    pub fn resample(quotes: &[Quote], every: Every) -> Vec<Quote> {
        let periods = quotes.chunk_by(|a, b| every.period(a.day) == every.period(b.day));
        periods
            .map(|run| Quote {
                day: every.start(every.period(run[0].day)),
                price: mean(run.iter().map(|quote| quote.price)),
                low: run.iter().filter_map(|quote| quote.low).reduce(f64::min),
                high: run.iter().filter_map(|quote| quote.high).reduce(f64::max),
                volume: run.iter().filter_map(|quote| quote.volume).reduce(|a, b| a + b),
            })
            .collect()
    }
}

/// Sums departures from the first value, so that a price that stood still has exactly that price as its mean.
fn mean(mut prices: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = prices.len() as f64;
    prices.next().map_or(f64::NAN, |first| first + prices.map(|price| price - first).sum::<f64>() / count)
}

/// Quotes in columns, compact enough to hold a national archive in memory.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct History {
    days: Vec<Day>,
    prices: Vec<f64>,
    lows: Vec<f32>,
    highs: Vec<f32>,
    volumes: Vec<f32>,
}

impl History {
    /// `quotes` is in date order, with one quote a day at most.
    pub fn new(quotes: &[Quote]) -> History {
        let column = |field: fn(&Quote) -> Option<f64>| {
            quotes.iter().map(|quote| field(quote).map_or(f32::NAN, |value| value as f32)).collect()
        };
        History {
            days: quotes.iter().map(|quote| quote.day).collect(),
            prices: quotes.iter().map(|quote| quote.price).collect(),
            lows: column(|quote| quote.low),
            highs: column(|quote| quote.high),
            volumes: column(|quote| quote.volume),
        }
    }

    pub fn all(&self) -> Quotes<'_> {
        Quotes { days: &self.days, prices: &self.prices, lows: &self.lows, highs: &self.highs, volumes: &self.volumes }
    }

    /// What was known at the end of `origin`.
    pub fn until(&self, origin: Day) -> Quotes<'_> {
        self.all().until(origin)
    }
}

/// A stretch of a history. The columns are equally long; a missing low, high or volume is NaN.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quotes<'a> {
    pub days: &'a [Day],
    pub prices: &'a [f64],
    pub lows: &'a [f32],
    pub highs: &'a [f32],
    pub volumes: &'a [f32],
}

impl<'a> Quotes<'a> {
    pub fn len(&self) -> usize {
        self.days.len()
    }

    pub fn is_empty(&self) -> bool {
        self.days.is_empty()
    }

    /// The newest day and its price.
    pub fn last(&self) -> Option<(Day, f64)> {
        Some((*self.days.last()?, *self.prices.last()?))
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Quote> + DoubleEndedIterator + use<'a> {
        let Quotes { days, prices, lows, highs, volumes } = *self;
        let given = |value: f32| (!value.is_nan()).then_some(value.into());
        (0..days.len()).map(move |at| Quote {
            day: days[at],
            price: prices[at],
            low: given(lows[at]),
            high: given(highs[at]),
            volume: given(volumes[at]),
        })
    }

    pub fn to_history(self) -> History {
        History {
            days: self.days.into(),
            prices: self.prices.into(),
            lows: self.lows.into(),
            highs: self.highs.into(),
            volumes: self.volumes.into(),
        }
    }

    pub fn slice(&self, range: Range<usize>) -> Quotes<'a> {
        Quotes {
            days: &self.days[range.clone()],
            prices: &self.prices[range.clone()],
            lows: &self.lows[range.clone()],
            highs: &self.highs[range.clone()],
            volumes: &self.volumes[range],
        }
    }

    pub fn until(&self, last: Day) -> Quotes<'a> {
        self.slice(0..self.days.partition_point(|&day| day <= last))
    }

    pub fn since(&self, first: Day) -> Quotes<'a> {
        self.slice(self.days.partition_point(|&day| day < first)..self.len())
    }

    /// Both ends included.
    pub fn between(&self, first: Day, last: Day) -> Quotes<'a> {
        self.until(last).since(first)
    }

    pub fn mean(&self) -> Option<f64> {
        (!self.is_empty()).then(|| mean(self.prices.iter().copied()))
    }

    /// The mean price of every period from the first quote's to the last one's.
    pub fn means(&self, every: Every) -> Periods {
        let first = self.days.first().map_or(0, |&day| every.period(day));
        let mut means = Vec::new();
        let mut rest = *self;
        while !rest.is_empty() {
            let end = every.end(first + means.len() as i32);
            let count = rest.days.iter().take_while(|&&day| day <= end).count();
            means.push(mean(rest.prices[..count].iter().copied()));
            rest = rest.slice(count..rest.len());
        }
        Periods { every, first, means }
    }

    /// Changes whenever any quote does.
    pub fn digest(&self) -> u64 {
        let mut bytes = Vec::with_capacity(self.len() * 24);
        for i in 0..self.len() {
            bytes.extend(self.days[i].0.to_le_bytes());
            bytes.extend(self.prices[i].to_le_bytes());
            for column in [self.lows, self.highs, self.volumes] {
                bytes.extend(column[i].to_le_bytes());
            }
        }
        xxhash_rust::xxh3::xxh3_64(&bytes)
    }
}

/// A value for each of a run of periods; NaN where a period has none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Periods {
    pub every: Every,
    /// The number of the first period, as `Every::period` gives it.
    pub first: i32,
    pub means: Vec<f64>,
}

impl Periods {
    pub fn get(&self, period: i32) -> Option<f64> {
        let index = usize::try_from(period - self.first).ok()?;
        self.means.get(index).copied().filter(|mean| !mean.is_nan())
    }

    /// The number of the last period.
    pub fn last(&self) -> Option<i32> {
        Some(self.first + self.means.len().checked_sub(1)? as i32)
    }

    /// The last period against the one `back` periods before it, as a fraction.
    pub fn change(&self, back: i32) -> Option<f64> {
        let last = self.last()?;
        Some(self.get(last)? / self.get(last - back)? - 1.0)
    }

    /// Each period's first day and its mean, as a chart takes them.
    pub fn points(&self) -> impl Iterator<Item = (Day, f64)> {
        self.means.iter().enumerate().map(|(index, &mean)| (self.start(index), mean))
    }

    /// The first day of the period at `index`.
    pub fn start(&self, index: usize) -> Day {
        self.every.start(self.first + index as i32)
    }
}
