//! The daily review: how each price stands, what calls for attention, and what to send out.

mod alert;
mod bulletin;
mod figures;
mod indicators;
mod lateness;
mod markets;
pub mod model_alerts;
mod moves;
mod price_alerts;
mod queue;
mod report;
mod weights;

pub use alert::{Alert, Kind, Mark};
pub use bulletin::{Bulletin, Coverage, Entry};
pub use figures::Figures;
pub use indicators::{Indicator, Score};
pub use lateness::Rhythm;
pub use markets::{Across, Member, Panel};
pub use queue::{Reader, Today};
pub use report::{Bounds, Review, Standing};
pub use weights::{USUAL_WEIGHTS, kilograms};
