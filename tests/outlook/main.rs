//! The outlook: its methods against other tools' values, the analysis on simulated markets, the commands and the tab.

mod arima;
mod awkward;
mod forecasts;
mod issued;
mod samples;
mod timeseries;
