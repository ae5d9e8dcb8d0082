//! The paper's experiments: one thing varied at a time, on its 7:1:2 split of a series' weeks.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Decomposer, Example, FeatureSet, Fitted, LAGS, LEAST_EXAMPLES, Learner, WINDOW, examples, fit};
use crate::analysis::Outcome;
use crate::analysis::trend::labels::Labels;
use crate::analysis::trend::{Call, Classes, Model, NoCall, Panel, Question, Score, Settings, baselines};
use crate::market::Series;
use crate::market::words::{Expected, one_of};

/// What is varied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Study {
    /// Nothing: the three classifiers with the paper's choices.
    Recipe,
    Features,
    Windows,
    Lags,
    Classes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Trial {
    pub study: Study,
    pub features: FeatureSet,
    pub window: usize,
    pub lags: usize,
    pub classes: Classes,
}

impl Study {
    pub const VARIED: [Study; 4] = [Study::Features, Study::Windows, Study::Lags, Study::Classes];

    pub fn name(self) -> &'static str {
        match self {
            Study::Recipe => "recipe",
            Study::Features => "features",
            Study::Windows => "windows",
            Study::Lags => "lags",
            Study::Classes => "classes",
        }
    }

    pub fn trials(self, classes: Classes) -> Vec<Trial> {
        let usual = Trial { study: self, features: FeatureSet::DeVo, window: WINDOW, lags: LAGS, classes };
        let sets = [FeatureSet::Vo, FeatureSet::De, FeatureSet::DeVo];
        match self {
            Study::Recipe => vec![usual],
            Study::Features => sets.map(|features| Trial { features, ..usual }).into(),
            Study::Windows => [13, 26, 39, 52].map(|window| Trial { window, ..usual }).into(),
            Study::Lags => (1..=8).map(|lags| Trial { lags, ..usual }).collect(),
            Study::Classes => Classes::ALL.map(|classes| Trial { classes, ..usual }).into(),
        }
    }
}

impl FromStr for Study {
    type Err = Expected;
    fn from_str(text: &str) -> Result<Study, Expected> {
        one_of(text, &[&Study::VARIED[..], &[Study::Recipe]].concat(), Study::name)
    }
}

/// A trial's scores: the three classifiers, then a baseline on the same weeks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Experiment {
    pub trial: Trial,
    pub validation: Vec<Score>,
    pub test: Vec<Score>,
}

impl Experiment {
    /// Each trial that any series could run, added up over the series.
    pub fn totals<'a>(trials: &[Trial], each: impl Iterator<Item = &'a Experiment> + Clone) -> Vec<Experiment> {
        let total = |&trial: &Trial| {
            let same = each.clone().filter(|one| one.trial == trial);
            let validation = Score::totals(same.clone().flat_map(|one| &one.validation));
            Experiment { trial, validation, test: Score::totals(same.flat_map(|one| &one.test)) }
        };
        trials.iter().map(total).filter(|total| !total.test.is_empty()).collect()
    }
}

/// Fits on the first 70% of a series' weeks, and scores the next 10% and the last 20%. The split is by the weeks
/// that have an outcome, whatever the trial, so that all trials are tested on the same dates.
pub fn run_trial(panel: &Panel, series: &Series, trial: Trial, settings: Settings) -> Outcome<Experiment> {
    let timeline = panel.timeline(series);
    let Question { against, ahead } = Question::PAPERS;
    let labels = Labels::new(&timeline, Settings { classes: trial.classes, against, ..settings }, ahead);
    let has_ended = |&step: &usize| timeline.outcome(step, Question::PAPERS, panel.settled(series)).is_some();
    let weeks: Vec<_> = timeline.reviews().filter(has_ended).collect();
    let &last =
        weeks.last().ok_or(NoCall::TooFewExamples { needs: LEAST_EXAMPLES, has: 0, every: timeline.called() })?;
    let decomposer = Decomposer::new(trial.window);
    let examples = examples(&labels, |step| decomposer.features(&timeline, step, trial.features, trial.lags));
    let before = |step: usize| examples.partition_point(|example| example.origin.step < step);
    let trained = before(weeks[weeks.len() * 7 / 10]);
    let validated = before(weeks[weeks.len() * 8 / 10]);
    let fitted = Learner::ALL.iter().map(|&learner| fit(learner, &labels, &examples[..trained]));
    let fitted = fitted.collect::<Outcome<Vec<_>>>()?;
    Ok(Experiment {
        trial,
        validation: scores(&labels, &fitted, &examples[trained..validated]),
        test: scores(&labels, &fitted, &examples[validated..before(last + 1)]),
    })
}

/// Of each of `Learner::ALL`, and then of a baseline.
fn scores(labels: &Labels, fitted: &[Fitted], examples: &[Example]) -> Vec<Score> {
    let every = labels.timeline.every;
    let score = |model, calls: Vec<Call>| {
        let mut score = Score::new(model, labels.classes);
        for (call, example) in calls.iter().zip(examples) {
            score.add(call, every, Some(labels.classes.all()[example.label]), call.class);
        }
        score
    };
    let learnt = Learner::ALL.iter().zip(fitted).map(|(learner, fitted)| {
        let call = |example: &Example| Call::new(labels, example.origin, fitted.probabilities(&example.row));
        score(learner.model(), examples.iter().map(call).collect())
    });
    let rule = if Model::LastQuote.applies_to(every) { Model::LastQuote } else { Model::SameAsLast };
    let origins: Vec<_> = examples.iter().map(|example| example.origin).collect();
    learnt.chain([score(rule, baselines::calls(rule, labels, &origins))]).collect()
}
