//! The start and the growing phase.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::lattice::{SIDES, step};
use super::{Codebook, Lattice, Map, Place, Points, Settings};
use crate::methods::stats::Generator;

/// The learning rate with which each input starts, and the paper's alpha, R and FD.
const RATE: f32 = 0.3;
const ALPHA: f32 = 0.9;
const R: f32 = 3.8;
const SHARED: f32 = 0.1;
/// The neighbourhood with which each input starts, in steps along the grid.
const REACH: i16 = 2;

/// GT = -D ln(SF).
pub fn growth_threshold(dimensions: usize, spread: f64) -> f32 {
    (-(dimensions as f64) * spread.ln()) as f32
}

#[derive(Clone, Debug)]
pub struct Growth {
    pub map: Map,
    /// The squared distances that each node has gathered.
    pub errors: Vec<f32>,
    pub threshold: f32,
    pub max_nodes: usize,
}

impl Growth {
    /// Two by two nodes, each between the mean and a row drawn at random.
    pub fn start(points: &Points, settings: &Settings, random: &mut Generator) -> Growth {
        let mut codebook = Codebook::new(&Points::new(points.dimensions(), points.means().repeat(4)));
        (0..4).for_each(|node| codebook.pull(node, points.row(random.random_range(0..points.count())), 0.5));
        Growth {
            map: Map { lattice: Lattice::from(vec![(0, 0), (1, 0), (0, 1), (1, 1)]), codebook },
            errors: vec![0.0; 4],
            threshold: growth_threshold(points.dimensions(), settings.spread),
            max_nodes: settings.max_nodes,
        }
    }

    /// Shows the rows in shuffled passes until the inputs or the nodes run out.
    pub(super) fn run(&mut self, points: &Points, inputs: usize, random: &mut Generator) {
        let mut order: Vec<usize> = (0..points.count()).collect();
        for input in (0..inputs).map(|input| input % points.count()) {
            if self.map.nodes() >= self.max_nodes {
                break;
            }
            if input == 0 {
                order.shuffle(random);
            }
            self.show(points.row(order[input]));
        }
    }

    pub fn show(&mut self, row: &[f32]) {
        let (winner, _, square) = self.map.codebook.nearest_two(row);
        self.adapt(winner, row);
        self.errors[winner] += square;
        if self.errors[winner] >= self.threshold {
            self.relieve(winner);
        }
    }

    /// The paper repeats the update while the rate decays and the neighbourhood shrinks. Repeated pulls toward
    /// one row compound, so each node is moved once, by all the pulls that reach it.
    fn adapt(&mut self, winner: usize, row: &[f32]) {
        let decay = ALPHA * (1.0 - R / self.map.nodes() as f32);
        let mut pulls = [0.0; REACH as usize + 1];
        let mut rate = RATE;
        let mut left = 1.0;
        for pull in pulls.iter_mut().rev() {
            rate *= decay;
            left *= 1.0 - rate;
            *pull = 1.0 - left;
        }
        let centre = self.map.lattice.places()[winner];
        for down in -REACH..=REACH {
            for across in down.abs() - REACH..=REACH - down.abs() {
                if let Some(node) = self.map.lattice.node(step(centre, (across, down))) {
                    self.map.codebook.pull(node, row, pulls[(across.abs() + down.abs()) as usize]);
                }
            }
        }
    }

    /// A boundary node grows into its free places. An inner node passes error outward instead, which can take a
    /// neighbour to the threshold in turn.
    fn relieve(&mut self, winner: usize) {
        let mut waiting = vec![winner];
        // Sharing raises the total error, so a ripple needs a limit.
        let mut relieved = Vec::new();
        while let Some(node) = waiting.pop() {
            relieved.push(node);
            let neighbours: Vec<usize> = self.map.lattice.neighbours(node).collect();
            if neighbours.len() < SIDES.len() {
                self.errors[node] = 0.0;
                SIDES.into_iter().for_each(|side| self.sprout(node, side));
                continue;
            }
            self.errors[node] = self.threshold / 2.0;
            for other in neighbours {
                self.errors[other] *= 1.0 + SHARED;
                if self.errors[other] >= self.threshold && !relieved.contains(&other) && !waiting.contains(&other) {
                    waiting.push(other);
                }
            }
        }
    }

    fn sprout(&mut self, parent: usize, side: Place) {
        let Map { lattice, codebook } = &mut self.map;
        let from = lattice.places()[parent];
        let place = step(from, side);
        if lattice.node(place).is_some() || lattice.places().len() >= self.max_nodes {
            return;
        }
        // Between two nodes, their mean; else 2 w1 - w2 from a line of two, or failing that an L. No node is
        // ever removed, so the parent always has one of these.
        let ways = [
            (step(place, side), 0.5),
            (step(from, (-side.0, -side.1)), -1.0),
            (step(from, (side.1, side.0)), -1.0),
            (step(from, (-side.1, -side.0)), -1.0),
        ];
        let mut weights = codebook.weights(parent);
        if let Some((other, share)) = ways.into_iter().find_map(|(at, share)| Some((lattice.node(at)?, share))) {
            for (weight, other) in weights.iter_mut().zip(codebook.weights(other)) {
                *weight = (*weight + share * (other - *weight)).clamp(0.0, 1.0);
            }
        }
        lattice.push(place);
        codebook.push(&weights);
        self.errors.push(0.0);
    }
}
