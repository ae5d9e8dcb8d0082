//! Price indices of a series' peers: the same product elsewhere, and the rest of its market.
//!
//! An index is chained from day to day by how far its members' quotes stand from their usual distance to it, so a
//! market that joins, leaves or misses a day does not move it.

use foldhash::HashMap;
use rayon::prelude::*;

use super::smoothing::{Ewma, PrefixSums, exact, sign};
use super::states::liveliness;
use crate::analysis::trend::Panel;
use crate::analysis::trend::timeline::Timeline;
use crate::market::{Day, Quotes, Series, fold};

/// How fast a member's usual distance to the index follows its quotes.
const ADAPTATION: f64 = 0.15;
/// One quote pulls on the index by no more than this.
const LARGEST_PULL: f64 = 0.3;
/// This share of the usual day's weight votes for no change, so that a thin day moves the index little.
const INERTIA: f64 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Peers {
    /// Series whose product begins with the same word, in any market.
    Product,
    /// The same, weighted by their volumes: large markets move first.
    LargeMarkets,
    /// The same product in the same region.
    Region,
    /// Everything in the same market.
    Market,
}

impl Peers {
    pub const ALL: [Peers; 4] = [Peers::Product, Peers::LargeMarkets, Peers::Region, Peers::Market];

    fn key(self, series: &Series) -> Option<(Peers, String)> {
        let mut words = series.family.split(|letter: char| !letter.is_alphanumeric());
        let product = words.find(|word| !word.is_empty()).unwrap_or_default();
        let name = match self {
            Peers::Product | Peers::LargeMarkets => product,
            Peers::Region if series.region.is_empty() => return None,
            Peers::Region => &format!("{product} {}", series.region),
            Peers::Market => &series.key.market,
        };
        Some((self, fold(name)))
    }
}

/// A quote as an index takes it.
#[derive(Clone, Copy)]
struct Vote {
    day: Day,
    log_price: f64,
    /// Series that move more often say more.
    weight: f32,
    /// NaN until the series has had a volume.
    weight_by_volume: f32,
}

fn votes(quotes: Quotes) -> Vec<Vote> {
    let mut liveliness = liveliness();
    let mut volume = Ewma::new(30.0, 0.0, 0.0);
    let mut has_volume = false;
    let mut before = f64::NAN;
    let vote = |at: usize| {
        let log_price = quotes.prices[at].ln();
        liveliness.add(sign(exact(log_price - before)).abs());
        before = log_price;
        if quotes.volumes[at] > 0.0 {
            volume.add(quotes.volumes[at].into());
            has_volume = true;
        }
        let weight = liveliness.mean + 0.05;
        let weight_by_volume = if has_volume { weight * volume.mean.sqrt() } else { f64::NAN };
        Vote { day: quotes.days[at], log_price, weight: weight as f32, weight_by_volume: weight_by_volume as f32 }
    };
    (0..quotes.len()).map(vote).collect()
}

struct Member<'a> {
    /// Those not yet counted.
    votes: &'a [Vote],
    /// Its usual distance to the index, and the day of its last quote.
    standing: Option<(f64, Day)>,
}

/// In logarithms, from zero.
pub struct PriceIndex {
    days: Vec<Day>,
    levels: Vec<f64>,
    /// When its second member was first quoted. Until then it says nothing that the first does not.
    pub shared_from: Day,
    pub first_period: i32,
    /// Of its level at the end of each period from the first.
    pub periods: PrefixSums,
}

impl PriceIndex {
    fn chain(peers: Peers, panel: &Panel, members: &[&[Vote]]) -> Option<PriceIndex> {
        let weight =
            |vote: &Vote| f64::from(if peers == Peers::LargeMarkets { vote.weight_by_volume } else { vote.weight });
        let weighted = members.iter().map(|votes| &votes[votes.partition_point(|vote| weight(vote).is_nan())..]);
        let mut members: Vec<Member> =
            weighted.filter(|votes| !votes.is_empty()).map(|votes| Member { votes, standing: None }).collect();
        members.sort_by_key(|member| member.votes[0].day);
        let shared_from = members.get(1)?.votes[0].day;
        let mut days = Vec::new();
        let mut levels = Vec::new();
        let mut level = 0.0;
        let mut usual_weight = Ewma::new(7.0, 0.0, 0.0);
        let mut quoted = Vec::new();
        let mut due: Vec<Day> = members.iter().map(|member| member.votes[0].day).collect();
        let mut next = Some(due[0]);
        while let Some(day) = next {
            next = take_votes(&mut members, &mut due, day, &mut quoted);
            let mut pull = 0.0;
            let mut total = 0.0;
            for (place, vote) in &quoted {
                let member = &mut members[*place];
                member.standing.take_if(|(_, last)| panel.every.is_quiet_after(day - *last));
                if let Some((distance, _)) = member.standing {
                    pull += weight(vote) * (vote.log_price - level - distance).clamp(-LARGEST_PULL, LARGEST_PULL);
                    total += weight(vote);
                }
            }
            if total > 0.0 {
                usual_weight.add(total);
                level += pull / (total + INERTIA * usual_weight.mean);
            }
            for (place, vote) in &quoted {
                let now = vote.log_price - level;
                let usual = members[*place].standing.map_or(now, |(usual, _)| usual);
                members[*place].standing = Some((usual + ADAPTATION * (now - usual), day));
            }
            days.push(day);
            levels.push(level);
        }
        Some(PriceIndex::new(panel, days, levels, shared_from))
    }

    fn new(panel: &Panel, days: Vec<Day>, levels: Vec<f64>, shared_from: Day) -> PriceIndex {
        let every = panel.every;
        let first_period = every.period(days[0]);
        // The last level stands for as long as there can be an origin.
        let last_period = every.period(panel.newest.max(days[days.len() - 1])) + 7;
        let mut known = 0;
        let ends = (first_period..last_period).map(|period| {
            let end = every.end(period);
            known += days[known..].iter().take_while(|&&day| day <= end).count();
            levels[known - 1]
        });
        PriceIndex { periods: PrefixSums::new(ends), days, levels, shared_from, first_period }
    }

    /// At the end of a day; NaN before it began.
    pub fn level(&self, day: Day) -> f64 {
        self.days.partition_point(|&known| known <= day).checked_sub(1).map_or(f64::NAN, |at| self.levels[at])
    }

    /// Each of a series' prices less the index on the day of its quote.
    pub fn spreads(&self, timeline: &Timeline, log_price: impl Fn(usize) -> f64) -> PrefixSums {
        let mut known = 0;
        PrefixSums::new((0..timeline.len()).map(|step| {
            if timeline.prices[step].is_nan() {
                return f64::NAN;
            }
            let day = timeline.origin(step);
            while self.days.get(known).is_some_and(|&next| next <= day) {
                known += 1;
            }
            if known == 0 { f64::NAN } else { log_price(step) - self.levels[known - 1] }
        }))
    }
}

/// Moves the votes of `day` into `quoted`, each with its member's place, and gives the next day that has any. `due` has
/// the day of each member's next vote, side by side, since most members have none on most days.
fn take_votes(members: &mut [Member], due: &mut [Day], day: Day, quoted: &mut Vec<(usize, Vote)>) -> Option<Day> {
    const NEVER: Day = Day(i32::MAX);
    quoted.clear();
    for (place, due) in due.iter_mut().enumerate().filter(|(_, due)| **due == day) {
        let votes = &mut members[place].votes;
        quoted.extend(votes.split_off_first().map(|vote| (place, *vote)));
        *due = votes.first().map_or(NEVER, |vote| vote.day);
    }
    Some(Day(due.iter().map(|due| due.0).fold(NEVER.0, i32::min))).filter(|&next| next != NEVER)
}

/// The index of every group of peers that has two members or more.
pub struct PriceIndices(HashMap<(Peers, String), PriceIndex>);

impl PriceIndices {
    pub fn new(panel: &Panel) -> PriceIndices {
        let members: Vec<&Series> = panel.quoted().collect();
        let votes: Vec<Vec<Vote>> = members.par_iter().map(|series| votes(panel.known(series))).collect();
        let mut groups: HashMap<(Peers, String), Vec<&[Vote]>> = HashMap::default();
        for (series, votes) in members.iter().zip(&votes) {
            for key in Peers::ALL.into_iter().filter_map(|peers| peers.key(series)) {
                groups.entry(key).or_default().push(votes);
            }
        }
        let chained = groups.into_par_iter().filter_map(|(key, members)| {
            let index = PriceIndex::chain(key.0, panel, &members)?;
            Some((key, index))
        });
        PriceIndices(chained.collect())
    }

    pub fn of(&self, series: &Series, peers: Peers) -> Option<&PriceIndex> {
        self.0.get(&peers.key(series)?)
    }
}
