//! Bytes to a grid of cells, to a layout, to records with their line numbers.

pub mod consumers;
mod dates;
mod grid;
mod header;
mod heading;
mod input;
pub mod limits;
mod numbers;
mod options;
pub mod posts;
pub mod prices;
mod table;
mod vocabulary;

pub use dates::Dates;
pub use grid::Row;
pub use input::{Input, Unpacked};
pub use numbers::{Numbers, Spelling, value as numeral_value};
pub use options::{Column, DateOrder, Decimal, Options};
pub use table::Table;
pub use vocabulary::undated;

/// A cell's text for a message: quoted, short and safe on a terminal.
pub fn quoted(text: &str) -> String {
    let shown: String = crate::market::words::printable(text).chars().take(40).collect();
    format!("\"{shown}{}\"", if text.chars().count() > 40 { "..." } else { "" })
}
