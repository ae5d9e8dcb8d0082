//! Why a table gives no segments, prediction or comparison.

use serde::{Deserialize, Serialize};

use super::{Kind, Variable};
use crate::market::consumers::Unknown;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoSegments {
    TooFew {
        consumers: usize,
        needed: usize,
    },
    NothingToMap,
    NoColumn(Unknown),
    Unfit {
        column: String,
        kind: Kind,
        purpose: Purpose,
    },
    TooManyAnswers {
        column: String,
        most: usize,
    },
    NoClues {
        column: String,
    },
    TooFewToPredict {
        consumers: usize,
        needed: usize,
    },
    NoFit,
    NoChannel,
    NoIncome,
    /// A file of newcomers has none of the map's columns, such as these.
    OtherColumns(Vec<String>),
    NoDatedPurchases,
}

/// What a column was wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    Map,
    Channel,
    Cross,
    Prediction,
}

impl Variable {
    pub(super) fn unfit(&self, purpose: Purpose) -> NoSegments {
        NoSegments::Unfit { column: self.name.clone(), kind: self.kind, purpose }
    }
}
