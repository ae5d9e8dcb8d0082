//! Gradient-boosted trees. This is the only file that knows hessboost.

use hessboost::objective::Multiclass;
use hessboost::prelude::{
    BoostedModel, DMatrix, HessboostError, Iterations, ModelFormat, Objective, RegLoss, TrainingParams, TreeMethod,
    train,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{FitError, Rows};

/// What the targets are, and so what a prediction is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    /// Any numbers; predicts their mean.
    Squared,
    /// From 0 to 1; predicts the probability of 1.
    Logistic,
    /// Whole numbers below this count; predicts a probability for each.
    Softmax(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Splits {
    /// Tries every value, and gives the trees of XGBoost's `exact` method. For up to a few thousand rows.
    Exact,
    /// Tries the edges of this many bins per column.
    Bins(usize),
}

/// The defaults are XGBoost's, with exact splits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boosting {
    pub rounds: usize,
    pub depth: usize,
    pub rate: f64,
    /// The least curvature in a leaf: rows for `Squared`, and about a quarter of the rows for `Logistic`.
    pub min_leaf: f64,
    /// The L2 penalty on leaf values.
    pub penalty: f64,
    pub row_share: f64,
    pub column_share: f64,
    pub splits: Splits,
}

impl Default for Boosting {
    fn default() -> Boosting {
        Boosting {
            rounds: 100,
            depth: 6,
            rate: 0.3,
            min_leaf: 1.0,
            penalty: 1.0,
            row_share: 1.0,
            column_share: 1.0,
            splits: Splits::Exact,
        }
    }
}

/// The same for the same rows on any number of threads. Rows may hold NaN, but nothing infinite.
#[derive(Clone, Debug)]
pub struct Trees(BoostedModel);

impl From<HessboostError> for FitError {
    fn from(error: HessboostError) -> FitError {
        FitError::of(error)
    }
}

impl Trees {
    pub fn fit(rows: &Rows, targets: &[f64], loss: Loss, boosting: &Boosting) -> Result<Trees, FitError> {
        let objective = match loss {
            Loss::Squared => Objective::SquaredError(RegLoss::default()),
            Loss::Logistic => Objective::BinaryLogistic(RegLoss::default()),
            Loss::Softmax(count) => Objective::Softprob(Multiclass::new(count)?),
        };
        let settings = TrainingParams::builder()
            .objective(objective)
            .max_depth(boosting.depth)
            .eta(boosting.rate)
            .min_child_weight(boosting.min_leaf)
            .lambda(boosting.penalty)
            .subsample(boosting.row_share)
            .colsample_bytree(boosting.column_share);
        let settings = match boosting.splits {
            Splits::Exact => settings.tree_method(TreeMethod::Exact),
            Splits::Bins(count) => settings.tree_method(TreeMethod::Hist).max_bin(count),
        };
        let targets: Vec<f32> = targets.iter().map(|&target| target as f32).collect();
        Ok(Trees(train(&settings.build()?, &matrix(rows)?.with_labels(&targets)?, boosting.rounds)?))
    }

    /// One value, or one for each class. NaN for a row that cannot be read.
    pub fn predict(&self, row: &[f64]) -> Vec<f64> {
        self.predict_all(&Rows::of(row.len(), [row]))
    }

    /// As `predict`, row after row, and much faster for many.
    pub fn predict_all(&self, rows: &Rows) -> Vec<f64> {
        match self.0.predict_rows(&rows.narrowed(), Iterations::Best) {
            Ok(predictions) => widened(predictions.as_slice()),
            Err(_) => vec![f64::NAN; rows.len() * self.0.prediction_width()],
        }
    }
}

fn matrix(rows: &Rows) -> Result<DMatrix, HessboostError> {
    DMatrix::from_dense_vec(rows.narrowed(), rows.len(), rows.width())
}

fn widened(values: &[f32]) -> Vec<f64> {
    values.iter().copied().map(f64::from).collect()
}

impl Serialize for Trees {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.encode(ModelFormat::Binary).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Trees {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Trees, D::Error> {
        let bytes = Vec::<u8>::deserialize(deserializer)?;
        BoostedModel::decode(bytes, ModelFormat::Binary).map(Trees).map_err(de::Error::custom)
    }
}
