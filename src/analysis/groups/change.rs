//! The days on which a price was first seen to hold still much more, or much less, than it used to.
//!
//! An epoch takes months to show a change, and its threshold comes from the whole series. This test looks only at
//! the recurrence of each quote with the one before, at thresholds taken from earlier quotes. So it answers within
//! weeks, and later quotes never add, move or remove a mark.

use serde::{Deserialize, Serialize};

use super::Settings;
use super::record::Record;
use crate::market::{Day, Every, Series};
use crate::methods::stats::extent;

/// The quantiles of earlier moves that serve as thresholds.
const QUANTILES: [f64; 4] = [0.5, 0.25, 0.75, 0.9];
/// How far the share of quotes that moved must shift.
const SHIFT: f64 = 0.45;
/// Moves this close are the same move, rounded in another way.
const ROUNDING: f64 = 1e-9;
/// The lengths of the earlier quotes that are needed and that are used, in recent stretches.
const FEWEST_BEFORE: usize = 4;
const MOST_BEFORE: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// The day on which it could first be told.
    pub day: Day,
    pub every: Every,
    /// A move of up to this fraction counts as holding still.
    pub tolerance: f64,
    /// Of the last `out_of` quotes, how many moved, and how many used to.
    pub moved: usize,
    pub usually: usize,
    pub out_of: usize,
}

impl Change {
    pub fn steadier(&self) -> bool {
        self.moved < self.usually
    }

    /// Whether it is still news on `day`.
    pub fn is_recent(&self, day: Day) -> bool {
        (0..30.max(2 * self.every.days())).contains(&(day - self.day))
    }
}

/// What the earlier moves were like at one threshold.
struct Habit {
    tolerance: f64,
    usual: f64,
    /// The fewest and the most moves in any stretch as long as the recent one.
    range: (f64, f64),
}

impl Habit {
    fn all(before: &[f64], recent: usize) -> [Habit; QUANTILES.len()] {
        let mut sorted = before.to_vec();
        QUANTILES.map(|share| {
            let tolerance = *sorted.select_nth_unstable_by((share * before.len() as f64) as usize, f64::total_cmp).1;
            let mut totals = vec![0.0];
            for &size in before {
                totals.push(totals[totals.len() - 1] + f64::from(size > tolerance + ROUNDING));
            }
            let range = extent(totals.iter().zip(&totals[recent..]).map(|(from, to)| to - from));
            Habit { tolerance, usual: totals[before.len()] * recent as f64 / before.len() as f64, range }
        })
    }

    /// The number that moved, if that is far from usual and was never seen before, as a yearly season would be.
    fn broken_by(&self, recent: &[f64]) -> Option<usize> {
        let moved = recent.iter().filter(|&&size| size > self.tolerance + ROUNDING).count();
        let far = (moved as f64 - self.usual).abs() >= SHIFT * recent.len() as f64;
        (far && !(self.range.0..=self.range.1).contains(&(moved as f64))).then_some(moved)
    }
}

/// The sizes of a record's moves, which are compared a stretch at a time with those before.
struct Moves {
    every: Every,
    sizes: Vec<f64>,
    days: Vec<Day>,
    stretch: usize,
}

impl Moves {
    fn of(record: &Record) -> Moves {
        let steps = record.prices.windows(2).zip(record.days.iter().skip(1));
        let steps = steps.map(|(pair, &day)| ((pair[1] / pair[0]).ln().abs(), day));
        let (sizes, days) = steps.filter(|(size, _)| !size.is_nan()).unzip();
        Moves { every: record.every, sizes, days, stretch: if record.every == Every::Day { 30 } else { 20 } }
    }

    /// Each stretch that breaks a habit, with the number of moves up to its end, among those that end from `since` on.
    fn breaks(&self, since: Day) -> impl Iterator<Item = (usize, Change)> {
        let Moves { every, stretch, .. } = *self;
        let earliest = self.days.partition_point(|&day| day < since);
        let firsts = (FEWEST_BEFORE * stretch..self.sizes.len()).step_by(stretch);
        firsts.filter(move |first| first + 2 * stretch > earliest).flat_map(move |first| {
            let habits = Habit::all(&self.sizes[first.saturating_sub(MOST_BEFORE * stretch)..first], stretch);
            let ends = (first + stretch).max(earliest + 1)..(first + 2 * stretch).min(self.sizes.len() + 1);
            ends.filter_map(move |end| {
                let recent = &self.sizes[end - stretch..end];
                let (habit, moved) = habits.iter().find_map(|habit| Some((habit, habit.broken_by(recent)?)))?;
                let tolerance = habit.tolerance.exp_m1();
                let usually = habit.usual.round() as usize;
                Some((end, Change { day: self.days[end - 1], every, tolerance, moved, usually, out_of: stretch }))
            })
        })
    }

    fn changes(&self) -> Vec<Change> {
        let mut changes: Vec<Change> = Vec::new();
        let mut marked = 0;
        for (end, change) in self.breaks(Day(i32::MIN)) {
            // Until the earlier quotes have caught up with a change, more of the same is that change again.
            let wait = |last: &Change| if last.steadier() == change.steadier() { MOST_BEFORE } else { 1 };
            if changes.last().is_none_or(|last| end >= marked + wait(last) * self.stretch) {
                changes.push(change);
                marked = end;
            }
        }
        changes
    }
}

/// Oldest first.
pub(super) fn changes(record: &Record) -> Vec<Change> {
    Moves::of(record).changes()
}

/// The change that was seen in the week up to `day`, or in the month for a monthly series.
pub fn just_changed(series: &Series, settings: &Settings, day: Day) -> Option<Change> {
    let since = day - (series.key.every.days().max(7) - 1);
    series.history.all().between(since, day).last()?;
    let moves = Moves::of(&Record::as_quoted(series, &Settings { to: Some(day), ..*settings }).ok()?);
    // Few series have broken a habit lately, and only those need their earlier marks.
    moves.breaks(since).next()?;
    moves.changes().pop().filter(|change| change.day >= since)
}
