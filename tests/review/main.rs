#[path = "../support/mod.rs"]
mod support;

mod alerts;
mod bulletins;
mod commands;
mod exchange;
mod indicators;
mod lateness;
mod markets;
mod models;
mod replay;
mod samples;
mod today_tab;
mod typing;
