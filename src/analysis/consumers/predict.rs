//! Predicting one column from the others, scored by cross-validation beside a plain guess.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::encode::Encoder;
use super::learners::{Learner, Lesson};
use super::{Kind, NoSegments, Purpose, Scale, Variable, roles, sample};
use crate::analysis::{Outcome, Progress};
use crate::market::consumers::{Summed, Table};
use crate::methods::classify::likeliest;
use crate::methods::gsom::{Field, Points};
use crate::methods::stats::{deviation, mean};

const FOLDS: usize = 5;
const FEWEST_ROWS: usize = 30;
const MOST_ROWS: usize = 10_000;
const MOST_ANSWERS: usize = 20;
/// A column with less of the loss than this is no driver.
const LEAST_DRIVER: f64 = 0.03;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    pub column: String,
    /// Empty when the column is an amount.
    pub answers: Vec<String>,
    /// How many were scored, each by models that had not seen them.
    pub consumers: usize,
    /// The plain guess first.
    pub scores: Vec<Score>,
    /// The model with the lowest error if it beats the plain guess by more than chance, else the plain guess.
    pub best: Learner,
    /// The columns that the best model leans on, each with its share of the loss when they are shuffled in turn.
    pub drivers: Vec<(String, f64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub model: Learner,
    /// For answers the Brier score, summed over them; for amounts the root mean squared error.
    pub error: f64,
    /// The share of the plain guess's squared error that the model removes.
    pub skill: f64,
    pub accuracy: Option<f64>,
    /// The area under the ROC curve, for two answers.
    pub auc: Option<f64>,
    pub mean_absolute_error: Option<f64>,
}

/// The column to predict, and the columns to go by.
struct Question<'a> {
    table: &'a Table,
    target: &'a Variable,
    clues: Vec<&'a Variable>,
    rows: Vec<usize>,
    truth: Vec<f64>,
}

impl<'a> Question<'a> {
    fn new(table: &'a Table, variables: &'a [Variable], column: usize) -> Outcome<Question<'a>> {
        let target = &variables[column];
        if !target.kind.usable() || target.kind == Kind::Date {
            return Err(target.unfit(Purpose::Prediction).into());
        } else if target.levels.len() > MOST_ANSWERS {
            return Err(NoSegments::TooManyAnswers { column: target.name.clone(), most: MOST_ANSWERS }.into());
        }
        // A total and its parts would give each other away.
        let gives_away = |clue: &Variable| {
            matches!(
                [target.summed, clue.summed],
                [Some(Summed::Total), Some(Summed::Product)] | [Some(Summed::Product), Some(Summed::Total)]
            )
        };
        let clue = |clue: &&Variable| {
            (clue.mapped || clue.described() && roles::is_offer(clue)) && clue.name != target.name && !gives_away(clue)
        };
        let clues: Vec<&Variable> = variables.iter().filter(clue).collect();
        let reader = target.reader(&table.columns[column]);
        let known: Vec<usize> = (0..table.rows()).filter(|&row| !reader.get(row).is_nan()).collect();
        if clues.is_empty() {
            return Err(NoSegments::NoClues { column: target.name.clone() }.into());
        } else if known.len() < FEWEST_ROWS {
            return Err(NoSegments::TooFewToPredict { consumers: known.len(), needed: FEWEST_ROWS }.into());
        }
        let rows: Vec<usize> = sample(known.len(), MOST_ROWS).into_iter().map(|at| known[at]).collect();
        Ok(Question { table, target, clues, truth: rows.iter().map(|&row| reader.get(row)).collect(), rows })
    }

    /// Learns from some of the rows, given by their places. Even the scaling sees only those.
    fn lesson(&self, places: &[usize]) -> (Encoder, Lesson) {
        let rows: Vec<usize> = places.iter().map(|&at| self.rows[at]).collect();
        let encoder = Encoder::fit(self.table, &self.clues, &rows, Scale::Robust, false);
        let truth = places.iter().map(|&at| self.truth[at]).collect();
        let lesson = Lesson { points: encoder.on(self.table).points(&rows), truth, answers: self.target.levels.len() };
        (encoder, lesson)
    }

    /// Rows with the same clues share a fold, or a repeated row would be scored by a model that has learned it.
    fn folds(&self) -> Vec<usize> {
        let readers: Vec<_> =
            self.clues.iter().filter_map(|clue| Some(clue.reader(self.table.column(&clue.name)?))).collect();
        let mark = |row: usize| {
            readers
                .iter()
                .fold(0, |seed, reader| xxhash_rust::xxh3::xxh3_64_with_seed(&reader.get(row).to_le_bytes(), seed))
        };
        let marks: Vec<u64> = self.rows.iter().map(|&row| mark(row)).collect();
        let mut distinct = marks.clone();
        distinct.sort_unstable();
        distinct.dedup();
        // Unless the clues are so few that everyone has doubles, who are then other people.
        let doubles = distinct.len() * 3 < marks.len();
        let order = |at: usize| {
            if doubles {
                xxhash_rust::xxh3::xxh3_64(&at.to_le_bytes()) as usize
            } else {
                distinct.partition_point(|&other| other < marks[at])
            }
        };
        (0..marks.len()).map(|at| order(at) % FOLDS).collect()
    }

    fn loss(&self, place: usize, guess: &[f64]) -> f64 {
        match guess {
            [amount] if self.target.levels.is_empty() => (amount - self.truth[place]).powi(2),
            _ => guess
                .iter()
                .enumerate()
                .map(|(at, chance)| (chance - f64::from(at as f64 == self.truth[place])).powi(2))
                .sum(),
        }
    }

    fn score(&self, model: Learner, guesses: &[Vec<f64>], loss: f64, plain: f64) -> Score {
        let average = |term: &dyn Fn(&[f64], f64) -> f64| {
            mean(&guesses.iter().zip(&self.truth).map(|(guess, &truth)| term(guess, truth)).collect::<Vec<_>>())
        };
        let answers = self.target.levels.len();
        Score {
            model,
            error: if answers == 0 { loss.sqrt() } else { loss },
            skill: 1.0 - loss / plain.max(f64::MIN_POSITIVE),
            accuracy: (answers > 0).then(|| average(&|guess, truth| f64::from(likeliest(guess) as f64 == truth))),
            auc: (answers == 2).then(|| if model == Learner::Plain { 0.5 } else { auc(guesses, &self.truth) }),
            mean_absolute_error: (answers == 0).then(|| average(&|guess, truth| (guess[0] - truth).abs())),
        }
    }
}

/// The chance that a yes drawn at random got a higher probability than a no.
fn auc(guesses: &[Vec<f64>], truth: &[f64]) -> f64 {
    let chances =
        |answer: f64| guesses.iter().zip(truth).filter(move |(_, truth)| **truth == answer).map(|(guess, _)| guess[1]);
    let mut noes: Vec<f64> = chances(0.0).collect();
    noes.sort_unstable_by(f64::total_cmp);
    let beaten = |yes: f64| (noes.partition_point(|&no| no < yes) + noes.partition_point(|&no| no <= yes)) as f64 / 2.0;
    mean(&chances(1.0).map(beaten).collect::<Vec<_>>()) / noes.len() as f64
}

/// What one fold found: each learner's guesses for the rows held out, and its added loss with each clue shuffled.
type Held = (Vec<usize>, Vec<(Vec<Vec<f64>>, Vec<f64>)>);

fn hold_out(question: &Question, folds: &[usize], fold: usize) -> Outcome<Held> {
    let (held, kept): (Vec<usize>, Vec<usize>) = (0..folds.len()).partition(|&at| folds[at] == fold);
    let (encoder, lesson) = question.lesson(&kept);
    let points = encoder.on(question.table).points(&held.iter().map(|&at| question.rows[at]).collect::<Vec<_>>());
    let loss =
        |guesses: &[Vec<f64>]| held.iter().zip(guesses).map(|(&at, guess)| question.loss(at, guess)).sum::<f64>();
    let width = points.dimensions();
    let donors = super::shuffled(held.len());
    let attempt = |learner: Learner| {
        let model = learner.learn(&lesson)?;
        let guesses = model(&points);
        let without = |field: Field| {
            let mut values = points.values().to_vec();
            for (row, &donor) in values.chunks_exact_mut(width).zip(&donors) {
                row[field.dimensions.clone()].copy_from_slice(&points.row(donor)[field.dimensions.clone()]);
            }
            loss(&model(&Points::new(width, values))) - loss(&guesses)
        };
        let harm = encoder.fields().into_iter().map(without).collect();
        Ok((guesses, harm))
    };
    let found = Learner::ALL.into_iter().map(attempt).collect::<Outcome<_>>()?;
    Ok((held, found))
}

pub fn predict(table: &Table, variables: &[Variable], column: usize, progress: &Progress) -> Outcome<Prediction> {
    let question = Question::new(table, variables, column)?;
    let folds = question.folds();
    let run = |fold| progress.check().and_then(|()| hold_out(&question, &folds, fold));
    let found: Vec<Held> =
        (0..FOLDS).into_par_iter().filter(|fold| folds.contains(fold)).map(run).collect::<Outcome<_>>()?;
    let gather = |learner: usize| {
        let mut guesses = vec![Vec::new(); folds.len()];
        for (held, tried) in &found {
            held.iter().zip(&tried[learner].0).for_each(|(&at, guess)| guesses[at] = guess.clone());
        }
        let losses: Vec<f64> = guesses.iter().enumerate().map(|(at, guess)| question.loss(at, guess)).collect();
        (guesses, losses)
    };
    let tried: Vec<_> = (0..Learner::ALL.len()).map(gather).collect();
    let score = |(model, (guesses, losses)): (Learner, &(Vec<Vec<f64>>, Vec<f64>))| {
        question.score(model, guesses, mean(losses), mean(&tried[0].1))
    };
    let scores: Vec<Score> = Learner::ALL.into_iter().zip(&tried).map(score).collect();
    let lowest = likeliest(&scores.iter().map(|score| score.skill).collect::<Vec<_>>());
    let gains: Vec<f64> = tried[0].1.iter().zip(&tried[lowest].1).map(|(plain, loss)| plain - loss).collect();
    let best = if mean(&gains) > 2.0 * deviation(&gains) / (gains.len() as f64).sqrt() { lowest } else { 0 };

    let harm = |clue: usize| found.iter().map(|(_, tried)| tried[best].1[clue]).sum::<f64>().max(0.0);
    let total: f64 = (0..question.clues.len()).map(harm).sum();
    let mut drivers: Vec<_> =
        question.clues.iter().enumerate().map(|(at, clue)| (clue.name.clone(), harm(at) / total)).collect();
    drivers.retain(|driver| driver.1 >= LEAST_DRIVER);
    drivers.sort_by(|a, b| b.1.total_cmp(&a.1));
    let column = question.target.name.clone();
    let answers = question.target.levels.clone();
    Ok(Prediction { column, answers, consumers: folds.len(), scores, best: Learner::ALL[best], drivers })
}

impl Prediction {
    /// The best model's amount, or its chance for each answer, for every row of `others`.
    pub fn apply(&self, table: &Table, variables: &[Variable], others: &Table) -> Outcome<Vec<Vec<f64>>> {
        let question = Question::new(table, variables, table.find(&self.column).map_err(NoSegments::NoColumn)?)?;
        let (encoder, lesson) = question.lesson(&Vec::from_iter(0..question.rows.len()));
        let model = self.best.learn(&lesson)?;
        let encoding = encoder.on(others);
        Ok(Vec::from_iter(0..others.rows()).chunks(8_192).flat_map(|rows| model(&encoding.points(rows))).collect())
    }

    /// The likeliest answer of one row's guess, and its chance. None for an amount.
    pub fn answer(&self, guess: &[f64]) -> Option<(&str, f64)> {
        let best = likeliest(guess);
        Some((self.answers.get(best)?, guess[best]))
    }
}
