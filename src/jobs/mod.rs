//! Load, analyse, save: what is stale, what runs first, and who runs it.

pub mod consumers;
pub mod edits;
pub mod exchange;
pub mod groups;
pub mod import;
pub mod impulse;
pub mod ledger;
mod memory;
pub mod outlook;
mod queue;
pub mod review;
pub mod sentiment;
pub mod settings;
pub mod trend;
pub mod watch;
mod work;
mod workers;

pub use memory::keep_little_memory;
pub use queue::{JOBS, Job, JobState, guarded, job_states};
pub use work::{Work, fingerprint};
pub use workers::{Notice, Workers, yield_to_keys};
