//! What follows a rise in bullishness, in attention or in another market's price, and how that changes with time.

mod answer;
mod fit;
mod panel;
mod reason;
mod report;

pub use fit::{MOST_LAGS, Settings, analyse};
pub use panel::{MOST_SERIES, Panel};
pub use reason::NoResponse;
pub use report::{Check, Impulse, Parameter, SHOWN_HORIZONS};

pub use crate::methods::tvp_var::constant::{LagScore, RecursiveResidual};
pub use crate::methods::tvp_var::{Band, HORIZONS, Prior};
