//! A series as the Prices tab draws it: by day, week or month, with its gaps.

use std::collections::BTreeMap;

use super::review::Figures;
use crate::market::{Day, Every, Quote, Series, Summary, Suspect, words};
use crate::methods::stats;

const EARLIER_YEARS: i32 = 5;

pub struct PriceLine {
    pub series: Summary,
    /// Never finer than the series' own.
    pub every: Every,
    pub quotes: Vec<Quote>,
    /// One for each quote; means have none.
    pub suspects: Vec<Option<Suspect>>,
    /// More days than this between two quotes are a gap.
    longest_step: i32,
}

impl PriceLine {
    pub fn new(series: Summary, quotes: Vec<Quote>, every: Every) -> PriceLine {
        let every = every.max(series.key.every);
        let (suspects, quotes) = if every == series.key.every {
            let doubts = crate::market::History::new(&quotes).all().doubts(every);
            let mark = |quote: &Quote| Some(doubts.iter().find(|doubt| doubt.day == quote.day)?.suspect);
            (quotes.iter().map(mark).collect(), quotes)
        } else {
            let means = Quote::resample(&quotes, every);
            (vec![None; means.len()], means)
        };
        let mut steps: Vec<f64> = quotes.windows(2).map(|pair| (pair[1].day - pair[0].day).into()).collect();
        // Weekends and holidays close a daily market, so up to three missing quotes are not a gap.
        let longest_step = match every {
            Every::Day => (stats::median(&mut steps).clamp(1.0, 7.0) * 4.0) as i32,
            _ => every.days() * 3 / 2,
        };
        PriceLine { series, every, quotes, suspects, longest_step }
    }

    /// The quotes from `first` to `last`, with None for each gap.
    pub fn stretch(&self, first: Day, last: Day) -> impl Iterator<Item = (Day, Option<&Quote>)> {
        let quotes = &self.quotes[..self.quotes.partition_point(|quote| quote.day <= last)];
        let quotes = &quotes[quotes.partition_point(|quote| quote.day < first)..];
        quotes.iter().enumerate().flat_map(move |(index, quote)| {
            let gap = index > 0 && quote.day - quotes[index - 1].day > self.longest_step;
            gap.then_some((quote.day - 1, None)).into_iter().chain([(quote.day, Some(quote))])
        })
    }

    /// As `stretch`, with NaN for a gap.
    pub fn prices(&self, first: Day, last: Day) -> Vec<(Day, f64)> {
        self.stretch(first, last).map(|(day, quote)| (day, quote.map_or(f64::NAN, |quote| quote.price))).collect()
    }

    /// The place of the last quote on or before `day`, or else of the first.
    pub fn index_at(&self, day: Day) -> usize {
        self.quotes.partition_point(|quote| quote.day <= day).saturating_sub(1)
    }

    /// The cheapest and dearest periods of a stretch.
    pub fn extremes(&self, first: Day, last: Day) -> String {
        let quotes = || self.stretch(first, last).filter_map(|(_, quote)| quote);
        let by_price = |a: &&Quote, b: &&Quote| a.price.total_cmp(&b.price);
        let told = |quote: Option<&Quote>| {
            quote.map_or("-".into(), |quote| format!("{} in {}", words::price(quote.price), quote.day.format("%b %Y")))
        };
        let what = if self.every == self.series.key.every { "prices" } else { "means" };
        let range = format!(
            "{} {what} from {} to {}.",
            self.every.adjective(),
            told(quotes().min_by(by_price)),
            told(quotes().max_by(by_price))
        );
        words::capitalised(&range)
    }

    pub fn years(&self) -> Years {
        let start = |year: i32| Every::Month.start(year * 12);
        let this = self.quotes.last().map_or(0, |quote| quote.day.year());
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

impl Years {
    /// The earlier years' prices in each period.
    fn earlier(&self) -> BTreeMap<i32, Vec<f64>> {
        let mut periods: BTreeMap<i32, Vec<f64>> = BTreeMap::new();
        for &(day, price) in self.lines.iter().rev().skip(1).flat_map(|line| &line.1).filter(|point| !point.1.is_nan())
        {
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

    pub fn sentence(&self) -> String {
        let latest = self.lines.last().and_then(|line| line.1.last());
        let Some((now, before)) =
            latest.and_then(|&(day, now)| Some((now, self.earlier().remove(&self.every.period(day))?)))
        else {
            return "No earlier year has a price for this time of year.".into();
        };
        let (usual, years) = (stats::mean(&before), words::counted(before.len(), "earlier year"));
        let (now, change, usual) = (words::price(now), words::change(now / usual - 1.0), words::price(usual));
        format!("{now} now, {change} on the {usual} that this time of year averaged in {years}.")
    }
}

/// The last price, and the same comparisons as on Today.
pub fn standing(series: &Series) -> String {
    let (quotes, every) = (series.history.all(), series.key.every);
    let months = quotes.means(Every::Month);
    let Some(Figures { date, price, week, month, year, .. }) = Figures::new(quotes, &months, every) else {
        return String::new();
    };
    let changes = [(week, "week"), (month, "month"), (year, "year")];
    let changes: Vec<_> =
        changes.iter().filter_map(|(change, span)| Some(format!("{span} {}", words::change((*change)?)))).collect();
    let changes = if changes.is_empty() { String::new() } else { format!(" Means: {}.", changes.join(", ")) };
    format!(
        "{} {} {}.{changes}",
        words::price(price),
        if every == Every::Month { "in" } else { "on" },
        every.label(date)
    )
}
