//! The recipe of the garlic trend paper, with each window decomposed alone so that nothing looks ahead.

mod experiments;
mod features;
mod learners;

pub use experiments::{Experiment, Study, Trial, run_trial};
pub use features::{Decomposer, FeatureSet};
pub(super) use features::{LAGS, WINDOW};
use learners::Fitted;
pub(super) use learners::Learner;

use super::labels::{Labels, Origin};
use super::panel::refit;
use super::{Call, NoCall};
use crate::analysis::{Outcome, Reason};
use crate::methods::classify::Rows;

/// The fewest past outcomes that a classifier is fitted to.
const LEAST_EXAMPLES: usize = 26;
/// And the most, which keeps the backtest of a long history linear.
const MOST_EXAMPLES: usize = 624;

/// A past week's features, with the place of the class that followed.
struct Example {
    origin: Origin,
    row: Vec<f64>,
    label: usize,
}

fn examples(labels: &Labels, features: impl Fn(usize) -> Outcome<Vec<f64>>) -> Vec<Example> {
    let example = |step| {
        let origin = labels.origin(step).ok()?;
        let label = labels.classes.place(labels.class(origin)?);
        Some(Example { origin, row: features(step).ok()?, label })
    };
    labels.timeline.reviews().filter_map(example).collect()
}

fn fit(learner: Learner, labels: &Labels, examples: &[Example]) -> Outcome<Fitted> {
    if examples.len() < LEAST_EXAMPLES {
        let every = labels.timeline.called();
        return Err(NoCall::TooFewExamples { needs: LEAST_EXAMPLES, has: examples.len(), every }.into());
    }
    let rows = Rows::of(examples[0].row.len(), examples.iter().map(|example| &example.row));
    let classes: Vec<_> = examples.iter().map(|example| example.label).collect();
    let fitted = learner.fit(&rows, &classes, labels.classes.count());
    Ok(fitted.inspect_err(|error| log::warn!("{learner:?}: {error}")).map_err(|_| NoCall::FitFailed)?)
}

/// One series' examples with all the paper's features, from which each refit takes those that had ended.
pub(super) struct Recipe<'a> {
    labels: &'a Labels<'a>,
    examples: Vec<Example>,
}

impl<'a> Recipe<'a> {
    pub fn new(labels: &'a Labels) -> Recipe<'a> {
        Recipe { labels, examples: examples(labels, |step| Recipe::features(labels, step)) }
    }

    fn features(labels: &Labels, step: usize) -> Outcome<Vec<f64>> {
        Decomposer::usual().features(labels.timeline, step, FeatureSet::DeVo, LAGS)
    }

    pub fn calls(&self, learner: Learner, origins: &[Origin]) -> Vec<Outcome<Call>> {
        let Labels { timeline, question, .. } = *self.labels;
        let refit = |origin: &Origin| refit(timeline.end(0), timeline.origin(origin.step));
        let mut calls = Vec::new();
        for run in origins.chunk_by(|a, b| refit(a) == refit(b)) {
            let had_ended =
                |example: &Example| timeline.end(timeline.target(example.origin.step, question)) < refit(&run[0]);
            let ended = self.examples.partition_point(had_ended);
            let learnt = &self.examples[ended.saturating_sub(MOST_EXAMPLES)..ended];
            let fitted = std::cell::LazyCell::new(|| fit(learner, self.labels, learnt));
            calls.extend(run.iter().map(|&origin| {
                let row = Recipe::features(self.labels, origin.step)?;
                Ok(Call::new(self.labels, origin, fitted.as_ref().map_err(Reason::clone)?.probabilities(&row)))
            }));
        }
        calls
    }
}
