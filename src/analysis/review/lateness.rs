//! When a market usually reports, and so whether it is late rather than closed or out of season.

use std::collections::{BTreeMap, BTreeSet};

use chrono::Months;
use serde::{Deserialize, Serialize};

use super::{Alert, Finding, Lateness};
use crate::market::{Day, Every, Festival, Market, Series, SeriesId, fold};
use crate::methods::stats::{median, quantile};

/// Days enough to see the same stretch a year ago.
const MEMORY: i32 = 500;
/// A weekday is a market day if it had prices in three quarters of this many weeks.
const WEEKS_OF_HABIT: i32 = 8;
/// With fewer reports than this, a market has no habits.
const FEWEST_REPORTS: usize = 4;
/// A report is partial if it has under half the prices that three quarters of this many before it had.
const REPORTS_OF_HABIT: usize = 30;
/// A market is late once it has missed more periods in a row than it does this often.
const USUAL_LAPSES: f64 = 0.98;
/// The periods missed at which a late market is raised again.
const LATER_STILL: [usize; 2] = [3, 7];
/// Seasons do not end on the same date every year.
const SEASON_SLACK: i32 = 14;
/// A break of more than this many days is between seasons.
pub(super) const OFF_SEASON: i32 = 28;
/// How many days from a festival its holiday can reach.
const FESTIVAL_REACH: i32 = 10;

/// The days that the desk has marked closed, by market. Those of the empty name hold for all markets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ClosedDays(pub BTreeMap<String, BTreeSet<Day>>);

impl ClosedDays {
    pub fn set(&mut self, market: &str, days: impl IntoIterator<Item = Day>, closed: bool) {
        let own = self.0.entry(market.into()).or_default();
        for day in days {
            _ = if closed { own.insert(day) } else { own.remove(&day) };
        }
        self.0.retain(|_, days| !days.is_empty());
    }

    fn of(&self, market: &str) -> BTreeSet<Day> {
        let concerned = self.0.iter().filter(|(name, _)| name.is_empty() || fold(name) == fold(market));
        concerned.flat_map(|(_, days)| days).copied().collect()
    }
}

/// The series of one market that share a period.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rhythm {
    pub market: String,
    pub every: Every,
    pub series: Vec<SeriesId>,
    /// The recent periods in which any of them had a quote, in order. Never empty.
    reported: Vec<i32>,
    /// How many of those, from the first, come before the partial reports at the end.
    whole: usize,
    /// Where the newest report is partial: its prices, and how many are usual.
    partial: Option<(usize, usize)>,
}

impl Rhythm {
    /// From the quotes up to `day`.
    pub(super) fn all(market: &Market, day: Day) -> Vec<Rhythm> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for series in market.quoted().filter(|series| !series.history.until(day).is_empty()) {
            groups.entry((fold(&series.key.market), series.key.every)).or_default().push(series);
        }
        groups.values().map(|members| Rhythm::new(members, day)).collect()
    }

    fn new(members: &[&Series], day: Day) -> Rhythm {
        let every = members[0].key.every;
        let (reported, sizes) = reports(members, day);
        let earlier = |at: usize| sizes[at.saturating_sub(REPORTS_OF_HABIT)..at].to_vec();
        let is_partial = |&at: &usize| at >= FEWEST_REPORTS && 2.0 * sizes[at] < quantile(&mut earlier(at), 0.25);
        let whole = (0..sizes.len()).rev().take_while(is_partial).last().unwrap_or(sizes.len());
        let partial = sizes[whole..].last().map(|&sent| (sent as usize, median(&mut earlier(whole)) as usize));
        let series = members.iter().map(|series| series.id).collect();
        Rhythm { market: members[0].key.market.clone(), every, series, reported, whole, partial }
    }

    /// The newest period with a quote.
    pub fn latest(&self) -> i32 {
        self.reported[self.reported.len() - 1]
    }

    /// The recent periods in which it reported, but for the partial ones at the end. Never empty.
    pub(super) fn whole_periods(&self) -> &[i32] {
        &self.reported[..self.whole]
    }

    fn has(&self, period: i32) -> bool {
        self.reported.binary_search(&period).is_ok()
    }

    /// Whether it has been silent for so long, by `day`, that it must have closed.
    pub(super) fn has_closed(&self, day: Day) -> bool {
        let longest_silence = match self.every {
            Every::Day => 30,
            Every::Week => 8,
            Every::Month => 6,
        };
        self.every.period(day) - self.latest() > longest_silence
    }

    /// Whether it also rested for a month or more about this time last year.
    fn is_off_season(&self, day: Day) -> bool {
        self.reported.windows(2).any(|pair| {
            let from = self.every.end(pair[0]);
            let to = self.every.start(pair[1]);
            to - from > OFF_SEASON && (from - SEASON_SLACK..to + SEASON_SLACK).contains(&(day - 365))
        })
    }

    /// `newest` is the newest period that any market of this kind has reported. A day's prices are due by the next
    /// day, a week's or a month's by the end of the next, and anyone's once another market's have come.
    pub(super) fn late(&self, today: Day, newest: i32, closed: &ClosedDays) -> Option<Alert> {
        let every = self.every;
        let last = self.reported[self.whole - 1];
        let due = newest.max(every.period(today) - if every == Every::Day { 1 } else { 2 });
        if due <= last || self.whole < FEWEST_REPORTS || self.has_closed(today) {
            return None;
        }
        let calendar =
            Calendar { market: self, weekdays: self.weekdays(last), closed: closed.of(&self.market), newest };
        let lapses = self.whole_periods().windows(2).map(|pair| calendar.due_between(pair[0], pair[1]) as f64);
        let usual = quantile(&mut lapses.collect::<Vec<_>>(), USUAL_LAPSES) as usize;
        let missed = calendar.due_between(last, due + 1);
        // A market that has sent some prices was open, however often it is not.
        let excused = if self.partial.is_some() { 0 } else { usual };
        if missed <= excused || self.is_off_season(every.start(due)) {
            return None;
        }
        let finding =
            Finding::Late(Lateness { last: every.start(last), due: every.end(due), missed, usual, sent: self.partial });
        let topic = format!("{} {}", fold(&self.market), every.name());
        let alert = Alert::new(finding, &topic, &self.market, self.series.clone(), every, every.start(last + 1));
        let level = 1 + LATER_STILL.iter().filter(|&&count| missed >= count).count() as u32;
        Some(Alert { level, size: missed as f64, ..alert })
    }

    /// Whether it reported on each weekday in the weeks up to `last`. A weekly or monthly market has them all.
    fn weekdays(&self, last: i32) -> [bool; 7] {
        std::array::from_fn(|weekday| {
            let days = (last - 7 * WEEKS_OF_HABIT + 1).max(self.reported[0])..=last;
            let same = days.filter(|&day| Day(day).weekday() == weekday);
            let open = same.clone().filter(|&day| self.has(day)).count();
            self.every != Every::Day || (open > 0 && open * 4 >= same.count() * 3)
        })
    }
}

/// The recent periods in which a market had quotes by `day`, doubted ones too, and how many in each.
fn reports(members: &[&Series], day: Day) -> (Vec<i32>, Vec<f64>) {
    let every = members[0].key.every;
    let doubted = members.iter().flat_map(|series| &series.doubts).map(|doubt| doubt.day).filter(|&other| other <= day);
    let accepted = members.iter().map(|series| series.history.until(day));
    let lasts = accepted.clone().filter_map(|quotes| Some(quotes.last()?.0));
    let oldest = lasts.chain(doubted.clone()).max().unwrap_or(day) - MEMORY;
    let mut counts = [0; MEMORY as usize + 1];
    let days = accepted.flat_map(|quotes| quotes.since(oldest).days).copied();
    for day in days.chain(doubted.filter(|&day| day >= oldest)) {
        counts[(day - oldest) as usize] += 1;
    }
    let mut periods = BTreeMap::<i32, f64>::new();
    for (offset, count) in (0..).zip(counts).filter(|(_, count)| *count > 0) {
        *periods.entry(every.period(oldest + offset)).or_default() += f64::from(count);
    }
    periods.into_iter().unzip()
}

/// The periods in which one market should report.
struct Calendar<'a> {
    market: &'a Rhythm,
    weekdays: [bool; 7],
    closed: BTreeSet<Day>,
    /// The newest period that any market has reported.
    newest: i32,
}

impl Calendar<'_> {
    /// Both ends left out.
    fn due_between(&self, from: i32, to: i32) -> usize {
        (from + 1..to).filter(|&period| self.is_due(period)).count()
    }

    fn is_due(&self, period: i32) -> bool {
        let every = self.market.every;
        let start = every.start(period);
        let marked = self.closed.range(start..=every.end(period)).count() as i32;
        if 2 * marked > every.days() {
            return false;
        }
        match every {
            _ if self.market.has(period) => true,
            Every::Day => self.weekdays[start.weekday()] && !self.is_holiday(start),
            Every::Week => !self.is_holiday(start + 3),
            Every::Month => true,
        }
    }

    fn is_holiday(&self, day: Day) -> bool {
        let last_year = day.date().checked_sub_months(Months::new(12)).map(Day::from);
        last_year.is_some_and(|then| self.was_shut(then))
            || Festival::ALL.into_iter().any(|festival| self.keeps(festival, day) == Some(true))
    }

    /// Whether it was shut at the same distance from the festival last time. In its first year that is not known,
    /// so it is excused on the day and the next, unless another market has reported.
    fn keeps(&self, festival: Festival, day: Day) -> Option<bool> {
        let feast = festival.nearest(day).filter(|&feast| (day - feast).abs() <= FESTIVAL_REACH)?;
        let then = festival.before(feast - FESTIVAL_REACH).next()? + (day - feast);
        let every = self.market.every;
        let first_year = every.period(then) <= self.market.reported[0];
        let alone = every.period(day) > self.newest;
        Some(if first_year { alone && (0..=1).contains(&(day - feast)) } else { self.was_shut(then) })
    }

    /// Whether `day` lay in a break that took a market day.
    fn was_shut(&self, day: Day) -> bool {
        let reported = &self.market.reported;
        match reported.binary_search(&self.market.every.period(day)) {
            Err(next) if (1..reported.len()).contains(&next) => {
                (reported[next - 1] + 1..reported[next]).any(|period| self.weekdays[Day(period).weekday()])
            }
            _ => false,
        }
    }
}
