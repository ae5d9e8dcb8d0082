//! The store, the commands around it, and the console's frame.

mod architecture;
mod commands;
mod console;
mod encoder;
mod exits;
mod keyboard;
mod languages;
mod lists;
mod prices_tab;
mod real_data;
mod slow_link;
#[path = "../support/mod.rs"]
mod support;
mod terminals;
mod workers;
