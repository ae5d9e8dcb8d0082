//! Words for `analysis::outlook`.

use std::fmt;

use crate::analysis::outlook::NoForecast;

impl fmt::Display for NoForecast {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}
