//! Alahakoon's growing self-organising map, and the segments found on it.

mod codebook;
mod grow;
mod lattice;
mod partition;
mod points;
mod reference;
mod relevance;
mod segments;
mod smooth;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use codebook::{Codebook, MOST_NODES};
pub use grow::{Growth, growth_threshold};
pub use lattice::{Lattice, Place};
pub use partition::Overlap;
pub use points::Points;
pub use reference::Field;
pub use relevance::{bell_fits, relevance};
pub use segments::{MOST_SEGMENTS, Structure, Trial, Wanted, segment};

use super::stats::generator;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The spread factor, between 0 and 1: higher grows more nodes.
    pub spread: f64,
    /// From 4 to `MOST_NODES`.
    pub max_nodes: usize,
    /// Inputs shown while growing. A count, not passes, so that a spread means the same on any number of rows.
    pub inputs: usize,
    /// Passes over the rows while smoothing.
    pub passes: usize,
    /// Maps grown, of which the best is kept: how a map first unfolds is partly luck.
    pub starts: u64,
    pub seed: u64,
}

impl Settings {
    pub fn new(spread: f64, max_nodes: usize) -> Settings {
        Settings { spread, max_nodes, inputs: 20_000, passes: 36, starts: 3, seed: 1 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub lattice: Lattice,
    pub codebook: Codebook,
}

/// Where a row falls on a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    pub node: u16,
    /// Whether the second best node is not among the 8 around the best.
    pub torn: bool,
    pub distance: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Errors {
    pub quantisation: f64,
    pub topographic: f64,
}

impl Errors {
    pub fn of(matches: &[Match]) -> Errors {
        let rows = matches.len() as f64;
        Errors {
            quantisation: matches.iter().map(|found| f64::from(found.distance)).sum::<f64>() / rows,
            topographic: matches.iter().filter(|found| found.torn).count() as f64 / rows,
        }
    }
}

impl Map {
    /// Grows a map on at least one row and smooths it.
    pub fn fit(points: &Points, settings: &Settings) -> Map {
        let attempt = |start: u64| {
            let mut random = generator(settings.seed * settings.starts + start);
            let mut growth = Growth::start(points, settings, &mut random);
            growth.run(points, settings.inputs, &mut random);
            smooth::smooth(growth.map, points, settings.passes)
        };
        let maps: Vec<(Map, f64)> = (0..settings.starts).into_par_iter().map(attempt).collect();
        maps.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).expect("there is at least one start").0
    }

    pub fn nodes(&self) -> usize {
        self.lattice.places().len()
    }

    pub fn place(&self, row: &[f32]) -> Match {
        let (node, second, square) = self.codebook.nearest_two(row);
        Match { node: node as u16, torn: !self.lattice.touching(node, second), distance: square.sqrt() }
    }

    pub fn place_all(&self, points: &Points) -> Vec<Match> {
        // Waking other threads costs more than a small table does.
        if points.values().len() * self.nodes() < 1 << 23 {
            return points.rows().map(|row| self.place(row)).collect();
        }
        points.values().par_chunks_exact(points.dimensions()).map(|row| self.place(row)).collect()
    }

    /// Each node's mean distance to the nodes beside it (the U-matrix): high where segments part.
    pub fn ridges(&self) -> Vec<f32> {
        let ridge = |node| {
            let weights = self.codebook.weights(node);
            let gaps: Vec<f32> =
                self.lattice.neighbours(node).map(|other| self.codebook.square(other, &weights).sqrt()).collect();
            gaps.iter().sum::<f32>() / gaps.len() as f32
        };
        (0..self.nodes()).map(ridge).collect()
    }
}
