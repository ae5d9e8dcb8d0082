//! One series for each market, on a run of periods that all share.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{FEWEST_MOVES, NoLeaders, Settings};
use crate::analysis::Outcome;
use crate::market::{Day, Every, Series, fold, newest_day};
use crate::methods::error_correction::{LogPrices, Season};

pub(super) struct Member<'a> {
    pub series: &'a Series,
    pub prices: LogPrices,
}

pub(super) struct Panel<'a> {
    pub every: Every,
    pub first: Day,
    pub last: Day,
    pub seasons: Vec<Season>,
    /// The best quoted first.
    pub members: Vec<Member<'a>>,
    pub skipped: Vec<String>,
}

/// Trade routes change, so only the latest years count, unless more are asked for.
fn usual_years(every: Every) -> i32 {
    match every {
        Every::Day => 6,
        Every::Week => 10,
        Every::Month => 20,
    }
}

impl<'a> Panel<'a> {
    pub fn new(series: &[&'a Series], settings: Settings) -> Outcome<Panel<'a>> {
        let series: Vec<&Series> = series.iter().copied().filter(|series| !series.is_combined()).collect();
        let mut markets: BTreeMap<String, Vec<&Series>> = BTreeMap::new();
        series.iter().for_each(|&series| markets.entry(fold(&series.key.market)).or_default().push(series));
        if markets.len() < 2 {
            return Err(NoLeaders::OneMarket.into());
        }
        let every = settings.every.unwrap_or_else(|| usual_period(&markets));
        let (first, last) = span(&series, every, settings).ok_or(NoLeaders::TooShort(every))?;
        let periods = periods(&series, every, first, last);
        let usual = usual_kind(&series, first, last);

        let member = |series: &'a Series| {
            let means = series.history.all().between(first, last).means(every);
            let prices = periods.iter().map(|&period| means.get(period).unwrap_or(f64::NAN));
            Member { series, prices: LogPrices::new(prices) }
        };
        // Like is compared with like, unless a market quotes another variety or level twice as often.
        let merit = |member: &Member| member.prices.moves() * if Some(kind(member.series)) == usual { 2 } else { 1 };
        let mut members = Vec::new();
        let mut skipped = Vec::new();
        for own in markets.values() {
            let fine_enough = own.iter().filter(|series| series.key.every <= every).map(|&series| member(series));
            match fine_enough.filter(|member| member.prices.moves() >= FEWEST_MOVES).max_by_key(merit) {
                Some(member) => members.push(member),
                None => skipped.push(own[0].key.market.clone()),
            }
        }
        if members.len() < 2 {
            return Err(NoLeaders::TooShort(every).into());
        }
        members.sort_by_key(|member| std::cmp::Reverse(member.prices.moves()));
        let seasons = periods.iter().map(|&period| season(every, period)).collect();
        Ok(Panel { every, first, last, seasons, members, skipped })
    }

    pub fn name(&self, member: usize) -> String {
        self.members[member].series.key.market.clone()
    }
}

/// The finest period at which two thirds of the markets, and at least two, are quoted.
fn usual_period(markets: &BTreeMap<String, Vec<&Series>>) -> Every {
    let quoted = |every| markets.values().filter(|own| own.iter().any(|series| series.key.every <= every)).count();
    Every::ALL.into_iter().find(|&every| 3 * quoted(every) >= 2 * markets.len()).unwrap_or(Every::Month)
}

fn span(series: &[&Series], every: Every, settings: Settings) -> Option<(Day, Day)> {
    let until = settings.to.unwrap_or(Day(i32::MAX));
    let last = newest_day(series.iter().map(|series| series.history.until(until).days))?;
    let from = settings.from.unwrap_or(last - 365 * usual_years(every));
    let firsts = series.iter().filter_map(|series| series.history.all().between(from, last).days.first().copied());
    Some((firsts.min()?, last))
}

/// Without the weekdays on which no market trades, so that Monday follows Friday.
fn periods(series: &[&Series], every: Every, first: Day, last: Day) -> Vec<i32> {
    let mut open = [every != Every::Day; 7];
    for series in series {
        series.history.all().between(first, last).days.iter().for_each(|day| open[day.weekday()] = true);
    }
    (every.period(first)..=every.period(last)).filter(|&period| open[every.start(period).weekday()]).collect()
}

fn kind(series: &Series) -> [&str; 3] {
    [&series.key.product, &series.key.variety, &series.key.level]
}

/// The product, variety and level with the most quotes.
fn usual_kind<'a>(series: &[&'a Series], first: Day, last: Day) -> Option<[&'a str; 3]> {
    let mut quotes: HashMap<[&str; 3], usize> = HashMap::default();
    for series in series {
        *quotes.entry(kind(series)).or_default() += series.history.all().between(first, last).len();
    }
    quotes.into_iter().max_by_key(|&(kind, quotes)| (quotes, kind)).map(|(kind, _)| kind)
}

fn season(every: Every, period: i32) -> Season {
    let day = every.start(period);
    let passed = (day - Day::from_ymd(day.year(), 1, 1).unwrap_or(day)) as usize;
    let period = match every {
        Every::Day => passed,
        Every::Week => passed * 52 / 366,
        Every::Month => day.month() as usize - 1,
    };
    Season { period, phase: passed as f64 / 365.25 }
}
