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

use support::Office;

/// Four simulated crops over three years: enough for every tab, and quick to analyse.
fn small_market() -> Office {
    let office = Office::new();
    office.add(&cropdesk::demo::prices::simulate("2019-06-30".parse().unwrap())[..4]);
    office
}
