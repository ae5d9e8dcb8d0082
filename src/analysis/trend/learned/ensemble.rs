//! The learners: a ridge regression across all series with a small correction for each, averaged with boosted trees.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::examples::Example;
use crate::analysis::trend::Ahead;
use crate::analysis::trend::features::squash;
use crate::market::SeriesId;
use crate::methods::classify::{Encoded, Moments, Outputs, Ridge, Schedule, VectorTrees};

/// In rows. The features are many and alike, and one date's series say much the same.
const POOLED_PENALTY: f64 = 3000.0;
const OWN_PENALTY: f64 = 400.0;
const DIRECTION_TREES: Schedule =
    Schedule { rounds: 150, learning_rate: 0.07, least_rows_in_leaf: 60.0, penalty: 100.0, column_share: 0.2, seed: 0 };
const SIZE_TREES: Schedule = Schedule { rounds: 40, learning_rate: 0.18, ..DIRECTION_TREES };

/// The weight of being unchanged against that of the size, when the trees choose a split for both.
const STILL_WEIGHT: f64 = 1.5;
/// The usual square root of a move in units of `Ahead::usual_move`.
const USUAL_ROOT_SIZE: f64 = 0.85;

/// What the learners say of one origin. Each has two outputs for each horizon.
#[derive(Clone, Copy, Debug)]
pub struct Scores {
    /// The move squashed almost to its sign, and the move itself.
    pub direction: Outputs,
    /// Whether the price stays as it is, and the square root of the move's size if it does not.
    pub size: Outputs,
}

/// The places of a horizon's two outputs.
pub fn outputs_of(ahead: Ahead) -> [usize; 2] {
    [ahead.place(), Ahead::ALL.len() + ahead.place()]
}

impl Scores {
    /// What a perfect model would have said. A price that did not move has no direction and no size.
    pub fn targets(example: &Example) -> Scores {
        let mut targets = Scores { direction: [f32::NAN; _], size: [f32::NAN; _] };
        for (ahead, &moved) in Ahead::ALL.into_iter().zip(&example.moves).filter(|(_, moved)| !moved.is_nan()) {
            let [first, second] = outputs_of(ahead);
            targets.size[first] = (STILL_WEIGHT * (f64::from(moved == 0.0) - example.conditions.stillness)) as f32;
            if moved != 0.0 {
                let measured = moved / ahead.usual_move(example.conditions.volatility);
                targets.direction[first] = squash(3.0 * measured) as f32;
                targets.direction[second] = (0.5 * measured.clamp(-3.0, 3.0)) as f32;
                targets.size[second] = (measured.abs().min(6.0).sqrt() - USUAL_ROOT_SIZE) as f32;
            }
        }
        targets
    }

    /// Above zero for a rise.
    pub fn lean(&self, ahead: Ahead) -> f64 {
        let [side, moved] = outputs_of(ahead).map(|output| f64::from(self.direction[output]));
        0.75 * side + 0.25 * moved
    }

    pub fn signed_move(&self, ahead: Ahead) -> f64 {
        self.direction[outputs_of(ahead)[1]].into()
    }

    /// How much likelier than usual the price is to stay as it is.
    pub fn extra_stillness(&self, ahead: Ahead) -> f64 {
        f64::from(self.size[outputs_of(ahead)[0]]) / STILL_WEIGHT
    }

    /// The logarithm of the move's size against the usual one.
    pub fn log_size(&self, ahead: Ahead) -> f64 {
        2.0 * (1.0 + f64::from(self.size[outputs_of(ahead)[1]]) / USUAL_ROOT_SIZE).max(0.1).ln()
    }
}

pub fn average(first: Outputs, second: Outputs) -> Outputs {
    std::array::from_fn(|output| first[output].midpoint(second[output]))
}

pub fn sum(first: Outputs, second: Outputs) -> Outputs {
    std::array::from_fn(|output| first[output] + second[output])
}

pub fn difference(first: Outputs, second: Outputs) -> Outputs {
    std::array::from_fn(|output| first[output] - second[output])
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ensemble {
    pooled: Ridge,
    /// The columns to which each series may respond in its own way.
    own_columns: Vec<usize>,
    own: BTreeMap<SeriesId, Ridge>,
    direction_trees: VectorTrees,
    size_trees: VectorTrees,
}

fn with_intercept(row: &Encoded) -> impl Iterator<Item = f32> {
    row.scaled.iter().copied().chain([1.0])
}

fn own_part(row: &Encoded, columns: &[usize]) -> impl Iterator<Item = f32> {
    columns.iter().map(|&column| row.scaled[column]).chain([1.0])
}

impl Ensemble {
    /// The examples of one series are together, and every row is `width` wide.
    pub fn fit(examples: &[(&Example, &Encoded)], width: usize, own_columns: &[usize], seed: u64) -> Ensemble {
        let targets: Vec<Scores> = examples.iter().map(|(example, _)| Scores::targets(example)).collect();
        let directions: Vec<Outputs> = targets.iter().map(|targets| targets.direction).collect();
        let sizes: Vec<Outputs> = targets.iter().map(|targets| targets.size).collect();
        let bins: Vec<&[u8]> = examples.iter().map(|(_, row)| &row.bins[..]).collect();
        let (direction_trees, size_trees) = rayon::join(
            || VectorTrees::fit(&bins, &directions, &Schedule { seed, ..DIRECTION_TREES }),
            || VectorTrees::fit(&bins, &sizes, &Schedule { seed, ..SIZE_TREES }),
        );
        let rows = examples.iter().map(|(_, row)| with_intercept(row));
        let pooled = Moments::of(width + 1, rows.zip(directions)).solve(POOLED_PENALTY);
        let own = examples.chunk_by(|a, b| a.0.series.id == b.0.series.id).map(|run| {
            let residuals = run.iter().map(|(example, row)| {
                let residual = difference(Scores::targets(example).direction, pooled.predict(with_intercept(row)));
                (own_part(row, own_columns), residual)
            });
            (run[0].0.series.id, Moments::of(own_columns.len() + 1, residuals).solve(OWN_PENALTY))
        });
        Ensemble { own: own.collect(), pooled, own_columns: own_columns.into(), direction_trees, size_trees }
    }

    pub fn direction(&self, series: SeriesId, row: &Encoded) -> Outputs {
        let own = self.own.get(&series).map_or([0.0; _], |own| own.predict(own_part(row, &self.own_columns)));
        let linear = sum(self.pooled.predict(with_intercept(row)), own);
        average(linear, self.direction_trees.predict(&row.bins))
    }

    pub fn scores(&self, series: SeriesId, row: &Encoded) -> Scores {
        Scores { direction: self.direction(series, row), size: self.size_trees.predict(&row.bins) }
    }
}
