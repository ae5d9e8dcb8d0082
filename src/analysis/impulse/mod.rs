//! What follows a rise in bullishness, in attention, in another market's price or in an indicator, and how that
//! changes with time.

mod finding;
mod fit;
mod panel;
mod reason;
mod report;
mod season;

pub use finding::{Effect, Finding, SOON, Stretch, Timing};
pub use fit::{MOST_LAGS, Settings, analyse};
pub use panel::{MOST_VARIABLES, Panel, Source, Variable, VariableKind};
pub use reason::NoResponse;
pub use report::{Check, Drifting, Impulse, Pair, Parameter, SHOWN_HORIZONS};
pub use season::Season;

pub use crate::methods::tvp_var::constant::{LagScore, RecursiveResidual};
pub use crate::methods::tvp_var::{Band, HORIZONS, Prior, UnknownPrior};
