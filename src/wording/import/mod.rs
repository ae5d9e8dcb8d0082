//! An import's questions, what it understood, and why it skips a line.

mod question;
mod sample;
mod skip;

pub use sample::{indicator_line, quote_line, roles_line};
