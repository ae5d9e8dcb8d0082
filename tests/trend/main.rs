mod classes;
mod commands;
mod console;
mod honesty;
mod indicators;
mod issued;
mod learners;
mod learning;
mod markets;
mod peers;
mod simulated;
#[path = "../support/mod.rs"]
mod support;
