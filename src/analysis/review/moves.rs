//! Moves that are large for their product: from one quote to the next, or from one week to the next.

use super::alert::{CALM_DAYS, Episode, kept_for, steps};
use super::gauge::{Gauge, Rule, trailing_means};
use super::{Alert, Finding, Move, Span};
use crate::market::{Every, Quotes, Series};

const DAILY: Rule = Rule { quantile: 0.99, years: 2, least: 1.1, at_first: 1.25 };
const WEEK_OF_DAYS: Rule = Rule { quantile: 0.95, years: 2, least: 1.15, ..DAILY };
const WEEKLY: Rule = Rule { quantile: 0.97, years: 3, ..DAILY };
const MONTHLY: Rule = Rule { quantile: 0.95, years: 10, least: 1.05, ..DAILY };
/// How much further the price must go for a move to be raised again.
const FURTHER: f64 = 0.2;
/// The share of a week's move that its last quote must still show: a spike that has gone is no move of the week.
const BORNE_OUT: f64 = 0.5;

struct Gauges<'a> {
    quotes: Quotes<'a>,
    every: Every,
    of_quotes: Gauge<'a>,
    /// Of a daily series.
    of_weeks: Option<Gauge<'a>>,
}

/// The latest run of large rises and that of large falls, where they are recent.
pub(super) fn large_moves(series: &Series) -> Vec<Alert> {
    let every = series.key.every;
    let Some((last, _)) = series.history.all().last() else { return Vec::new() };
    let rule = match every {
        Every::Day => DAILY,
        Every::Week => WEEKLY,
        Every::Month => MONTHLY,
    };
    // A year more than the rule needs, for a run that began months ago.
    let quotes = series.history.all().since(last - 365 * (rule.years + 1));
    let of_quotes = Gauge::new(rule, quotes.days, from_quote_to_quote(quotes, every));
    let of_weeks = (every == Every::Day).then(|| Gauge::new(WEEK_OF_DAYS, quotes.days, from_week_to_week(quotes)));
    let mut gauges = Gauges { quotes, every, of_quotes, of_weeks };
    let latest_run = |sign: i32| {
        let readings = (0..quotes.len()).rev().map(|at| (quotes.days[at], gauges.large(at, sign)));
        let episode = Episode::latest(readings, last - kept_for(every), CALM_DAYS, every)?;
        let level = |moved: &Move| steps((moved.to / episode.first().to).powi(sign), FURTHER);
        let mut size = 0.0;
        let alert = episode.alert(series, level, |moved| {
            size = moved.ratio.ln().abs() / moved.bar.ln();
            Finding::Move(*moved)
        });
        Some(Alert { size, ..alert })
    };
    [1, -1].into_iter().filter_map(latest_run).collect()
}

impl Gauges<'_> {
    fn large(&mut self, at: usize, sign: i32) -> Option<Move> {
        let Quotes { days, prices, .. } = self.quotes;
        let (span, from, (ratio, bar)) = match self.of_quotes.large(at, sign) {
            Some(found) => {
                let periods = self.every.period(days[at]) - self.every.period(days[at - 1]);
                (Span::Periods(periods.max(1) as usize), prices[at - 1], found)
            }
            None => {
                let found = self.of_weeks.as_mut()?.large(at, sign)?;
                (Span::Week, self.quotes.between(days[at] - 13, days[at] - 7).mean()?, found)
            }
        };
        Some(Move { span, from, to: prices[at], ratio, bar: bar.ratio, by_habit: bar.by_habit })
    }
}

/// Each quote over the one before, unless the series had gone quiet between them: a new season's price is no move.
fn from_quote_to_quote(Quotes { days, prices, .. }: Quotes, every: Every) -> Vec<f64> {
    let follows = |at: usize| at > 0 && !every.is_quiet_after(days[at] - days[at - 1]);
    (0..days.len()).map(|at| if follows(at) { prices[at] / prices[at - 1] } else { f64::NAN }).collect()
}

fn from_week_to_week(Quotes { days, prices, .. }: Quotes) -> Vec<f64> {
    let weeks = trailing_means(days, prices, 7, 7, 1).into_iter().zip(prices);
    let ratio = |((week, before), price): ((f64, f64), &f64)| {
        if (price - before) / (week - before) < BORNE_OUT { 1.0 } else { week / before }
    };
    weeks.map(ratio).collect()
}
