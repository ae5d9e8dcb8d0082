//! Words for the market's own types.

use crate::catalogue::{Label, label};
use crate::market::Suspect;

impl Suspect {
    pub fn reason(self) -> Label {
        match self {
            Suspect::OutsideRange => label!(suspect_outside_range),
            Suspect::Jump => label!(suspect_jump),
        }
    }
}
