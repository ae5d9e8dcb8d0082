//! Why there is no result.

use serde::{Deserialize, Serialize};

use super::Variable;
use crate::market::Every;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoResponse {
    /// No price series goes with a topic's posts.
    Unpriced,
    TooMany,
    NamedTwice(String),
    /// A series or indicator has longer periods than those asked for.
    TooCoarse {
        name: String,
        own: Every,
        wanted: Every,
    },
    NothingInCommon(Every),
    TooShort {
        needs: usize,
        has: usize,
        every: Every,
        of_posts: bool,
        lags: usize,
    },
    Constant(Variable, Every),
    Collinear,
    Breakdown,
}
