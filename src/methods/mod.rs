//! Mathematics: slices in, values out.

pub mod arima;
pub mod classify;
pub mod cluster;
pub mod correlation;
pub mod error_correction;
pub mod gsom;
pub mod least_squares;
pub mod rqa;
pub mod stats;
pub mod svm;
pub mod text;
pub mod timeseries;
pub mod tvp_var;
pub mod vmd;
