//! Reports, reasons and alerts as sentences. The analyses give figures; only this layer words them.

pub mod consumers;
pub mod country;
pub mod groups;
pub mod import;
pub mod impulse;
mod market;
pub mod outlook;
pub mod prices;
mod reason;
pub mod review;
pub mod sentiment;
pub mod store;
pub mod trend;

pub use crate::catalogue::calendar;
