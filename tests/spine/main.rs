//! The store, the commands around it, and the console's frame.

mod prices_tab;
#[path = "../support/mod.rs"]
mod support;
