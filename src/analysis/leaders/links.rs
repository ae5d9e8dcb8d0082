//! Choosing each market's leader.
//!
//! A market becomes a leader through one link that chance would not give among all the pairs. Every market is then
//! tested against those few leaders alone, which finds weaker links without inventing any.

use rayon::prelude::*;

use super::Link;
use super::panel::Panel;
use crate::analysis::{Outcome, Progress};
use crate::methods::error_correction::{Adjustment, FEWEST_MOVES};

/// Only the best-quoted markets may lead, so that the work grows in step with the number of markets.
const MOST_CANDIDATES: usize = 300;
/// The candidates for which one market gets a full regression.
const SHORTLIST: usize = 16;
/// The chance of finding any leader among unrelated markets is held below this.
const FALSE_LEADER: f64 = 0.025;
/// And that of giving one unrelated market to a true leader.
const FALSE_LINK: f64 = 0.01;
/// The follower's squared t is at least this many times the leader's; otherwise each pulls the other alike.
const DOMINANCE: f64 = 2.0;
/// Leaders whose t is within this of the best cannot be told apart.
const TIE: f64 = 1.0;
const MOST_RIVALS: usize = 3;

#[derive(Default)]
pub(super) struct Finding {
    /// A place among the panel's members.
    pub leader: Option<usize>,
    pub link: Option<Link>,
    pub moves_with: Option<(String, f64)>,
}

#[derive(Clone, Copy)]
struct Pull {
    leader: usize,
    adjustment: Adjustment,
}

/// A finding for each member of the panel.
pub(super) fn find(panel: &Panel, progress: &Progress) -> Outcome<Vec<Finding>> {
    let markets = panel.members.len();
    let search = |follower: usize| {
        progress.check()?;
        progress.advance(1);
        Ok(pulls(panel, follower))
    };
    progress.begin(markets);
    let pulls: Vec<Vec<Pull>> = (0..markets).into_par_iter().map(search).collect::<Outcome<_>>()?;

    let pairs = (markets * (markets.min(MOST_CANDIDATES) - 1)) as f64;
    let mut leads = vec![false; markets];
    for own in &pulls {
        if let Some(pull) = tied(own, |pull| pull.adjustment.p * pairs <= FALSE_LEADER).first() {
            leads[pull.leader] = true;
        }
    }
    let tried = leads.iter().filter(|&&leads| leads).count() as f64;
    let finding = |(follower, own): (usize, &Vec<Pull>)| {
        let tied = tied(own, |pull| leads[pull.leader] && pull.adjustment.p * tried <= FALSE_LINK);
        let link = link(panel, follower, &tied, tried);
        Finding { leader: link.as_ref().map(|_| tied[0].leader), link, moves_with: partner(panel, follower) }
    };
    let mut findings: Vec<Finding> = pulls.par_iter().enumerate().map(finding).collect();
    break_circles(&mut findings);
    Ok(findings)
}

fn candidates(panel: &Panel, follower: usize) -> impl Iterator<Item = usize> {
    (0..panel.members.len().min(MOST_CANDIDATES)).filter(move |&other| other != follower)
}

/// The markets that it moves toward clearly more than they move toward it, the best quoted first.
fn pulls(panel: &Panel, follower: usize) -> Vec<Pull> {
    let prices = |member: usize| &panel.members[member].prices;
    let attraction = |other: usize| (other, prices(follower).attraction(prices(other)).z());
    let mut shortlist: Vec<(usize, f64)> = candidates(panel, follower).map(attraction).collect();
    shortlist.sort_by(|a, b| b.1.total_cmp(&a.1));
    shortlist.truncate(SHORTLIST);
    shortlist.sort_by_key(|&(leader, _)| leader);
    let pull = |(leader, _): (usize, f64)| {
        let adjustment = prices(follower).adjustment(prices(leader), &panel.seasons)?;
        if adjustment.p > FALSE_LEADER {
            return None;
        }
        let back = prices(leader).adjustment(prices(follower), &panel.seasons).map_or(0.0, |back| back.t.max(0.0));
        (adjustment.t.powi(2) >= DOMINANCE * back.powi(2)).then_some(Pull { leader, adjustment })
    };
    shortlist.into_iter().filter_map(pull).collect()
}

/// The strongest of the pulls that pass, and those as good. The best quoted is first, being the easiest to watch.
fn tied(pulls: &[Pull], passes: impl Fn(&Pull) -> bool) -> Vec<Pull> {
    let mut passed: Vec<Pull> = pulls.iter().copied().filter(passes).collect();
    let best = passed.iter().map(|pull| pull.adjustment.t).fold(0.0, f64::max);
    passed.retain(|pull| pull.adjustment.t >= best - TIE);
    passed
}

fn link(panel: &Panel, follower: usize, tied: &[Pull], tried: f64) -> Option<Link> {
    let (chosen, rivals) = tied.split_first()?;
    let own = &panel.members[follower].prices;
    let leader = &panel.members[chosen.leader].prices;
    Some(Link {
        leader: panel.name(chosen.leader),
        share: own.share_closed(leader, &panel.seasons).filter(|&share| share > 0.0)?.min(1.0),
        leader_share: leader.share_closed(own, &panel.seasons).unwrap_or(0.0).clamp(0.0, 1.0),
        p: chosen.adjustment.p * tried,
        moves: chosen.adjustment.moves,
        rivals: rivals.iter().take(MOST_RIVALS).map(|rival| panel.name(rival.leader)).collect(),
    })
}

fn partner(panel: &Panel, member: usize) -> Option<(String, f64)> {
    let own = &panel.members[member].prices;
    let all = candidates(panel, member).map(|other| (other, own.comovement(&panel.members[other].prices)));
    let known = all.filter(|(_, comovement)| comovement.pairs >= FEWEST_MOVES);
    let (other, best) = known.max_by(|a, b| a.1.z().total_cmp(&b.1.z()))?;
    (best.p() * candidates(panel, member).count() as f64 <= FALSE_LINK).then(|| (panel.name(other), best.r()))
}

/// Three markets may each seem to follow the next. The best quoted of them then follows none.
fn break_circles(findings: &mut [Finding]) {
    for start in 0..findings.len().min(MOST_CANDIDATES) {
        let chain = std::iter::successors(findings[start].leader, |&at| findings[at].leader);
        if chain.take(MOST_CANDIDATES).any(|at| at == start) {
            findings[start].leader = None;
            findings[start].link = None;
        }
    }
}
