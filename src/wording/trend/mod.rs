//! Trend calls in the desk's words, the same in the console and from the command.

mod answer;
mod reasons;
mod record;
mod terms;

pub use answer::{answer, class_in_figures, surge_record, surge_warning, time_ahead};
pub use reasons::{indicators, reason};
pub use record::{advice, advice_in_short, caution, issued_summary, prices_record, record, verdict};
pub use terms::{against_label, class_label, lean_label, model_title, trial_title, verdict_label};
