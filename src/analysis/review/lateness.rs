//! When a market usually reports, and so whether it is late rather than closed or out of season.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Alert, Kind};
use crate::market::{Day, Every, Market, Series, SeriesId, SeriesKey, fold, words};
use crate::methods::stats::quantile;

/// Enough to see the same stretch a year ago.
const MEMORY: i32 = 500;
/// A weekday is a market day if it had prices in three quarters of this many weeks.
const WEEKS_OF_HABIT: i32 = 8;
/// Seasons do not end on the same date every year.
const SEASON_SLACK: i32 = 14;

/// The series of one market that share a period.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rhythm {
    pub market: String,
    pub every: Every,
    pub series: Vec<SeriesId>,
    /// The recent periods in which any of them had a quote, in order. Never empty.
    reported: Vec<i32>,
}

impl Rhythm {
    /// From the quotes up to `day`.
    pub(super) fn all(market: &Market, day: Day) -> Vec<Rhythm> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for series in market.iter().filter(|series| !series.history.until(day).is_empty()) {
            groups.entry((fold(&series.key.market), series.key.every)).or_default().push(series);
        }
        groups.values().map(|members| Rhythm::new(members, day)).collect()
    }

    fn new(members: &[&Series], day: Day) -> Rhythm {
        let SeriesKey { market, every, .. } = members[0].key.clone();
        let quotes = || members.iter().map(|series| series.history.until(day));
        let oldest = quotes().filter_map(|quotes| Some(quotes.last()?.0)).max().unwrap_or(day) - MEMORY;
        let mut seen = [false; MEMORY as usize + 1];
        quotes().flat_map(|quotes| quotes.since(oldest).days).for_each(|&day| seen[(day - oldest) as usize] = true);
        let mut reported: Vec<i32> =
            (0..=MEMORY).filter(|&at| seen[at as usize]).map(|at| every.period(oldest + at)).collect();
        reported.dedup();
        Rhythm { market, every, series: members.iter().map(|series| series.id).collect(), reported }
    }

    pub fn name(&self) -> &str {
        if self.market.is_empty() { "The market" } else { &self.market }
    }

    /// The newest period with a quote.
    pub fn latest(&self) -> i32 {
        self.reported[self.reported.len() - 1]
    }

    fn has(&self, period: i32) -> bool {
        self.reported.binary_search(&period).is_ok()
    }

    /// Whether it has been silent for so long, by `day`, that it must have closed.
    pub fn is_closed(&self, day: Day) -> bool {
        self.every.period(day) - self.latest() > [30, 8, 6][self.every as usize]
    }

    /// Whether it also rested for a month or more about this time last year.
    fn is_off_season(&self, day: Day) -> bool {
        let (every, then) = (self.every, day - 365);
        self.reported.windows(2).any(|pair| {
            let (from, to) = (every.end(pair[0]), every.start(pair[1]));
            to - from > 28 && (from - SEASON_SLACK..to + SEASON_SLACK).contains(&then)
        })
    }

    /// The periods after `from` and up to `to` in which it should have reported.
    fn missed(&self, from: i32, to: i32, weekdays: [bool; 7]) -> usize {
        let is_due = |day: Day| {
            let date = day.date();
            let then = Day::from_ymd(day.year() - 1, day.month(), chrono::Datelike::day(&date)).unwrap_or(day - 365);
            let holiday = then.0 > self.reported[0] && weekdays[then.weekday()] && !self.has(then.0);
            weekdays[day.weekday()] && !holiday
        };
        (from + 1..=to).filter(|&period| self.every != Every::Day || is_due(Day(period))).count()
    }

    /// `newest` is the newest period that any market of this kind has reported. A day's prices are due by the next
    /// day, a week's or a month's by the end of the next, and anyone's once another market's have come.
    pub(super) fn late(&self, today: Day, newest: i32) -> Option<Alert> {
        let (every, latest) = (self.every, self.latest());
        let due = newest.max(every.period(today) - if every == Every::Day { 1 } else { 2 });
        if due <= latest || self.reported.len() < 4 || self.is_closed(today) || self.is_off_season(every.start(due)) {
            return None;
        }
        let weekdays = std::array::from_fn(|weekday| {
            let same = (latest - 7 * WEEKS_OF_HABIT + 1..=latest)
                .filter(|&day| day >= self.reported[0] && Day(day).weekday() == weekday);
            let (weeks, open) = same.fold((0, 0), |(weeks, open), day| (weeks + 1, open + i32::from(self.has(day))));
            open > 0 && open * 4 >= weeks * 3
        });
        let lapses = self.reported.windows(2).map(|pair| self.missed(pair[0], pair[1] - 1, weekdays) as f64);
        let (missed, usual) = (self.missed(latest, due, weekdays), quantile(&mut lapses.collect::<Vec<_>>(), 0.98));
        if missed as f64 <= usual {
            return None;
        }
        let count = words::counted(missed, if every == Every::Day { "market day" } else { every.name() });
        let last = every.label(every.start(latest));
        let habit = match usual.floor() as usize {
            0 => "It seldom misses one.".into(),
            usual => format!("It seldom misses more than {usual}."),
        };
        let topic = format!("{} {every}", fold(&self.market));
        let alert = Alert::new(Kind::Late, &topic, self.name(), self.series.clone(), every.start(latest + 1));
        let level = 1 + u32::from(missed >= 3) + u32::from(missed >= 7);
        let detail = format!("Its last {} prices are of {last}. {habit}", every.adjective());
        Some(Alert { level, size: missed as f64, ..alert }.saying(format!("late: {count} missing"), detail))
    }
}
