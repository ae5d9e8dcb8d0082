//! Consumer segments from a growing self-organising map, and the behaviour of the people in them.

mod answers;
mod bands;
mod channels;
mod codes;
mod cross;
mod described;
mod encode;
mod identity;
mod kinds;
pub mod lapsed;
mod learners;
mod model;
mod names;
mod predict;
mod profile;
mod reason;
mod report;
mod roles;
mod ticks;
mod variables;

use foldhash::HashMap;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use bands::Band;
pub use channels::{Basis, Channels, FEWEST_TO_LEAD};
pub use cross::{Cross, Link, cross};
pub use encode::Scale;
pub use identity::{GivenNames, Roster};
pub use learners::Learner;
pub use model::{Member, Node};
pub use names::{Mark, Name};
pub use predict::{Prediction, predict};
pub use profile::Layer;
pub use reason::{NoSegments, Purpose};
pub use report::{Firmness, Parent, Report, Segment, Trait};
pub use roles::{positions, prepare, variables};
pub use variables::{Kind, Variable};

use self::encode::Encoder;
use self::model::Model;
use self::profile::Placing;
use super::{Outcome, Progress};
use crate::market::consumers::{Role, Summed, Table};
use crate::methods::gsom::{self, Errors, Map, Match, Points, Wanted};
pub use crate::methods::gsom::{MOST_NODES, MOST_SEGMENTS, Structure};
use crate::methods::stats::{generator, quantile};

const FEWEST_ROWS: usize = 10;
/// A larger table grows its map on this many rows drawn at random; all are then placed and counted.
const TRAINING_ROWS: usize = 20_000;
/// The consumers by whom segments are known from one study to the next.
const REMEMBERED: usize = 2_000;
pub const USUAL_SPREAD: f64 = 0.95;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub roles: Vec<(String, Role)>,
    /// If any, only these shape the map.
    pub columns: Vec<String>,
    pub exclude: Vec<String>,
    pub scale: Scale,
    pub spread: Option<f64>,
    pub max_nodes: Option<usize>,
    pub segments: Option<usize>,
}

/// A report with all that is needed to draw its map and to place more consumers on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    pub report: Report,
    pub nodes: Vec<Node>,
    pub layers: Vec<Layer>,
    model: Model,
    /// The distance from its node that 99 in 100 consumers are within.
    far: f64,
    /// The consumers with the lowest hashes, who are the same ones as a table grows, each with their segment.
    sample: Vec<(u32, usize)>,
}

/// Vesanto's rule of thumb, up to what a terminal can show.
fn usual_nodes(rows: usize) -> usize {
    ((5.0 * (rows as f64).sqrt()) as usize).clamp(4, 300)
}

/// All of `0..rows` in order if that is at most `most`, else a seeded choice of them.
fn sample(rows: usize, most: usize) -> Vec<usize> {
    let mut chosen = rand::seq::index::sample(&mut generator(0), rows, rows.min(most)).into_vec();
    chosen.sort_unstable();
    chosen
}

fn shuffled(rows: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..rows).collect();
    order.shuffle(&mut generator(0));
    order
}

/// Scales the mapped variables and notes their weights. Returns the training rows too, and their points.
fn encode(table: &Table, columns: &mut [Variable], scale: Scale) -> Outcome<(Encoder, Vec<usize>, Points)> {
    let too_few = |consumers: usize| NoSegments::TooFew { consumers, needed: FEWEST_ROWS };
    let mapped: Vec<&Variable> = columns.iter().filter(|variable| variable.mapped).collect();
    if table.rows() < FEWEST_ROWS {
        return Err(too_few(table.rows()).into());
    } else if mapped.is_empty() {
        return Err(NoSegments::NothingToMap.into());
    }
    let drawn = sample(table.rows(), TRAINING_ROWS);
    let mut encoder = Encoder::fit(table, &mapped, &drawn, scale, scale == Scale::Robust);
    let mut points = encoder.on(table).points(&drawn);
    let weights = if scale == Scale::Robust { encoder.balance(&points) } else { vec![1.0; mapped.len()] };
    let rows: Vec<usize> =
        drawn.iter().zip(points.rows()).filter(|(_, row)| model::answered(row)).map(|(&row, _)| row).collect();
    if rows.len() < FEWEST_ROWS {
        return Err(too_few(rows.len()).into());
    }
    points = encoder.on(table).points(&rows);
    columns
        .iter_mut()
        .filter(|variable| variable.mapped)
        .zip(weights)
        .for_each(|(variable, weight)| variable.weight = weight);
    Ok((encoder, rows, points))
}

/// Maps a prepared table and finds its segments. It keeps to the `earlier` ones, from the roster, unless others are
/// clearly better; `Roster::identify` then gives them their numbers and names.
pub fn study(
    name: &str,
    table: &Table,
    settings: &Settings,
    earlier: &HashMap<u32, usize>,
    progress: &Progress,
) -> Outcome<Study> {
    let mut columns = variables(table, settings)?;
    let (encoder, sample, points) = encode(table, &mut columns, settings.scale)?;
    progress.check()?;
    // A spread that the user gives decides the size by itself.
    let most = if settings.spread.is_some() { sample.len().clamp(4, MOST_NODES) } else { usual_nodes(sample.len()) };
    let growth = gsom::Settings::new(settings.spread.unwrap_or(USUAL_SPREAD), settings.max_nodes.unwrap_or(most));
    let model = Model { map: Map::fit(&points, &growth), encoder };
    progress.check()?;

    let hashes = table.consumer_hashes();
    let earlier: Vec<Option<usize>> = sample.iter().map(|&row| earlier.get(&hashes[row]).copied()).collect();
    let known = earlier.iter().flatten().count() >= FEWEST_ROWS;
    let wanted = Wanted { count: settings.segments, earlier: known.then_some(&earlier) };
    let found = gsom::segment(&model.map, &points, &model.encoder.fields(), wanted);
    progress.check()?;

    let matches = model.place(table, &Vec::from_iter(0..table.rows()));
    let own: Vec<Option<u16>> = matches.iter().map(|found| found.map(|found| found.node)).collect();
    let matches: Vec<Match> = matches.into_iter().flatten().collect();
    let (nodes, stability) = lay_out(&model.map, &matches, &found.groups, &found.stability);
    let groups: Vec<usize> = nodes.iter().map(|node| node.segment).collect();
    let placing = Placing { nodes: &own, groups: &groups, segments: stability.len(), sample: &sample };
    let (segments, layers) = describe(table, &columns, &placing, &stability);
    let errors = Errors::of(&matches);
    let mut report = Report {
        table: name.into(),
        within: Vec::new(),
        consumers: matches.len(),
        unplaced: table.rows() - matches.len(),
        structure: found.structure,
        nodes: nodes.len(),
        quantisation_error: errors.quantisation,
        topographic_error: errors.topographic,
        scale: settings.scale,
        spread: growth.spread,
        segments,
        columns,
        trials: found.trials,
    };
    let placed = hashes.iter().zip(&own).filter_map(|(&hash, node)| Some((hash, groups[usize::from((*node)?)])));
    let sample = remember(placed.collect(), &mut report.segments);
    if report.has_segments() {
        names::name_all(&mut report, &vec![None; stability.len()]);
    }
    let far = quantile(&mut matches.iter().map(|found| found.distance.into()).collect::<Vec<_>>(), 0.99);
    Ok(Study { report, nodes, layers, model, far, sample })
}

/// Keeps a sample of the consumers, and gives each segment a key from its part of them.
fn remember(mut consumers: Vec<(u32, usize)>, segments: &mut [Segment]) -> Vec<(u32, usize)> {
    consumers.sort_unstable();
    consumers.dedup_by_key(|(hash, _)| *hash);
    consumers.truncate(REMEMBERED);
    for (at, segment) in segments.iter_mut().enumerate() {
        let members = consumers.iter().filter(|(_, own)| *own == at).flat_map(|(hash, _)| hash.to_le_bytes());
        segment.key =
            format!("#{:016x}", xxhash_rust::xxh3::xxh3_64_with_seed(&members.collect::<Vec<_>>(), at as u64));
    }
    consumers
}

/// The nodes, with the segments renumbered from the largest down, and the stabilities in that order.
fn lay_out(map: &Map, matches: &[Match], groups: &[usize], stability: &[f64]) -> (Vec<Node>, Vec<f64>) {
    let mut hits = vec![0; map.nodes()];
    let mut sizes = vec![0; stability.len()];
    for node in matches.iter().map(|found| usize::from(found.node)) {
        hits[node] += 1;
        sizes[groups[node]] += 1;
    }
    let mut order: Vec<usize> = (0..sizes.len()).filter(|&group| sizes[group] > 0).collect();
    order.sort_by_key(|&group| std::cmp::Reverse(sizes[group]));
    let (cells, (width, height)) = map.lattice.cells();
    let ridges = map.ridges();
    let node = |node: usize| {
        // A terminal is wider than it is tall.
        let (x, y) = if width >= height { cells[node] } else { (cells[node].1, cells[node].0) };
        let segment = order.iter().position(|&group| group == groups[node]).unwrap_or(0);
        Node { x, y, segment, consumers: hits[node], distance: ridges[node] }
    };
    ((0..map.nodes()).map(node).collect(), order.iter().map(|&group| stability[group]).collect())
}

fn describe(table: &Table, variables: &[Variable], placing: &Placing, stability: &[f64]) -> (Vec<Segment>, Vec<Layer>) {
    let basket = table.columns.iter().find(|column| column.summed == Some(Summed::Total));
    let described = variables.par_iter().zip(&table.columns).filter(|(variable, _)| variable.described());
    let (layers, traits): (Vec<_>, Vec<_>) =
        described.map(|(variable, column)| placing.describe(variable, column, basket)).unzip();
    let spending = variables.iter().zip(&table.columns).filter(|(variable, _)| variable.role == Role::Spending);
    let spending: Vec<_> =
        spending.map(|(variable, column)| placing.by_segment(variable.reader(column).all())).collect();
    let spent = |segment: usize| spending.iter().map(|means| means.sum(segment)).sum::<f64>();
    let total: f64 = (0..placing.segments).map(spent).sum();
    let sizes = placing.by_segment(std::iter::repeat(1.0));
    let segment = |at: usize| {
        let mut profile: Vec<Trait> = traits.iter().flat_map(|traits| traits[at].clone()).collect();
        profile.sort_by(|a, b| b.difference.abs().total_cmp(&a.difference.abs()));
        Segment {
            number: at + 1,
            key: String::new(),
            name: Name::Everyone,
            marks: Vec::new(),
            size: sizes.count(at) as usize,
            share: sizes.count(at) / (0..placing.segments).map(|other| sizes.count(other)).sum::<f64>(),
            spending_share: (total > 0.0).then(|| spent(at) / total),
            stability: stability[at],
            profile,
        }
    };
    ((0..placing.segments).map(segment).collect(), layers)
}
