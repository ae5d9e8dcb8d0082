//! The nodes' weight vectors, laid out so that sixteen are compared with a row at once.

use fearless_simd::{Level, dispatch, f32x16, prelude::*, u32x16};
use serde::{Deserialize, Serialize};

use super::Points;

const LANES: usize = 16;
/// A node's number rides in the low bits of its squared distance, so that a plain minimum finds both.
/// Distances closer than one part in 8,000 therefore tie, and the older node wins.
pub const MOST_NODES: usize = 2048;
const NUMBER: u32 = MOST_NODES as u32 - 1;
/// Fills the unused lanes of the last block.
const FAR: f32 = 1e9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Codebook {
    dimensions: usize,
    nodes: usize,
    /// For each run of sixteen nodes, one block per dimension.
    blocks: Vec<[f32; LANES]>,
}

impl Codebook {
    pub fn new(points: &Points) -> Codebook {
        let mut codebook = Codebook { dimensions: points.dimensions(), nodes: 0, blocks: Vec::new() };
        points.rows().for_each(|row| codebook.push(row));
        codebook
    }

    pub fn push(&mut self, weights: &[f32]) {
        assert!(self.nodes < MOST_NODES);
        if self.nodes.is_multiple_of(LANES) {
            self.blocks.resize(self.blocks.len() + self.dimensions, [FAR; LANES]);
        }
        self.nodes += 1;
        self.weights_mut(self.nodes - 1).zip(weights).for_each(|(weight, &value)| *weight = value);
    }

    pub fn weights(&self, node: usize) -> Vec<f32> {
        self.lane(node).collect()
    }

    fn lane(&self, node: usize) -> impl Iterator<Item = f32> {
        self.blocks[node / LANES * self.dimensions..][..self.dimensions].iter().map(move |block| block[node % LANES])
    }

    pub(super) fn weights_mut(&mut self, node: usize) -> impl Iterator<Item = &mut f32> {
        let blocks = &mut self.blocks[node / LANES * self.dimensions..][..self.dimensions];
        blocks.iter_mut().map(move |block| &mut block[node % LANES])
    }

    /// Moves a node the share `rate` of the way to a row.
    pub(super) fn pull(&mut self, node: usize, row: &[f32], rate: f32) {
        for (weight, value) in self.weights_mut(node).zip(row) {
            if !value.is_nan() {
                *weight += rate * (value - *weight);
            }
        }
    }

    /// The squared distance from a node to a row.
    pub fn square(&self, node: usize, row: &[f32]) -> f32 {
        // `max` turns the NaN of a blank into 0.
        self.lane(node).zip(row).map(|(weight, value)| ((weight - value) * (weight - value)).max(0.0)).sum()
    }

    /// The best node, the second best, and the squared distance to the best.
    pub fn nearest_two(&self, row: &[f32]) -> (usize, usize, f32) {
        let (best, second) = dispatch!(Level::new(), simd => self.search(simd, row));
        (
            (best & NUMBER) as usize,
            (second & NUMBER) as usize,
            f32::from_bits(best & !NUMBER | NUMBER >> 1) * f32::from(best > NUMBER),
        )
    }

    /// No fused multiply-add, so that every processor gives the same map.
    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, row: &[f32]) -> (u32, u32) {
        let mut numbers = u32x16::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        let none = u32x16::splat(simd, u32::MAX);
        let mut best = none;
        let mut second = none;
        for blocks in self.blocks.chunks_exact(self.dimensions) {
            let mut squares = f32x16::splat(simd, 0.0);
            for (block, &value) in blocks.iter().zip(row) {
                if !value.is_nan() {
                    let gap = f32x16::load_array_ref(simd, block) - value;
                    squares += gap * gap;
                }
            }
            let keys = (squares.bitcast::<u32x16<S>>() & !NUMBER) | numbers;
            second = second.min(best.max(keys));
            best = best.min(keys);
            numbers += LANES as u32;
        }
        let winner = best.reduce_min();
        (winner, best.simd_eq(winner).select(second, best).reduce_min())
    }
}
