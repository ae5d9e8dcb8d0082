//! Additive exponential smoothing (ETS), with the form chosen by AICc.

use serde::{Deserialize, Serialize};

use super::{Parameter, aicc, decompose, fill_gaps, levenberg_marquardt, log_likelihood, present};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slope {
    None,
    Damped,
    Straight,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ets {
    pub slope: Slope,
    /// The shares of an error that go to the level, the slope and the season.
    pub alpha: f64,
    pub beta: f64,
    pub gamma: f64,
    pub damping: f64,
    pub aicc: f64,
    start: State,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct State {
    level: f64,
    slope: f64,
    /// A single zero when there is no season.
    season: Vec<f64>,
}

impl Ets {
    /// None when even the simplest form has too few values.
    pub fn choose(values: &[f64], period: usize) -> Option<Ets> {
        let forms = [Slope::None, Slope::Damped, Slope::Straight].map(|slope| [(slope, 1), (slope, period)]);
        let forms = forms.iter().flat_map(|pair| &pair[..period.min(2)]);
        forms.filter_map(|&(slope, period)| Ets::fit(values, slope, period)).min_by(|a, b| a.aicc.total_cmp(&b.aicc))
    }

    /// A period of 1 means no season. The starting state is estimated along with the shares.
    pub fn fit(values: &[f64], slope: Slope, period: usize) -> Option<Ets> {
        let observations = present(values).len();
        let filled = fill_gaps(values, period);
        let season = if period > 1 { decompose(&filled, period)?.season } else { vec![0.0] };
        let share = |start| Parameter { start, low: 1e-4, high: 0.9999 };
        let mut parameters = vec![share(0.5), Parameter::free(filled.first()? - season[0])];
        if slope != Slope::None {
            parameters.extend([share(0.02), Parameter::free(0.0)]);
        }
        if slope == Slope::Damped {
            parameters.push(Parameter { start: 0.95, low: 0.8, high: 0.98 });
        }
        if period > 1 {
            parameters.push(share(0.02));
            parameters.extend(season[1..].iter().map(|&effect| Parameter::free(effect)));
        }
        if observations < parameters.len() + 4 {
            return None;
        }
        let (best, squares) = levenberg_marquardt(&parameters, 1e-5, |point, errors| {
            let model = Ets::at(point, slope);
            let mut state = model.start.clone();
            errors.extend(values.iter().enumerate().map(|(at, &value)| model.step(&mut state, at, value)));
        });
        let aicc = aicc(log_likelihood(squares, observations), parameters.len() + 1, observations);
        aicc.is_finite().then(|| Ets { aicc, ..Ets::at(&best, slope) })
    }

    /// `point` is in the order of `fit`'s parameters. Beta is held below alpha, and gamma below 1 - alpha.
    fn at(point: &[f64], form: Slope) -> Ets {
        let mut point = point.iter().copied();
        let mut next = || point.next().unwrap_or(0.0);
        let alpha = next();
        let level = next();
        let sloped = form != Slope::None;
        let beta = if sloped { alpha * next() } else { 0.0 };
        let slope = if sloped { next() } else { 0.0 };
        let damping = if form == Slope::Damped { next() } else { 1.0 };
        let gamma = (1.0 - alpha) * next();
        let season = [-point.clone().sum::<f64>()].into_iter().chain(point).collect();
        Ets { slope: form, alpha, beta, gamma, damping, aicc: f64::NAN, start: State { level, slope, season } }
    }

    /// Takes in one value and gives its error.
    fn step(&self, state: &mut State, at: usize, value: f64) -> f64 {
        let place = at % state.season.len();
        state.slope *= self.damping;
        state.level += state.slope;
        let error = if value.is_nan() { 0.0 } else { value - state.level - state.season[place] };
        state.level += self.alpha * error;
        state.slope += self.beta * error;
        state.season[place] += self.gamma * error;
        error
    }

    /// `values` starts where the fitted ones did, and may go on beyond them.
    pub fn forecast(&self, values: &[f64], steps: usize) -> Vec<f64> {
        let mut state = self.start.clone();
        for (at, &value) in values.iter().enumerate() {
            self.step(&mut state, at, value);
        }
        let ahead = (values.len()..values.len() + steps).map(|at| {
            self.step(&mut state, at, f64::NAN);
            state.level + state.season[at % state.season.len()]
        });
        ahead.collect()
    }

    /// In Hyndman's notation: "ETS(A,Ad,A)".
    pub fn name(&self) -> String {
        let slope = ["N", "Ad", "A"][self.slope as usize];
        format!("ETS(A,{slope},{})", if self.start.season.len() > 1 { "A" } else { "N" })
    }
}
