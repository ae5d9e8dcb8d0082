//! Quotes as `prices` lists them: each as it was given, marked where analyses leave it out; or the means of the rest.

use std::ops::RangeInclusive;

use anyhow::{Result, anyhow};

use super::{Lens, Work};
use crate::market::{Day, Every, Indicator, Quote, Series, Summary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Suspect,
    Excluded,
}

pub struct Listed {
    pub quote: Quote,
    pub mark: Option<Mark>,
    /// Behind a combined price; of a mean, the most on any day.
    pub markets: Option<usize>,
}

pub struct Listing<'a> {
    work: &'a Work<'a>,
    as_quoted: Work<'a>,
    indicators: Vec<Indicator>,
    dates: RangeInclusive<Day>,
    every: Option<Every>,
}

impl<'a> Listing<'a> {
    pub fn new(work: &'a Work<'a>, dates: RangeInclusive<Day>, every: Option<Every>) -> Result<Listing<'a>> {
        Ok(Listing {
            work,
            as_quoted: work.through(Lens::default()),
            indicators: work.known_indicators()?,
            dates,
            every,
        })
    }

    /// The period that a series is listed by.
    pub fn every(&self, series: &Summary) -> Every {
        self.every.unwrap_or_default().max(series.key.every)
    }

    pub fn of(&self, summary: &Summary) -> Result<Vec<Listed>> {
        let every = self.every(summary);
        let averaged = self.every == Some(every) && every != Every::Day;
        let mut listed = if summary.is_combined() {
            combined(&*self.work.series(summary)?)
        } else {
            self.of_market(summary, averaged)?
        };
        listed.retain(|listed| self.dates.contains(&listed.quote.day));
        if !averaged {
            return Ok(listed);
        }
        let periods = listed.chunk_by(|a, b| every.period(a.quote.day) == every.period(b.quote.day));
        let mean = |period: &[Listed]| Listed {
            quote: Quote::resample(&period.iter().map(|listed| listed.quote).collect::<Vec<_>>(), every)[0],
            mark: None,
            markets: period.iter().filter_map(|listed| listed.markets).max(),
        };
        Ok(periods.map(mean).collect())
    }

    /// For a mean, quotes that are left out go, and the rest are brought to the currency of their period's end.
    fn of_market(&self, summary: &Summary, averaged: bool) -> Result<Vec<Listed>> {
        let series = self.as_quoted.current_series(summary.id)?;
        let conversion =
            self.work.lens().terms.conversion(&series.key, &self.indicators).map_err(|lacking| anyhow!(lacking))?;
        let every = self.every(summary);
        let real = conversion.cpi.is_some();
        let listed = |quote: Quote| {
            let mark = match series.doubts.binary_search_by_key(&quote.day, |doubt| doubt.day) {
                Ok(_) => Some(Mark::Suspect),
                Err(_) => series.history.all().days.binary_search(&quote.day).is_err().then_some(Mark::Excluded),
            };
            // A price index runs on through a change of currency, so real prices are all in the latest one.
            let wanted = match (real, averaged) {
                (true, _) => 1.0,
                (false, true) => series.scale_on(every.end(every.period(quote.day))),
                (false, false) => series.scale_on(quote.day),
            };
            let quote = conversion.quote(quote.scaled(wanted / series.scale_on(quote.day)))?;
            (mark.is_none() || !averaged).then_some(Listed { quote, mark, markets: None })
        };
        Ok(self.work.store.marked_quotes(series.id)?.into_iter().filter_map(|(quote, _)| listed(quote)).collect())
    }
}

fn combined(series: &Series) -> Vec<Listed> {
    let counted = series.history.all().iter().zip(&series.markets);
    counted.map(|(quote, &markets)| Listed { quote, mark: None, markets: Some(markets as usize) }).collect()
}
