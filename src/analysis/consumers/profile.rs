//! Each column's averages by segment and by node, in the table's own units.

use serde::{Deserialize, Serialize};

use super::encode::{Curve, Scale};
use super::{Kind, Trait, Variable};
use crate::market::consumers::{Column, Summed};
use crate::methods::classify::likeliest;
use crate::methods::stats::mean;

/// A column laid over the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    pub column: String,
    /// Each node's mean, or for a category its commonest answer's place. NaN where no row has a value.
    pub values: Vec<f32>,
}

/// Sums of values and how many there were, for each of several groups.
#[derive(Clone, Debug)]
pub(super) struct Means(Vec<(f64, f64)>);

impl Means {
    pub fn new(groups: usize) -> Means {
        Means(vec![(0.0, 0.0); groups])
    }

    pub fn add(&mut self, group: usize, value: f64) {
        if !value.is_nan() {
            self.0[group] = (self.0[group].0 + value, self.0[group].1 + 1.0);
        }
    }

    pub fn sum(&self, group: usize) -> f64 {
        self.0[group].0
    }

    pub fn count(&self, group: usize) -> f64 {
        self.0[group].1
    }

    pub fn mean(&self, group: usize) -> f64 {
        self.sum(group) / self.count(group)
    }

    pub fn overall(&self) -> f64 {
        self.0.iter().map(|group| group.0).sum::<f64>() / self.0.iter().map(|group| group.1).sum::<f64>()
    }

    /// Joins groups into `count` larger ones.
    fn pooled(&self, into: &[usize], count: usize) -> Means {
        let mut pooled = Means::new(count);
        for (own, &group) in self.0.iter().zip(into) {
            pooled.0[group] = (pooled.0[group].0 + own.0, pooled.0[group].1 + own.1);
        }
        pooled
    }
}

/// Where the rows of a table fell.
pub(super) struct Placing<'a> {
    /// Each row's node.
    pub nodes: &'a [Option<u16>],
    /// Each node's segment.
    pub groups: &'a [usize],
    pub segments: usize,
    /// Placed rows that stand for the rest.
    pub sample: &'a [usize],
}

impl Placing<'_> {
    pub fn by_node(&self, values: impl Iterator<Item = f64>) -> Means {
        let mut means = Means::new(self.groups.len());
        for (value, node) in values.zip(self.nodes) {
            node.iter().for_each(|&node| means.add(node.into(), value));
        }
        means
    }

    pub fn by_segment(&self, values: impl Iterator<Item = f64>) -> Means {
        self.by_node(values).pooled(self.groups, self.segments)
    }

    /// Each segment's mean less everyone's, in standard deviations, from a value for each row of the sample.
    fn differences(&self, values: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut means = Means::new(self.segments);
        let mut squares = Vec::new();
        for (value, &row) in values.zip(self.sample).filter(|(value, _)| value.is_finite()) {
            self.nodes[row].iter().for_each(|&node| means.add(self.groups[usize::from(node)], value));
            squares.push(value * value);
        }
        let spread = (mean(&squares) - means.overall().powi(2)).sqrt();
        (0..self.segments).map(|segment| (means.mean(segment) - means.overall()) / spread).collect()
    }

    /// The variable's layer, and its traits in each segment.
    pub fn describe(&self, variable: &Variable, column: &Column, total: Option<&Column>) -> (Layer, Vec<Vec<Trait>>) {
        let reader = variable.reader(column);
        let found = |answer: Option<&String>, means: &Means, segment, difference: f64| Trait {
            column: variable.name.clone(),
            answer: answer.cloned(),
            value: means.mean(segment),
            average: means.overall(),
            // With long tails drawn in, a segment may lie on the other side of everyone from its mean.
            difference: if difference * (means.mean(segment) - means.overall()) > 0.0 && difference.is_finite() {
                difference
            } else {
                0.0
            },
        };
        let layer = |values: Vec<f64>| Layer {
            column: variable.name.clone(),
            values: values.iter().map(|&value| value as f32).collect(),
        };
        let nodes = 0..self.groups.len();
        let segments = 0..self.segments;
        if variable.kind == Kind::Category {
            let mut counts = vec![vec![0.0; variable.levels.len()]; nodes.len()];
            for (value, node) in reader.all().zip(self.nodes).filter(|(value, _)| !value.is_nan()) {
                node.iter().for_each(|&node| counts[usize::from(node)][value as usize] += 1.0);
            }
            let shares = |level: usize| {
                Means(counts.iter().map(|own| (own[level], own.iter().sum())).collect())
                    .pooled(self.groups, self.segments)
            };
            let shares: Vec<Means> = (0..variable.levels.len()).map(shares).collect();
            let answer = |segment, (level, shares): (&String, &Means)| {
                // A floor, or an answer that three people gave would head every profile.
                let spread = (shares.overall() * (1.0 - shares.overall())).sqrt().max(0.2);
                found(Some(level), shares, segment, (shares.mean(segment) - shares.overall()) / spread)
            };
            let traits = |segment| variable.levels.iter().zip(&shares).map(|level| answer(segment, level)).collect();
            let commonest =
                |own: &Vec<f64>| if own.iter().sum::<f64>() > 0.0 { likeliest(own) as f64 } else { f64::NAN };
            return (layer(counts.iter().map(commonest).collect()), segments.map(traits).collect());
        }
        let by_node = self.by_node(reader.all());
        let means = by_node.pooled(self.groups, self.segments);
        // One huge buyer moves a segment's mean, but should not give the segment its name.
        let sampled = || self.sample.iter().map(|&row| reader.get(row));
        let curve = Curve::fit(
            sampled(),
            if variable.levels.is_empty() && !variable.stepped { Scale::Robust } else { Scale::MinMax },
        );
        let mut differences = self.differences(sampled().map(|value| curve.apply(value)));
        // Big buyers buy more of everything, so a product stands out only if its share of the basket does too.
        if let Some(total) = total.filter(|_| variable.summed == Some(Summed::Product)) {
            let shares = self.differences(sampled().zip(self.sample).map(|(value, &row)| value / total.values[row]));
            differences
                .iter_mut()
                .zip(shares)
                .for_each(|(own, share)| *own = own.clamp(share.min(0.0), share.max(0.0)));
        }
        let traits = |segment: usize| vec![found(None, &means, segment, differences[segment])];
        (layer(nodes.map(|node| by_node.mean(node)).collect()), segments.map(traits).collect())
    }
}
