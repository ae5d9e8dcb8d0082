//! The file reader, the import commands, the watched folder and the Data tab.

mod cases;
mod cells;
mod commands;
mod data_tab;
mod formats;
mod fuzz;
mod hints;
mod indicators;
mod limits;
mod properties;
mod publishers;
mod questions;
mod reader;
mod shapes;
#[path = "../support/mod.rs"]
mod support;
