//! Load, analyse, save: what is stale, what runs first, and who runs it.

mod cache;
pub mod consumers;
pub mod country;
pub mod edits;
pub mod exchange;
pub mod families;
pub mod gateway;
pub mod groups;
pub mod import;
pub mod impulse;
mod job;
mod lens;
mod memory;
pub mod outlook;
pub mod pull;
mod queue;
pub mod quotes;
pub mod records;
pub mod review;
pub mod sentiment;
mod setting;
pub mod settings;
pub mod trend;
pub mod watch;
mod work;
mod workers;

pub use cache::{Cache, SeriesCache, fingerprint};
pub use job::{Job, JobState, guarded};
pub use lens::{By, Lens};
pub use memory::keep_little_memory;
pub use queue::{all_jobs, job_states};
pub use setting::{AnySetting, Setting};
pub use work::Work;
pub use workers::{Notice, Workers, yield_to_keys};
