//! Consumer segments from a growing self-organising map, and the behaviour of the people in them.

mod answers;
mod channels;
mod cross;
mod encode;
mod kinds;
mod learners;
mod model;
mod names;
mod predict;
mod profile;
mod reason;
mod report;
mod roles;
mod variables;

use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use channels::{Channels, Factor};
pub use cross::{Cross, cross};
pub use encode::Scale;
pub use learners::Learner;
pub use model::{Member, Node};
pub use predict::{Prediction, Score, predict};
pub use profile::Layer;
pub use reason::NoSegments;
pub use report::{Report, Segment, Trait};
pub use roles::{positions, prepare, variables};
pub use variables::{Kind, Variable};

use self::encode::Encoder;
use self::model::Model;
use self::profile::Placing;
use super::{Outcome, Progress, Reason};
use crate::market::consumers::{Role, Summed, Table};
use crate::methods::gsom::{self, Errors, Map, Match, Overlap, Points, Wanted};
pub use crate::methods::gsom::{MOST_NODES, MOST_SEGMENTS, Structure, Trial};
use crate::methods::stats::{generator, quantile};

const FEWEST_ROWS: usize = 10;
/// A larger table grows its map on this many rows drawn at random; all are then placed and counted.
const TRAINING_ROWS: usize = 20_000;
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
    let too_few = |rows: usize| Reason::Prose(format!("a map needs {FEWEST_ROWS} consumers, has {rows}"));
    let mapped: Vec<&Variable> = columns.iter().filter(|variable| variable.mapped).collect();
    if table.rows() < FEWEST_ROWS {
        return Err(too_few(table.rows()));
    } else if mapped.is_empty() {
        return Err(Reason::new("no column can shape a map: it needs numbers, categories or scales that vary"));
    }
    let drawn = sample(table.rows(), TRAINING_ROWS);
    let mut encoder = Encoder::fit(table, &mapped, &drawn, scale, scale == Scale::Robust);
    let mut points = encoder.on(table).points(&drawn);
    let weights = if scale == Scale::Robust { encoder.balance(&points) } else { vec![1.0; mapped.len()] };
    let rows: Vec<usize> =
        drawn.iter().zip(points.rows()).filter(|(_, row)| model::answered(row)).map(|(&row, _)| row).collect();
    if rows.len() < FEWEST_ROWS {
        return Err(too_few(rows.len()));
    }
    points = encoder.on(table).points(&rows);
    columns
        .iter_mut()
        .filter(|variable| variable.mapped)
        .zip(weights)
        .for_each(|(variable, weight)| variable.weight = weight);
    Ok((encoder, rows, points))
}

/// Maps a prepared table and finds its segments. Those that `earlier` had keep their names and numbers.
pub fn study(
    name: &str,
    table: &Table,
    settings: &Settings,
    earlier: Option<&Study>,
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

    let earlier =
        earlier.filter(|earlier| earlier.report.has_segments() && earlier.model.reads(table)).map(|earlier| {
            let segment =
                |found: &Option<Match>| found.map_or(0, |found| earlier.nodes[usize::from(found.node)].segment);
            (&earlier.report.segments[..], earlier.model.place(table, &sample).iter().map(segment).collect::<Vec<_>>())
        });
    let wanted = Wanted { count: settings.segments, earlier: earlier.as_ref().map(|earlier| &earlier.1[..]) };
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
        verdict: String::new(),
        nodes: nodes.len(),
        quantisation_error: errors.quantisation,
        topographic_error: errors.topographic,
        scale: settings.scale,
        spread: growth.spread,
        segments,
        columns,
        trials: found.trials,
    };
    let now: Vec<usize> = sample.iter().map(|&row| own[row].map_or(0, |node| groups[usize::from(node)])).collect();
    names::name_all(&mut report, earlier.map(|(segments, before)| (segments, Overlap::new(&now, &before))));
    report.conclude();
    let far = quantile(&mut matches.iter().map(|found| found.distance.into()).collect::<Vec<_>>(), 0.99);
    Ok(Study { report, nodes, layers, model, far })
}

/// The nodes, with the segments renumbered from the largest down, and the stabilities in that order.
fn lay_out(map: &Map, matches: &[Match], groups: &[usize], stability: &[f64]) -> (Vec<Node>, Vec<f64>) {
    let (mut hits, mut sizes) = (vec![0; map.nodes()], vec![0; stability.len()]);
    for node in matches.iter().map(|found| usize::from(found.node)) {
        hits[node] += 1;
        sizes[groups[node]] += 1;
    }
    let mut order: Vec<usize> = (0..sizes.len()).filter(|&group| sizes[group] > 0).collect();
    order.sort_by_key(|&group| std::cmp::Reverse(sizes[group]));
    let ((cells, (width, height)), ridges) = (map.lattice.cells(), map.ridges());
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
            number: 0,
            name: String::new(),
            size: sizes.count(at) as usize,
            share: sizes.count(at) / (0..placing.segments).map(|other| sizes.count(other)).sum::<f64>(),
            spending_share: (total > 0.0).then(|| spent(at) / total),
            stability: stability[at],
            profile,
        }
    };
    ((0..placing.segments).map(segment).collect(), layers)
}
