//! Bytes to a grid of cells, to a layout, to records with their line numbers.

mod captions;
mod columns;
pub mod consumers;
mod dates;
mod footnote;
mod grid;
mod header;
mod heading;
pub mod indicators;
mod input;
pub mod limits;
mod numbers;
mod options;
pub mod posts;
pub mod prices;
mod question;
mod role;
mod table;
mod vocabulary;
mod when;

pub use dates::Dates;
use dates::spacing;
pub use grid::Row;
pub use input::{Input, Unpacked};
pub use numbers::{Numbers, Spelling, value as numeral_value};
pub use options::{Across, Column, DateOrder, Decimal, Hidden, Options, Repeats};
pub use question::{Answer, ColumnList, ColumnName, Hint, Question, Unclear};
pub use role::Role;
pub use table::Table;
pub use vocabulary::undated;

/// A cell's text for a message: quoted, short and safe on a terminal.
pub fn quoted(text: &str) -> String {
    crate::market::Excerpt::from(text).to_string()
}
