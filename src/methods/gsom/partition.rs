//! Splitting a map's nodes into groups, and comparing two splits of the same rows.

use super::points::Totals;
use super::{Codebook, Map, Points};
use crate::methods::cluster::{Cut, Linkage, Tree};

/// The nodes that won any rows, each standing at the mean of its rows.
pub(super) struct Occupied {
    means: Points,
    hits: Vec<f32>,
    nodes: Vec<usize>,
    tree: Tree,
}

impl Occupied {
    pub fn new(map: &Map, points: &Points) -> Occupied {
        let mut totals = Totals::new(map.nodes(), points.dimensions());
        let mut hits = vec![0.0; map.nodes()];
        for (row, found) in points.rows().zip(map.place_all(points)) {
            totals.add(found.node.into(), row, 1.0);
            hits[usize::from(found.node)] += 1.0;
        }
        let nodes: Vec<usize> = (0..map.nodes()).filter(|&node| hits[node] > 0.0).collect();
        let mut values = Vec::new();
        for &node in &nodes {
            let weights = map.codebook.weights(node);
            values.extend(weights.iter().enumerate().map(|(at, &weight)| totals.mean(node, at).unwrap_or(weight)));
        }
        let means = Points::new(points.dimensions(), values);
        let wide: Vec<Vec<f64>> = means.rows().map(|row| row.iter().copied().map(f64::from).collect()).collect();
        hits.retain(|&hits| hits > 0.0);
        Occupied { tree: Tree::new(&wide, Linkage::Ward), means, hits, nodes }
    }

    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    /// The centres of Ward's groups after `refine`, and their cost.
    pub fn split(&self, count: usize) -> (Codebook, f32) {
        let count = count.min(self.count());
        self.settle(self.tree.cut(Cut::Count(count)), count)
    }

    /// The same from other centres.
    pub fn refine(&self, centres: &Codebook, count: usize) -> (Codebook, f32) {
        self.settle(assign(centres, &self.means), count)
    }

    /// Ward's tree counts every node alike and never revisits a merge, so nodes then move to the nearest centre,
    /// weighted by their rows, until none moves.
    fn settle(&self, mut groups: Vec<usize>, count: usize) -> (Codebook, f32) {
        let mut rounds = 0;
        loop {
            let mut totals = Totals::new(count, self.means.dimensions());
            for ((row, &group), &hits) in self.means.rows().zip(&groups).zip(&self.hits) {
                totals.add(group, row, hits);
            }
            let centres = Codebook::new(&totals.means(self.means.row(0)));
            let mut cost = 0.0;
            let mut moved = false;
            for ((row, group), hits) in self.means.rows().zip(&mut groups).zip(&self.hits) {
                let (nearest, _, square) = centres.nearest_two(row);
                moved |= std::mem::replace(group, nearest) != nearest;
                cost += hits * square;
            }
            rounds += 1;
            if !moved || rounds == 30 {
                return (centres, cost);
            }
        }
    }

    /// The group of every node of the map; an empty node goes by its weights.
    pub fn groups(&self, map: &Map, centres: &Codebook) -> Vec<usize> {
        let mut groups: Vec<_> =
            (0..map.nodes()).map(|node| centres.nearest_two(&map.codebook.weights(node)).0).collect();
        self.nodes.iter().zip(assign(centres, &self.means)).for_each(|(&node, group)| groups[node] = group);
        groups
    }
}

/// The mean of each group of rows, and how many groups there are.
pub(super) fn centres(points: &Points, groups: &[Option<usize>]) -> (Codebook, usize) {
    let count = groups.iter().flatten().max().map_or(1, |last| last + 1);
    let mut totals = Totals::new(count, points.dimensions());
    points.rows().zip(groups).for_each(|(row, group)| group.iter().for_each(|&group| totals.add(group, row, 1.0)));
    (Codebook::new(&totals.means(&points.means())), count)
}

/// Each row's nearest centre.
pub(super) fn assign(centres: &Codebook, points: &Points) -> Vec<usize> {
    points.rows().map(|row| centres.nearest_two(row).0).collect()
}

/// How many rows each group of one split shares with each group of another.
#[derive(Clone, Debug)]
pub struct Overlap {
    shared: Vec<Vec<f64>>,
    ours: Vec<f64>,
    theirs: Vec<f64>,
}

impl Overlap {
    pub fn new(ours: &[usize], theirs: &[usize]) -> Overlap {
        let zeros = |groups: &[usize]| vec![0.0; groups.iter().max().map_or(0, |last| last + 1)];
        let mut overlap =
            Overlap { shared: vec![zeros(theirs); zeros(ours).len()], ours: zeros(ours), theirs: zeros(theirs) };
        for (&a, &b) in ours.iter().zip(theirs) {
            overlap.shared[a][b] += 1.0;
            overlap.ours[a] += 1.0;
            overlap.theirs[b] += 1.0;
        }
        overlap
    }

    /// Their group that is most like ours, and the rows in both as a share of the rows in either (Jaccard's index).
    pub fn likest(&self, group: usize) -> (usize, f64) {
        let Some(shared) = self.shared.get(group) else { return (0, 0.0) };
        let index =
            |(other, both): (usize, &f64)| (other, both / (self.ours[group] + self.theirs[other] - both).max(1.0));
        shared.iter().enumerate().map(index).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, 0.0))
    }
}
