//! Delay vectors, laid out so that vector code finds the neighbours of one of them quickly.
//!
//! Prices move slowly, so sixteen consecutive vectors fit in a small box. A search measures its distance to the
//! boxes first and opens only those in reach. Both steps round alike, so no neighbour is ever missed.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use serde::{Deserialize, Serialize};

use super::ones;
use crate::methods::stats::extent;

const BLOCK: usize = 16;
/// Stands in for a vector that would span a gap: it is near nothing.
const ABSENT: f64 = f64::INFINITY;

type Block = [f64; BLOCK];
type Lanes<S> = [f64x8<S>; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Embedding {
    pub dimension: usize,
    pub delay: usize,
}

impl Embedding {
    /// From a vector's first value to its last.
    pub fn span(self) -> usize {
        (self.dimension - 1) * self.delay
    }
}

/// Searches compare costs, which order pairs as distances do but need no square root.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Metric {
    #[default]
    Euclidean,
    Manhattan,
    Max,
}

impl Metric {
    pub(super) fn distance(self, cost: f64) -> f64 {
        if self == Metric::Euclidean { cost.sqrt() } else { cost }
    }

    /// The lowest cost whose distance is not below `threshold`.
    pub(super) fn limit(self, threshold: f64) -> f64 {
        let mut limit = if self == Metric::Euclidean { threshold * threshold } else { threshold };
        while self.distance(limit) < threshold {
            limit = limit.next_up();
        }
        while limit > 0.0 && self.distance(limit.next_down()) >= threshold {
            limit = limit.next_down();
        }
        limit
    }

    #[inline(always)]
    fn add<S: Simd>(self, [a, b]: Lanes<S>, [x, y]: Lanes<S>) -> Lanes<S> {
        match self {
            Metric::Euclidean => [a + x * x, b + y * y],
            Metric::Manhattan => [a + x.abs(), b + y.abs()],
            Metric::Max => [a.max(x.abs()), b.max(y.abs())],
        }
    }
}

/// The vectors of a series. Each has the place of its first value.
pub struct Space {
    pub(super) metric: Metric,
    pub(super) places: usize,
    /// The largest size of a value, which sets the size of rounding errors.
    pub(super) magnitude: f64,
    vectors: usize,
    dimension: usize,
    /// For every sixteen places, a block for each coordinate.
    blocks: Vec<Block>,
    /// For every sixteen boxes, the lows and the highs of each coordinate.
    boxes: Vec<[Block; 2]>,
    level: Level,
}

impl Space {
    pub fn new(series: &[f64], embedding: Embedding, metric: Metric) -> Space {
        Space::reaching(series, embedding, metric, embedding.span())
    }

    /// Only the vectors that are followed by `reach` values without a gap.
    pub(super) fn reaching(series: &[f64], embedding: Embedding, metric: Metric, reach: usize) -> Space {
        let Embedding { dimension, delay } = embedding;
        let places = series.len().saturating_sub(reach);
        let mut blocks = vec![[ABSENT; BLOCK]; places.div_ceil(BLOCK) * dimension];
        let mut start = 0;
        let mut vectors = 0;
        for stretch in series.split(|value| value.is_nan()) {
            for place in start..start + stretch.len().saturating_sub(reach) {
                for axis in 0..dimension {
                    blocks[place / BLOCK * dimension + axis][place % BLOCK] = series[place + axis * delay];
                }
                vectors += 1;
            }
            start += stretch.len() + 1;
        }
        let mut boxes = vec![[[ABSENT; BLOCK]; 2]; places.div_ceil(BLOCK * BLOCK) * dimension];
        for (index, values) in blocks.iter().enumerate() {
            let block = index / dimension;
            let axis = index % dimension;
            let (low, high) = extent(values.iter().copied().filter(|&value| value != ABSENT));
            let [lows, highs] = &mut boxes[block / BLOCK * dimension + axis];
            (lows[block % BLOCK], highs[block % BLOCK]) = (low, high.max(low));
        }
        let magnitude = extent(series.iter().map(|value| value.abs())).1;
        Space { metric, places, magnitude, vectors, dimension, blocks, boxes, level: Level::new() }
    }

    pub fn vectors(&self) -> usize {
        self.vectors
    }

    pub(super) fn holds(&self, place: usize) -> bool {
        place < self.places && self.axes(place / BLOCK)[0][place % BLOCK] != ABSENT
    }

    /// Between two vectors that exist.
    pub(super) fn cost(&self, a: usize, b: usize) -> f64 {
        let axes = self.axes(a / BLOCK).iter().zip(self.axes(b / BLOCK));
        let gaps = axes.map(|(first, second)| (first[a % BLOCK] - second[b % BLOCK]).abs());
        match self.metric {
            Metric::Euclidean => gaps.map(|gap| gap * gap).sum(),
            Metric::Manhattan => gaps.sum(),
            Metric::Max => gaps.fold(0.0, f64::max),
        }
    }

    /// Sets the bit of each place in `among` that costs less than `limit` from `place`.
    pub(super) fn mark(&self, place: usize, among: Range<usize>, limit: f64, bits: &mut [u64]) {
        dispatch!(self.level, simd => self.search(simd, place, among, limit, #[inline(always)] |first, _, near| {
            bits[first / 64] |= near << (first % 64);
            limit
        }));
    }

    /// Lists each place in `among` that costs less than `limit` from `place`, in order, with its cost.
    pub(super) fn list(&self, place: usize, among: Range<usize>, limit: f64, found: &mut Vec<(usize, f64)>) {
        found.clear();
        dispatch!(self.level, simd => self.search(simd, place, among, limit, #[inline(always)] |first, costs, near| {
            let costs = unpack(costs);
            for lane in ones(near) {
                found.push((first + lane, costs[lane % BLOCK]));
            }
            limit
        }));
    }

    /// The first of the nearest places that cost more than 0 and less than `limit`, over `apart` places away.
    pub(super) fn nearest(&self, place: usize, apart: usize, limit: f64) -> Option<(usize, f64)> {
        let mut nearest = None;
        let mut least = limit;
        let all = 0..self.places;
        dispatch!(self.level, simd => self.search(simd, place, all, limit, #[inline(always)] |first, costs, near| {
            let others = near & !below(costs, f64::MIN_POSITIVE);
            if others != 0 {
                let costs = unpack(costs);
                for lane in ones(others) {
                    if costs[lane % BLOCK] < least && place.abs_diff(first + lane) > apart {
                        (nearest, least) = (Some(first + lane), costs[lane % BLOCK]);
                    }
                }
            }
            least
        }));
        nearest.map(|nearest| (nearest, least))
    }

    #[inline(always)]
    fn axes(&self, block: usize) -> &[Block] {
        &self.blocks[block * self.dimension..][..self.dimension]
    }

    /// Gives `visit` the first place, the costs and the neighbours of each block in reach. It returns the next limit.
    #[inline(always)]
    fn search<S: Simd>(
        &self,
        simd: S,
        place: usize,
        among: Range<usize>,
        mut limit: f64,
        mut visit: impl FnMut(usize, Lanes<S>, u64) -> f64,
    ) {
        if !self.holds(place) {
            return;
        }
        let own = self.axes(place / BLOCK);
        let lane = place % BLOCK;
        let blocks = among.start / BLOCK..among.end.div_ceil(BLOCK);
        let zero = [f64x8::splat(simd, 0.0); 2];
        for shelf in blocks.start / BLOCK..blocks.end.div_ceil(BLOCK) {
            let mut bounds = zero;
            for (own, [lows, highs]) in own.iter().zip(&self.boxes[shelf * self.dimension..]) {
                let x = f64x8::splat(simd, own[lane]);
                let low = load(simd, lows);
                let high = load(simd, highs);
                bounds = self.metric.add(bounds, [x.max(low[0]).min(high[0]) - x, x.max(low[1]).min(high[1]) - x]);
            }
            for offset in ones(below(bounds, limit) & inside(&blocks, shelf * BLOCK)) {
                let block = shelf * BLOCK + offset;
                let mut costs = zero;
                for (own, others) in own.iter().zip(self.axes(block)) {
                    let x = f64x8::splat(simd, own[lane]);
                    let others = load(simd, others);
                    costs = self.metric.add(costs, [others[0] - x, others[1] - x]);
                }
                limit = visit(block * BLOCK, costs, below(costs, limit) & inside(&among, block * BLOCK));
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &Block) -> Lanes<S> {
    [f64x8::from_slice(simd, &block[..8]), f64x8::from_slice(simd, &block[8..])]
}

#[inline(always)]
fn unpack<S: Simd>(lanes: Lanes<S>) -> Block {
    let mut block = [0.0; BLOCK];
    lanes[0].store_slice(&mut block[..8]);
    lanes[1].store_slice(&mut block[8..]);
    block
}

#[inline(always)]
fn below<S: Simd>(lanes: Lanes<S>, limit: f64) -> u64 {
    lanes[0].simd_lt(limit).to_bitmask() | lanes[1].simd_lt(limit).to_bitmask() << 8
}

/// A bit for each of the sixteen numbers from `first` that lies in `range`.
#[inline(always)]
fn inside(range: &Range<usize>, first: usize) -> u64 {
    let before = |end: usize| (1u64 << end.saturating_sub(first).min(BLOCK)) - 1;
    before(range.end) & !before(range.start)
}
