//! One series' price in a bulletin's period.

use foldhash::{HashMap, HashSet};

use crate::analysis::review::{Figures, Standing};
use crate::market::{Combination, Day, Every, Freshness, Quote, Quotes, Series, SeriesId};
use crate::methods::stats::{extent, mean};

/// No change is given across a gap of more days than this.
const LONGEST_SPAN: i32 = 366;
pub(super) const EARLIER_YEARS: i32 = 5;
/// Few gappy records have a month in all five years, so an average of this many is given, and says so.
const FEWEST_YEARS: usize = 3;
/// A combined price that is this factor beyond all its quotes says what they were.
const BEYOND: f64 = 1.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub fraction: f64,
    /// What it spans: `periods` of `every`.
    pub every: Every,
    pub periods: usize,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub standing: Standing,
    /// What its price is of: the bulletin's period, or the series' own if that is longer.
    pub every: Every,
    /// The mean of the last such period with a quote, with its lowest low and its highest high.
    pub quote: Quote,
    /// From the period before that one which has a quote.
    pub change: Option<Change>,
    /// How many markets were quoted at both ends of that change.
    pub(super) matched: usize,
    /// Of a combined price that lies outside its period's quotes: the lowest and highest of them.
    pub beyond_quotes: Option<[f64; 2]>,
    /// Against the month's average over the five years before, with how many of them have it.
    against_average: Option<(f64, usize)>,
    /// Whether it is of the bulletin's own period.
    pub current: bool,
    /// Whether it is of that period, or only days older.
    pub(super) recent: bool,
    /// Whether two offices differ on its last quote.
    pub disputed: bool,
}

impl Entry {
    pub(super) fn new(
        standing: &Standing,
        all: &HashMap<SeriesId, &Series>,
        every: Every,
        day: Day,
        disputed: bool,
    ) -> Option<Entry> {
        let series = all.get(&standing.id)?;
        let every = every.max(series.key.every);
        let last = standing.figures.date;
        let period = every.period(last);
        let quotes = series.history.all();
        let mean_of = |period: i32| {
            let own: Vec<Quote> = quotes.between(every.start(period), every.end(period)).iter().collect();
            Quote::resample(&own, every).pop()
        };
        let quote = mean_of(period)?;
        let before = quotes.between(last - LONGEST_SPAN, quote.day - 1).last().map(|(day, _)| every.period(day));
        let members = Combination::all(series.members.iter().filter_map(|id| all.get(id).copied()));
        let members = members.iter().flat_map(|combination| &combination.members);
        let in_period =
            |member: &Series, period| member.history.all().between(every.start(period), every.end(period)).mean();
        let (low, high) =
            extent(members.clone().filter_map(|(member, factor)| Some(in_period(member, period)? * factor)));
        let both = |member: &Series| {
            before.is_some_and(|before| in_period(member, before).and(in_period(member, period)).is_some())
        };
        let matched: HashSet<_> =
            members.filter(|(member, _)| both(member)).map(|(member, _)| &member.key.market).collect();
        // With no market in common, the difference of two combined prices is no more than a guess at a change.
        let before = before.filter(|_| !series.is_combined() || !matched.is_empty());
        let month = standing.figures.month.filter(|_| every != Every::Month || before.is_some());
        let change = before.and_then(|before| {
            let fraction = quote.price / mean_of(before)?.price - 1.0;
            Some(Change { fraction, every, periods: (period - before) as usize })
        });
        let current = period == every.period(day);
        Some(Entry {
            standing: Standing {
                bounds: (None, None),
                figures: Figures { month, ..standing.figures },
                ..standing.clone()
            },
            every,
            quote: Quote { low: quote.low.map(as_quoted), high: quote.high.map(as_quoted), ..quote },
            change,
            matched: matched.len(),
            beyond_quotes: (low <= high && !(low / BEYOND..=high * BEYOND).contains(&quote.price))
                .then_some([low, high]),
            against_average: against_average(quotes, Every::Month.period(last)),
            current,
            recent: current || Freshness::of(Every::Day, day - last) == Freshness::Current,
            disputed,
        })
    }

    /// The change from an average that lacks some of the five years, and how many it has.
    pub fn against_short_average(&self) -> Option<(f64, usize)> {
        self.against_average.filter(|_| self.standing.figures.five_years.is_none() && !self.disputed)
    }

    /// Whether it can be spoken of as the price now.
    pub(super) fn is_sound(&self) -> bool {
        self.recent && !self.disputed
    }
}

fn against_average(quotes: Quotes, month: i32) -> Option<(f64, usize)> {
    let mean_of = |month: i32| quotes.between(Every::Month.start(month), Every::Month.end(month)).mean();
    let earlier: Vec<f64> = (1..=EARLIER_YEARS).filter_map(|years| mean_of(month - 12 * years)).collect();
    (earlier.len() >= FEWEST_YEARS).then_some((mean_of(month)? / mean(&earlier) - 1.0, earlier.len()))
}

/// Lows and highs are kept in single precision, which would show in a file as 42.099998.
fn as_quoted(end: f64) -> f64 {
    (end as f32).to_string().parse().unwrap_or(end)
}
