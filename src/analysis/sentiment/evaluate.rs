//! The paper's comparison of classifiers, by accuracy and time, on bullish and bearish examples.

use std::time::Instant;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Example, Judge, NoIndex};
use crate::analysis::{Outcome, Progress};
use crate::market::posts::Lean;
use crate::methods::classify::{Logistic, Rows};
use crate::methods::stats::share_interval;
use crate::methods::svm::{Kernel, Sparse, Svc};
use crate::methods::text::rivals::{Tree, neighbours};
use crate::methods::text::{Classifier, Model, Reading, Row, Vocabulary, Weighting};

/// The RBF machine's time grows with the square of this.
const MOST_TRAINED: usize = 10_000;
const FEWEST_TRAINED: usize = 8;
/// Logistic regression needs a dense table, so it is given only the most telling columns.
const DENSE_COLUMNS: usize = 600;
const HELD_OUT_EVERY: usize = 5;
const NEIGHBOURS: usize = 15;
const TREES: u64 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Learner {
    WordList,
    LinearSvm,
    RbfSvm,
    Logistic,
    Neighbours,
    Tree,
    Forest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub learner: Learner,
    pub accuracy: f64,
    /// Wilson's 95% interval.
    pub low: f64,
    pub high: f64,
    /// From the texts to the answers, training included.
    pub seconds: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    pub trained: usize,
    pub tested: usize,
    pub scores: Vec<Score>,
}

/// The examples as every learner but the word list sees them.
struct Table {
    train: Vec<Row>,
    classes: Vec<bool>,
    test: Vec<Row>,
    width: usize,
}

type Rival = fn(&Table) -> Option<Vec<bool>>;
const RIVALS: [(Learner, Rival); 5] = [
    (Learner::RbfSvm, Table::rbf),
    (Learner::Logistic, Table::logistic),
    (Learner::Neighbours, |table| Some(neighbours(&table.train, &table.classes, &table.test, table.width, NEIGHBOURS))),
    (Learner::Tree, |table| table.vote(&[Tree::fit(&table.train, &table.classes, table.width)])),
    (Learner::Forest, |table| table.vote(&Tree::forest(&table.train, &table.classes, table.width, TREES))),
];

/// Without `test`, every fifth example is held out. `judge` has the word list alone.
pub fn evaluate(
    judge: &Judge,
    examples: &[Example],
    test: Option<&[Example]>,
    progress: &Progress,
) -> Outcome<Evaluation> {
    let (train, test) = split(examples, test);
    if test.is_empty() {
        return Err(NoIndex::NoLabels.into());
    }
    let learnable =
        [1, -1].iter().all(|&side| train.iter().filter(|example| example.1 == side).count() >= FEWEST_TRAINED);
    progress.begin(RIVALS.len() + 2);
    let mut scores = Vec::new();
    let mut record = |learner: Learner, seconds: f64, sides: Vec<i8>| {
        let right = sides.iter().zip(&test).filter(|(side, example)| **side == example.1).count() as f64;
        let (low, high) = share_interval(right, test.len() as f64);
        scores.push(Score { learner, accuracy: right / test.len() as f64, low, high, seconds });
        progress.advance(1);
        progress.check()
    };
    let sides = |model| {
        let judge = Judge(Classifier { lexicon: judge.0.lexicon.clone(), model });
        test.iter().map(|(text, _)| Lean::of_sign(judge.verdict(text).score.into()) as i8).collect()
    };
    let (answers, seconds) = timed(|| sides(None));
    record(Learner::WordList, seconds, answers)?;
    if learnable {
        let (answers, seconds) = timed(|| sides(Some(Model::fit(&judge.0.lexicon, &train))));
        record(Learner::LinearSvm, seconds, answers)?;
        let (table, shared) = timed(|| Table::new(judge, &train, &test));
        for (learner, rival) in RIVALS {
            let (answers, seconds) = timed(|| rival(&table));
            let answers = answers.ok_or(NoIndex::Unfitted(learner))?;
            record(
                learner,
                shared + seconds,
                answers.into_iter().map(|bullish| if bullish { 1 } else { -1 }).collect(),
            )?;
        }
    }
    Ok(Evaluation { trained: if learnable { train.len() } else { 0 }, tested: test.len(), scores })
}

/// Bullish and bearish texts, each with 1 or -1.
type Sided<'a> = Vec<(&'a str, i8)>;

/// Those to train on, and those to test on.
fn split<'a>(examples: &'a [Example], test: Option<&'a [Example]>) -> (Sided<'a>, Sided<'a>) {
    let sided = |examples: &'a [Example]| {
        examples.iter().filter(|(_, lean)| *lean != Lean::Neutral).map(|(text, lean)| (text.as_str(), *lean as i8))
    };
    let mut train: Sided = Vec::new();
    let mut tested: Sided = sided(test.unwrap_or_default()).collect();
    for (place, example) in sided(examples).enumerate() {
        let held_out = test.is_none() && (place + 1) % HELD_OUT_EVERY == 0;
        if held_out { &mut tested } else { &mut train }.push(example);
    }
    let spacing = train.len().div_ceil(MOST_TRAINED).max(1);
    (train.into_iter().step_by(spacing).collect(), tested)
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

impl Table {
    fn new(judge: &Judge, train: &[(&str, i8)], test: &[(&str, i8)]) -> Table {
        let [known, unknown] = [train, test].map(|part| judge.0.lexicon.read_all(part.iter().map(|example| example.0)));
        let classes: Vec<bool> = train.iter().map(|example| example.1 > 0).collect();
        let (vocabulary, columns) = Vocabulary::learn(&known);
        let width = vocabulary.width();
        let weighting = Weighting::learn(columns.iter().map(Vec::as_slice).zip(classes.iter().copied()), width);
        // The word list's score takes two more columns, since a tree sees only whether a column is there.
        let row = |columns: &[u32], reading: &Reading| {
            let (mut row, start) = (weighting.row(columns), Model::start(reading));
            row.extend((start != 0.0).then_some((width as u32 + u32::from(start > 0.0), start.abs())));
            row
        };
        Table {
            train: columns.iter().zip(&known).map(|(columns, (_, reading))| row(columns, reading)).collect(),
            test: unknown.iter().map(|(text, reading)| row(&vocabulary.columns(text, reading), reading)).collect(),
            classes,
            width: width + 2,
        }
    }

    fn vote(&self, trees: &[Tree]) -> Option<Vec<bool>> {
        Some(self.test.iter().map(|row| Tree::vote(trees, row)).collect())
    }

    fn rbf(&self) -> Option<Vec<bool>> {
        let widen = |row: &Row| -> Sparse { row.iter().map(|&(column, value)| (column, value.into())).collect() };
        let rows: Vec<_> = self.train.iter().map(widen).collect();
        let labels: Vec<usize> = self.classes.iter().map(|&class| class.into()).collect();
        let machine = Svc::fit_sparse(&rows, &labels, 2, Kernel::Rbf { gamma: 0.5 }, 2.0).ok()?;
        Some(self.test.par_iter().map(|row| machine.scores_sparse(&widen(row))[1] > 0.0).collect())
    }

    fn logistic(&self) -> Option<Vec<bool>> {
        let mut leaning = vec![0.0f32; self.width];
        for (row, &class) in self.train.iter().zip(&self.classes) {
            row.iter().for_each(|&(column, value)| leaning[column as usize] += if class { value } else { -value });
        }
        let mut chosen: Vec<u32> = (0..self.width as u32).collect();
        chosen.sort_by(|&a, &b| leaning[b as usize].abs().total_cmp(&leaning[a as usize].abs()));
        chosen.truncate(DENSE_COLUMNS);
        chosen.sort_unstable();
        let dense = |row: &Row| {
            let mut dense = vec![0.0; chosen.len()];
            for (column, value) in row {
                chosen.binary_search(column).into_iter().for_each(|place| dense[place] = f64::from(*value));
            }
            dense
        };
        let model = Logistic::fit(&Rows::of(chosen.len(), self.train.iter().map(dense)), &self.classes, 10.0).ok()?;
        Some(self.test.iter().map(|row| model.margin(&dense(row)) > 0.0).collect())
    }
}
