//! The mean price weeks or months ahead, with bands and a record.
//!
//! `prices` cleans a series and `track` runs its own models. `pool` then walks forward through all series, learning
//! the correction (`pooled`), the weights (`blend`) and the `bands`. The `ledger` holds the result.

mod backtest;
mod bands;
mod blend;
mod diagnostics;
mod forecast;
mod issued;
mod ledger;
mod midway;
mod pool;
mod pooled;
mod prices;
mod reason;
mod record;
mod report;
mod season;
mod sentences;
mod settings;
mod sheet;
mod track;

pub use crate::methods::arima::Order;
pub use backtest::{Backtest, Span, Trial};
pub use diagnostics::{ArimaFit, Diagnostics, Stationarity};
pub use forecast::Step;
pub use issued::{Issue, Scored};
pub use ledger::Ledger;
pub use reason::NoForecast;
pub use record::{Errors, Record, Tally};
pub use report::{Check, Glance, Outlook};
pub use season::Season;
pub use settings::{Model, Settings};
pub use track::Track;
