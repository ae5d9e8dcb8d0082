//! Words for `analysis::sentiment`.

use std::fmt;

use crate::analysis::sentiment::NoIndex;

impl fmt::Display for NoIndex {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}
