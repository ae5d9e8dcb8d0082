//! How one command or view looks at the series: combined or as quoted, and in what money.

use anyhow::{Result, anyhow, bail};
use rayon::prelude::*;

use crate::catalogue::say;
use crate::market::{Day, Indicator, Series, Summary, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum By {
    /// One price for each region
    Region,
    /// One price for all markets
    All,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lens {
    /// None selects the markets' own series.
    pub by: Option<By>,
    /// Selects only from the user's watchlist.
    pub watched: bool,
    pub terms: Terms,
    /// Other terms use only the figures that had been published by this day.
    pub as_of: Option<Day>,
}

impl Lens {
    pub fn in_terms(terms: Terms) -> Lens {
        Lens { terms, ..Lens::default() }
    }

    pub(super) fn changes_prices(&self) -> Option<(&Terms, Option<Day>)> {
        (!self.terms.is_as_quoted()).then_some((&self.terms, self.as_of))
    }

    pub(super) fn selects(&self, series: &Summary) -> bool {
        match self.by {
            None => self.watched || !series.is_combined(),
            Some(By::Region) => series.is_combined() && !series.region.is_empty(),
            Some(By::All) => series.is_combined() && series.region.is_empty(),
        }
    }

    /// Those that can be given in the lens's terms. It is an error if none can.
    pub(super) fn convert(&self, series: Vec<Series>, indicators: &[Indicator]) -> Result<Vec<Series>> {
        let Some(first) = series.first().filter(|_| !self.terms.is_as_quoted()) else { return Ok(series) };
        let convert = |series: &Series| self.terms.conversion(&series.key, indicators).ok()?.series(series);
        let converted: Vec<_> = series.par_iter().filter_map(convert).collect();
        if converted.is_empty() {
            self.terms.conversion(&first.key, indicators).map_err(|lacking| anyhow!(lacking))?;
            bail!(say!(terms_out_of_reach));
        }
        Ok(converted)
    }
}
