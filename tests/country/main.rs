//! The clean series, and what is built from many markets: combined series, other terms, baskets and margins.

#[path = "../support/mod.rs"]
mod support;

mod cleaning;
mod combining;
mod commands;
mod planted;
mod real_data;
mod simulated;
