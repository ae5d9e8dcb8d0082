//! What a series did at this date in earlier years, by the sun and by the moon.

use super::Festival;
use super::track::{Lengths, Running, State, Track, level_off, sign};
use crate::market::Day;

const YEARS: usize = 8;
/// A festival is taken to matter within this many days.
const FESTIVE_DAYS: i32 = 30;

/// Each holds a value for every step. The moves are those that followed the step, so only earlier years are read.
pub struct Seasons {
    lengths: Lengths,
    /// In units of the usual move.
    pub moves: Running,
    pub raw_moves: Running,
    pub sizes: Running,
    pub directions: Running,
    /// The move beyond what the last quote already showed.
    pub surprises: Running,
    pub levels: Running,
    pub above_year: Running,
    pub above_recent: Running,
}

/// The days back to the matching date of each earlier year.
pub type Lags = [f64; YEARS];

pub fn solar_lags() -> Lags {
    std::array::from_fn(|back| 365.25 * (back + 1) as f64)
}

/// The nearest of some festivals, if one is near, with the lags that keep the same distance from it.
pub fn festive_lags(festivals: &[Festival], day: Day) -> Option<(Festival, Lags)> {
    let each = festivals.iter().map(|&festival| (festival, festival.nearest(day)));
    let (festival, (year, wait)) = each.min_by_key(|(_, (_, wait))| wait.abs())?;
    let lag = |back: usize| f64::from(day + wait - festival.date(year - 1 - back as i32));
    (wait.abs() <= FESTIVE_DAYS).then(|| (festival, std::array::from_fn(lag)))
}

impl Seasons {
    pub fn new(track: &Track, span: usize) -> Seasons {
        let (states, lengths) = (&track.states, track.lengths);
        let following = |value: fn(&State, f64) -> f64| {
            Running::new(states.iter().zip(states.iter().skip(span)).map(|(now, next)| value(now, next.change)))
        };
        let above = |length| Running::new((0..states.len()).map(|step| track.above_mean(step, length)));
        Seasons {
            lengths,
            moves: following(|now, next| now.measure(next)),
            raw_moves: following(|_, next| next.clamp(-0.5, 0.5)),
            sizes: following(|now, next| now.measure(next).abs() - 0.7),
            directions: following(|_, next| sign(next)),
            surprises: following(|now, next| level_off((next - now.gap) / now.scale)),
            levels: Running::new(states.iter().map(|state| state.level)),
            above_year: above(lengths.year),
            above_recent: above(2 * lengths.short),
        }
    }

    /// The sum of each earlier year's mean within `reach` days of the matching date, and the years that had one.
    fn years(&self, values: &Running, step: isize, lags: &[f64], reach: f64) -> (f64, f64) {
        let reach = self.lengths.steps(reach);
        lags.iter().fold((0.0, 0.0), |(total, years), &lag| {
            let then = step - self.lengths.steps(lag);
            let (sum, count) = values.total(then - reach, then + reach);
            if count > 0.0 { (total + sum / count, years + 1.0) } else { (total, years) }
        })
    }

    /// The mean over earlier years; NaN without any.
    pub fn usual(&self, values: &Running, step: isize, lags: &[f64], reach: f64) -> f64 {
        let (total, years) = self.years(values, step, lags, reach);
        total / years
    }

    /// The same, drawn toward zero when the years are few.
    pub fn cautious(&self, values: &Running, step: isize, lags: &[f64], reach: f64) -> f64 {
        let (total, years) = self.years(values, step, lags, reach);
        total / (years + 1.0)
    }
}
