//! A linear SVM on sparse rows: squared hinge loss, by coordinate descent on the dual as in Hsieh and others (2008).

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::Row;
use crate::methods::stats::generator;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hyperplane {
    weights: Vec<f32>,
}

impl Hyperplane {
    /// Each example is a row, its class, and the score that it starts from. The weights learn only what that start
    /// gets wrong, so a few examples refine a word list instead of replacing it.
    pub fn fit(examples: &[(Row, bool, f32)], width: usize) -> Hyperplane {
        const COST: f32 = 1.0;
        const TOLERANCE: f32 = 0.02;
        let ridge = 0.5 / COST;
        let curvature: Vec<f32> =
            examples.iter().map(|(row, ..)| ridge + row.iter().map(|(_, value)| value * value).sum::<f32>()).collect();
        let mut plane = Hyperplane { weights: vec![0.0; width] };
        let mut duals = vec![0.0; examples.len()];
        let mut order: Vec<usize> = (0..examples.len()).collect();
        let mut random = generator(1);
        for _ in 0..200 {
            order.shuffle(&mut random);
            let mut worst: f32 = 0.0;
            for &index in &order {
                let (ref row, class, start) = examples[index];
                let sign = if class { 1.0 } else { -1.0 };
                let slope = sign * (start + plane.score(row)) - 1.0 + ridge * duals[index];
                let step = (-slope / curvature[index]).max(-duals[index]);
                if step != 0.0 {
                    worst = worst.max(step.abs() * curvature[index]);
                    duals[index] += step;
                    row.iter().for_each(|&(column, value)| plane.weights[column as usize] += sign * step * value);
                }
            }
            if worst < TOLERANCE {
                break;
            }
        }
        plane
    }

    pub(super) fn raised(mut self, by: f32) -> Hyperplane {
        self.weights.iter_mut().for_each(|weight| *weight += by);
        self
    }

    pub fn score(&self, row: &[(u32, f32)]) -> f32 {
        row.iter().map(|&(column, value)| self.weights[column as usize] * value).sum()
    }
}
