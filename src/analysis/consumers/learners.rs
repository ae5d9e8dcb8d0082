//! The models that compete to predict a column.

use serde::{Deserialize, Serialize};

use super::NoSegments;
use crate::analysis::Outcome;
use crate::methods::classify::{Boosting, Loss, OneVsRest, Rows, Scaler, Splits, Trees};
use crate::methods::gsom::{Map, Points, Settings};
use crate::methods::least_squares::LeastSquares;
use crate::methods::stats::{extent, mean};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Learner {
    /// The same guess for everyone.
    Plain,
    /// What the consumers on the same and the touching nodes did, on a map grown without the column.
    Map,
    Linear,
    Trees,
}

pub(super) struct Lesson {
    pub points: Points,
    /// Amounts, or places among the answers.
    pub truth: Vec<f64>,
    /// 0 for amounts.
    pub answers: usize,
}

/// For each row, an amount or a chance for each answer.
type Model = Box<dyn Fn(&Points) -> Vec<Vec<f64>>>;

type RowModel = Box<dyn Fn(&[f64]) -> Vec<f64>>;

fn rows(points: &Points) -> Rows {
    Rows::of(points.dimensions(), points.rows().map(|row| row.iter().copied().map(f64::from).collect::<Vec<_>>()))
}

impl Learner {
    pub const ALL: [Learner; 4] = [Learner::Plain, Learner::Map, Learner::Linear, Learner::Trees];

    pub(super) fn learn(self, lesson: &Lesson) -> Outcome<Model> {
        match self {
            Learner::Plain => {
                let guess = lesson.average();
                Ok(Box::new(move |points| vec![guess.clone(); points.count()]))
            }
            Learner::Map => Ok(lesson.neighbours()),
            Learner::Linear => lesson.linear(),
            Learner::Trees => lesson.trees(),
        }
    }
}

impl Lesson {
    fn add(&self, totals: &mut [f64], truth: f64) {
        if self.answers == 0 { totals[0] += truth } else { totals[truth as usize] += 1.0 }
    }

    fn average(&self) -> Vec<f64> {
        let mut totals = vec![0.0; self.answers.max(1)];
        self.truth.iter().for_each(|&truth| self.add(&mut totals, truth));
        totals.iter().map(|total| total / self.truth.len() as f64).collect()
    }

    fn neighbours(&self) -> Model {
        let nodes = super::usual_nodes(self.points.count());
        let map =
            Map::fit(&self.points, &Settings { passes: 12, starts: 1, ..Settings::new(super::USUAL_SPREAD, nodes) });
        let average = self.average();
        let mut totals = vec![vec![0.0; average.len()]; map.nodes()];
        let mut hits = vec![0.0; map.nodes()];
        for (found, &truth) in map.place_all(&self.points).iter().zip(&self.truth) {
            self.add(&mut totals[usize::from(found.node)], truth);
            hits[usize::from(found.node)] += 1.0;
        }
        // Everyone's average counts as one more consumer, which serves an empty corner of the map.
        let guess = |node: usize| {
            let mut guess = average.clone();
            let mut count = 1.0;
            for other in (0..map.nodes()).filter(|&other| map.lattice.touching(node, other)) {
                let weight = if other == node { 1.0 } else { 0.5 };
                guess.iter_mut().zip(&totals[other]).for_each(|(guess, total)| *guess += weight * total);
                count += weight * hits[other];
            }
            guess.iter().map(|total| total / count).collect()
        };
        let guesses: Vec<Vec<f64>> = (0..map.nodes()).map(guess).collect();
        Box::new(move |points| points.rows().map(|row| guesses[usize::from(map.place(row).node)].clone()).collect())
    }

    fn linear(&self) -> Outcome<Model> {
        let plain = rows(&self.points);
        let scaler = Scaler::fit(&plain);
        let scaled = scaler.scale_all(&plain);
        let guess: RowModel = if self.answers > 0 {
            let labels: Vec<usize> = self.truth.iter().map(|&truth| truth as usize).collect();
            let model = OneVsRest::fit(&scaled, &labels, self.answers, 0.3).map_err(|_| NoSegments::NoFit)?;
            Box::new(move |row| model.probabilities(row))
        } else {
            let centre = mean(&self.truth);
            let (low, high) = extent(self.truth.iter().copied());
            let mut sums = LeastSquares::new(scaled.width());
            scaled.iter().zip(&self.truth).for_each(|(row, truth)| sums.add(row, truth - centre));
            let fit = sums.solve(10.0).ok_or(NoSegments::NoFit)?;
            Box::new(move |row| vec![(centre + fit.predict(row)).clamp(low, high)])
        };
        Ok(Box::new(move |points| rows(points).iter().map(|row| guess(&scaler.scale(row))).collect()))
    }

    fn trees(&self) -> Outcome<Model> {
        let (loss, min_leaf) = match self.answers {
            0 => (Loss::Squared, 10.0),
            2 => (Loss::Logistic, 1.0),
            answers => (Loss::Softmax(answers), 1.0),
        };
        let boosting =
            Boosting { rounds: 60, depth: 3, rate: 0.12, min_leaf, splits: Splits::Bins(32), ..Boosting::default() };
        let trees = Trees::fit(&rows(&self.points), &self.truth, loss, &boosting).map_err(|_| NoSegments::NoFit)?;
        let answers = self.answers;
        Ok(Box::new(move |points| {
            let guesses = trees.predict_all(&rows(points));
            match answers {
                2 => guesses.iter().map(|&yes| vec![1.0 - yes, yes]).collect(),
                _ => guesses.chunks(answers.max(1)).map(<[f64]>::to_vec).collect(),
            }
        }))
    }
}
