//! The days on which a price was first seen to hold still much more, or much less, than it used to.
//!
//! An epoch takes months to show a change, and its threshold comes from the whole series. This test looks only at
//! the recurrence of each quote with the one before, at thresholds taken from earlier quotes. So it answers within
//! weeks, and later quotes never add, move or remove a mark.

use serde::{Deserialize, Serialize};

use super::naming;
use super::track::Track;
use crate::market::{Day, Every, words};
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

    /// "turned steadier"
    pub fn headline(&self) -> &'static str {
        if self.steadier() { "turned steadier" } else { "turned more restless" }
    }

    /// "moved over 2.0% in 27 of 30 market days; 8 was usual"
    pub fn evidence(&self) -> String {
        let size = match words::size_of_change(self.tolerance).as_str() {
            "0%" => String::new(),
            size => format!(" over {size}"),
        };
        let Change { moved, usually, out_of, .. } = self;
        format!("moved{size} in {moved} of {out_of} {}; {usually} was usual", naming::periods(self.every))
    }

    /// "turned more restless: moved over 2.0% in 27 of 30 market days; 8 was usual"
    pub fn sentence(&self) -> String {
        format!("{}: {}", self.headline(), self.evidence())
    }

    /// "turned steadier by 4 Jan 2024: moved in 3 of 30 market days; 19 was usual"
    pub fn dated(&self) -> String {
        format!("{} by {}: {}", self.headline(), self.every.label(self.day), self.evidence())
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

/// Oldest first.
pub(super) fn changes(track: &Track) -> Vec<Change> {
    let every = track.every;
    let out_of = if every == Every::Day { 30 } else { 20 };
    let steps = track.prices.windows(2).zip(track.days.iter().skip(1));
    let steps = steps.map(|(pair, &day)| ((pair[1] / pair[0]).ln().abs(), day));
    let (moves, days): (Vec<f64>, Vec<Day>) = steps.filter(|(size, _)| !size.is_nan()).unzip();
    let mut changes: Vec<Change> = Vec::new();
    let mut marked = 0;
    for first in (FEWEST_BEFORE * out_of..moves.len()).step_by(out_of) {
        let habits = Habit::all(&moves[first.saturating_sub(MOST_BEFORE * out_of)..first], out_of);
        for end in first + out_of..(first + 2 * out_of).min(moves.len() + 1) {
            let recent = &moves[end - out_of..end];
            let broken = habits.iter().find_map(|habit| Some((habit, habit.broken_by(recent)?)));
            let Some((habit, moved)) = broken else { continue };
            let (tolerance, usually) = (habit.tolerance.exp_m1(), habit.usual.round() as usize);
            let change = Change { day: days[end - 1], every, tolerance, moved, usually, out_of };
            // Until the earlier quotes have caught up with a change, more of the same is that change again.
            let wait = |last: &Change| if last.steadier() == change.steadier() { MOST_BEFORE } else { 1 };
            if changes.last().is_none_or(|last| end >= marked + wait(last) * out_of) {
                changes.push(change);
                marked = end;
            }
        }
    }
    changes
}
