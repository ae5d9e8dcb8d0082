//! The one way from the store's quotes to the clean series that analyses, views and bulletins read.

use std::cell::OnceCell;

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;

use super::work::once;
use super::{Cache, Job, Work, fingerprint};
use crate::catalogue::{label, list, say};
use crate::market::{CurrencyChanges, Market, Series, Summary, select};
use crate::store::Store;

/// Keeps what the console needs to show one series without reading all the others.
pub const JOB: Job = Job::new("Series", label!(job_series), 1, run);

const CURRENCY_CHANGES: Cache<CurrencyChanges> = Cache::new("currency-changes", 1);

/// Each part is read on first use.
#[derive(Default)]
pub(super) struct Loaded {
    summaries: OnceCell<Vec<Summary>>,
    market: OnceCell<(Market, CurrencyChanges)>,
}

fn run(work: &Work) -> Result<()> {
    CURRENCY_CHANGES.get(work, "", work.market_digest()?, || Ok(work.load()?.1.clone())).map(drop)
}

/// Every series that lists show. It reads no quotes.
pub fn summaries(store: &Store) -> Result<Vec<Summary>> {
    let mut summaries = store.summaries()?;
    for summary in &mut summaries {
        summary.family = summary.key.product.clone();
    }
    Ok(summaries)
}

impl Work<'_> {
    /// They are never newer than `market`, or an old result would pass for a current one.
    pub fn summaries(&self) -> Result<&[Summary]> {
        once(&self.loaded.summaries, || summaries(self.store)).map(Vec::as_slice)
    }

    /// Changes whenever `market` would, and reads no quotes: the inputs of a result that is about all series.
    pub fn market_digest(&self) -> Result<u64> {
        let each = self.summaries()?.iter();
        let each = each.map(|series| (series.id, &series.name, &series.key, &series.region, series.digest));
        Ok(fingerprint(each.collect::<Vec<_>>()))
    }

    /// Every series, clean.
    pub fn market(&self) -> Result<&Market> {
        Ok(&self.load()?.0)
    }

    fn load(&self) -> Result<&(Market, CurrencyChanges)> {
        once(&self.loaded.market, || {
            let raw = self.store.snapshot(|| {
                self.revision()?;
                self.summaries()?;
                self.store.raw_market(&self.store.summaries()?)
            })?;
            let changes = CurrencyChanges::find(&raw);
            let series = raw.into_par_iter().map(|raw| raw.clean(&changes).into()).collect();
            Ok((Market { series, indicators: Vec::new() }, changes))
        })
    }

    /// One series of `market`.
    pub fn series(&self, summary: &Summary) -> Result<&Series> {
        self.market()?.get(summary.id).with_context(|| say!(series_gone))
    }

    /// One series, for a view that must answer a key. What it takes from other series is as the job last left it.
    pub fn quick_series(&self, summary: &Summary) -> Result<Series> {
        let changes = CURRENCY_CHANGES.last(self, "")?.unwrap_or_default();
        let series = self.store.raw_series(summary)?.clean(&changes);
        ensure!(!series.history.all().is_empty(), say!(series_gone));
        Ok(Series { family: summary.family.clone(), region: summary.region.clone(), ..series })
    }

    /// The series that a command's FILTER names, or all of them.
    pub fn select(&self, filter: Option<&str>) -> Result<Vec<Summary>> {
        let summaries = summaries(self.store)?;
        let Some(filter) = filter else { return Ok(summaries) };
        ensure!(!summaries.is_empty(), say!(series_none));
        Ok(select(&summaries, filter).map_err(|error| anyhow!(error))?.into_iter().cloned().collect())
    }

    /// The one series that `filter` names.
    pub fn select_one(&self, filter: &str) -> Result<Summary> {
        only(self.select(Some(filter))?, filter)
    }
}

/// For a command that works on exactly one series.
pub(super) fn only(mut found: Vec<Summary>, filter: &str) -> Result<Summary> {
    let names = list(found.iter().take(4).map(|summary| format!("\"{}\"", summary.name)));
    ensure!(found.len() == 1, say!(series_several, filter, count = found.len(), names));
    Ok(found.remove(0))
}
