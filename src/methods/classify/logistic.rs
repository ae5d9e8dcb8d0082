//! Logistic regression with an L2 penalty, on linfa-logistic.

use linfa::DatasetBase;
use linfa::traits::Fit;
use linfa_logistic::LogisticRegression;
use ndarray::ArrayView1;
use serde::{Deserialize, Serialize};

use super::{FitError, Rows};
use crate::methods::least_squares::{LeastSquares, dot};

pub fn sigmoid(margin: f64) -> f64 {
    1.0 / (1.0 + (-margin).exp())
}

/// The odds of yes against no.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Logistic {
    pub weights: Vec<f64>,
    pub intercept: f64,
}

impl Logistic {
    /// `c` is the inverse of the penalty, as in scikit-learn. The rows should be standardised.
    /// Where only one answer occurs, the model gives its smoothed share whatever the row.
    pub fn fit(rows: &Rows, answers: &[bool], c: f64) -> Result<Logistic, FitError> {
        let yes = answers.iter().filter(|&&answer| answer).count();
        if yes == 0 || yes == answers.len() {
            let odds = (yes as f64 + 0.5) / ((answers.len() - yes) as f64 + 0.5);
            return Ok(Logistic { weights: vec![0.0; rows.width()], intercept: odds.ln() });
        }
        // linfa sums the loss over rows, so the tolerance grows with them.
        let settings = LogisticRegression::new().alpha(1.0 / c).gradient_tolerance(1e-5 * rows.len() as f64);
        let fitted = settings.fit(&DatasetBase::new(rows.view(), ArrayView1::from(answers))).map_err(FitError::of)?;
        // linfa's odds are those of the more frequent answer.
        let sign = if fitted.labels().pos.class { 1.0 } else { -1.0 };
        let weights = fitted.params().iter().map(|weight| sign * weight).collect();
        Ok(Logistic { weights, intercept: sign * fitted.intercept() })
    }

    /// What the rows add to offsets, log odds that are already known, which linfa cannot be given. The intercept is
    /// penalised too, so with few rows the offsets stand.
    pub fn fit_with_offsets(rows: &Rows, answers: &[bool], offsets: &[f64], penalty: f64) -> Logistic {
        // Newton's steps can overshoot where the odds are long; a floor on the curvature shortens them.
        const LEAST_CURVATURE: f64 = 0.04;
        let width = rows.width();
        let mut terms = vec![0.0; width + 1];
        let mut padded = vec![1.0; width + 1];
        for _ in 0..20 {
            let mut squares = LeastSquares::new(width + 1);
            for ((row, &answer), offset) in rows.iter().zip(answers).zip(offsets) {
                padded[..width].copy_from_slice(row);
                let added = dot(&terms, &padded);
                let chance = sigmoid(offset + added);
                let curvature = (chance * (1.0 - chance)).max(LEAST_CURVATURE);
                squares.add_weighted(&padded, added + (f64::from(answer) - chance) / curvature, curvature);
            }
            let Some(fit) = squares.solve(penalty) else { break };
            let settled = fit.coefficients.iter().zip(&terms).all(|(new, old)| (new - old).abs() < 0.01);
            terms = fit.coefficients;
            if settled {
                break;
            }
        }
        Logistic { weights: terms[..width].to_vec(), intercept: terms[width] }
    }

    /// The log odds of yes.
    pub fn margin(&self, row: &[f64]) -> f64 {
        dot(&self.weights, row) + self.intercept
    }

    pub fn probability(&self, row: &[f64]) -> f64 {
        sigmoid(self.margin(row))
    }
}

/// Several classes, each against the rest: linfa's multinomial model goes wrong once its logits are large.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OneVsRest(Vec<Logistic>);

impl OneVsRest {
    /// `labels` run from 0 to `classes` - 1.
    pub fn fit(rows: &Rows, labels: &[usize], classes: usize, c: f64) -> Result<OneVsRest, FitError> {
        let against_rest =
            |class: usize| Logistic::fit(rows, &labels.iter().map(|&label| label == class).collect::<Vec<_>>(), c);
        // Of two classes, one is the other's rest.
        (usize::from(classes == 2)..classes).map(against_rest).collect::<Result<_, _>>().map(OneVsRest)
    }

    pub fn probabilities(&self, row: &[f64]) -> Vec<f64> {
        let each: Vec<f64> = self.0.iter().map(|model| model.probability(row).max(f64::MIN_POSITIVE)).collect();
        if let [second] = each[..] {
            return vec![1.0 - second, second];
        }
        let total: f64 = each.iter().sum();
        each.iter().map(|probability| probability / total).collect()
    }
}
