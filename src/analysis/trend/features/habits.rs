//! How a series has been behaving lately: how it drifts, sticks and springs back.
//!
//! These follow a series whose ways are changing, between the yearly refits of the model.

use super::smoothing::{Ewma, EwmaSlope, exact, sign, squash};
use super::states::{LARGEST_CHANGE, Lengths, PRIOR_VOLATILITY, State, States};

/// An outcome here is a span's mean less the last quote before the span.
#[derive(Clone, Copy)]
pub struct Habits {
    /// The size of the last few spans' changes.
    pub short_volatility: f64,
    /// The size of a move from quote to quote.
    pub noise: f64,
    /// The correlation of each move with the one before; below zero where quotes spring back.
    pub autocorrelation: f64,
    /// The last move that was not zero, and the steps since.
    pub last_move: f64,
    pub steps_unchanged: f64,
    /// Rises less falls among the last few quotes.
    pub balance_of_moves: f64,
    /// The share of outcomes that were zero, and the mean size of the others.
    pub stillness: f64,
    pub outcome_size: f64,
    /// The mean outcome, and rises less falls among the outcomes.
    pub drift: f64,
    pub balance_of_outcomes: f64,
    /// The outcome that each of `causes` suggests, by how outcomes have followed it lately.
    pub responses: [f64; 3],
    /// How far the weekday of the newest quote tends to stand above its week.
    pub weekday_effect: f64,
}

/// The last quote against its week, the span's change, and the last quote against its quarter.
fn causes(states: &States, step: usize, lengths: Lengths) -> [f64; 3] {
    let state = &states.each[step];
    let above_quarter = states.above_mean(step as isize, lengths.quarter);
    [2.0 * state.gap, state.change, above_quarter].map(|cause| squash(cause / state.volatility))
}

struct Averages {
    short_volatility: Ewma,
    noise: Ewma,
    autocorrelation: EwmaSlope,
    previous_move: f64,
    last_move: f64,
    last_moved_on: usize,
    balance_of_moves: Ewma,
    stillness: Ewma,
    outcome_size: Ewma,
    drift: Ewma,
    balance_of_outcomes: Ewma,
    responses: [EwmaSlope; 3],
    weekdays: [Ewma; 7],
    last_quoted_on: usize,
}

/// For each step. Those without a mean, on which no call is made, have none.
pub fn habits(states: &States, lengths: Lengths) -> Vec<Option<Habits>> {
    let span = lengths.span as usize;
    let mut averages = Averages::new(span as f64);
    let mut past_causes = vec![[f64::NAN; 3]; states.each.len()];
    let each = states.each.iter().enumerate().map(|(step, state)| {
        if state.level.is_nan() {
            return None;
        }
        past_causes[step] = causes(states, step, lengths);
        averages.short_volatility.add(state.change.abs().clamp(0.0, LARGEST_CHANGE));
        averages.add_quote(step, state);
        if let Some(then) = step.checked_sub(span).filter(|_| !state.change.is_nan()) {
            averages.add_outcome(state, &states.each[then], past_causes[then]);
        }
        // The week that ends here is centred on the quote of three days ago.
        if span == 7 && step >= 6 && !states.each[step - 3].moved.is_nan() {
            let above_week = (states.each[step - 3].last - state.level) / state.volatility;
            averages.weekdays[(step - 3) % 7].add(above_week.clamp(-2.0, 2.0));
        }
        Some(averages.habits(step, past_causes[step]))
    });
    each.collect()
}

impl Averages {
    fn new(span: f64) -> Averages {
        let half_year = 26.0 * span;
        Averages {
            short_volatility: Ewma::new(span, PRIOR_VOLATILITY, 1.0),
            noise: Ewma::new(10.0, PRIOR_VOLATILITY / 2.0, 1.0),
            autocorrelation: EwmaSlope::new(120.0, 10.0),
            previous_move: f64::NAN,
            last_move: 0.0,
            last_moved_on: 0,
            balance_of_moves: Ewma::new(5.0, 0.0, 3.0),
            stillness: Ewma::new(9.0 * span, 0.1, 3.0),
            outcome_size: Ewma::new(8.0 * span, PRIOR_VOLATILITY, 1.0),
            drift: Ewma::new(half_year, 0.0, 4.0 * span),
            balance_of_outcomes: Ewma::new(half_year, 0.0, 4.0 * span),
            responses: [EwmaSlope::new(half_year, 6.0 * span); 3],
            weekdays: [Ewma::new(26.0, 0.0, 3.0); 7],
            last_quoted_on: 0,
        }
    }

    fn add_quote(&mut self, step: usize, state: &State) {
        if state.moved.is_nan() {
            return;
        }
        let size = (state.moved / state.volatility).clamp(-3.0, 3.0);
        self.autocorrelation.add(self.previous_move, size);
        self.previous_move = size;
        self.noise.add(state.moved.abs().min(LARGEST_CHANGE));
        self.balance_of_moves.add(sign(state.moved));
        self.last_quoted_on = step;
        if state.moved != 0.0 {
            self.last_move = state.moved;
            self.last_moved_on = step;
        }
    }

    fn add_outcome(&mut self, now: &State, then: &State, causes: [f64; 3]) {
        let outcome = exact(now.level - then.last);
        let measured = squash(outcome / then.volatility);
        self.stillness.add(f64::from(outcome == 0.0));
        self.drift.add(measured);
        for (response, cause) in self.responses.iter_mut().zip(causes) {
            response.add(cause, measured);
        }
        if outcome != 0.0 {
            self.outcome_size.add(outcome.abs().min(LARGEST_CHANGE));
            self.balance_of_outcomes.add(outcome.signum());
        }
    }

    fn habits(&self, step: usize, causes: [f64; 3]) -> Habits {
        Habits {
            short_volatility: self.short_volatility.mean,
            noise: self.noise.mean,
            autocorrelation: self.autocorrelation.slope(),
            last_move: self.last_move,
            steps_unchanged: (step - self.last_moved_on) as f64,
            balance_of_moves: self.balance_of_moves.mean,
            stillness: self.stillness.mean,
            outcome_size: self.outcome_size.mean,
            drift: self.drift.mean,
            balance_of_outcomes: self.balance_of_outcomes.mean,
            responses: std::array::from_fn(|cause| self.responses[cause].slope() * causes[cause]),
            weekday_effect: self.weekdays[self.last_quoted_on % 7].mean,
        }
    }
}
