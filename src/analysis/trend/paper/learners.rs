//! The paper's three classifiers, with the settings of its Table 1.

use crate::analysis::trend::Model;
use crate::methods::classify::{Boosting, FitError, Logistic, Loss, OneVsRest, Rows, Scaler, Trees};
use crate::methods::svm::{Kernel, Svc};

const C: f64 = 100.0;
const GAMMA: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Learner {
    Logistic,
    Svm,
    Boosting,
}

pub struct Fitted {
    scaler: Scaler,
    classifier: Classifier,
}

enum Classifier {
    Logistic(OneVsRest),
    /// With the factor that turns its scores into log odds.
    Svm(Svc, f64),
    Trees(Box<Trees>),
}

impl Learner {
    pub const ALL: [Learner; 3] = [Learner::Logistic, Learner::Svm, Learner::Boosting];

    pub fn of(model: Model) -> Option<Learner> {
        Learner::ALL.into_iter().find(|learner| learner.model() == model)
    }

    pub fn model(self) -> Model {
        match self {
            Learner::Logistic => Model::PaperLr,
            Learner::Svm => Model::PaperSvm,
            Learner::Boosting => Model::PaperBoost,
        }
    }

    pub fn fit(self, rows: &Rows, labels: &[usize], classes: usize) -> Result<Fitted, FitError> {
        let scaler = Scaler::fit(rows);
        let rows = scaler.scale_all(rows);
        let classifier = match self {
            Learner::Logistic => Classifier::Logistic(OneVsRest::fit(&rows, labels, classes, C)?),
            Learner::Svm => {
                let svc = Svc::fit(&rows, labels, classes, Kernel::Rbf { gamma: GAMMA }, C)?;
                let slope = slope(&svc, &rows, labels)?;
                Classifier::Svm(svc, slope)
            }
            Learner::Boosting => {
                let loss = if classes == 2 { Loss::Logistic } else { Loss::Softmax(classes) };
                let targets: Vec<_> = labels.iter().map(|&label| label as f64).collect();
                let boosting = Boosting { rounds: 100, depth: 3, ..Boosting::default() };
                Classifier::Trees(Trees::fit(&rows, &targets, loss, &boosting)?.into())
            }
        };
        Ok(Fitted { scaler, classifier })
    }
}

/// Platt's scaling without an intercept, so that the likeliest class stays the one that the machine chose.
fn slope(svc: &Svc, rows: &Rows, labels: &[usize]) -> Result<f64, FitError> {
    let mut leads = Rows::new(1);
    let mut answers = Vec::new();
    for (row, &label) in rows.iter().zip(labels) {
        let scores = svc.scores(row);
        for other in (0..scores.len()).filter(|&other| other != label) {
            leads.push(&[scores[label] - scores[other]]);
            leads.push(&[scores[other] - scores[label]]);
            answers.extend([true, false]);
        }
    }
    Ok(Logistic::fit(&leads, &answers, 1.0)?.weights[0].max(0.01))
}

impl Fitted {
    pub fn probabilities(&self, row: &[f64]) -> Vec<f64> {
        let row = self.scaler.scale(row);
        match &self.classifier {
            Classifier::Logistic(model) => model.probabilities(&row),
            Classifier::Svm(svc, slope) => {
                let weights: Vec<_> = svc.scores(&row).iter().map(|score| (score * slope).min(50.0).exp()).collect();
                weights.iter().map(|weight| weight / weights.iter().sum::<f64>()).collect()
            }
            Classifier::Trees(trees) => match trees.predict(&row)[..] {
                [up] => vec![1.0 - up, up],
                ref each => each.to_vec(),
            },
        }
    }
}
