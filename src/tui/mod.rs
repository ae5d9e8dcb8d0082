//! The console: key, then action, then state, then a pure view.

mod actions;
mod app;
mod desk;
mod errands;
mod frame;
mod keymap;
pub mod paint;
mod prompt;
mod run;
mod tab;
pub mod tabs;
pub mod terminal;
pub mod theme;

pub use actions::Request;
pub use app::App;
pub use desk::Desk;
pub use errands::Slot;
pub use run::run;
pub use tab::{Binding, Step, Tab, bind};
pub use tabs::{Destination, TabName};
pub use terminal::Key;
