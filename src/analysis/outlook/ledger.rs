//! Every forecast that the market's series have had, from the first period end to the origin. The outlook and the
//! backtest both read from here, which is why they agree.

use std::collections::BTreeMap;

use foldhash::HashMap;
use rayon::prelude::*;

use super::midway::Midway;
use super::pool::Pool;
use super::prices::Prices;
use super::sheet::{Sheet, market_of};
use super::{Settings, Track};
use crate::analysis::{Outcome, Progress, Reason};
use crate::market::{Day, Every, Market, Series, SeriesId, newest_day};

pub struct Ledger<'a> {
    pub(super) settings: Settings,
    pub(super) pools: Vec<Pool<'a>>,
    /// By pool and origin.
    pub(super) midways: HashMap<(usize, Day), Midway>,
    /// Each series' pool and its index there.
    seats: HashMap<SeriesId, Outcome<(usize, usize)>>,
}

/// The last day that a series' quotes speak for: the end of the period if its next quote is not due before then.
fn covered(series: &Series, last: Day, every: Every) -> Day {
    let end = every.end(every.period(last));
    if series.key.every == every || last + series.key.every.days() > end { end } else { last }
}

/// Each series' origin, and whether the series has ended. A product that missed a day or is out of season keeps
/// the date of its market; one that has been gone for a year is left at its own.
fn origins(all: &[&Series], settings: &Settings, as_of: Option<Day>) -> Vec<(Day, bool)> {
    let every = settings.every;
    let last = |series: &Series| series.history.until(as_of.unwrap_or(Day(i32::MAX))).last().unwrap_or_default().0;
    let mut markets: HashMap<_, Vec<Day>> = HashMap::default();
    let reached = newest_day(all.iter().map(|series| series.history.all().days)).unwrap_or_default();
    for series in all {
        markets.entry(market_of(series)).or_default().push(covered(series, last(series).min(reached), every));
    }
    markets.values_mut().for_each(|days| days.sort_unstable_by(|a, b| b.cmp(a)));
    let origin = |series: &&Series| {
        // A tenth of the market must have reached a date, so that one early or misdated quote moves no other series.
        let days = &markets[&market_of(series)];
        let newest = days[days.len() / 10].max(covered(series, last(series), every));
        let (origin, own) = (as_of.unwrap_or(newest), every.period(last(series)));
        let ended = every.period(origin + 1) - own > settings.years(1) as i32;
        (if ended { every.end(own) } else { origin }, ended)
    };
    all.iter().map(origin).collect()
}

impl<'a> Ledger<'a> {
    /// `tracks` are from an earlier run: they save time and change no result. `keep` is handed each one that has
    /// changed as soon as it is ready, so that a cancelled run is not wasted.
    pub fn new(
        market: &'a Market,
        settings: Settings,
        as_of: Option<Day>,
        mut tracks: HashMap<SeriesId, Track>,
        keep: impl Fn(SeriesId, &Track) + Sync,
        progress: &Progress,
    ) -> Outcome<Ledger<'a>> {
        let mut ledger = Ledger { settings, pools: Vec::new(), midways: HashMap::default(), seats: HashMap::default() };
        let mut rhythms: BTreeMap<Every, Vec<&Series>> = BTreeMap::new();
        for series in market.iter() {
            let first = series.history.all().days.first();
            let reason = match as_of {
                _ if series.key.every > settings.every => "is quoted by the month, so it has no weekly outlook".into(),
                Some(day) if first.is_none_or(|&first| first > day) => format!("has no quote by {day}"),
                _ if first.is_none() => "has no quotes".into(),
                _ => {
                    rhythms.entry(series.key.every).or_default().push(series);
                    continue;
                }
            };
            ledger.seats.insert(series.id, Err(Reason::Prose(reason)));
        }
        progress.begin(rhythms.values().map(Vec::len).sum());
        for all in rhythms.values() {
            let origins = origins(all, &settings, as_of);
            let end = origins.iter().map(|&(origin, _)| origin).chain(as_of).max().unwrap_or_default();
            let old: Vec<Track> = all.iter().map(|series| tracks.remove(&series.id).unwrap_or_default()).collect();
            let work = (all, origins, old).into_par_iter().with_max_len(1);
            let sheets = work.filter_map(|(&series, (origin, ended), old)| {
                progress.check().ok()?;
                let (prices, before) = (Prices::new(series, &settings, end)?, old.digest);
                let track = old.update(&prices, &settings, progress);
                progress.check().ok()?;
                if track.digest != before {
                    keep(series.id, &track);
                }
                progress.advance(1);
                Some(Sheet { series, settings, prices, track, origin, ended })
            });
            let sheets: Vec<Sheet> = sheets.collect();
            progress.check()?;
            ledger.add(Pool::new(sheets));
        }
        progress.check().map(|()| ledger)
    }

    fn add(&mut self, pool: Pool<'a>) {
        let number = self.pools.len();
        self.seats.extend(pool.sheets.iter().enumerate().map(|(index, sheet)| (sheet.series.id, Ok((number, index)))));
        let mut origins: Vec<Day> = pool.sheets.iter().map(|sheet| sheet.origin).collect();
        origins.sort_unstable();
        origins.dedup();
        let midway = |origin| Some(((number, origin), Midway::learn(&pool, origin)?));
        self.midways.extend(origins.into_par_iter().filter_map(midway).collect::<Vec<_>>());
        self.pools.push(pool);
    }

    pub(super) fn seat(&self, series: SeriesId) -> Outcome<(usize, usize)> {
        self.seats.get(&series).cloned().unwrap_or_else(|| Err(Reason::new("is hidden")))
    }
}
