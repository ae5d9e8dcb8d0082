//! Which prices behave alike, how long each tends to hold still, when that changed, and which move together.
//!
//! Each series gets a small `Study`, and `Report` groups the studies. Curves and plots are large and quick to
//! make, so a `CloseUp` makes them when they are asked for.

mod change;
mod choice;
mod close_up;
mod grouping;
mod plot;
mod reason;
mod record;
mod report;
mod settings;
mod study;
mod temper;
pub mod together;

pub use change::{Change, just_changed};
pub use close_up::{CloseUp, Curves, Epoch};
pub use grouping::{Basis, Branch, Group, Grouping, Outline};
pub use plot::{Plot, Window};
pub use reason::NoGroup;
pub use report::{Agreement, Member, Panel, Report, Skipped};
pub use settings::{Clustering, Recipe, Settings};
pub use study::{Caution, EpochSpreads, Spread, Study};
pub use temper::{Degree, Temper};

pub use crate::methods::cluster::Cut;
pub use crate::methods::rqa::{Embedding, Measures, Metric};
