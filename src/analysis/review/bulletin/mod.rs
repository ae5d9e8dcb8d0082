//! What a bulletin says, whatever its form: the country first, then the detail.

mod entry;
mod headlines;
mod phases;
mod product;

use std::collections::BTreeSet;

use foldhash::HashMap;
use serde::Serialize;

pub use self::entry::{Change, Entry};
pub use self::headlines::{Headline, News};
pub use self::phases::{PhaseCount, Phases};
pub use self::product::{Overall, Product, Seasons};
use super::{Anomaly, Kind, Phase, Scope, Standing, Today};
use crate::analysis::country::Costing;
use crate::market::{Day, Every, Freshness, Market, Premium, Series, SeriesId};

/// How far out of line a market must be for a bulletin to name it.
const WORTH_TELLING: f64 = 0.2;
/// As many as fit across a page, and down one.
const MAIN_PRODUCTS: usize = 8;
const MOST_PICKED: usize = 24;

/// What the desk adds to the figures.
#[derive(Clone, Debug, Default)]
pub struct Masthead {
    pub title: String,
    pub simulated: bool,
    /// Whether its prices are themselves in real terms.
    pub real: bool,
    /// Whether its series are those of a watchlist.
    pub watched: bool,
    /// The analyst's own words.
    pub comment: String,
}

/// Counts the series that were asked for.
#[derive(Clone, Debug, Serialize)]
pub struct Coverage {
    pub series: usize,
    /// Those with a price in the bulletin's period.
    pub current: usize,
    /// Those without a recent price.
    pub left_out: usize,
    /// Those whose newest quote is left out as suspect.
    pub unconfirmed: usize,
    pub markets: Vec<String>,
    /// How many of the markets have a price in the period.
    pub reporting: usize,
    /// The regions of those, if each is known.
    pub regions: Vec<String>,
    pub late: Vec<String>,
    /// Those whose every series is among the ones left out.
    pub silent_regions: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Bulletin {
    pub masthead: Masthead,
    pub every: Every,
    /// The day of its newest prices.
    pub day: Day,
    /// The products that matter most, each at its widest.
    pub main: Vec<Product>,
    /// The desk's own business, such as notes, corrections and conflicts, is never among them.
    pub headlines: Vec<Headline>,
    pub phases: Phases,
    /// The series that were asked for.
    pub entries: Vec<Entry>,
    /// The combined series that those make up, or the markets' own behind them.
    pub related: Vec<Entry>,
    pub coverage: Coverage,
    /// The desk's, by name, in a bulletin of all series.
    pub baskets: Vec<(String, Costing)>,
    /// The consumer price index of the first main product, and its last month.
    pub cpi: Option<(String, Day)>,
}

/// The period that a bulletin of `today` has, with the day of its newest prices. It is the series' commonest unless
/// another is asked for, and never shorter than all of theirs.
pub fn period_of(today: &Today, asked: Option<Every>) -> Option<(Every, Day)> {
    let standings = reported(today);
    let count = |every: &Every| standings.iter().filter(|standing| standing.key.every == *every).count();
    let commonest = Every::ALL.into_iter().rev().max_by_key(count)?;
    let shortest = standings.iter().map(|standing| standing.key.every).min()?;
    let dates = standings.iter().map(|standing| standing.figures.date);
    let day = dates.clone().filter(|&date| date <= today.review.day).max().or(dates.min())?;
    Some((asked.unwrap_or(commonest).max(shortest), day))
}

/// Series that have gone quiet are left out, unless all have.
fn reported(today: &Today) -> Vec<&Standing> {
    let chosen = today.review.standings.iter().filter(|standing| today.chosen.contains(&standing.id));
    let any_live = chosen.clone().any(|standing| !standing.quiet);
    chosen.filter(|standing| !standing.quiet || !any_live).collect()
}

impl Bulletin {
    /// `market` is the one that `today` reviews, and the period is from `period_of`.
    pub fn new(masthead: Masthead, (every, day): (Every, Day), today: &Today, market: &Market) -> Bulletin {
        let series: HashMap<SeriesId, &Series> = market.iter().map(|series| (series.id, series)).collect();
        let conflicts = today.review.alerts.iter().filter(|alert| alert.kind() == Kind::Conflict);
        let disputed: BTreeSet<_> = conflicts.map(|alert| (alert.series[0], alert.day)).collect();
        let entry = |standing: &Standing| {
            let disputed = disputed.contains(&(standing.id, standing.figures.date));
            Entry::new(standing, &series, every, day, disputed)
        };
        let entries: Vec<Entry> = reported(today).into_iter().filter_map(entry).collect();
        let related = today.review.standings.iter().filter(|standing| {
            let behind = standing.within.iter().any(|id| today.chosen.contains(id));
            !standing.quiet && !today.chosen.contains(&standing.id) && (behind || today.shown.contains(&standing.id))
        });
        let mut related: Vec<Entry> = related.filter_map(entry).collect();
        // One market's own prices say more than those of a region that has no other.
        let quoted = entries.iter().all(|entry| entry.standing.scope == Scope::Market);
        if quoted && entries.windows(2).all(|pair| pair[0].standing.key.market == pair[1].standing.key.market) {
            related.clear();
        }
        let all: Vec<&Entry> = entries.iter().chain(&related).collect();
        // Without a table of regions, a page has room for all that the reader has picked.
        let picked = masthead.watched && related.is_empty();
        let most = if picked { MOST_PICKED } else { MAIN_PRODUCTS };
        Bulletin {
            main: product::main_products(&all, &series, day, most),
            cpi: None,
            baskets: Vec::new(),
            headlines: headlines::headlines(&all, today, every),
            phases: Phases::new(all.iter().copied()),
            coverage: Coverage::new(&entries, &all, today),
            masthead,
            every,
            day,
            entries,
            related,
        }
    }

    pub fn first_day(&self) -> Day {
        self.every.start(self.every.period(self.day))
    }

    /// Whether more prices of its period are still to come.
    pub fn is_partial(&self) -> bool {
        let left = self.every.end(self.every.period(self.day)) - self.day;
        self.entries
            .iter()
            .any(|entry| entry.standing.key.every < self.every && left >= entry.standing.key.every.days())
    }

    pub fn all(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.entries.iter().chain(&self.related)
    }

    /// The regions in which a main product has a price.
    pub fn regions(&self) -> Vec<&str> {
        let named = self.main.iter().flat_map(|product| product.regions.keys());
        named.map(String::as_str).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The markets' food prices that are in an ALPS phase, after inflation where that is known; the weightiest first.
    pub fn in_phase(&self, phase: Phase) -> Vec<&Entry> {
        let is_in_phase = |entry: &&Entry| {
            let scores = entry.standing.real_scores.unwrap_or(entry.standing.scores);
            phases::is_counted(entry) && scores.phase(Anomaly::Alps) == Some(phase)
        };
        let mut entries: Vec<&Entry> = self.all().filter(is_in_phase).collect();
        entries.sort_by(|a, b| b.standing.importance.total_cmp(&a.standing.importance));
        entries
    }

    /// The markets' prices that are far from their usual place against all markets, the furthest first.
    pub fn unusual(&self) -> Vec<(&Entry, Premium)> {
        let weighty = self.all().filter(|entry| entry.is_sound() && entry.standing.is_food());
        let premiums = weighty.filter_map(|entry| Some((entry, entry.standing.premium?)));
        let mut unusual: Vec<_> =
            premiums.filter(|(_, found)| found.is_unusual() && found.excess().abs() >= WORTH_TELLING).collect();
        let weight = |(entry, found): &(&Entry, Premium)| entry.standing.importance * found.excess().ln_1p().abs();
        unusual.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        unusual
    }
}

impl Coverage {
    fn new(entries: &[Entry], all: &[&Entry], today: &Today) -> Coverage {
        let quoted = all.iter().filter(|entry| entry.standing.scope == Scope::Market);
        let named = quoted.filter(|entry| !entry.standing.key.market.is_empty());
        let markets: BTreeSet<_> = named.clone().map(|entry| entry.standing.key.market.clone()).collect();
        let current = named.filter(|entry| entry.current).map(|entry| &entry.standing);
        let reporting: BTreeSet<_> = current.clone().map(|standing| &standing.key.market).collect();
        let regions: BTreeSet<_> = current.map(|standing| standing.region.clone()).collect();
        let late = today.alerts().filter(|alert| alert.kind() == Kind::Late && !alert.name.is_empty());
        // A series that ended years ago is not missing from this bulletin.
        let paused = today.review.standings.iter().filter(|standing| {
            let ended = Freshness::of(standing.key.every, today.review.day - standing.figures.date) == Freshness::Ended;
            standing.quiet && !ended && today.chosen.contains(&standing.id)
        });
        let any_live = entries.iter().any(|entry| !entry.standing.quiet);
        let heard: BTreeSet<_> = entries.iter().map(|entry| &entry.standing.region).collect();
        let silent = paused.clone().map(|standing| &standing.region);
        let silent: BTreeSet<_> = silent.filter(|region| !region.is_empty() && !heard.contains(region)).collect();
        Coverage {
            silent_regions: silent.into_iter().cloned().collect(),
            series: entries.len(),
            current: entries.iter().filter(|entry| entry.current).count(),
            left_out: if any_live { paused.count() } else { 0 },
            unconfirmed: entries.iter().filter(|entry| entry.standing.doubt.is_some()).count(),
            reporting: reporting.len(),
            regions: if regions.contains("") { Vec::new() } else { regions.into_iter().collect() },
            markets: markets.into_iter().collect(),
            late: late.map(|alert| alert.name.clone()).collect::<BTreeSet<_>>().into_iter().collect(),
        }
    }
}
