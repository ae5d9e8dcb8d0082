//! The growing map, consumer tables, segments, behaviour, and their command and tab.

mod behaviour;
mod columns;
mod gsom;
mod identity;
mod lapsed;
mod real_data;
mod segments;
mod simulated;
#[path = "../support/mod.rs"]
mod support;
mod surveys;
mod tab;
mod tables;
