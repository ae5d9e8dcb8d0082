//! Moves that are large for their product: from one quote to the next, or from one week to the next.

use super::alert::{Episode, kept_for, steps};
use super::{Alert, Kind};
use crate::market::{Day, Every, Series, words};
use crate::methods::stats::quantile;

/// With fewer earlier moves than this, a product has no habits to judge by.
const FEWEST_MOVES: usize = 24;
/// The move that is then taken as large.
const WITHOUT_HABITS: f64 = 1.25;
const CALM_DAYS: i32 = 7;
/// How much further the price must go for a move to be raised again.
const FURTHER: f64 = 0.2;

/// One way of measuring moves, with the ratio that it gave at each quote; NaN where it gave none.
struct Gauge<'a> {
    of_weeks: bool,
    days: &'a [Day],
    ratios: Vec<f64>,
    /// A large move is beyond this share of those in the days of `memory`, and at least `least`.
    share: f64,
    memory: i32,
    least: f64,
    /// The month last asked about, with its bar and whether habits gave it.
    known: Option<(i32, f64, bool)>,
}

struct Move {
    of_weeks: bool,
    /// The place of the quote that ends it.
    index: usize,
    ratio: f64,
    bar: f64,
    by_habit: bool,
}

impl<'a> Gauge<'a> {
    fn new(of_weeks: bool, days: &'a [Day], ratios: Vec<f64>, share: f64, years: i32, least: f64) -> Gauge<'a> {
        Gauge { of_weeks, days, ratios, share, memory: 365 * years, least, known: None }
    }

    /// Set from the moves before each month began, so that later quotes never move it.
    fn bar(&mut self, day: Day) -> (f64, bool) {
        let month = Every::Month.period(day);
        if let Some((_, bar, by_habit)) = self.known.filter(|known| known.0 == month) {
            return (bar, by_habit);
        }
        let place = |day: Day| self.days.partition_point(|&other| other < day);
        let start = Every::Month.start(month);
        let earlier = self.ratios[place(start - self.memory)..place(start)].iter().filter(|ratio| !ratio.is_nan());
        let mut sizes: Vec<f64> = earlier.map(|ratio| ratio.max(ratio.recip())).collect();
        let by_habit = sizes.len() >= FEWEST_MOVES;
        let bar = if by_habit { quantile(&mut sizes, self.share).max(self.least) } else { WITHOUT_HABITS };
        self.known = Some((month, bar, by_habit));
        (bar, by_habit)
    }

    /// `sign` is 1 for a rise and -1 for a fall.
    fn large(&mut self, index: usize, sign: i32) -> Option<Move> {
        let ratio = Some(self.ratios[index]).filter(|ratio| ratio.powi(sign) > self.least)?;
        let (bar, by_habit) = self.bar(self.days[index]);
        (ratio.powi(sign) > bar).then_some(Move { of_weeks: self.of_weeks, index, ratio, bar, by_habit })
    }
}

/// Each quote over the one before, unless a gap lies between them.
fn from_quote_to_quote(days: &[Day], prices: &[f64], every: Every) -> Vec<f64> {
    let longest = 10.max(every.days() * 5 / 2);
    let ratio = |at: usize| (at > 0 && days[at] - days[at - 1] <= longest).then(|| prices[at] / prices[at - 1]);
    (0..days.len()).map(|at| ratio(at).unwrap_or(f64::NAN)).collect()
}

/// The mean of the 7 days up to each quote over that of the 7 before, as far as the quote itself bears it out:
/// a spike that has already gone is not a move of the week.
fn from_week_to_week(days: &[Day], prices: &[f64]) -> Vec<f64> {
    let mean = |prices: &[f64]| prices.iter().sum::<f64>() / prices.len() as f64;
    let (mut before, mut week) = (0, 0);
    let ratio = |at: usize| {
        week += days[week..].iter().take_while(|&&day| day <= days[at] - 7).count();
        before += days[before..].iter().take_while(|&&day| day <= days[at] - 14).count();
        let base = mean(&prices[before..week]);
        let (ratio, own) = (mean(&prices[week..=at]) / base, prices[at] / base);
        if (own - 1.0) / (ratio - 1.0) < 0.5 { 1.0 } else { ratio }
    };
    (0..days.len()).map(ratio).collect()
}

/// The latest run of large rises and that of large falls, where they are recent.
pub(super) fn large_moves(series: &Series, days: &[Day], prices: &[f64]) -> Vec<Alert> {
    let (Some(&last), every) = (days.last(), series.key.every) else { return Vec::new() };
    let single =
        |share, years, least| Gauge::new(false, days, from_quote_to_quote(days, prices, every), share, years, least);
    let mut gauges = match every {
        Every::Day => {
            vec![single(0.99, 2, 1.1), Gauge::new(true, days, from_week_to_week(days, prices), 0.95, 2, 1.15)]
        }
        Every::Week => vec![single(0.97, 3, 1.1)],
        Every::Month => vec![single(0.95, 10, 1.05)],
    };
    let mut find = |(kind, sign): (Kind, i32)| {
        let large = |at: usize| (days[at], gauges.iter_mut().find_map(|gauge| gauge.large(at, sign)));
        let episode = Episode::latest((0..days.len()).rev().map(large), last - kept_for(every), CALM_DAYS, every)?;
        let first = prices[episode.hits[0].1.index];
        let (alert, worst) = episode.alert(series, kind, |hit| steps((prices[hit.index] / first).powi(sign), FURTHER));
        let (headline, detail) = worst.describe(days, prices, every);
        Some(Alert { size: worst.ratio.ln().abs() / worst.bar.ln(), ..alert }.saying(headline, detail))
    };
    [(Kind::Rise, 1), (Kind::Fall, -1)].into_iter().filter_map(&mut find).collect()
}

impl Move {
    fn describe(&self, days: &[Day], prices: &[f64], every: Every) -> (String, String) {
        let Move { of_weeks, index, ratio, bar, by_habit } = *self;
        let (way, more, bar) = if ratio > 1.0 { ("up", "more", bar) } else { ("down", "less", bar.recip()) };
        let [size, limit] = [ratio, bar].map(|ratio| words::size_of_change(ratio - 1.0));
        let (price, date) = (words::price(prices[index]), every.label(days[index]));
        let span = match every.period(days[index]) - every.period(days[index - 1]) {
            _ if of_weeks => "a week".into(),
            ..=1 => format!("a {every}"),
            periods => words::counted(periods as usize, every.name()),
        };
        let (what, step) = if of_weeks {
            (format!("The 7 days to {date} averaged {size} {more} than the 7 before."), "in a week")
        } else {
            (format!("From {} to {price}, {date}.", words::price(prices[index - 1])), "at once")
        };
        let habit = if by_habit {
            format!("It seldom goes {way} more than {limit} {step}.")
        } else {
            format!("With little history to judge by, {limit} counts as large.")
        };
        (format!("{way} {size} in {span}, to {price}"), format!("{what} {habit}"))
    }
}
