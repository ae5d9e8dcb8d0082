//! How many markets are in ALPS alert or crisis, however long they have been.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Entry;
use crate::analysis::review::{Anomaly, Phase, Scope, Scores};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct PhaseCount {
    /// Those with a score.
    pub scored: usize,
    pub alert: usize,
    pub crisis: usize,
}

impl PhaseCount {
    fn of(phases: impl Iterator<Item = Phase> + Clone) -> PhaseCount {
        let count = |wanted: Phase| phases.clone().filter(|&phase| phase == wanted).count();
        PhaseCount { scored: phases.clone().count(), alert: count(Phase::Alert), crisis: count(Phase::Crisis) }
    }
}

/// Of the markets' own recent food prices. A market is in the phase of its worst.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Phases {
    pub prices: PhaseCount,
    pub markets: PhaseCount,
    /// The same after inflation.
    pub real_prices: PhaseCount,
    pub real_markets: PhaseCount,
    /// Those with the most prices in crisis first; after inflation, where that is known.
    pub in_crisis: Vec<String>,
}

/// Each price's market and phase.
type Scored<'a> = Vec<(&'a str, Phase)>;

impl Phases {
    pub(super) fn new<'a>(entries: impl Iterator<Item = &'a Entry> + Clone) -> Phases {
        let counted = entries.filter(|entry| is_counted(entry)).map(|entry| &entry.standing);
        let scored = |market: &'a str, scores: Option<Scores>| Some((market, scores?.phase(Anomaly::Alps)?));
        let nominal: Scored = counted.clone().filter_map(|one| scored(&one.key.market, Some(one.scores))).collect();
        let real: Scored = counted.filter_map(|one| scored(&one.key.market, one.real_scores)).collect();
        Phases {
            prices: PhaseCount::of(nominal.iter().map(|(_, phase)| *phase)),
            markets: by_market(&nominal),
            real_prices: PhaseCount::of(real.iter().map(|(_, phase)| *phase)),
            real_markets: by_market(&real),
            in_crisis: in_crisis(if real.is_empty() { &nominal } else { &real }),
        }
    }
}

pub(super) fn is_counted(entry: &Entry) -> bool {
    entry.recent && entry.standing.scope == Scope::Market && entry.standing.is_food()
}

fn by_market(scored: &Scored) -> PhaseCount {
    let mut worst = BTreeMap::new();
    for &(market, phase) in scored {
        worst.entry(market).and_modify(|worst: &mut Phase| *worst = phase.max(*worst)).or_insert(phase);
    }
    PhaseCount::of(worst.values().copied())
}

fn in_crisis(scored: &Scored) -> Vec<String> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for (market, _) in scored.iter().filter(|(_, phase)| *phase == Phase::Crisis) {
        *counts.entry(market).or_default() += 1;
    }
    let mut markets: Vec<_> = counts.into_iter().collect();
    markets.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    markets.into_iter().map(|(market, _)| market.into()).collect()
}
