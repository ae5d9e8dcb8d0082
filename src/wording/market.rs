//! Words for the market's own types.

use std::fmt;

use crate::catalogue::{Label, label, list, say};
use crate::market::{Lacking, NoMatch, Suspect};

impl Suspect {
    pub fn reason(self) -> Label {
        match self {
            Suspect::OutsideRange => label!(suspect_outside_range),
            Suspect::Jump => label!(suspect_jump),
        }
    }
}

impl fmt::Display for NoMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nearest = list(self.nearest.iter().map(|name| format!("\"{name}\"")));
        f.write_str(&say!(series_no_match, filter = self.filter, nearest))
    }
}

impl fmt::Display for Lacking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Lacking::Cpi { currency } => say!(terms_no_cpi, currency, named = !currency.is_empty()),
            Lacking::Rate { currency } => say!(terms_no_rate, currency, named = !currency.is_empty()),
        })
    }
}
