//! Draws one random walk together with the size of its steps.
//!
//! The step size is drawn with the path integrated out, which is what makes the chain mix: given its path, a
//! step size can hardly move. A Kalman filter waits on one division per date, so filtering at several step
//! sizes side by side costs little more than at one.

use std::array::from_fn;

use rand::RngExt;
use rand_distr::StandardNormal;

use super::Drift;
use crate::methods::stats::Generator;

const CANDIDATES: usize = 4;
type Lanes = [f64; CANDIDATES];

pub struct Walk {
    pub path: Vec<f64>,
    /// The standard deviation of a step.
    pub step: f64,
    pub first_variance: f64,
    pub drift: Drift,
}

/// What the data say of a walk: at each date a log likelihood of `pull * x - weight * x^2 / 2`.
pub struct Evidence {
    pub weight: Vec<f64>,
    pub pull: Vec<f64>,
    /// The filtered mean and variance at each date.
    filtered: Vec<(Lanes, Lanes)>,
}

impl Evidence {
    pub fn new(dates: usize) -> Evidence {
        Evidence { weight: vec![0.0; dates], pull: vec![0.0; dates], filtered: vec![Default::default(); dates] }
    }

    /// The log likelihood of each step size, up to a constant.
    fn filter(&mut self, first_variance: f64, steps: Lanes) -> Lanes {
        // Few enough factors that their product cannot overflow.
        const RUN: usize = 36;
        let noise = steps.map(|step| step * step);
        let (mut mean, mut variance, mut twice) = ([0.0; CANDIDATES], [first_variance; CANDIDATES], [0.0; CANDIDATES]);
        let runs = self.weight.chunks(RUN).zip(self.pull.chunks(RUN)).zip(self.filtered.chunks_mut(RUN));
        for ((weights, pulls), filtered) in runs {
            let mut product = [1.0; CANDIDATES];
            for ((&weight, &pull), slot) in weights.iter().zip(pulls).zip(filtered) {
                for lane in 0..CANDIDATES {
                    let factor = 1.0 + variance[lane] * weight;
                    let narrowed = variance[lane] / factor;
                    let surprise = pull - weight * mean[lane];
                    let moved = narrowed * surprise;
                    product[lane] *= factor;
                    twice[lane] += mean[lane] * (pull + surprise) + moved * surprise;
                    mean[lane] += moved;
                    variance[lane] = narrowed + noise[lane];
                    slot.0[lane] = mean[lane];
                    slot.1[lane] = narrowed;
                }
            }
            twice = from_fn(|lane| twice[lane] - product[lane].ln());
        }
        twice.map(|twice| twice / 2.0)
    }
}

impl Walk {
    pub fn draw(&mut self, evidence: &mut Evidence, random: &mut Generator) {
        // An over-relaxed Gibbs step on an evenly spaced grid of logs that holds the present value at a random place.
        // The occasional wide grid crosses between modes.
        let spread = if random.random_ratio(1, 8) { 1.0 } else { self.drift.spread() };
        let spacing = spread * random.random_range(0.3..1.8);
        let present = random.random_range(0..CANDIDATES as u32) as usize;
        let lowest = self.step.ln() - spacing * present as f64;
        let logs: Lanes = from_fn(|lane| lowest + spacing * lane as f64);
        let steps = logs.map(f64::exp);
        let likelihood = evidence.filter(self.first_variance, steps);
        let posterior: Lanes = from_fn(|lane| likelihood[lane] + self.drift.log_density(logs[lane], steps[lane]));
        let best = posterior.into_iter().fold(f64::NEG_INFINITY, f64::max);
        let lane = opposite(posterior.map(|log| (log - best).exp()), present, random);
        self.step = steps[lane];

        let noise = self.step * self.step;
        let mut later = None;
        for (state, (means, variances)) in self.path.iter_mut().zip(&evidence.filtered).rev() {
            let (mean, variance) = (means[lane], variances[lane]);
            let normal: f64 = random.sample(StandardNormal);
            *state = match later {
                None => mean + variance.sqrt() * normal,
                Some(later) => {
                    let gain = variance / (variance + noise);
                    mean + gain * (later - mean) + (gain * noise).sqrt() * normal
                }
            };
            later = Some(*state);
        }
    }
}

/// The candidate as far from the top of the distribution as `present` is from its bottom. That keeps the
/// distribution, as a fresh draw would, and leaves the chain's last position faster.
fn opposite(mut weights: Lanes, present: usize, random: &mut Generator) -> usize {
    let own = weights[present];
    for index in 1..CANDIDATES {
        weights[index] += weights[index - 1];
    }
    let point = weights[CANDIDATES - 1] - weights[present] + own * random.random::<f64>();
    weights[..CANDIDATES - 1].iter().filter(|&&total| total <= point).count()
}
