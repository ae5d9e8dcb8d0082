//! Gradient-boosted trees whose leaves hold several outputs, by squared error on binned features.
//!
//! One addition of a vector updates a histogram for every output at once, so six outputs cost what one does in a
//! library that grows a tree for each.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use rand::RngExt;
use rand::seq::index::sample;
use serde::{Deserialize, Serialize};

use super::encoding::BINS;
use super::{OUTPUTS, Outputs};
use crate::methods::stats::generator;

const DEPTH: usize = 5;
const LEAVES: usize = 1 << DEPTH;

/// A residual for each output, and in the last lane a count of rows.
type Sums = [f32; 8];
const COUNT: usize = 7;
/// For each of a tree's columns, the sums of each bin.
type Histogram = Vec<[Sums; BINS]>;

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub rounds: usize,
    pub learning_rate: f32,
    pub least_rows_in_leaf: f32,
    /// The L2 penalty on leaf values, in rows.
    pub penalty: f32,
    /// Each tree sees half of the rows, and this share of the columns.
    pub column_share: f32,
    pub seed: u64,
}

/// Rows in a later bin go right.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Split {
    column: u16,
    bin: u8,
}

impl Split {
    const NONE: Split = Split { column: 0, bin: u8::MAX };

    #[inline(always)]
    fn goes_right(self, row: &[u8]) -> bool {
        row[usize::from(self.column)] > self.bin
    }
}

/// Complete, so that a row's way down takes no branches: node `n` has the children `2n` and `2n + 1`, from 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Tree {
    splits: [Split; LEAVES],
    leaves: [Sums; LEAVES],
}

impl Tree {
    #[inline(always)]
    fn leaf(&self, row: &[u8]) -> &Sums {
        let mut node = 1;
        for _ in 0..DEPTH {
            node = 2 * node + usize::from(self.splits[node].goes_right(row));
        }
        &self.leaves[node - LEAVES]
    }
}

/// The same for the same rows on any processor: no fused multiply-add, and sums in a fixed order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct VectorTrees(Vec<Tree>);

impl VectorTrees {
    /// The rows are an `Encoder`'s bins. A missing target (NaN) has no residual. Predictions start from zero.
    pub fn fit(rows: &[&[u8]], targets: &[Outputs], schedule: &Schedule) -> VectorTrees {
        let width = rows.first().map_or(0, |row| row.len());
        if width == 0 {
            return VectorTrees::default();
        }
        let table = rows.concat();
        let rows: Vec<&[u8]> = table.chunks_exact(width).collect();
        dispatch!(Level::new(), simd => boost(simd, &rows, targets, schedule))
    }

    pub fn predict(&self, row: &[u8]) -> Outputs {
        let sums = dispatch!(Level::new(), simd => self.sum_of_leaves(simd, row));
        std::array::from_fn(|output| sums[output])
    }

    #[inline(always)]
    fn sum_of_leaves<S: Simd>(&self, simd: S, row: &[u8]) -> Sums {
        let mut total = f32x8::splat(simd, 0.0);
        for tree in &self.0 {
            total += f32x8::load_array_ref(simd, tree.leaf(row));
        }
        total.into()
    }
}

fn padded(outputs: Outputs, count: f32) -> Sums {
    let mut sums = [0.0; 8];
    sums[..OUTPUTS].copy_from_slice(&outputs);
    sums[COUNT] = count;
    sums
}

#[inline(always)]
fn boost<S: Simd>(simd: S, rows: &[&[u8]], targets: &[Outputs], schedule: &Schedule) -> VectorTrees {
    let width = rows[0].len();
    let known: Vec<Sums> =
        targets.iter().map(|row| padded(row.map(|target| f32::from(!target.is_nan())), 0.0)).collect();
    let or_zero = |target: f32| if target.is_nan() { 0.0 } else { target };
    let mut residuals: Vec<Sums> = targets.iter().map(|row| padded(row.map(or_zero), 1.0)).collect();
    let mut random = generator(schedule.seed);
    let mut trees = Vec::with_capacity(schedule.rounds);
    for _ in 0..schedule.rounds {
        let columns = sample(&mut random, width, (width as f32 * schedule.column_share).ceil() as usize).into_vec();
        // One of each pair of neighbours, which say much the same.
        let pairs = (0..rows.len() as u32 / 2).map(|pair| 2 * pair + u32::from(random.random::<bool>()));
        let tree = Grower { simd, rows, residuals: &residuals, columns, schedule }.grow(pairs.collect());
        for at in 0..rows.len() {
            let step = f32x8::load_array_ref(simd, tree.leaf(rows[at])) * f32x8::load_array_ref(simd, &known[at]);
            residuals[at] = (f32x8::load_array_ref(simd, &residuals[at]) - step).into();
        }
        trees.push(tree);
    }
    VectorTrees(trees)
}

struct Grower<'a, S: Simd> {
    simd: S,
    rows: &'a [&'a [u8]],
    residuals: &'a [Sums],
    columns: Vec<usize>,
    schedule: &'a Schedule,
}

struct Node<S: Simd> {
    number: usize,
    members: Vec<u32>,
    total: f32x8<S>,
    histogram: Histogram,
}

impl<S: Simd> Grower<'_, S> {
    #[inline(always)]
    fn grow(&self, members: Vec<u32>) -> Tree {
        let mut tree = Tree { splits: [Split::NONE; LEAVES], leaves: [[0.0; 8]; LEAVES] };
        let histogram = self.histogram(&members);
        let mut total = f32x8::splat(self.simd, 0.0);
        for bin in &histogram[0] {
            total += f32x8::load_array_ref(self.simd, bin);
        }
        let mut waiting = vec![Node { number: 1, members, total, histogram }];
        while let Some(node) = waiting.pop() {
            let Some((split, left)) = self.best_split(&node) else {
                // Without a split every row goes left, down to the bottom.
                let leaf = node.number << (DEPTH - node.number.ilog2() as usize);
                tree.leaves[leaf - LEAVES] = self.leaf_value(node.total);
                continue;
            };
            tree.splits[node.number] = split;
            if 2 * node.number >= LEAVES {
                tree.leaves[2 * node.number - LEAVES] = self.leaf_value(left);
                tree.leaves[2 * node.number + 1 - LEAVES] = self.leaf_value(node.total - left);
            } else {
                waiting.extend(self.children(node, split, left));
            }
        }
        tree
    }

    #[inline(always)]
    fn histogram(&self, members: &[u32]) -> Histogram {
        let mut histogram = vec![[[0.0; 8]; BINS]; self.columns.len()];
        for &member in members {
            let row = self.rows[member as usize];
            let residual = f32x8::load_array_ref(self.simd, &self.residuals[member as usize]);
            for (bins, &column) in histogram.iter_mut().zip(&self.columns) {
                let sums = &mut bins[usize::from(row[column]) % BINS];
                *sums = (f32x8::load_array_ref(self.simd, sums) + residual).into();
            }
        }
        histogram
    }

    /// The split that lowers the squared error most, with the sums of its left side.
    #[inline(always)]
    fn best_split(&self, node: &Node<S>) -> Option<(Split, f32x8<S>)> {
        let least = self.schedule.least_rows_in_leaf;
        let mut best = None;
        let mut highest = self.gain(node.total);
        for (bins, &column) in node.histogram.iter().zip(&self.columns) {
            let mut left = f32x8::splat(self.simd, 0.0);
            for (bin, sums) in bins.iter().enumerate() {
                left += f32x8::load_array_ref(self.simd, sums);
                let right = node.total - left;
                if right[COUNT] < least {
                    break;
                }
                if left[COUNT] < least {
                    continue;
                }
                let gain = self.gain(left) + self.gain(right);
                if gain > highest {
                    highest = gain;
                    best = Some((Split { column: column as u16, bin: bin as u8 }, left));
                }
            }
        }
        best
    }

    #[inline(always)]
    fn gain(&self, sums: f32x8<S>) -> f32 {
        let [a, b, c, d, e, f, ..]: Sums = (sums * sums).into();
        ((a + b) + (c + d) + (e + f)) / (sums[COUNT] + self.schedule.penalty)
    }

    #[inline(always)]
    fn leaf_value(&self, sums: f32x8<S>) -> Sums {
        (sums * (self.schedule.learning_rate / (sums[COUNT] + self.schedule.penalty))).into()
    }

    /// Only the smaller child's rows are counted: the other's histogram is what is left of the parent's.
    #[inline(always)]
    fn children(&self, parent: Node<S>, split: Split, left: f32x8<S>) -> [Node<S>; 2] {
        let mut sides = [(); 2].map(|()| Vec::with_capacity(parent.members.len()));
        for &member in &parent.members {
            sides[usize::from(split.goes_right(self.rows[member as usize]))].push(member);
        }
        let smaller = usize::from(sides[1].len() < sides[0].len());
        let counted = self.histogram(&sides[smaller]);
        let mut rest = parent.histogram;
        for (sums, part) in rest.as_flattened_mut().iter_mut().zip(counted.as_flattened()) {
            *sums = (f32x8::load_array_ref(self.simd, sums) - f32x8::load_array_ref(self.simd, part)).into();
        }
        let totals = [left, parent.total - left];
        [(smaller, counted), (1 - smaller, rest)].map(|(side, histogram)| Node {
            number: 2 * parent.number + side,
            members: std::mem::take(&mut sides[side]),
            total: totals[side],
            histogram,
        })
    }
}
