//! Which prices behave alike, how long each tends to hold still, and when that changed.
//!
//! Each series gets a small `Study`, and `Report` groups the studies. Curves and plots are large and quick to
//! make, so a `CloseUp` makes them when they are asked for.

mod change;
mod choice;
mod close_up;
mod grouping;
mod naming;
mod plot;
mod reason;
mod report;
mod settings;
mod study;
mod track;

pub use change::Change;
pub use close_up::{CloseUp, Curves, Epoch};
pub use grouping::{Basis, Branch, Group, Grouping, Outline};
pub use plot::{Plot, Window};
pub use reason::NoGroup;
pub use report::{Member, Panel, Report, Skipped};
pub use settings::{Clustering, Recipe, Settings, read};
pub use study::{EpochSpreads, Spread, Study};

pub use crate::methods::cluster::Cut;
pub use crate::methods::rqa::{Embedding, Measures, Metric};
