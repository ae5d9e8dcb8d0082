//! Reports as tables, and tables as text, CSV, JSON, workbooks and bulletins.

pub mod bulletin;
mod column;
pub mod consumers;
pub mod country;
mod files;
pub mod groups;
pub mod impulse;
pub mod leaders;
pub mod outlook;
pub mod prices;
mod printer;
pub mod review;
pub mod sentiment;
mod table;
pub mod trend;

pub use column::Column;
pub(crate) use column::column;
pub use files::{Readers, save, workbook};
pub use printer::{Format, Printer};
pub use table::{Cell, Table, Tabulation, Tone};
