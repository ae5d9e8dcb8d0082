//! What the other series of a market, and those of the same product, were doing on each day.

use std::ops::Range;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use foldhash::HashMap;
use rayon::prelude::*;

use super::track::Track;
use crate::analysis::trend::Pool;
use crate::analysis::trend::steps::Steps;
use crate::market::{Day, Every, Series, fold};

pub const SIGNS: usize = 5;
/// Sums are kept in whole numbers of this fraction, so that their order cannot change them.
const UNIT: f64 = 1024.0;

/// A weight, then each sign times that weight.
type Voice = [i32; SIGNS + 1];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Circle {
    Market,
    /// Series whose product begins with the same word, in any market.
    Product,
}

impl Circle {
    fn name(self, series: &Series) -> (Circle, String) {
        let product = series.key.product.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        (self, fold(if self == Circle::Market { &series.key.market } else { product }))
    }
}

struct Sums {
    first: Day,
    days: Vec<[AtomicI32; SIGNS + 1]>,
}

pub struct Crowd(HashMap<(Circle, String), Sums>);

impl Crowd {
    pub fn new(pool: &Pool) -> Crowd {
        let mut circles: HashMap<_, (usize, Range<Day>)> = HashMap::default();
        for series in &pool.series {
            let (Some(&first), Some(&last)) = (series.history.all().days.first(), series.history.all().days.last())
            else {
                continue;
            };
            for circle in [Circle::Market, Circle::Product] {
                let (members, days) = circles.entry(circle.name(series)).or_insert((0, first..last));
                (*members, *days) = (*members + 1, days.start.min(first)..days.end.max(last + 7));
            }
        }
        let sums = |days: Range<Day>| Sums {
            first: days.start,
            days: (days.start.0..days.end.0).map(|_| Default::default()).collect(),
        };
        let shared = circles.into_iter().filter(|(_, (members, _))| *members > 1);
        let crowd = Crowd(shared.map(|(name, (_, days))| (name, sums(days))).collect());
        pool.series.par_iter().for_each(|series| crowd.hear(series, &pool.steps(series)));
        crowd
    }

    fn hear(&self, series: &Series, steps: &Steps) {
        let track = Track::new(steps);
        let circles = [Circle::Market, Circle::Product].map(|circle| self.0.get(&circle.name(series)));
        for step in 0..steps.len() {
            let Some(voice) = voice(steps, &track, step) else { continue };
            for sums in circles.iter().flatten() {
                for (sum, part) in sums.days[(steps.origin(step) - sums.first) as usize].iter().zip(voice) {
                    sum.fetch_add(part, Relaxed);
                }
            }
        }
    }

    pub fn around(&self, series: &Series, circle: Circle) -> Others<'_> {
        Others(self.0.get(&circle.name(series)))
    }
}

/// The rest of one series' circle.
pub struct Others<'a>(Option<&'a Sums>);

impl Others<'_> {
    /// Their mean signs in this period, as far as they were quoted by the origin. Zero if there are none.
    pub fn signs(&self, steps: &Steps, track: &Track, step: usize) -> [f64; SIGNS] {
        let Some(sums) = self.0 else { return [0.0; SIGNS] };
        let origin = steps.origin(step);
        let start = steps.every.start(steps.every.period(origin)).max(sums.first);
        let mut total = voice(steps, track, step).unwrap_or_default().map(|part| -part);
        for day in &sums.days[(start - sums.first) as usize..=(origin - sums.first) as usize] {
            total.iter_mut().zip(day).for_each(|(total, part)| *total += part.load(Relaxed));
        }
        std::array::from_fn(|sign| f64::from(total[sign + 1]) / (f64::from(total[0]) + 0.3 * UNIT))
    }
}

/// The last quote against the mean, the last three steps' move, the span's change, the level against recent
/// weeks, and the span's change in plain terms. Series that move more often say more.
fn voice(steps: &Steps, track: &Track, step: usize) -> Option<Voice> {
    let state = &track.states[step];
    let fresh = if steps.every == Every::Day { step.saturating_sub(2) } else { step };
    if steps.prices[fresh..=step].iter().all(|price| price.is_nan()) {
        return None;
    }
    let parts = [
        1.0,
        state.measure(state.gap),
        state.measure(state.last - track.earlier(step, 3, |then| then.last)),
        state.measure(state.change),
        state.measure(track.above_mean(step, track.lengths.short)),
        state.change.clamp(-0.5, 0.5),
    ];
    // The cast makes zero of what is not known yet.
    Some(parts.map(|part| (part * (state.liveliness + 0.05) * UNIT) as i32))
}
