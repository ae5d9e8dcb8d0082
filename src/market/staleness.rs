//! When quotes are too far apart, and when the last one is too old.

use serde::{Deserialize, Serialize};

use super::{Day, Every};

/// Quotes that may be missing in a row without making a gap.
const MAY_BE_MISSING: usize = 3;

/// How far a series' last quote is behind the day that its store has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Freshness {
    /// It can stand for the price now.
    Current,
    /// It is still used, and shown with its date.
    Old,
    /// Out of season or not reported: it gives no calls and no alerts.
    Quiet,
    /// It has missed a whole round of seasons.
    Ended,
}

impl Freshness {
    pub fn of(every: Every, days_behind: i32) -> Freshness {
        let [current, old, quiet] = match every {
            Every::Day => [6, 17, 366],
            Every::Week => [13, 35, 366],
            Every::Month => [45, 104, 400],
        };
        match days_behind {
            days if days <= current => Freshness::Current,
            days if days <= old => Freshness::Old,
            days if days <= quiet => Freshness::Quiet,
            _ => Freshness::Ended,
        }
    }
}

impl Every {
    /// Whether a series with no quote for this many days has ended, or is out of season.
    pub fn is_quiet_after(self, days: i32) -> bool {
        Freshness::of(self, days) >= Freshness::Quiet
    }

    /// For each of `days`, whether a gap lies before it. A daily series misses only the weekdays on which it has
    /// usually been quoted so far.
    pub fn gaps(self, days: &[Day]) -> impl Iterator<Item = bool> {
        let mut weekdays = [0usize; 7];
        let mut before = None;
        days.iter().map(move |&day| {
            let usual = |period: &i32| {
                self != Every::Day || weekdays.iter().all(|&count| count <= 2 + 2 * weekdays[Day(*period).weekday()])
            };
            let period = self.period(day);
            let skipped = before.replace(period).map_or(0..0, |before| before + 1..period);
            let gap = skipped.len() > MAY_BE_MISSING && skipped.filter(usual).nth(MAY_BE_MISSING).is_some();
            weekdays[day.weekday()] += 1;
            gap
        })
    }
}

/// The day against which a series is behind. A few series cannot move it alone, for they may be misdated.
pub fn day_reached<'a>(each: impl Iterator<Item = &'a [Day]> + Clone) -> Option<Day> {
    let newest = newest_day(each.clone())?;
    let mut lasts: Vec<Day> = each.filter_map(|days| Some(newest.min(*days.last()?))).collect();
    let ahead = (lasts.len() / 10).min(5);
    Some(*lasts.select_nth_unstable_by(ahead, |a, b| b.cmp(a)).1)
}

/// From each series' days. A slip in a year must not move it into the future, so dates after tomorrow count only if
/// most series have them.
pub fn newest_day<'a>(each: impl Iterator<Item = &'a [Day]> + Clone) -> Option<Day> {
    let tomorrow = Day::today() + 1;
    let lasts = each.clone().filter_map(<[Day]>::last);
    if lasts.clone().filter(|&&last| last > tomorrow).count() * 2 >= lasts.clone().count() {
        return lasts.max().copied();
    }
    each.filter_map(|days| days.iter().rfind(|&&day| day <= tomorrow)).max().copied()
}
