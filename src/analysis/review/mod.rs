//! The daily review: how each price stands, what calls for attention, and what to send out.

mod alert;
mod anomaly;
pub mod bulletin;
mod figures;
mod finding;
mod gauge;
mod importance;
mod items;
mod lateness;
pub mod model_alerts;
mod moves;
mod price_alerts;
mod pulse;
mod queue;
mod report;
mod standing;
mod supply;

pub use alert::{Alert, Mark};
pub use anomaly::{Anomaly, NoScore, Phase, Score, Scored, Scores};
pub use figures::Figures;
pub use finding::{Crossing, Finding, Kind, Lateness, Move, Span, Version};
pub use items::{Item, Subject};
pub use lateness::{ClosedDays, Rhythm};
pub use pulse::Pulse;
pub use queue::{Reader, Today};
pub use report::{FromModels, Review, SeriesSet};
pub use standing::{Bounds, Scope, Standing};
