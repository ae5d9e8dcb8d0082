//! Learning from dense rows: logistic regression and boosted trees.

mod logistic;
mod rows;
mod trees;

pub use logistic::{Logistic, OneVsRest, sigmoid};
pub use rows::{Rows, Scaler};
pub use trees::{Boosting, Goal, Splits, Trees};

/// Why a model could not be fitted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FitError(pub String);

impl FitError {
    pub(super) fn of(cause: impl ToString) -> FitError {
        FitError(cause.to_string())
    }
}

/// The place of the highest value; the first of equals.
pub fn likeliest(values: &[f64]) -> usize {
    (0..values.len()).fold(0, |best, at| if values[at] > values[best] { at } else { best })
}
