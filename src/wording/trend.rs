//! Words for `analysis::trend`.

use std::fmt;

use crate::analysis::trend::NoCall;

impl fmt::Display for NoCall {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}
