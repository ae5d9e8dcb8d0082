//! Learning from dense rows: regressions and boosted trees.

mod encoding;
mod logistic;
mod ridge;
mod rows;
mod trees;
mod vector_trees;
mod weibull;

pub use encoding::{Encoded, Encoder};
pub use logistic::{Logistic, OneVsRest, sigmoid};
pub use ridge::{Moments, Ridge};
pub use rows::{Rows, Scaler};
pub use trees::{Boosting, Loss, Splits, Trees};
pub use vector_trees::{Schedule, VectorTrees};
pub use weibull::{Covariates, Weibull, WeibullRegression};

/// `Ridge` and `VectorTrees` learn this many targets at once.
pub const OUTPUTS: usize = 6;
pub type Outputs = [f32; OUTPUTS];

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
