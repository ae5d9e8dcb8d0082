//! Tables made to hold no segments, against which real ones are judged.

use std::ops::Range;

use nalgebra::DMatrix;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_distr::StandardNormal;

use super::Points;
use crate::methods::stats::Generator;

/// One column of a table, as the dimensions that it takes up.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub dimensions: Range<usize>,
    /// Whether a hollow in its values would mean something, as it does not between "yes" and "no".
    pub continuous: bool,
    /// A share of a basket, which goes with the basket's size whatever people choose.
    pub share: bool,
}

/// Pearson's correlations between the columns of a matrix, with blanks at the mean.
pub(super) fn correlations(mut columns: DMatrix<f32>) -> DMatrix<f32> {
    for mut column in columns.column_iter_mut() {
        let (sum, count) = column
            .iter()
            .filter(|value| !value.is_nan())
            .fold((0.0, 0.0), |(sum, count), &value| (sum + f64::from(value), count + 1.0));
        column.apply(|value| *value = if value.is_nan() { 0.0 } else { *value - (sum / count) as f32 });
        column.try_normalize_mut(1e-6);
    }
    columns.transpose() * columns
}

pub(super) fn matrix(points: &Points) -> DMatrix<f32> {
    DMatrix::from_row_slice(points.count(), points.dimensions(), points.values())
}

/// The rows that have a value, from the lowest value up.
fn ranked(values: &[f32]) -> Vec<usize> {
    let mut keys: Vec<(f32, u32)> = values.iter().copied().zip(0..).filter(|(value, _)| !value.is_nan()).collect();
    keys.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    keys.into_iter().map(|(_, row)| row as usize).collect()
}

/// Sorted values moved so that they thin out steadily on both sides of their densest stretch (Grenander's estimate).
fn one_peaked(sorted: &[f32]) -> Vec<f32> {
    let span = sorted.len() / 5;
    let width = |start: &usize| sorted[start + span] - sorted[*start];
    let Some(start) = (0..sorted.len() - span).min_by(|a, b| width(a).total_cmp(&width(b))) else { return Vec::new() };
    let peak = start + span / 2;
    let mut values = sorted.to_vec();
    widen(&mut values[peak..]);
    let below = &mut values[..=peak];
    let flip = |values: &mut [f32]| {
        values.reverse();
        values.iter_mut().for_each(|value| *value = -*value);
    };
    flip(below);
    widen(below);
    flip(below);
    values
}

/// Replaces rising values by their lower convex hull, whose steps never shrink.
fn widen(values: &mut [f32]) {
    let mut hull: Vec<usize> = Vec::new();
    for at in 0..values.len() {
        let slope = |from: usize, to: usize| (values[to] - values[from]) / (to - from) as f32;
        while matches!(hull[..], [.., a, b] if slope(a, b) >= slope(b, at)) {
            hull.pop();
        }
        hull.push(at);
    }
    for pair in hull.windows(2) {
        let low = values[pair[0]];
        let rise = values[pair[1]] - values[pair[0]];
        (pair[0]..pair[1]).for_each(|at| values[at] = low + rise * (at - pair[0]) as f32 / (pair[1] - pair[0]) as f32);
    }
}

/// Deals each field's values out to the rows afresh, with any hollow filled in. Blanks stay where they are.
pub(super) struct Reference<'a> {
    fields: &'a [Field],
    points: Points,
    /// One number for each row and field, by which the field's values are ordered.
    scores: DMatrix<f32>,
    ranks: Vec<Vec<usize>>,
}

impl<'a> Reference<'a> {
    pub fn new(points: &Points, fields: &'a [Field]) -> Reference<'a> {
        let all = matrix(points);
        let mut scores = DMatrix::zeros(points.count(), fields.len());
        // Categories have no order of their own, so they take that of the table's main direction.
        let main = fields.iter().any(|field| field.dimensions.len() > 1).then(|| {
            let links = correlations(all.clone());
            (0..30)
                .fold(links.column(links.column_variance().imax()).into_owned(), |main, _| (&links * main).normalize())
        });
        let mut values = points.values().to_vec();
        let mut ranks = Vec::new();
        for (field, mut score) in fields.iter().zip(scores.column_iter_mut()) {
            let own = field.dimensions.clone();
            match &main {
                Some(main) if own.len() > 1 => {
                    score.copy_from(&(all.columns_range(own.clone()) * main.rows_range(own)))
                }
                _ => score.copy_from(&all.column(own.start)),
            }
            let rows = ranked(score.as_slice());
            if field.continuous {
                let sorted: Vec<f32> = rows.iter().map(|&row| score[row]).collect();
                for (&row, value) in rows.iter().zip(one_peaked(&sorted)) {
                    values[row * points.dimensions() + field.dimensions.start] = value;
                    score[row] = value;
                }
            }
            ranks.push(rows);
        }
        Reference { fields, points: Points::new(points.dimensions(), values), scores, ranks }
    }

    /// No field has anything to do with another.
    pub fn shuffled(&self, random: &mut Generator) -> Points {
        let mut takers = self.ranks.clone();
        takers.iter_mut().for_each(|rows| rows.shuffle(random));
        self.deal(&takers)
    }

    /// Fields go together as in the real table, but smoothly, as one cloud: a Gaussian copula. Dealing weakens
    /// correlations, so those asked for are corrected by what came out (Ruscio and Kaczetow's iteration).
    pub fn cloud(&self, random: &mut Generator) -> Points {
        let wanted = correlations(self.scores.clone());
        let noise =
            DMatrix::<f32>::from_fn(self.scores.nrows(), self.fields.len(), |_, _| random.sample(StandardNormal));
        let mut asked = wanted.clone();
        let mut takers = Vec::new();
        for _ in 0..3 {
            let mut parts = asked.clone().symmetric_eigen();
            parts.eigenvalues.apply(|value| *value = value.max(0.0).sqrt());
            let mut drawn = &noise * parts.recompose();
            drawn.zip_apply(&self.scores, |value, score| *value = if score.is_nan() { score } else { *value });
            takers = drawn.column_iter().map(|column| ranked(column.as_slice())).collect();
            for (field, (to, from)) in takers.iter().zip(&self.ranks).enumerate() {
                to.iter().zip(from).for_each(|(&to, &from)| drawn[(to, field)] = self.scores[(from, field)]);
            }
            asked += &wanted - correlations(drawn);
        }
        self.deal(&takers)
    }

    /// `takers` lists, for each field, the rows that get its values from the lowest up.
    fn deal(&self, takers: &[Vec<usize>]) -> Points {
        let mut values = self.points.values().to_vec();
        let width = self.points.dimensions();
        for ((field, to), from) in self.fields.iter().zip(takers).zip(&self.ranks) {
            for (&to, &from) in to.iter().zip(from) {
                let own = field.dimensions.clone();
                values[to * width..][own.clone()].copy_from_slice(&self.points.row(from)[own]);
            }
        }
        Points::new(width, values)
    }
}
