//! Words for `analysis::consumers`.

use std::fmt;

use crate::analysis::consumers::NoSegments;

impl fmt::Display for NoSegments {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}
