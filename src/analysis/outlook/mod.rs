//! The mean price weeks or months ahead, from the latest price, with bands and a record.
//!
//! A `panel` holds the period `means` of all series of one rhythm. From each series' own past and its `peers` come the
//! `signals`, which the `pooled` regression weighs; its errors give the `bands`. A `replay` does all that at every
//! period end so far, and leaves a `basis` for each series. A new day needs only that and the quotes since (`midway`).

mod agreement;
mod backtest;
mod bands;
mod basis;
mod context;
mod diagnostics;
mod festive;
mod fitted;
mod issued;
mod means;
mod midway;
mod origins;
mod panel;
mod peers;
mod pool;
mod pooled;
mod projection;
mod reason;
mod record;
mod replay;
mod report;
mod season;
mod settings;
mod signals;
mod skill;

pub use crate::methods::arima::Order;
pub use agreement::LEVEL;
pub use backtest::{Backtest, Span, Trial};
pub use basis::Bases;
pub use diagnostics::{ArimaFit, Diagnostics, Parts, Stationarity};
pub use fitted::Fitted;
pub use issued::{Issue, Scored};
pub use origins::Origins;
pub use projection::Step;
pub use reason::NoForecast;
pub use record::{Errors, Record, Score};
pub use replay::Replay;
pub use report::{Check, Glance, Latest, Note, Outlook};
pub use season::Season;
pub use settings::{Model, Settings};
pub use signals::Driver;
