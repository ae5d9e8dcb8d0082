//! What is known of one series at each step, built in a single pass from its past.

use crate::analysis::trend::steps::Steps;
use crate::market::Every;

/// Lengths of time in steps. A monthly series looks further back, in proportion to what it calls.
#[derive(Clone, Copy)]
pub struct Lengths {
    pub short: usize,
    pub medium: usize,
    pub year: usize,
    pub days_per_step: f64,
}

impl Lengths {
    fn of(every: Every) -> Lengths {
        match every {
            Every::Day => Lengths { short: 28, medium: 91, year: 364, days_per_step: 1.0 },
            Every::Week => Lengths { short: 4, medium: 13, year: 52, days_per_step: 7.0 },
            Every::Month => Lengths { short: 3, medium: 6, year: 12, days_per_step: 365.25 / 12.0 },
        }
    }

    pub fn steps(self, days: f64) -> isize {
        (days / self.days_per_step).round() as isize
    }
}

/// Nearly linear up to 1, and slower beyond, so that a slip or a change of currency cannot dominate.
pub fn soften(value: f64) -> f64 {
    let value = value.clamp(-15.0, 15.0);
    value / (1.0 + 0.6 * value.abs()).sqrt()
}

/// An S-curve from -1 to 1.
pub fn level_off(value: f64) -> f64 {
    value / (1.0 + value * value).sqrt()
}

pub fn sign(value: f64) -> f64 {
    if value == 0.0 { 0.0 } else { value.signum() }
}

/// The mean of any stretch of values in constant time. NaN is left out.
pub struct Running(Vec<(f64, f64)>);

impl Running {
    pub fn new(values: impl Iterator<Item = f64>) -> Running {
        let mut total = (0.0, 0.0);
        let totals = values.map(|value| {
            total = if value.is_nan() { total } else { (total.0 + value, total.1 + 1.0) };
            total
        });
        Running([(0.0, 0.0)].into_iter().chain(totals).collect())
    }

    /// The sum and count from `first` to `last`, as far as those exist.
    pub fn total(&self, first: isize, last: isize) -> (f64, f64) {
        let at = |place: isize| self.0[place.clamp(0, self.0.len() as isize - 1) as usize];
        let (start, end) = (at(first), at(last + 1));
        (end.0 - start.0, end.1 - start.1)
    }

    /// The mean of the `length` steps that end on `step`; NaN unless a seventh of them have a value.
    pub fn trailing(&self, step: usize, length: usize) -> f64 {
        let (sum, count) = self.total(step as isize + 1 - length as isize, step as isize);
        if count * 7.0 >= length as f64 { sum / count } else { f64::NAN }
    }
}

/// A mean that forgets. It starts as a plain mean, with a first guess that counts for `weight` values.
#[derive(Clone, Copy)]
pub struct Fading {
    pub mean: f64,
    weight: f64,
    kept: f64,
}

impl Fading {
    pub fn new(half_life: f64, guess: f64, weight: f64) -> Fading {
        Fading { mean: guess, weight, kept: 0.5f64.powf(1.0 / half_life) }
    }

    pub fn add(&mut self, value: f64) {
        if !value.is_nan() {
            self.weight = self.weight * self.kept + 1.0;
            self.mean += (value - self.mean) / self.weight;
        }
    }
}

/// Prices are logarithms here, and changes are their differences.
#[derive(Clone, Copy)]
pub struct State {
    /// The newest quote.
    pub last: f64,
    /// The span's mean; NaN without one.
    pub level: f64,
    /// The last quote against the mean, and the mean against the one before: exactly zero when they are equal.
    pub gap: f64,
    pub change: f64,
    /// This step's quote against the one before it; NaN without one.
    pub moved: f64,
    /// The usual size of a span's change, by which other moves are measured.
    pub scale: f64,
    /// The share of quotes that differ from the one before.
    pub liveliness: f64,
}

impl State {
    /// A move in units of the usual one.
    pub fn measure(&self, change: f64) -> f64 {
        soften(change / self.scale)
    }
}

pub struct Track {
    pub lengths: Lengths,
    pub states: Vec<State>,
    pub prices: Running,
}

impl Track {
    pub fn new(steps: &Steps) -> Track {
        let span = steps.span as f64;
        let mut recent = Fading::new(4.3 * span, 0.06, 0.3 * span);
        let mut lasting = Fading::new(26.0 * span, 0.06, 0.3 * span);
        let mut liveliness = Fading::new(30.0, 0.5, 1.0);
        let mut states: Vec<State> = Vec::with_capacity(steps.len());
        let exact = |change: f64| if change.abs() < 1e-9 { 0.0 } else { change };
        for (step, (price, mean)) in steps.prices.iter().zip(&steps.means).enumerate() {
            let (quote, level) = (price.ln(), mean.ln());
            let before = states.last().map_or(f64::NAN, |state| state.last);
            let last = if quote.is_nan() { before } else { quote };
            let change = step.checked_sub(steps.span).map_or(f64::NAN, |earlier| exact(level - states[earlier].level));
            let moved = exact(quote - before);
            recent.add(change.abs().clamp(0.0, 0.7));
            lasting.add(change.abs().clamp(0.0, 0.7));
            liveliness.add(sign(moved).abs());
            let scale = (recent.mean + lasting.mean) / 2.0 + 0.003;
            let gap = exact(last - level);
            states.push(State { last, level, gap, change, moved, scale, liveliness: liveliness.mean });
        }
        let quoted =
            steps.prices.iter().zip(&states).map(|(price, state)| if price.is_nan() { *price } else { state.last });
        Track { lengths: Lengths::of(steps.every), prices: Running::new(quoted), states }
    }

    /// One field of the state some steps earlier; NaN before the series began.
    pub fn earlier(&self, step: usize, back: usize, field: impl Fn(&State) -> f64) -> f64 {
        step.checked_sub(back).map_or(f64::NAN, |step| field(&self.states[step]))
    }

    /// The span's mean against the mean of a longer time.
    pub fn above_mean(&self, step: usize, length: usize) -> f64 {
        self.states[step].level - self.prices.trailing(step, length)
    }
}
