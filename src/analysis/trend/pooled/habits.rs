//! How a series has been behaving lately: how it drifts, sticks and bounces back.

use super::track::{Fading, Track, level_off, sign};
use crate::analysis::trend::steps::Steps;

#[derive(Clone, Copy)]
pub struct Habits {
    /// The recent size of a span's change, and of a move from quote to quote.
    pub unrest: f64,
    pub jitter: f64,
    /// The mean logarithm of the size of a span's change that is not zero: lately, and over the years.
    pub typical: [f64; 2],
    /// The share of spans whose mean did not change.
    pub stillness: f64,
    /// The last move that was not zero, and the steps since.
    pub last_move: f64,
    pub quiet_for: f64,
    /// Rises less falls among the last few quotes, and among the last few dozen.
    pub push: [f64; 2],
    /// The latest quotes, smoothed less and more.
    pub smoothed: [f64; 2],
    /// The correlation of each move with the one before; below zero where quotes are noisy.
    pub follow_through: f64,
    /// How far the next mean has tended to end above the last quote, and rises less falls among the spans.
    pub drift: f64,
    pub lean: f64,
    /// How that surprise has gone with the last quote's lead, the span's change and the level, which lets a
    /// model that is refitted once a year follow a series whose ways are changing.
    pub response: [f64; 3],
    /// The mean logarithm of the surprise's size, when there is one.
    pub surprise: f64,
    /// How far this weekday's quote tends to stand above its week.
    pub weekday: f64,
}

/// What `Habits::response` responds to.
pub fn causes(track: &Track, step: usize) -> [f64; 3] {
    let state = &track.states[step];
    [2.0 * state.gap, state.change, track.above_mean(step, track.lengths.medium)]
        .map(|cause| level_off(cause / state.scale))
}

pub fn habits(steps: &Steps, track: &Track) -> Vec<Habits> {
    let span = steps.span as f64;
    let from_zero = |half_life| Fading::new(half_life, 0.0, 3.0);
    let (mut unrest, mut jitter) = (Fading::new(span, 0.06, 1.0), Fading::new(10.0, 0.03, 1.0));
    let mut typical = [6.0, 100.0].map(|spans| Fading::new(spans * span, -3.2, 1.0));
    let mut stillness = Fading::new(13.0 * span, 0.1, span);
    let (mut push, mut smoothed) = ([2.0, 7.0].map(from_zero), [0.5, 1.5].map(|half| Fading::new(half, 0.0, 0.0)));
    let (mut products, mut squares) = (from_zero(120.0), Fading::new(120.0, 0.3, 10.0));
    let (mut drift, mut lean) = (Fading::new(26.0 * span, 0.0, 4.0 * span), Fading::new(26.0 * span, 0.0, 4.0 * span));
    let mut response = [(from_zero(26.0 * span), Fading::new(26.0 * span, 0.5, 8.0 * span)); 3];
    let mut surprises = Fading::new(8.0 * span, -3.2, 1.0);
    let mut weekdays = [from_zero(26.0); 7];
    let (mut last_move, mut quiet_for, mut previous) = (0.0, 0.0, f64::NAN);
    let each = track.states.iter().enumerate().map(|(step, state)| {
        unrest.add(state.change.abs().clamp(0.0, 0.7));
        jitter.add(state.moved.abs().clamp(0.0, 0.5));
        if state.change.abs() > 0.0 {
            let size = state.change.abs().clamp(1e-4, 1.0).ln();
            typical.iter_mut().for_each(|typical| typical.add(size));
        }
        stillness.add(1.0 - sign(state.change).abs());
        (last_move, quiet_for) =
            if state.moved.abs() > 0.0 { (state.moved, 0.0) } else { (last_move, quiet_for + 1.0) };
        push.iter_mut().for_each(|push| push.add(if state.moved.is_nan() { 0.0 } else { sign(state.moved) }));
        if !steps.prices[step].is_nan() {
            smoothed.iter_mut().for_each(|smoothed| smoothed.add(state.last));
            let size = (state.moved / state.scale).clamp(-3.0, 3.0);
            products.add(size * previous);
            squares.add(size * size);
            previous = size;
        }
        if !state.change.is_nan() {
            let earlier = step - steps.span;
            let then = &track.states[earlier];
            let surprise = level_off((state.change - then.gap) / then.scale);
            drift.add(surprise);
            for ((products, squares), cause) in response.iter_mut().zip(causes(track, earlier)) {
                products.add(surprise * cause);
                squares.add(cause * cause);
            }
            if surprise.abs() > 1e-6 {
                surprises.add((state.change - then.gap).abs().clamp(1e-3, 1.0).ln());
            }
        }
        lean.add(if state.change == 0.0 { f64::NAN } else { sign(state.change) });
        // The week that ends here is centred on the quote of three days ago.
        if steps.span == 7 && step >= 6 && !steps.prices[step - 3].is_nan() {
            weekdays[(step - 3) % 7].add(((track.states[step - 3].last - state.level) / state.scale).clamp(-2.0, 2.0));
        }
        Habits {
            unrest: unrest.mean,
            jitter: jitter.mean + 0.002,
            typical: typical.map(|typical| typical.mean),
            stillness: stillness.mean,
            last_move,
            quiet_for,
            push: push.map(|push| push.mean),
            smoothed: smoothed.map(|smoothed| smoothed.mean),
            follow_through: products.mean / (squares.mean + 1e-3),
            drift: drift.mean,
            lean: lean.mean,
            response: response.map(|(products, squares)| products.mean / (squares.mean + 0.05)),
            surprise: surprises.mean,
            weekday: weekdays[step % 7].mean,
        }
    });
    each.collect()
}
