//! Where a market is.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// Empty if it is not known.
    pub region: String,
    /// In degrees, north and east positive.
    pub latitude: Option<f64>,
    pub longitude: Option<f64>,
}
