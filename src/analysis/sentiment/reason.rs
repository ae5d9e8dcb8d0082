//! Why there is no result.

use serde::{Deserialize, Serialize};

use super::Learner;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoIndex {
    NoPosts,
    /// With the largest of the topics that there are.
    NoTopic {
        wanted: String,
        topics: Vec<String>,
    },
    NoLabels,
    Unfitted(Learner),
}
