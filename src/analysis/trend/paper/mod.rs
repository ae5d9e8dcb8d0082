//! The recipe of the garlic trend paper, with each window decomposed alone so that nothing looks ahead.

mod experiments;
mod features;
mod learners;

pub use experiments::{Experiment, Study, Trial, run_trial};
pub use features::{Decomposer, FeatureSet, LAGS, WINDOW};
pub use learners::{Fitted, Learner};

use super::pool::refit;
use super::steps::{Ruler, called};
use super::{Call, Cuts};
use crate::analysis::{Outcome, Reason};
use crate::market::words;
use crate::methods::classify::Rows;

/// The fewest past outcomes that a classifier is fitted to.
const LEAST_EXAMPLES: usize = 26;

/// A past week's features, with the place of the class that followed.
struct Example {
    step: usize,
    row: Vec<f64>,
    label: usize,
}

fn examples(ruler: &Ruler, features: impl Fn(usize) -> Outcome<Vec<f64>>) -> Vec<Example> {
    let example = |step| {
        let label = ruler.settings.classes.place(ruler.label(step)?);
        Some(Example { step, row: features(step).ok()?, label })
    };
    ruler.steps.reviews().filter_map(example).collect()
}

fn fit(learner: Learner, ruler: &Ruler, examples: &[Example]) -> Outcome<Fitted> {
    if examples.len() < LEAST_EXAMPLES {
        let needs = words::counted(LEAST_EXAMPLES, called(ruler.steps.every).name());
        return Err(Reason::Prose(format!(
            "needs {needs} to learn from after its first window, has {}",
            examples.len()
        )));
    }
    let rows = Rows::of(examples[0].row.len(), examples.iter().map(|example| &example.row));
    let labels: Vec<_> = examples.iter().map(|example| example.label).collect();
    learner.fit(&rows, &labels, ruler.settings.classes.count()).map_err(|error| Reason::Prose(error.to_string()))
}

/// One series' De_Vo examples, from which each refit takes those that had ended.
pub(super) struct Recipe<'a> {
    ruler: &'a Ruler<'a>,
    examples: Vec<Example>,
}

impl<'a> Recipe<'a> {
    pub fn new(ruler: &'a Ruler) -> Recipe<'a> {
        Recipe { ruler, examples: examples(ruler, |step| Recipe::features(ruler, step)) }
    }

    fn features(ruler: &Ruler, step: usize) -> Outcome<Vec<f64>> {
        Decomposer::usual().features(&ruler.steps, step, FeatureSet::DeVo, LAGS)
    }

    pub fn calls(&self, learner: Learner, origins: &[(usize, Cuts)]) -> Vec<Outcome<Call>> {
        let steps = &self.ruler.steps;
        let refit = |step| refit(steps.end(0), steps.origin(step));
        let mut calls = Vec::new();
        for run in origins.chunk_by(|a, b| refit(a.0) == refit(b.0)) {
            let date = refit(run[0].0);
            let ended = self.examples.partition_point(|example| steps.end(example.step + steps.span) < date);
            let fitted = std::cell::LazyCell::new(|| fit(learner, self.ruler, &self.examples[..ended]));
            calls.extend(run.iter().map(|&(step, cuts)| {
                let row = Recipe::features(self.ruler, step)?;
                Ok(Call::likeliest(steps.origin(step), fitted.as_ref().map_err(Reason::clone)?.odds(&row), cuts))
            }));
        }
        calls
    }
}
