//! A series as the Prices tab draws it: by day, week or month, with its gaps and the quotes that were left out.

use std::collections::BTreeMap;

use crate::market::{Day, Every, Quote, Rebase, Series, Summary, Suspect};
use crate::methods::stats;

const EARLIER_YEARS: i32 = 5;

/// Why a quote is not in the clean series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftOut {
    Suspect(Suspect),
    /// By a person.
    Excluded,
}

pub struct PriceLine {
    pub series: Summary,
    /// Never finer than the series' own.
    pub every: Every,
    /// At the series' own period, as they were quoted. At a longer one, the means of the clean series.
    pub quotes: Vec<Quote>,
    /// For each quote.
    pub left_out: Vec<Option<LeftOut>>,
    /// The changes of currency or unit that were bridged.
    pub rebases: Vec<Rebase>,
    /// The clean series at this period, in the latest currency.
    clean: Vec<Quote>,
    /// For each of `clean`, whether a gap lies before it.
    gaps: Vec<bool>,
}

impl PriceLine {
    /// `quoted` holds every quote that `series` was cleaned from, and those that a person excluded.
    pub fn of(summary: Summary, series: &Series, quoted: Vec<Quote>, every: Every) -> PriceLine {
        let every = every.max(series.key.every);
        let history = series.history.all();
        let why = |quote: &Quote| match series.doubts.binary_search_by_key(&quote.day, |doubt| doubt.day) {
            Ok(place) => Some(LeftOut::Suspect(series.doubts[place].suspect)),
            Err(_) => history.days.binary_search(&quote.day).is_err().then_some(LeftOut::Excluded),
        };
        let mut clean: Vec<Quote> = history.iter().collect();
        let mut left_out = quoted.iter().map(why).collect();
        let mut quotes = quoted;
        if every != series.key.every {
            clean = Quote::resample(&clean, every);
            left_out = vec![None; clean.len()];
            quotes = clean.clone();
        }
        let gaps = every.gaps(&clean.iter().map(|quote| quote.day).collect::<Vec<_>>()).collect();
        PriceLine { series: summary, every, quotes, left_out, rebases: series.rebases.clone(), clean, gaps }
    }

    /// Of the newest quote, whether or not it was left out.
    pub fn last_day(&self) -> Day {
        self.quotes.last().map_or(self.series.last, |quote| quote.day)
    }

    pub fn holds_means(&self) -> bool {
        self.every != self.series.key.every
    }

    /// The clean quotes from `first` to `last`, with None for each gap.
    pub fn stretch(&self, first: Day, last: Day) -> impl Iterator<Item = (Day, Option<&Quote>)> {
        let start = self.clean.partition_point(|quote| quote.day < first);
        let quotes = self.clean.iter().zip(&self.gaps).skip(start).take_while(move |(quote, _)| quote.day <= last);
        quotes.enumerate().flat_map(|(index, (quote, &gap))| {
            (gap && index > 0).then_some((quote.day - 1, None)).into_iter().chain([(quote.day, Some(quote))])
        })
    }

    /// As `stretch`, with NaN for a gap.
    pub fn prices(&self, first: Day, last: Day) -> Vec<(Day, f64)> {
        self.stretch(first, last).map(|(day, quote)| (day, quote.map_or(f64::NAN, |quote| quote.price))).collect()
    }

    /// The price of a quote as it was given, on the scale of `prices`.
    pub fn in_latest_currency(&self, quote: &Quote) -> f64 {
        let later = self.rebases.iter().filter(|change| change.day > quote.day);
        later.fold(quote.price, |price, change| price * change.factor)
    }

    /// From the clean quote before. None for a quote that was left out.
    pub fn change_at(&self, day: Day) -> Option<f64> {
        let place = self.clean.binary_search_by_key(&day, |quote| quote.day).ok()?;
        Some(self.clean[place].price / self.clean[place.checked_sub(1)?].price - 1.0)
    }

    /// The place of the last quote on or before `day`, or else of the first.
    pub fn index_at(&self, day: Day) -> usize {
        self.quotes.partition_point(|quote| quote.day <= day).saturating_sub(1)
    }

    /// The cheapest and the dearest period of a stretch.
    pub fn extremes(&self, first: Day, last: Day) -> Option<(&Quote, &Quote)> {
        let quotes = || self.stretch(first, last).filter_map(|(_, quote)| quote);
        let by_price = |a: &&Quote, b: &&Quote| a.price.total_cmp(&b.price);
        quotes().min_by(by_price).zip(quotes().max_by(by_price))
    }

    pub fn years(&self) -> Years {
        let start = |year: i32| Every::Month.start(year * 12);
        let this = self.clean.last().map_or(0, |quote| quote.day.year());
        let laid = |year: i32| {
            let prices = self.prices(start(year), start(year + 1) - 1).into_iter();
            (year, prices.map(|(day, price)| (start(this) + (day - start(year)), price)).collect())
        };
        let lines = (self.series.first.year().max(this - EARLIER_YEARS).min(this)..=this).map(laid).collect();
        Years { every: self.every, start: start(this), lines }
    }
}

/// The newest year and those before it, all laid on the newest one's dates.
pub struct Years {
    every: Every,
    pub start: Day,
    /// Oldest first.
    pub lines: Vec<(i32, Vec<(Day, f64)>)>,
}

/// The latest price, and the mean of the same period in earlier years.
pub struct AgainstUsual {
    pub now: f64,
    pub usual: f64,
    pub years: usize,
}

impl Years {
    /// The earlier years' prices in each period.
    fn earlier(&self) -> BTreeMap<i32, Vec<f64>> {
        let mut periods: BTreeMap<i32, Vec<f64>> = BTreeMap::new();
        let points = self.lines.iter().rev().skip(1).flat_map(|(_, prices)| prices);
        for &(day, price) in points.filter(|(_, price)| !price.is_nan()) {
            // By its middle, since a period starts a few days apart from one year to the next.
            periods.entry(self.every.period(day + self.every.days() / 2)).or_default().push(price);
        }
        periods
    }

    /// The lowest and highest of the earlier years.
    pub fn spread(&self) -> impl Iterator<Item = (Day, f64, f64)> {
        self.earlier().into_iter().map(|(period, prices)| {
            let (low, high) = stats::extent(prices);
            (self.every.start(period), low, high)
        })
    }

    pub fn against_usual(&self) -> Option<AgainstUsual> {
        let &(day, now) = self.lines.last()?.1.last()?;
        let before = self.earlier().remove(&self.every.period(day))?;
        Some(AgainstUsual { now, usual: stats::mean(&before), years: before.len() })
    }
}
