//! The one way from the store's quotes to the series that analyses, views and bulletins read: clean, in the terms
//! that were asked for, and with the combined series beside the markets' own.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::work::once;
use super::{By, Cache, Job, SeriesCache, Work, families, fingerprint};
use crate::analysis::Progress;
use crate::catalogue::{calendar, in_english, label, list, say};
use crate::market::{
    CurrencyChanges, Indicator, IndicatorKind, Market, RawSeries, Series, SeriesId, SeriesKey, Summary,
    combined_series, fold, select,
};
use crate::store::Store;

/// Keeps what the console needs to list all series, and to show one, without reading the others' quotes.
pub const JOB: Job = Job::new("Series", label!(job_series), 2, |work| work.overview().map(drop));

const OVERVIEW: Cache<Overview> = Cache::new("series-overview", 3);
const COMBINED: SeriesCache<Series> = SeriesCache::new("combined-series", 2);

/// What follows only from all the quotes together.
#[derive(Default, Serialize, Deserialize)]
struct Overview {
    changes: CurrencyChanges,
    /// Without names, which are wording.
    combined: Vec<Summary>,
    /// Of the markets' own series in which cleaning has changed something, each with the digest of its raw quotes.
    cleaned: BTreeMap<SeriesId, (u64, Summary)>,
}

/// Each part is read on first use.
#[derive(Default)]
pub(super) struct Loaded {
    quoted: OnceCell<Vec<Summary>>,
    indicators: OnceCell<Vec<Indicator>>,
    summaries: OnceCell<Vec<Summary>>,
    market: OnceCell<(Market, CurrencyChanges)>,
    by_id: OnceCell<HashMap<SeriesId, Arc<Series>>>,
    /// With the place of each series in `quoted`.
    one_by_one: OnceCell<(CurrencyChanges, HashMap<SeriesId, usize>)>,
}

/// For the console's lists, at once: the combined series are as the job last left them, and named in the user's
/// language. Each family's come before its markets' own.
pub fn summaries(store: &Store) -> Result<Vec<Summary>> {
    let progress = Progress::default();
    let Overview { combined: mut all, mut cleaned, .. } =
        OVERVIEW.last(&Work::new(store, &progress), "")?.unwrap_or_default();
    let mut quoted = quoted_summaries(store)?;
    for summary in &mut quoted {
        // A slip must not show as a change in a list.
        if let Some((_, clean)) = cleaned.remove(&summary.id).filter(|(digest, _)| *digest == summary.digest) {
            summary.previous = clean.previous.filter(|_| clean.last == summary.last);
            summary.recent = clean.recent;
        }
    }
    if all.is_empty() {
        return Ok(quoted);
    }
    name_combined(&mut all);
    all.extend(quoted);
    all.sort_by_cached_key(|series| fold(&series.family));
    Ok(all)
}

fn quoted_summaries(store: &Store) -> Result<Vec<Summary>> {
    let families = families::chosen(store)?;
    let regions = regions(store)?;
    let mut summaries = store.summaries()?;
    for summary in &mut summaries {
        summary.family = families.of(&summary.key.product);
        summary.region = regions.get(&fold(&summary.key.market)).cloned().unwrap_or_default();
    }
    Ok(summaries)
}

/// By folded market.
fn regions(store: &Store) -> Result<HashMap<String, String>> {
    Ok(store.places()?.into_iter().map(|(market, place)| (market, place.region)).collect())
}

/// "Maize, Coast region, retail": the family, the place, and whatever else differs among the family's series.
fn name_combined(combined: &mut [Summary]) {
    let details =
        |key: &SeriesKey| [key.level.clone(), key.unit.clone(), key.currency.clone(), calendar::frequency(key.every)];
    for family in combined.chunk_by_mut(|a, b| fold(&a.family) == fold(&b.family)) {
        let all: Vec<_> = family.iter().map(|series| details(&series.key)).collect();
        let differs = |part: usize| all.iter().map(|each| fold(&each[part])).collect::<HashSet<_>>().len() > 1;
        let telling: Vec<usize> = (0..4).filter(|&part| differs(part)).collect();
        for (series, details) in family.iter_mut().zip(&all) {
            let place = match series.region.as_str() {
                "" => say!(combined_all),
                region => say!(combined_region, region),
            };
            let details = telling.iter().map(|&part| details[part].as_str()).filter(|part| !part.is_empty());
            series.name = [series.family.as_str(), &place].into_iter().chain(details).collect::<Vec<_>>().join(", ");
        }
    }
}

impl Work<'_> {
    /// The markets' own series, as quoted. They are never newer than `market`, or an old result would pass for a
    /// current one.
    fn quoted(&self) -> Result<&[Summary]> {
        once(&self.loaded.quoted, || quoted_summaries(self.store)).map(Vec::as_slice)
    }

    pub fn indicators(&self) -> Result<&[Indicator]> {
        once(&self.loaded.indicators, || self.store.indicators()).map(Vec::as_slice)
    }

    /// Those that the lens's terms may use.
    pub fn known_indicators(&self) -> Result<Vec<Indicator>> {
        let all = Market { series: Vec::new(), indicators: self.indicators()?.into() };
        Ok(self.lens.as_of.map(|day| all.until(day)).unwrap_or(all).indicators)
    }

    fn quoted_digest(&self) -> Result<u64> {
        let each = self.quoted()?.iter();
        let each =
            each.map(|series| (series.id, &series.name, &series.key, &series.family, &series.region, series.digest));
        Ok(fingerprint(each.collect::<Vec<_>>()))
    }

    /// Changes whenever `market` would, and reads no quotes: the inputs of a result that is about all series.
    pub fn market_digest(&self) -> Result<u64> {
        Ok(fingerprint((self.quoted_digest()?, self.store.indicator_digests()?)))
    }

    fn overview(&self) -> Result<Overview> {
        OVERVIEW.get(self, "", self.quoted_digest()?, || {
            let (market, changes) = self.load()?;
            let combined = || market.iter().filter(|series| series.is_combined());
            COMBINED.replace(self, combined().map(|series| (series.id, series.digest, Ok(series))))?;
            let unnamed = |series: &Series| Summary { name: String::new(), ..series.summary() };
            let digests: HashMap<_, _> = self.quoted()?.iter().map(|summary| (summary.id, summary.digest)).collect();
            let altered = market.quoted().filter(|series| !series.doubts.is_empty() || !series.rebases.is_empty());
            let cleaned = altered.filter_map(|series| Some((series.id, (*digests.get(&series.id)?, unnamed(series)))));
            Ok(Overview {
                changes: changes.clone(),
                combined: combined().map(unnamed).collect(),
                cleaned: cleaned.collect(),
            })
        })
    }

    /// One for each series of `market`, in its order. Unless the lens changes prices, it seldom reads a quote.
    pub fn summaries(&self) -> Result<&[Summary]> {
        let summaries = once(&self.loaded.summaries, || {
            if !self.lens.terms.is_as_quoted() {
                return Ok(self.market()?.iter().map(Series::summary).collect());
            }
            let quoted = self.quoted()?;
            let one_market = quoted.iter().all(|series| series.key.market == quoted[0].key.market);
            let mut combined = if one_market { Vec::new() } else { self.overview()?.combined };
            // Scripts and shared results know a series by its name.
            in_english(|| name_combined(&mut combined));
            Ok(quoted.iter().cloned().chain(combined).collect())
        });
        summaries.map(Vec::as_slice)
    }

    /// Every series.
    pub fn market(&self) -> Result<&Market> {
        Ok(&self.load()?.0)
    }

    fn load(&self) -> Result<&(Market, CurrencyChanges)> {
        once(&self.loaded.market, || {
            let (summaries, raw) = self.store.snapshot(|| {
                let began = self.revision()?;
                self.indicators()?;
                let known = self.quoted()?;
                let now = if began == self.store.revision()? { known.into() } else { quoted_summaries(self.store)? };
                self.store.raw_market(&now).map(|raw| (now, raw))
            })?;
            let changes = CurrencyChanges::find(&raw);
            let own = raw.into_par_iter().zip(&summaries).map(|(raw, summary)| cleaned(raw, summary, &changes));
            let mut series = self.lens.convert(own.collect(), &self.known_indicators()?)?;
            let mut combined = combined_series(&series);
            let mut names: Vec<_> = combined.iter().map(Series::summary).collect();
            in_english(|| name_combined(&mut names));
            combined.iter_mut().zip(names).for_each(|(series, named)| series.name = named.name);
            series.extend(combined);
            // Converted prices must not be deflated again, or by another currency's index.
            let mut indicators = self.indicators()?.to_vec();
            indicators.retain(|indicator| indicator.key.kind != IndicatorKind::Cpi || self.lens.terms.is_as_quoted());
            Ok((Market { indicators, ..series.into_iter().collect() }, changes))
        })
    }

    /// One series of `market`. The others' quotes are read only if the job is behind, or the lens changes prices.
    pub fn series(&self, summary: &Summary) -> Result<Arc<Series>> {
        if self.reads_one_by_one()? {
            let alone =
                if summary.is_combined() { self.quick_series(summary) } else { self.current_series(summary.id) };
            return alone.map(Arc::new);
        }
        let index = || Ok(self.market()?.series.iter().map(|series| (series.id, series.clone())).collect());
        once(&self.loaded.by_id, index)?.get(&summary.id).cloned().with_context(|| say!(series_gone))
    }

    /// Those of the markets' own series that are `wanted`, as if they were the whole market.
    pub fn part(&self, wanted: impl Fn(&Summary) -> bool) -> Result<Market> {
        let chosen = self.summaries()?.iter().filter(|series| !series.is_combined() && wanted(series));
        let read = || chosen.map(|summary| self.series(summary)).collect();
        let series = if self.reads_one_by_one()? { self.store.snapshot(read) } else { read() };
        Ok(Market { series: series?, indicators: Vec::new() })
    }

    /// False once the whole market is in memory, as it is after a stale overview has been made again.
    fn reads_one_by_one(&self) -> Result<bool> {
        let is_unread = || self.loaded.market.get().is_none();
        if !self.lens.terms.is_as_quoted() || !is_unread() {
            return Ok(false);
        }
        self.one_by_one()?;
        Ok(is_unread())
    }

    /// One series, for a view that must answer a key. What it takes from other series is as the job last left it.
    pub fn quick_series(&self, summary: &Summary) -> Result<Series> {
        let series = if summary.is_combined() {
            let stored = COMBINED.last(self, summary.id)?.with_context(|| say!(series_gone))??;
            Series { name: summary.name.clone(), ..stored }
        } else {
            let changes = OVERVIEW.last(self, "")?.unwrap_or_default().changes;
            cleaned(self.store.raw_series(summary)?, summary, &changes)
        };
        ensure!(!series.history.all().is_empty(), say!(series_gone));
        if self.lens.terms.is_as_quoted() {
            return Ok(series);
        }
        Ok(self.lens.convert(vec![series], &self.known_indicators()?)?.remove(0))
    }

    /// One of the markets' own series as quoted, for a command that goes through a few or all of them and must not
    /// hold them all.
    pub(super) fn current_series(&self, id: SeriesId) -> Result<Series> {
        let (changes, places) = self.one_by_one()?;
        let summary = &self.quoted()?[*places.get(&id).with_context(|| say!(series_gone))?];
        Ok(cleaned(self.store.raw_series(summary)?, summary, changes))
    }

    fn one_by_one(&self) -> Result<&(CurrencyChanges, HashMap<SeriesId, usize>)> {
        once(&self.loaded.one_by_one, || {
            let places = self.quoted()?.iter().enumerate().map(|(place, series)| (series.id, place));
            Ok((self.overview()?.changes, places.collect()))
        })
    }

    /// The series that a command's FILTER names, or all of them: the markets' own, or those that `--by` asks for.
    /// A combined series can always be had by its whole name, or by a part that no market's own series has.
    pub fn select(&self, filter: Option<&str>) -> Result<Vec<Summary>> {
        // A command may have written since this work began, so a plain selection is read afresh.
        let plain = self.lens.by.is_none() && !self.lens.watched && self.lens.terms.is_as_quoted();
        let mut offered = if plain { quoted_summaries(self.store)? } else { self.summaries()?.into() };
        ensure!(filter.is_none() || !offered.is_empty(), say!(series_none));
        let any_combined = offered.iter().any(Summary::is_combined);
        offered.retain(|series| self.lens.selects(series));
        match self.lens.by {
            Some(By::Region) if any_combined => ensure!(!offered.is_empty(), say!(combined_no_regions)),
            Some(_) => ensure!(any_combined, say!(combined_none)),
            None => {}
        }
        if self.lens.watched {
            let watchlist = self.store.watchlist()?;
            ensure!(!watchlist.is_empty(), say!(review_watchlist_empty));
            offered.retain(|series| watchlist.contains(&series.id));
            ensure!(!offered.is_empty(), say!(review_watchlist_has_none));
        }
        let Some(filter) = filter else { return Ok(offered) };
        match select(&offered, filter) {
            Ok(found) => Ok(found.into_iter().cloned().collect()),
            Err(no_match) if self.lens.watched => Err(anyhow!(no_match)),
            Err(no_match) => {
                let all = self.summaries()?;
                let named = |series: &&Summary| fold(&series.name) == fold(filter);
                let partly = |series: &&Summary| {
                    series.is_combined() && self.lens.by.is_none() && fold(&series.name).contains(&fold(filter))
                };
                let found: Vec<_> =
                    all.iter().find(named).map_or_else(|| all.iter().filter(partly).collect(), |one| vec![one]);
                if found.is_empty() { Err(anyhow!(no_match)) } else { Ok(found.into_iter().cloned().collect()) }
            }
        }
    }

    /// The one series that `filter` names.
    pub fn select_one(&self, filter: &str) -> Result<Summary> {
        only(self.select(Some(filter))?, filter)
    }

    /// Every market's own series in the family that `filter` names, or of the one product that it names.
    pub fn select_family(&self, filter: &str) -> Result<Market> {
        let wanted = fold(filter);
        let whole = self.part(|series| fold(&series.family) == wanted)?;
        if !whole.series.is_empty() {
            return Ok(whole);
        }
        let mut found = self.select(Some(filter))?;
        // Part of a combined series' name may hold a place or a level, which the family would pass over.
        found.retain(|series| !series.is_combined() || fold(&series.name) == wanted);
        ensure!(!found.is_empty(), say!(family_unknown, name = filter));
        let families: BTreeSet<_> = found.iter().map(|series| &series.family).collect();
        let names = list(families.iter().take(4).map(|family| format!("\"{family}\"")));
        ensure!(
            families.iter().all(|family| fold(family) == fold(&found[0].family)),
            say!(family_several, filter, names)
        );
        let family = fold(&found[0].family);
        let one_product = fold(&found[0].key.product) == wanted;
        self.part(|series| fold(&series.family) == family && (!one_product || fold(&series.key.product) == wanted))
    }
}

fn cleaned(raw: RawSeries, summary: &Summary, changes: &CurrencyChanges) -> Series {
    Series { family: summary.family.clone(), region: summary.region.clone(), ..raw.clean(changes) }
}

/// For a command that works on exactly one series.
pub(super) fn only(mut found: Vec<Summary>, filter: &str) -> Result<Summary> {
    let names = list(found.iter().take(4).map(|summary| format!("\"{}\"", summary.name)));
    ensure!(found.len() == 1, say!(series_several, filter, count = found.len(), names));
    Ok(found.remove(0))
}
