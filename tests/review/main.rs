#[path = "../support/mod.rs"]
mod support;

mod alerts;
mod anomalies;
mod bulletins;
mod commands;
mod country;
mod items;
mod lateness;
mod models;
mod replay;
mod samples;
mod supply;
mod today_tab;
mod typing;
