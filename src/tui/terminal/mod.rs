//! The terminal itself: its modes, its keys, and the bytes that redraw it.

mod clipboard;
mod encoder;
mod keyboard;
mod link;
mod modes;

pub use clipboard::{clipboard_sequence, copy_to_tmux};
pub use encoder::Encoder;
pub use keyboard::{Decoder, Input, Key, listen};
pub use link::Link;
pub use modes::Modes;
