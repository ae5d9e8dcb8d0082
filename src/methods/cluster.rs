//! Hierarchical clustering of points by Euclidean distance, and cuts of the tree into groups.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Linkage {
    Average,
    Ward,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cut {
    /// Keeps the merges at or below this height.
    Height(f64),
    Count(usize),
    /// Where merging starts to cost much more, giving at most this many groups.
    Knee(usize),
}

/// Nodes are numbered as SciPy does: the points first, then each merge in turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Merge {
    pub left: usize,
    pub right: usize,
    pub height: f64,
    pub size: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    pub leaves: usize,
    /// Lowest first.
    pub merges: Vec<Merge>,
}

pub fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}

impl Tree {
    /// The points are finite. Takes 4 n² bytes while it runs: 100 MB for 5,000 points.
    pub fn new(points: &[impl AsRef<[f64]>], linkage: Linkage) -> Tree {
        Tree::of_distances(points.len(), |a, b| distance(points[a].as_ref(), points[b].as_ref()), linkage)
    }

    /// From the distance between each leaf and every later one.
    pub fn of_distances(leaves: usize, between: impl Fn(usize, usize) -> f64, linkage: Linkage) -> Tree {
        let mut distances = Vec::with_capacity(leaves * leaves.saturating_sub(1) / 2);
        for a in 0..leaves {
            distances.extend((a + 1..leaves).map(|b| between(a, b)));
        }
        let method = match linkage {
            Linkage::Average => kodama::Method::Average,
            Linkage::Ward => kodama::Method::Ward,
        };
        let merge = |step: &kodama::Step<f64>| Merge {
            left: step.cluster1,
            right: step.cluster2,
            height: step.dissimilarity,
            size: step.size,
        };
        Tree { leaves, merges: kodama::linkage(&mut distances, leaves, method).steps().iter().map(merge).collect() }
    }

    /// The number of groups that a cut leaves.
    pub fn count(&self, cut: Cut) -> usize {
        match cut {
            Cut::Height(height) => self.leaves - self.merges.partition_point(|merge| merge.height <= height),
            Cut::Count(count) => count.max(1).min(self.leaves),
            Cut::Knee(most) => self.knee(most.max(1)),
        }
    }

    /// Each point's group, numbered from 0 in the order of the leaves.
    pub fn cut(&self, cut: Cut) -> Vec<usize> {
        let mut groups = vec![0; self.leaves];
        for (group, node) in self.branches(self.count(cut)).into_iter().enumerate() {
            self.members(node).into_iter().for_each(|leaf| groups[leaf] = group);
        }
        groups
    }

    /// A height at which a cut leaves `count` groups: midway between two merges.
    pub fn height(&self, count: usize) -> f64 {
        let kept = self.leaves.saturating_sub(count.max(1));
        let below = kept.checked_sub(1).map_or(0.0, |index| self.merges[index].height);
        self.merges.get(kept).map_or(below, |above| (below + above.height) / 2.0)
    }

    /// The points from left to right, so that no branches cross.
    pub fn leaf_order(&self) -> Vec<usize> {
        self.branches(self.leaves)
    }

    /// The merge that made a node; a point has none.
    pub fn merge(&self, node: usize) -> Option<&Merge> {
        self.merges.get(node.checked_sub(self.leaves)?)
    }

    /// The top node of each of `count` groups, from left to right.
    pub fn branches(&self, count: usize) -> Vec<usize> {
        let Some(root) = (2 * self.leaves).checked_sub(2) else { return Vec::new() };
        self.descend(root, 2 * self.leaves - count.clamp(1, self.leaves))
    }

    /// As `branches`, for the part of the tree under one node.
    pub fn branches_under(&self, node: usize, count: usize) -> Vec<usize> {
        let mut nodes = std::collections::BinaryHeap::from([node]);
        let mut limit = node + 1;
        while nodes.len() < count
            && let Some(top) = nodes.pop()
            && let Some(merge) = self.merge(top)
        {
            nodes.extend([merge.left, merge.right]);
            limit = top;
        }
        self.descend(node, limit)
    }

    /// The points under a node, from left to right.
    pub fn members(&self, node: usize) -> Vec<usize> {
        self.descend(node, self.leaves)
    }

    /// Turns every merge so that the side with the lower mean key comes first.
    pub fn order_by(&mut self, keys: &[f64]) {
        let mut totals: Vec<(f64, f64)> = keys.iter().map(|&key| (key, 1.0)).collect();
        for merge in &mut self.merges {
            let left = totals[merge.left];
            let right = totals[merge.right];
            if right.0 / right.1 < left.0 / left.1 {
                std::mem::swap(&mut merge.left, &mut merge.right);
            }
            totals.push((left.0 + right.0, left.1 + right.1));
        }
    }

    /// Splits `top` until every node is numbered below `limit`.
    fn descend(&self, top: usize, limit: usize) -> Vec<usize> {
        let mut nodes = Vec::new();
        let mut waiting = vec![top];
        while let Some(node) = waiting.pop() {
            match self.merge(node).filter(|_| node >= limit) {
                Some(merge) => waiting.extend([merge.right, merge.left]),
                None => nodes.push(node),
            }
        }
        nodes
    }

    /// The merge that lies farthest below the chord through the heights is the last one kept.
    fn knee(&self, most: usize) -> usize {
        // Thousands of tiny early merges would drag the knee toward hundreds of groups.
        let last = &self.merges[self.merges.len().saturating_sub(3 * most)..];
        let top = last.last().map_or(0.0, |merge| merge.height);
        if top == 0.0 || most == 1 || last.len() < 2 {
            return self.leaves.min(1);
        }
        let slope = (top - last[0].height) / (last.len() - 1) as f64;
        let depth = |count: usize| slope * (last.len() - count) as f64 - last[last.len() - count].height;
        (2..=most.min(last.len())).rev().max_by(|&a, &b| depth(a).total_cmp(&depth(b))).unwrap_or(1)
    }
}
