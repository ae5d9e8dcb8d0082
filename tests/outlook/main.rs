//! The outlook: its methods against other tools' values, the analysis on simulated markets, the commands and the tab.

mod agreement;
mod arima;
mod awkward;
mod commands;
mod festivals;
mod forecasts;
mod issued;
mod plausible;
mod samples;
mod staples;
#[path = "../support/mod.rs"]
mod support;
mod tab;
mod timeseries;
