//! Words for `analysis::groups`.

use std::fmt;

use crate::analysis::groups::NoGroup;

impl fmt::Display for NoGroup {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}
