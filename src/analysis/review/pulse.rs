//! How the market as a whole has moved, each product counting once.

use foldhash::HashSet;

use super::Standing;
use crate::market::{Day, Every, SeriesId};
use crate::methods::stats::mean;

/// A price that has moved by less than this is steady.
const STEADY: f64 = 0.02;
/// A user has been away if they have missed this many weeks, or months.
const AWAY: i32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Pulse {
    /// Weeks, or months.
    pub step: Every,
    /// The user's last review, if the changes are from then and not from one step before.
    pub away_since: Option<Day>,
    /// The geometric mean of the changes.
    pub change: f64,
    pub rose: usize,
    pub fell: usize,
    /// Every change, the largest first, but those of thinly quoted series last. Never empty.
    pub moves: Vec<(SeriesId, f64)>,
    /// The level of prices at each step, oldest first, with the newest at 100.
    pub index: Vec<(Day, f64)>,
}

impl Pulse {
    pub(super) fn new(leads: &[&Standing], today: Day, last_review: Option<Day>) -> Option<Pulse> {
        let monthly = leads.iter().filter(|lead| lead.step() == Every::Month).count();
        let step = if 2 * monthly > leads.len() { Every::Month } else { Every::Week };
        let leads: Vec<&Standing> = leads.iter().copied().filter(|lead| lead.step() == step).collect();
        let longest = leads.first()?.trail.len() - 1;
        let missed = last_review.map_or(0, |then| (today - then + step.days() / 2) / step.days());
        let away = (AWAY..=longest as i32).contains(&missed);
        let back = if away { missed as usize } else { 1 };
        let mut moves: Vec<(SeriesId, f64)> = log_changes(&leads, 0, back).collect();
        if moves.is_empty() {
            return None;
        }
        let change = mean(&moves.iter().map(|(_, change)| *change).collect::<Vec<_>>()).exp_m1();
        let thin: HashSet<SeriesId> = leads.iter().filter(|lead| is_thin(lead)).map(|lead| lead.id).collect();
        moves.sort_by(|a, b| thin.contains(&a.0).cmp(&thin.contains(&b.0)).then(b.1.abs().total_cmp(&a.1.abs())));
        moves.iter_mut().for_each(|(_, change)| *change = change.exp_m1());
        let newest = if step == Every::Month { leads.iter().map(|lead| lead.figures.date).max()? } else { today };
        Some(Pulse {
            step,
            away_since: last_review.filter(|_| away),
            change,
            rose: moves.iter().filter(|(_, change)| *change >= STEADY).count(),
            fell: moves.iter().filter(|(_, change)| *change <= -STEADY).count(),
            moves,
            index: (0..=longest).rev().map(|back| (day_of(step, newest, back), level(&leads, back))).collect(),
        })
    }

    pub fn steady(&self) -> usize {
        self.moves.len() - self.rose - self.fell
    }
}

/// A daily series whose week rests on one quote.
fn is_thin(lead: &Standing) -> bool {
    lead.key.every == Every::Day && lead.figures.previous.is_none_or(|previous| lead.figures.date - previous >= 7)
}

/// From `earlier` steps back to `later` steps back, of the series that have a price at both.
fn log_changes<'a>(leads: &'a [&Standing], later: usize, earlier: usize) -> impl Iterator<Item = (SeriesId, f64)> + 'a {
    let changes = leads.iter().map(move |lead| (lead.id, f64::from(lead.trail[later] / lead.trail[earlier]).ln()));
    changes.filter(|(_, change)| !change.is_nan())
}

/// Each step is held against the newest, since a chain from step to step would drift.
fn level(leads: &[&Standing], back: usize) -> f64 {
    100.0 * mean(&log_changes(leads, back, 0).map(|(_, change)| change).collect::<Vec<_>>()).exp()
}

fn day_of(step: Every, newest: Day, back: usize) -> Day {
    if step == Every::Month { step.start(step.period(newest) - back as i32) } else { newest - 7 * back as i32 }
}
