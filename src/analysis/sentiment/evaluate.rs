//! The paper's comparison of classifiers, by accuracy and time, on bullish and bearish examples.

use std::time::Instant;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Example, Judge};
use crate::analysis::{Outcome, Progress, Reason};
use crate::market::posts::Lean;
use crate::market::words;
use crate::methods::classify::{Logistic, Rows};
use crate::methods::stats::share_interval;
use crate::methods::svm::{Kernel, Sparse, Svc};
use crate::methods::text::rivals::{Tree, neighbours};
use crate::methods::text::{Classifier, Model, Reading, Row, Text, Vocabulary, Weighting};

/// The RBF machine's time grows with the square of this.
const MOST_TRAINED: usize = 10_000;
const FEWEST_TRAINED: usize = 8;
/// Logistic regression needs a dense table, so it is given only the most telling columns.
const DENSE_COLUMNS: usize = 600;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub model: String,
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

impl Evaluation {
    pub fn sentence(&self) -> String {
        let tested = format!("Scored on {} labelled bullish or bearish", words::counted(self.tested, "post"));
        match self.trained {
            0 => format!("{tested}. The other models need ten labels of each side."),
            trained => {
                format!("{tested}, after training on {} others. The index uses linear-svm.", words::count(trained))
            }
        }
    }
}

/// The examples as every learner but the word list sees them.
struct Table {
    train: Vec<Row>,
    classes: Vec<bool>,
    test: Vec<Row>,
    width: usize,
}

type Rival = fn(&Table) -> Option<Vec<bool>>;
const RIVALS: [(&str, Rival); 5] = [
    ("rbf-svm", Table::rbf),
    ("logistic", Table::logistic),
    ("knn", |table| Some(neighbours(&table.train, &table.classes, &table.test, table.width, 15))),
    ("tree", |table| table.vote(&[Tree::fit(&table.train, &table.classes, table.width)])),
    ("forest", |table| table.vote(&Tree::forest(&table.train, &table.classes, table.width, 50))),
];

/// Without `test`, every fifth example is held out. `judge` has the word list alone.
pub fn evaluate(
    judge: &Judge,
    examples: &[Example],
    test: Option<&[Example]>,
    progress: &Progress,
) -> Outcome<Evaluation> {
    fn sided(examples: &[Example]) -> impl Iterator<Item = (&str, i8)> {
        examples.iter().filter(|example| example.1 != Lean::Neutral).map(|(text, lean)| (text.as_str(), *lean as i8))
    }
    let (mut train, test): (Vec<_>, Vec<_>) = match test {
        Some(test) => (sided(examples).collect(), sided(test).collect()),
        None => (
            sided(examples).enumerate().filter(|(place, _)| place % 5 != 4).map(|pair| pair.1).collect(),
            sided(examples).skip(4).step_by(5).collect(),
        ),
    };
    train = train.iter().copied().step_by(train.len().div_ceil(MOST_TRAINED).max(1)).collect();
    let fewest = [1, -1].map(|side| train.iter().filter(|example| example.1 == side).count());
    let learnable = fewest.iter().all(|&count| count >= FEWEST_TRAINED);
    if test.is_empty() {
        return Err(Reason::new("needs posts labelled bullish and bearish: import a file with a label column"));
    }
    progress.begin(RIVALS.len() + 2);
    let mut scores = Vec::new();
    let mut record = |model: &str, seconds: f64, sides: Vec<i8>| {
        let right = sides.iter().zip(&test).filter(|(side, example)| **side == example.1).count() as f64;
        let (low, high) = share_interval(right, test.len() as f64);
        scores.push(Score { model: model.into(), accuracy: right / test.len() as f64, low, high, seconds });
        progress.advance(1);
        progress.check()
    };
    let sides = |model| {
        let classifier = Classifier { lexicon: judge.0.lexicon.clone(), model };
        test.iter().map(|example| Lean::of_sign(classifier.judge(&Text::new(example.0)).score.into()) as i8).collect()
    };
    let (answers, seconds) = timed(|| sides(None));
    record("word-list", seconds, answers)?;
    if learnable {
        let (answers, seconds) = timed(|| sides(Model::train(&judge.0.lexicon, &train)));
        record("linear-svm", seconds, answers)?;
        let (table, shared) = timed(|| Table::new(judge, &train, &test));
        for (name, rival) in RIVALS {
            let (answers, seconds) = timed(|| rival(&table));
            let answers =
                answers.ok_or_else(|| Reason::Prose(format!("{name} could not be fitted to these examples")))?;
            record(name, shared + seconds, answers.into_iter().map(|bullish| if bullish { 1 } else { -1 }).collect())?;
        }
    }
    Ok(Evaluation { trained: if learnable { train.len() } else { 0 }, tested: test.len(), scores })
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
