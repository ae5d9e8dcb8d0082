//! Which of one market's products rise and fall at the same time.

use rayon::prelude::*;

use crate::market::{Day, Every, Series, SeriesId, newest_day};
use crate::methods::cluster::{Cut, Linkage, Tree};
use crate::methods::correlation::Correlation;
use crate::methods::stats::mean;

/// The changes that two series must have in common.
pub const FEWEST_CHANGES: usize = 24;
/// Every pair is compared, so only this many of the best-quoted series take part.
const MOST_SERIES: usize = 1_000;
const MOST_PARTNERS: usize = 30;
/// The chance of giving any partner to a series that moves alone.
const FALSE_PARTNER: f64 = 0.05;
/// The mean correlation that holds a set together.
const COHESION: f64 = 0.3;

#[derive(Clone, Debug, PartialEq)]
pub struct Together {
    /// The changes are from one such period's mean to the next.
    pub every: Every,
    pub first: Day,
    pub last: Day,
    /// The series with enough changes.
    pub movers: Vec<Mover>,
    /// The largest first.
    pub sets: Vec<Set>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mover {
    pub id: SeriesId,
    pub name: String,
    /// The name without the market, which all share.
    pub label: String,
    /// A place in `sets`.
    pub set: Option<usize>,
    /// Those that move with it beyond chance, the closest first.
    pub partners: Vec<Partner>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Partner {
    /// A place in `movers`.
    pub mover: usize,
    pub correlation: f64,
    pub changes: usize,
}

/// Two or more series that all tend to move together.
#[derive(Clone, Debug, PartialEq)]
pub struct Set {
    /// Places in `movers`.
    pub members: Vec<usize>,
    /// The mean over its pairs.
    pub correlation: f64,
}

impl Together {
    /// `series` are those of one market. By default it takes five years of weeks, or ten of months, up to `to`.
    pub fn new(series: &[&Series], every: Option<Every>, from: Option<Day>, to: Option<Day>) -> Together {
        let monthly = series.iter().filter(|series| series.key.every == Every::Month).count();
        let every = every.unwrap_or(if 2 * monthly > series.len() { Every::Month } else { Every::Week });
        let known = series.iter().map(|series| series.history.until(to.unwrap_or(Day(i32::MAX))).days);
        let last = newest_day(known).unwrap_or_default();
        let from = from.unwrap_or(last - 365 * if every == Every::Month { 10 } else { 5 });
        let firsts = series.iter().filter_map(|series| series.history.all().since(from).days.first().copied());
        let first = firsts.min().unwrap_or(last).min(last);

        let fine_enough = series.iter().filter(|series| series.key.every <= every);
        let mut changes: Vec<_> =
            fine_enough.map(|&series| (series, log_changes(series, every, first, last))).collect();
        let count = |changes: &[f64]| changes.iter().filter(|change| !change.is_nan()).count();
        changes.retain(|(_, changes)| count(changes) >= FEWEST_CHANGES);
        changes.sort_by_cached_key(|(_, changes)| std::cmp::Reverse(count(changes)));
        changes.truncate(MOST_SERIES);
        let (series, changes): (Vec<&Series>, Vec<Vec<f64>>) = changes.into_iter().unzip();

        let partners: Vec<Vec<Partner>> = (0..series.len()).into_par_iter().map(|at| partners(&changes, at)).collect();
        let sets = sets(&partners);
        let mover = |(at, (series, mut partners)): (usize, (&Series, Vec<Partner>))| {
            partners.sort_by(|a, b| b.correlation.total_cmp(&a.correlation));
            partners.truncate(MOST_PARTNERS);
            let set = sets.iter().position(|set| set.members.contains(&at));
            let label = format!("{}, ", series.name).replace(&format!(", {}, ", series.key.market), ", ");
            let label = label.trim_end_matches(", ").to_owned();
            Mover { id: series.id, name: series.name.clone(), label, set, partners }
        };
        let movers = series.into_iter().zip(partners).enumerate().map(mover).collect();
        Together { every, first, last, movers, sets }
    }

    pub fn find(&self, id: SeriesId) -> Option<&Mover> {
        self.movers.iter().find(|mover| mover.id == id)
    }
}

/// NaN where either period has no quote.
fn log_changes(series: &Series, every: Every, first: Day, last: Day) -> Vec<f64> {
    let means = series.history.all().between(first, last).means(every);
    let change = |period: i32| Some((means.get(period + 1)? / means.get(period)?).ln());
    (every.period(first)..every.period(last)).map(|period| change(period).unwrap_or(f64::NAN)).collect()
}

/// In the order of the series.
fn partners(changes: &[Vec<f64>], own: usize) -> Vec<Partner> {
    let others = (changes.len() - 1) as f64;
    let partner = |mover: usize| {
        let found = Correlation::of(changes[own].iter().copied().zip(changes[mover].iter().copied()));
        let holds = found.pairs >= FEWEST_CHANGES && found.p() * others <= FALSE_PARTNER;
        holds.then(|| Partner { mover, correlation: found.r(), changes: found.pairs })
    };
    (0..changes.len()).filter(|&other| other != own).filter_map(partner).collect()
}

/// By average linkage, in which a correlation that chance could give counts as none.
fn sets(partners: &[Vec<Partner>]) -> Vec<Set> {
    let correlation = |(a, b): (usize, usize)| {
        partners[a].binary_search_by_key(&b, |partner| partner.mover).map_or(0.0, |at| partners[a][at].correlation)
    };
    let tree = Tree::of_distances(partners.len(), |a, b| 1.0 - correlation((a, b)), Linkage::Average);
    let branches = tree.branches(tree.count(Cut::Height(1.0 - COHESION)));
    let set = |members: Vec<usize>| {
        let pairs = members.iter().flat_map(|&a| members.iter().filter(move |&&b| b > a).map(move |&b| (a, b)));
        Set { correlation: mean(&pairs.map(correlation).collect::<Vec<_>>()), members }
    };
    let members = branches.into_iter().map(|node| tree.members(node));
    let mut sets: Vec<Set> = members.filter(|members| members.len() > 1).map(set).collect();
    sets.sort_by_key(|set| std::cmp::Reverse(set.members.len()));
    sets
}
