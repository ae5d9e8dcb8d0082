//! cropdesk: farm produce prices, their outlook and the mood around them, in a terminal.
//!
//! Data flows one way: file -> `import` -> `store` -> clean series (`market`) -> `analysis` -> report ->
//! `wording` -> `tui`, `cli` or `export`. `jobs` drives the analyses and `methods` does their mathematics.

pub mod analysis;
pub mod catalogue;
pub mod cli;
pub mod config;
pub mod demo;
pub mod export;
pub mod import;
pub mod jobs;
pub mod market;
pub mod methods;
pub mod pull;
pub mod store;
pub mod tui;
pub mod wording;
