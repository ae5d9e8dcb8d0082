//! A series as the Prices tab draws it: by day, week or month, with its gaps.

use crate::market::{Day, Every, Quote, Series, Summary, Suspect, words};
use crate::methods::stats;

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
            (Quote::suspects(&quotes), quotes)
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
}

/// The last price, and how it stands against a week, a month and a year before.
pub fn standing(series: &Series) -> String {
    let quotes = series.history.all();
    let Some((last, price)) = quotes.last() else { return String::new() };
    let every = series.key.every;
    let spans = [(7, "a week"), (30, "a month"), (365, "a year")].into_iter().filter(|(days, _)| *days >= every.days());
    let changes = spans.filter_map(|(days, name)| {
        let slack = if every == Every::Day { 0 } else { every.days() / 2 };
        let (_, before) = quotes.between(last - days - slack.max(days / 10).max(3), last - days + slack).last()?;
        Some(format!("{} in {name}", words::change(price / before - 1.0)))
    });
    let changes = changes.collect::<Vec<_>>().join(", ");
    let when = format!("{} {}", if every == Every::Month { "in" } else { "on" }, every.label(last));
    format!("{} {when}{}{changes}.", words::price(price), if changes.is_empty() { "" } else { ": " })
}
