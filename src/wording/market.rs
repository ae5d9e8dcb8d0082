//! Words for the market's own types.

use std::fmt;

use crate::catalogue::{Label, label, list, say};
use crate::market::words::Expected;
use crate::market::{Lacking, NoMatch, SeriesKey, Suspect};

impl SeriesKey {
    /// "Rs/kg", or as much of that as is known.
    pub fn price_unit(&self) -> String {
        match (self.currency.is_empty(), self.unit.is_empty()) {
            (false, false) => format!("{}/{}", self.currency, self.unit),
            (true, false) => say!(series_per_unit, unit = self.unit),
            _ => self.currency.clone(),
        }
    }
}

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

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Expected::Date => say!(expected_date),
            Expected::OneOf(choices) => say!(expected_one_of, choices = choices.join(", ")),
        })
    }
}

impl std::error::Error for Expected {}
