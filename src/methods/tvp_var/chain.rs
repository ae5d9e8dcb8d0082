//! Runs the sampler and keeps what the report needs of its draws.

use super::sampler::Sampler;
use super::{Band, Data, Prior, Responses, Shape, States, Summary, Units};
use crate::methods::stats::{deviation, mean};

/// Whole paths are kept for this many draws at most, evenly spaced, however long the chain is.
const KEPT_DRAWS: usize = 1000;
/// A large model keeps fewer, to stay near this many numbers.
const KEPT_VALUES: usize = 6_000_000;
/// A chain that has not settled goes on for this many times its length.
const EXTENSION: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Cancelled,
    /// A series may stand still, or copy another.
    Breakdown,
}

/// Dates count from the first row that has all its lags.
pub struct Posterior {
    /// How many draws the results rest on.
    pub draws: usize,
    pub converged: bool,
    /// For each state, the draws of the standard deviation of its steps, and their summary.
    pub chains: Vec<Vec<f64>>,
    pub summaries: Vec<Summary>,
    /// Each state's mean path; of standardised series under the learned prior.
    pub means: Vec<Vec<f64>>,
    pub volatility: Vec<Vec<Band>>,
    pub responses: Responses,
}

/// A tenth as many draws again are made first and discarded.
/// `proceed` is called before every hundredth sweep, and stops the work by answering false.
pub fn estimate(
    data: &Data,
    lags: usize,
    prior: Prior,
    draws: usize,
    proceed: &dyn Fn() -> bool,
) -> Result<Posterior, Failure> {
    let shape = data.shape(lags);
    let mut centred = data.clone();
    let series: Vec<f64> = centred.series.iter_mut().map(|values| centre(values, prior)).collect();
    let levels = centred.levels.iter_mut().map(|level| (level.variable, centre(&mut level.values, prior))).collect();
    let units = Units { series, levels };
    let mut sampler = Sampler::new(&centred, lags, prior);
    let mut run = Run::new(&mut sampler, shape, draws / 10, draws, proceed)?;
    if !run.converged() {
        drop(run);
        run = Run::new(&mut sampler, shape, 0, draws * EXTENSION, proceed)?;
    }
    Ok(Posterior {
        draws: run.chains[0].len(),
        converged: run.converged(),
        volatility: units
            .series
            .iter()
            .enumerate()
            .map(|(variable, &unit)| run.states.volatility(variable, unit))
            .collect(),
        responses: run.states.responses(&units),
        chains: run.chains,
        summaries: run.summaries,
        means: run.means,
    })
}

/// Demeans the series, and gives what it was divided by.
fn centre(values: &mut [f64], prior: Prior) -> f64 {
    let present: Vec<f64> = values.iter().copied().filter(|value| value.is_finite()).collect();
    let middle = mean(&present);
    let unit = if prior == Prior::Learned { deviation(&present) } else { 1.0 };
    values.iter_mut().for_each(|value| *value = (*value - middle) / unit);
    unit
}

struct Run {
    chains: Vec<Vec<f64>>,
    summaries: Vec<Summary>,
    means: Vec<Vec<f64>>,
    states: States,
}

impl Run {
    fn new(
        sampler: &mut Sampler,
        shape: Shape,
        discarded: usize,
        draws: usize,
        proceed: &dyn Fn() -> bool,
    ) -> Result<Run, Failure> {
        let dates = sampler.walks[0].path.len();
        let spacing = draws.div_ceil((KEPT_VALUES / (dates * shape.states())).clamp(200, KEPT_DRAWS));
        let mut states = States::new(shape, dates, 1 + draws.div_ceil(spacing));
        let mut chains = vec![Vec::new(); shape.states()];
        let mut means = vec![vec![0.0; dates]; shape.states()];
        let share = 1.0 / draws as f64;
        for sweep in 0..discarded + draws {
            if sweep % 100 == 0 && !proceed() {
                return Err(Failure::Cancelled);
            }
            sampler.sweep().ok_or(Failure::Breakdown)?;
            let Some(draw) = sweep.checked_sub(discarded) else { continue };
            for (state, walk) in sampler.walks.iter().enumerate() {
                chains[state].push(walk.step);
                means[state].iter_mut().zip(&walk.path).for_each(|(mean, value)| *mean += share * value);
                if draw % spacing == 0 {
                    states.set(1 + draw / spacing, state, &walk.path);
                }
            }
        }
        for (state, path) in means.iter().enumerate() {
            states.set(0, state, path);
        }
        Ok(Run { summaries: Summary::all(&chains), chains, means, states })
    }

    fn converged(&self) -> bool {
        self.summaries.iter().all(|summary| summary.settled(self.chains[0].len()))
    }
}
