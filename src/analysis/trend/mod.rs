//! Trend calls: will the next week (or month) average above the last one, and how far can that be trusted?
//!
//! Every call, live or in a backtest, comes from `Caller::calls`, and reads nothing later than its origin.

mod backtest;
mod baselines;
mod caller;
mod classes;
mod issued;
mod model;
pub mod paper;
mod pool;
mod pooled;
mod reason;
mod report;
mod score;
mod steps;
mod wording;

pub use backtest::{Backtest, Checked, Window};
pub use caller::{Call, Caller};
pub use classes::{Class, Classes, Cuts, FixedCuts};
pub use issued::{IssuedCall, IssuedRecord, Verdict};
pub use model::{Model, Settings};
pub use pool::{Mood, Moods, Pool};
pub use pooled::{Driver, Festival, Pooled, Theme};
pub use reason::NoCall;
pub use report::{Picture, Report};
pub use score::{Score, Tenth};
