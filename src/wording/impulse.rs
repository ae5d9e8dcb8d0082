//! Words for `analysis::impulse`.

use std::fmt;

use crate::analysis::impulse::NoResponse;

impl fmt::Display for NoResponse {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}
