//! Posts in; how bullish they are and how much they are read, by product and period, out.

mod evaluate;
mod index;
mod judge;
mod ledger;
mod reason;
mod topics;

pub use evaluate::{Evaluation, Score, evaluate};
pub use index::{Index, Period, Turn, log_changes, whole_periods};
pub use judge::{Example, Judge, Judged, Learned, Proposal, Verdict, is_advert};
pub use ledger::{Ledger, Topic};
pub use reason::NoIndex;
pub use topics::{EVERY_POST, Topics};
