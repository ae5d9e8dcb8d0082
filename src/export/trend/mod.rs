//! Trend calls, their scores and the indicators as tables.

mod calls;
mod indicators;
mod scores;

pub use calls::{
    call_cells, call_columns, class_cell, horizons_table, issued_table, reports_table, scored_cells, scored_columns,
};
pub use indicators::{figures_table, indicators_table};
pub use scores::{calibration_table, confusion_table, experiments_summary, experiments_table, scores_table};
