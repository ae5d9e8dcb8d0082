//! Fetching from publishers: requests out, and checked rows back. It knows nothing of the store.

mod failure;
mod harvest;
mod http;
mod publisher;
mod records;
mod reply;
mod secrets;
mod template;

pub use failure::Failure;
pub use harvest::{Harvest, Seen};
pub use http::{Client, Validators, web_address};
pub use publisher::Publisher;
pub use records::{Gathered, Records};
pub use secrets::{Key, holds_a_secret};
pub use template::Values;
