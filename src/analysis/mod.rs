//! Market data and settings in, a serialisable report out.

pub mod consumers;
pub mod country;
pub mod groups;
pub mod impulse;
pub mod leaders;
mod outcome;
pub mod outlook;
pub mod prices;
pub mod review;
pub mod sentiment;
pub mod trend;

pub use outcome::{Outcome, Progress, Reason};
