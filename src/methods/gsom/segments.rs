//! How many segments a map holds, whether they are real, and how well each survives resampling.

use rand::RngExt;
use rand::seq::index::sample;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::partition::{Occupied, assign, centres};
use super::reference::Reference;
use super::{Codebook, Field, Map, Overlap, Points, Settings};
use crate::methods::stats::{deviation, generator, mean};

pub const MOST_SEGMENTS: usize = 12;
const RESAMPLES: u64 = 16;
const REFERENCES: u64 = 6;
/// Resampled and reference maps are grown on at most this many rows.
const TESTED_ROWS: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Structure {
    /// Tighter groups than one smooth cloud with the same correlations has.
    Distinct,
    /// The columns go together, but as one cloud: segments are slices of it.
    Gradual,
    /// No tighter than with every column shuffled.
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wanted<'a> {
    pub count: Option<usize>,
    /// Each row's segment in an earlier study, if it was in it. Those are kept unless others are clearly better.
    pub earlier: Option<&'a [Option<usize>]>,
}

/// The evidence for one count of segments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub segments: usize,
    /// The share of all variation that lies between the segments, and the same in the two kinds of reference table.
    pub explained: f64,
    pub explained_cloud: f64,
    pub explained_shuffled: f64,
    /// The standard deviation of a reference table's log unexplained share.
    pub noise: f64,
    /// For each segment, its mean Jaccard index with the likest segment of maps grown on resampled rows.
    pub stability: Vec<f64>,
    /// The density of rows on the borders between segments, against that at their centres.
    pub border: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Segmentation {
    pub structure: Structure,
    /// Each node's segment.
    pub groups: Vec<usize>,
    pub stability: Vec<f64>,
    pub trials: Vec<Trial>,
}

impl Trial {
    /// Tibshirani's gap: how much tighter the segments are than a reference table's, as a log ratio.
    fn gap(&self, reference: f64) -> f64 {
        unexplained(reference) - unexplained(self.explained)
    }

    fn beats(&self, reference: f64, margin: f64) -> bool {
        // Where little is left to explain, a slight misfit makes a large ratio.
        self.gap(reference) > margin + 2.5 * self.noise + 0.2 * reference.powi(3)
    }

    pub fn weakest(&self) -> f64 {
        self.stability.iter().copied().fold(1.0, f64::min)
    }
}

/// The floor keeps a table of a few exact patterns from giving infinities.
fn unexplained(explained: f64) -> f64 {
    (1.0 - explained).max(1e-3).ln()
}

/// The centres for each count of segments from 2 up, by a small map of its own.
fn sketch(points: &Points, most: usize, seed: u64) -> Vec<Codebook> {
    let map = Map::fit(points, &Settings { spread: 0.97, max_nodes: 48, inputs: 3_000, passes: 4, starts: 1, seed });
    let occupied = Occupied::new(&map, points);
    (2..=most).map(|count| occupied.split(count).0).collect()
}

fn explained(points: &Points, splits: &[Codebook]) -> Vec<f64> {
    let within = |centres: &Codebook| points.rows().map(|row| f64::from(centres.nearest_two(row).2)).sum::<f64>();
    let total = within(&Codebook::new(&Points::new(points.dimensions(), points.means())));
    splits.iter().map(|centres| 1.0 - within(centres) / total.max(1e-12)).collect()
}

pub fn segment(map: &Map, points: &Points, fields: &[Field], wanted: Wanted) -> Segmentation {
    let occupied = Occupied::new(map, points);
    let earlier = wanted.earlier.map(|groups| centres(points, groups));
    let asked = wanted.count.unwrap_or(0);
    let most = (points.count() / 5).max(asked).min(MOST_SEGMENTS).min(occupied.count());
    let tested = points.pick(sample(&mut generator(0), points.count(), points.count().min(TESTED_ROWS)));
    let nodes: Vec<usize> = map.place_all(&tested).iter().map(|found| found.node.into()).collect();

    let resample = |seed| {
        let mut random = generator(seed);
        sketch(&points.pick((0..tested.count()).map(|_| random.random_range(0..points.count()))), most, seed)
    };
    let resampled: Vec<_> = (0..RESAMPLES).into_par_iter().map(resample).collect();
    let reference = Reference::new(&tested, fields);
    // The real rows get the same small maps as the references, so that neither is better fitted.
    let compare = |seed| {
        let mut random = generator(seed);
        let tables = [&tested, &reference.cloud(&mut random), &reference.shuffled(&mut random)];
        tables.map(|table| explained(table, &sketch(table, most, seed)))
    };
    let compared: Vec<_> = (RESAMPLES..RESAMPLES + REFERENCES).into_par_iter().map(compare).collect();

    let attempt = |count: usize| {
        let at = count - 2;
        let starts = resampled.iter().take(6).map(|splits| occupied.refine(&splits[at], count));
        let best = starts.fold(occupied.split(count), |best, other| if other.1 < best.1 { other } else { best });
        let kept =
            earlier.iter().filter(|earlier| earlier.1 == count).map(|earlier| occupied.refine(&earlier.0, count));
        let best = kept.fold(best, |best, kept| if kept.1 < 1.05 * best.1 { kept } else { best });
        let groups = occupied.groups(map, &best.0);
        let ours: Vec<usize> = nodes.iter().map(|&node| groups[node]).collect();
        let overlaps: Vec<_> =
            resampled.iter().map(|splits| Overlap::new(&ours, &assign(&splits[at], &tested))).collect();
        let stability = |group| overlaps.iter().map(|overlap| overlap.likest(group).1).sum::<f64>() / RESAMPLES as f64;
        let [real, cloud, shuffled] =
            [0, 1, 2].map(|table| compared.iter().map(|run| run[table][at]).collect::<Vec<_>>());
        let scatter = |runs: &[f64]| deviation(&runs.iter().copied().map(unexplained).collect::<Vec<_>>());
        let trial = Trial {
            segments: count,
            explained: mean(&real),
            explained_cloud: mean(&cloud),
            explained_shuffled: mean(&shuffled),
            noise: scatter(&cloud).max(scatter(&shuffled)),
            stability: (0..count).map(stability).collect(),
            border: border(&tested, &best.0, count),
        };
        (trial, groups)
    };
    let (trials, mut groups): (Vec<_>, Vec<_>) = (2..most + 1).into_par_iter().map(attempt).unzip();
    let structure = judge(&trials, tested.count());
    let chosen = match wanted.count {
        Some(count) => count.min(most).checked_sub(2),
        None if structure == Structure::None => None,
        None => choose(&trials, structure, earlier.map_or(0, |earlier| earlier.1)),
    };
    match chosen {
        Some(at) => {
            Segmentation { structure, groups: groups.swap_remove(at), stability: trials[at].stability.clone(), trials }
        }
        None => Segmentation { structure, groups: vec![0; map.nodes()], stability: vec![1.0], trials },
    }
}

/// How crowded the borders between segments are, against their centres: about 1 where nothing parts them.
fn border(points: &Points, centres: &Codebook, count: usize) -> f64 {
    let weights: Vec<Vec<f32>> = (0..count).map(|centre| centres.weights(centre)).collect();
    let mut edge = 0.0;
    let mut middle = 1.0;
    for row in points.rows() {
        let (own, next, square) = centres.nearest_two(row);
        // 0 midway between the two centres, and 1 at its own.
        match (centres.square(next, row) - square) / centres.square(next, &weights[own]) {
            ..0.25 => edge += 2.0,
            0.75..1.25 => middle += 1.0,
            _ => {}
        }
    }
    edge / middle
}

fn judge(trials: &[Trial], rows: usize) -> Structure {
    // A small table shows patterns by chance, and one with few possible rows is explained whatever its order.
    let margin = 0.03 + 10.0 / rows as f64;
    let held = || trials.iter().filter(|trial| mean(&trial.stability) >= 0.6 && trial.explained_shuffled < 0.97);
    if held().any(|trial| trial.beats(trial.explained_cloud, margin) && trial.weakest() >= 0.7 && trial.border < 0.7) {
        Structure::Distinct
    } else if held().any(|trial| trial.beats(trial.explained_shuffled, margin)) {
        Structure::Gradual
    } else {
        Structure::None
    }
}

/// Which trial to use. `earlier` is the count of segments that users already know, or 0.
fn choose(trials: &[Trial], structure: Structure, earlier: usize) -> Option<usize> {
    let known = |trial: &Trial| if trial.segments == earlier { 0.15 } else { 0.0 };
    let best = |merit: &dyn Fn(&Trial) -> f64| {
        (0..trials.len()).max_by(|&a, &b| merit(&trials[a]).total_cmp(&merit(&trials[b])))
    };
    // Splitting a true segment gives two that resampling cuts differently every time.
    let sharpest = best(&|trial| trial.gap(trial.explained_cloud) + 1.5 * trial.weakest() + known(trial))?;
    if structure == Structure::Distinct && trials[sharpest].gap(trials[sharpest].explained_cloud) >= 0.15 {
        return Some(sharpest);
    }
    // With no count clearly right: as much detail as holds up, within what a person can keep in mind.
    let holds = |trial: &Trial| trial.weakest() + known(trial) >= 0.6 && mean(&trial.stability) + known(trial) >= 0.75;
    let kept = trials.iter().position(|trial| trial.segments == earlier && holds(trial));
    kept.or_else(|| trials.iter().rposition(|trial| trial.segments <= 5 && holds(trial)))
        .or_else(|| best(&Trial::weakest))
}
