//! A tree of the series of one period, and the groups that a cut of it gives.

use serde::{Deserialize, Serialize};

use super::{Cut, Degree, Member, Recipe, Spread, Study, Temper};
use crate::methods::cluster::{self, Linkage, Tree};
use crate::methods::stats::median;

/// More groups than this are no help to a reader, unless asked for.
pub(super) const KNEE: Cut = Cut::Knee(8);
/// A tree takes memory as the square of its leaves. Series beyond these join the leaf that they are nearest to.
const MOST_LEAVES: usize = 5000;
/// Longer lines count as this long, or one price that never moves would flatten every other difference.
const LONGEST_LINE: f64 = 60.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// The measures of the whole series.
    #[default]
    Measures,
    /// The level and range of the epoch curves.
    Epochs,
}

impl Basis {
    /// DET, LAM, L and TT, once or at each percentile of the epochs.
    pub(super) fn features(self, study: &Study, recipe: Recipe) -> Option<Vec<f64>> {
        let length = |line: f64| if recipe == Recipe::Paper { line } else { line.clamp(1.5, LONGEST_LINE).ln() };
        let row = |det: f64, lam: f64, l: f64, tt: f64| [det, lam, length(l), length(tt)];
        if self == Basis::Measures {
            let whole = study.measures;
            return Some(row(whole.det, whole.lam, whole.l, whole.tt).into());
        }
        let epochs = study.epochs?;
        let at = |pick: fn(Spread) -> f64| row(pick(epochs.det), pick(epochs.lam), pick(epochs.l), pick(epochs.tt));
        Some([at(|spread| spread.low), at(|spread| spread.middle), at(|spread| spread.high)].concat())
    }

    pub fn other(self) -> Basis {
        if self == Basis::Measures { Basis::Epochs } else { Basis::Measures }
    }

    fn hold(self, study: &Study) -> Spread {
        let tt = study.measures.tt;
        let epochs = study.epochs.filter(|_| self == Basis::Epochs);
        epochs.map_or(Spread { low: tt, middle: tt, high: tt }, |epochs| epochs.tt)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// From 1, steadiest first, and running on from one period's groups to the next's.
    pub number: usize,
    pub temper: Temper,
    pub degree: Degree,
    /// The members' median trapping time: over their epochs, or that of the whole series at every percentile.
    pub hold: Spread,
    /// Places among the panel's members, in the order of the tree.
    pub members: Vec<usize>,
}

impl Group {
    /// Whether its prices hold far longer at some times than at others.
    pub fn has_spells(&self) -> bool {
        self.hold.high > 2.5 * self.hold.low.max(2.0)
    }
}

/// A series as the tree sees it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Point {
    member: usize,
    leaf: usize,
    hold: Spread,
    combined: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grouping {
    pub basis: Basis,
    pub groups: Vec<Group>,
    /// A height at which the tree gives these groups.
    pub height: f64,
    tree: Tree,
    /// In the order of the leaves.
    points: Vec<Point>,
    /// The place in `groups` of each member of the panel.
    places: Vec<Option<usize>>,
}

/// The top of a tree, or of a part of it, for drawing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    /// From left to right.
    pub branches: Vec<Branch>,
    /// Lowest first. Each joins two things, numbered with the branches first and then the joins.
    pub joins: Vec<(usize, usize, f64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    pub node: usize,
    pub members: Vec<usize>,
}

impl Grouping {
    /// Its groups are empty until it is cut.
    pub(super) fn new(basis: Basis, members: &[Member], recipe: Recipe) -> Grouping {
        let features = |(at, member): (usize, &Member)| Some((at, basis.features(&member.study, recipe)?));
        let featured: Vec<(usize, Vec<f64>)> = members.iter().enumerate().filter_map(features).collect();
        let leaves = choose_leaves(&featured, members);
        let linkage = if recipe == Recipe::Paper { Linkage::Average } else { Linkage::Ward };
        let mut tree = Tree::new(&leaves.iter().map(|(_, features)| features).collect::<Vec<_>>(), linkage);
        tree.order_by(&leaves.iter().map(|(at, _)| -basis.hold(&members[*at].study).middle).collect::<Vec<_>>());

        let point = |(at, features): &(usize, Vec<f64>)| Point {
            member: *at,
            leaf: leaves.binary_search_by_key(at, |leaf| leaf.0).unwrap_or_else(|_| nearest(&leaves, features)),
            hold: basis.hold(&members[*at].study),
            combined: members[*at].combined,
        };
        let mut points: Vec<Point> = featured.iter().map(point).collect();
        let mut ranks = vec![0; leaves.len()];
        tree.leaf_order().into_iter().enumerate().for_each(|(rank, leaf)| ranks[leaf] = rank);
        points.sort_by_key(|point| ranks[point.leaf]);
        Grouping { basis, groups: Vec::new(), height: 0.0, tree, points, places: vec![None; members.len()] }
    }

    /// Numbers the groups from `first`.
    pub(super) fn cut(&mut self, cut: Cut, first: usize) {
        let labels = self.tree.cut(cut);
        let runs = self.points.chunk_by(|a, b| labels[a.leaf] == labels[b.leaf]);
        let mut runs: Vec<(Spread, &[Point])> = runs.map(|run| (typical(run), run)).collect();
        runs.sort_by(|a, b| b.0.middle.total_cmp(&a.0.middle));
        self.groups.clear();
        for alike in runs.chunk_by(|a, b| Temper::of(a.0.middle) == Temper::of(b.0.middle)) {
            let temper = Temper::of(alike[0].0.middle);
            for (&(hold, run), degree) in alike.iter().zip(temper.degrees(alike.len())) {
                let members = run.iter().map(|point| point.member).collect();
                self.groups.push(Group { number: first + self.groups.len(), temper, degree, hold, members });
            }
        }
        self.height = if let Cut::Height(height) = cut { height } else { self.tree.height(self.groups.len()) };
        for (place, group) in self.groups.iter().enumerate() {
            group.members.iter().for_each(|&member| self.places[member] = Some(place));
        }
    }

    pub fn group_of(&self, member: usize) -> Option<&Group> {
        self.groups.get(self.places[member]?)
    }

    /// The part of the tree under `top`, or all of it, split into at most `rows` branches.
    pub fn outline(&self, top: Option<usize>, rows: usize) -> Outline {
        let Some(root) = self.tree.branches(1).pop() else { return Outline::default() };
        let top = top.unwrap_or(root).min(root);
        let mut nodes = self.tree.branches_under(top, rows);
        let mut branch_of = vec![None; self.tree.leaves];
        for (index, &node) in nodes.iter().enumerate() {
            self.tree.members(node).into_iter().for_each(|leaf| branch_of[leaf] = Some(index));
        }
        let mut branches: Vec<Branch> = nodes.iter().map(|&node| Branch { node, members: Vec::new() }).collect();
        for point in &self.points {
            if let Some(index) = branch_of[point.leaf] {
                branches[index].members.push(point.member);
            }
        }
        let mut joins = Vec::new();
        for (merge, node) in self.tree.merges.iter().zip(self.tree.leaves..=top) {
            let place = |wanted: usize| nodes.iter().position(|&node| node == wanted);
            if let Some((left, right)) = place(merge.left).zip(place(merge.right)) {
                joins.push((left, right, merge.height));
                nodes.push(node);
            }
        }
        Outline { branches, joins }
    }
}

/// The markets' own series, thinned evenly if they are too many. Combined ones serve only where there are no others.
fn choose_leaves<'a>(featured: &'a [(usize, Vec<f64>)], members: &[Member]) -> Vec<&'a (usize, Vec<f64>)> {
    let mut own: Vec<_> = featured.iter().filter(|(at, _)| !members[*at].combined).collect();
    if own.is_empty() {
        own.extend(featured);
    }
    let count = own.len().min(MOST_LEAVES);
    (0..count).map(|leaf| own[leaf * own.len() / count]).collect()
}

fn nearest(leaves: &[&(usize, Vec<f64>)], features: &[f64]) -> usize {
    let distances = leaves.iter().map(|leaf| cluster::distance(&leaf.1, features)).enumerate();
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(leaf, _)| leaf)
}

fn typical(points: &[Point]) -> Spread {
    let only_combined = points.iter().all(|point| point.combined);
    let holds = points.iter().filter(|point| only_combined || !point.combined).map(|point| point.hold);
    let of = |pick: fn(Spread) -> f64| median(&mut holds.clone().map(pick).collect::<Vec<_>>());
    Spread { low: of(|hold| hold.low), middle: of(|hold| hold.middle), high: of(|hold| hold.high) }
}
