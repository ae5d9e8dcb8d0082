//! Posts in; how bullish they are and how much they are read, by product and period, out.

mod counts;
mod evaluate;
mod index;
mod judge;
mod reason;
mod topics;

pub use counts::{PostCounts, Topic};
pub use evaluate::{Evaluation, Learner, evaluate};
pub use index::{Index, Period, Turn, price_changes, whole_periods};
pub use judge::{Example, Judge, Judged};
pub use reason::NoIndex;
pub use topics::{EVERY_POST, Topics};

pub use crate::methods::text::word2vec::Proposal;
pub use crate::methods::text::{Departure, FEWEST_EXAMPLES, Training, Validation};
