//! Trend calls: will the price be higher or lower in 1, 2 and 4 weeks (or months), and how far can that be trusted?
//!
//! Every call, live or in a backtest, comes from `Subject::calls`, and reads nothing later than its origin.

mod backtest;
mod baselines;
mod call;
mod classes;
mod features;
mod forecaster;
mod issued;
mod labels;
mod learned;
mod panel;
pub mod paper;
mod picture;
mod reason;
mod record;
mod report;
mod score;
mod settings;
mod timeline;

pub use backtest::{Backtest, ScoredCall, Window};
pub use call::{Call, Forecast, Lean, SURGE};
pub use classes::{Class, Classes, Cuts, FixedCuts};
pub use features::Theme;
pub use forecaster::Forecaster;
pub use issued::{Issue, JudgedCall, Verdict};
pub use learned::{Cause, Driver, LearnedModel};
pub use panel::{Panel, PostCount, PostCounts};
pub use picture::Picture;
pub use reason::NoCall;
pub use record::{Record, Records};
pub use report::{Brief, Horizon, Report, SurgeWarning};
pub use score::{PriceScore, Score, SurgeRecord};
pub use settings::{Against, Ahead, Model, Question, Settings};
pub use timeline::called;
