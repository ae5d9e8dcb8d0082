//! Recurrence analysis and clustering, from the kernel to the console.

mod brute_force;
mod cluster;
mod command;
mod console;
mod grouping;
mod leaders;
mod reference;
mod series;
mod simulated;
#[path = "../support/mod.rs"]
mod support;
mod together;
