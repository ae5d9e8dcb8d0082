//! Whether the price leaves the last quote, and how far it goes.
//!
//! One fit serves any class boundaries, because the boundary is a feature.

use serde::{Deserialize, Serialize};

use super::signals::Signals;
use super::track::{level_off, soften};
use super::{Example, RECENT};
use crate::analysis::trend::{Class, Cuts};
use crate::methods::classify::{Logistic, Rows, Scaler, sigmoid};

/// Each example asks whether its move passed one of these multiples of the usual one.
const RUNGS: [f64; 6] = [0.12, 0.25, 0.42, 0.65, 1.0, 2.0];
/// About this many such questions are enough.
const QUESTIONS: usize = 60_000;
/// The share of the odds that is spread evenly over three classes or more: the likeliest of several estimates
/// tends to be one that came out too high.
const DOUBT: f64 = 0.05;

/// A row of features, and the log odds before anything is learnt.
type Question<const N: usize> = ([f64; N], f64);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Answerer {
    scaler: Scaler,
    model: Logistic,
}

impl Answerer {
    /// Learns from every case, then adjusts to the recent ones, because markets grow more or less lively.
    fn fit<'a, const N: usize>(
        cases: impl Iterator<Item = (&'a Example, Question<N>, bool)>,
        penalty: f64,
    ) -> Answerer {
        let cases: Vec<_> = cases.collect();
        let scaler = Scaler::fit(&Rows::of(N, cases.iter().map(|(_, (row, _), _)| row)));
        let mut model = Logistic { weights: vec![0.0; N], intercept: 0.0 };
        for (oldest, penalty) in [(i32::MAX, penalty), (RECENT, 3.0 * penalty)] {
            let cases = cases.iter().filter(|(example, ..)| example.age <= oldest);
            let rows = Rows::of(N, cases.clone().map(|(_, (row, _), _)| scaler.scale(row)));
            let so_far =
                cases.zip(rows.iter()).map(|((_, (_, known), answer), row)| (known + model.margin(row), answer));
            let (known, answers): (Vec<f64>, Vec<bool>) = so_far.unzip();
            let added = Logistic::beyond(&rows, &answers, &known, penalty);
            model.weights.iter_mut().zip(added.weights).for_each(|(weight, added)| *weight += added);
            model.intercept += added.intercept;
        }
        Answerer { scaler, model }
    }

    fn chance<const N: usize>(&self, (row, known): Question<N>) -> f64 {
        sigmoid((known + self.model.margin(&self.scaler.scale(&row))).clamp(-6.0, 6.0))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Size {
    holds: Answerer,
    passes: Answerer,
}

/// The usual size of a change that is not zero.
fn usual_move(signals: &Signals) -> f64 {
    signals.state.scale / (1.0 - signals.habits.stillness).max(0.15)
}

/// Will the price stay at the last quote all week? The change is then exactly the last quote's lead.
fn holds(Signals { state, habits, season_size, .. }: &Signals) -> Question<9> {
    let log_odds = |share: f64| ((share + 0.01) / (1.01 - share)).ln();
    let (still, lively) = (log_odds(habits.stillness), log_odds(state.liveliness));
    let (level, unchanged) = (f64::from(state.gap == 0.0), f64::from(state.change == 0.0));
    let unrest = ((habits.unrest + 0.003) / state.scale).ln();
    let quiet = habits.quiet_for.ln_1p();
    ([still, lively, state.liveliness, level, unchanged, quiet, state.scale.ln(), unrest, *season_size], still)
}

fn held(example: &Example) -> bool {
    (example.change - example.signals.state.gap).abs() < 1e-8
}

/// Given that the price does not hold and the mean moves in `direction`, will it pass `size`?
/// `margin` is the log odds of a rise.
fn passes(signals: &Signals, margin: f64, direction: f64, size: f64) -> Question<32> {
    let Signals { state, habits, season, season_size, .. } = signals;
    let usual = usual_move(signals);
    let rung = (size / usual).ln().clamp(-4.0, 3.0);
    let lead = (direction * state.gap - size) / usual;
    let sticky = 1.0 - state.liveliness;
    let against = |typical: f64| typical - usual.ln();
    let row = [
        rung,
        soften(size / usual),
        rung * sticky,
        rung * soften(state.gap.abs() / usual),
        rung * direction * margin,
        soften(lead),
        level_off(3.0 * lead),
        level_off(10.0 * lead),
        level_off(5.0 * lead) * sticky,
        soften(state.gap.abs() / usual),
        soften((direction * state.gap / usual).max(0.0)),
        f64::from(state.gap == 0.0),
        direction,
        direction * margin,
        margin.abs(),
        direction * season,
        *season_size,
        direction * soften(state.change / usual),
        soften(state.change.abs() / usual),
        soften(habits.last_move.abs() / usual),
        against((habits.unrest + 0.003).ln()),
        against(habits.jitter.ln()),
        against(habits.surprise),
        against(habits.surprise) * level_off(3.0 * lead),
        habits.response[0] * soften(direction * state.gap / usual),
        habits.follow_through * level_off(3.0 * lead),
        against(habits.typical[0]),
        against(habits.typical[1]),
        habits.quiet_for.ln_1p(),
        usual.ln(),
        sticky,
        habits.stillness,
    ];
    // Sizes of moves fall off roughly exponentially.
    (row, -1.3 * rung - 0.55 + 0.5 * soften(direction * state.gap / usual))
}

impl Size {
    /// `margins` are the log odds of a rise for `moved`.
    pub fn fit(all: &[Example], moved: &[&Example], margins: &[f64], overlap: f64) -> Size {
        let holding = all.iter().map(|example| (example, holds(&example.signals), held(example)));
        let loose = moved.iter().zip(margins).filter(|(example, _)| !held(example));
        // Few examples are each asked about more rungs, which then count as one.
        let asked = (QUESTIONS / loose.clone().count().max(1)).clamp(1, RUNGS.len());
        let repeated = loose.flat_map(|case| std::iter::repeat_n(case, asked));
        let passing = repeated.zip(RUNGS.iter().cycle()).map(|((example, &margin), rung)| {
            let size = rung * usual_move(&example.signals);
            (*example, passes(&example.signals, margin, example.change.signum(), size), example.change.abs() > size)
        });
        let penalty = 30.0 * overlap * asked as f64;
        Size { holds: Answerer::fit(holding, 3.0 * overlap), passes: Answerer::fit(passing, penalty) }
    }

    /// The odds of each class, from falling to rising.
    pub fn odds(&self, signals: &Signals, margin: f64, cuts: Cuts) -> Vec<f64> {
        let gap = signals.state.gap;
        let hold = self.holds.chance(holds(signals));
        let still = if gap == 0.0 && cuts.steady.is_some() { hold } else { 0.0 };
        // The odds of a move one way that is more than steady, and of one that is sharp.
        let side = |direction: f64| {
            let chance = (1.0 - still) * sigmoid(direction * margin);
            let hold = if direction * gap > 0.0 { hold.min(0.95 * chance) } else { 0.0 };
            let beyond = |cut: f64| {
                let size = (direction * cut).max(-0.99).ln_1p().abs();
                let loose = self.passes.chance(passes(signals, margin, direction, size));
                hold * f64::from(gap.abs() > size + 1e-8) + (chance - hold) * loose
            };
            let clear = cuts.steady.map_or(chance, beyond);
            (clear, cuts.sharp.map_or(0.0, beyond).min(clear))
        };
        let ((fall, sharp_fall), (rise, sharp_rise)) = (side(-1.0), side(1.0));
        let odds = |class: &Class| match class {
            Class::SharpDown => sharp_fall,
            Class::Down => fall - sharp_fall,
            Class::Steady => 1.0 - fall - rise,
            Class::Up => rise - sharp_rise,
            Class::SharpUp => sharp_rise,
        };
        let classes = cuts.classes().all();
        let doubt = if classes.len() > 2 { DOUBT } else { 0.0 };
        classes.iter().map(|class| (1.0 - doubt) * odds(class) + doubt / classes.len() as f64).collect()
    }
}
