//! Trains a model, and lets it depart from the word list only as far as cross-validation supports.

use serde::{Deserialize, Serialize};

use super::model::{Example, Machines, Scores};
use super::{Departure, Lexicon, Model, Vocabulary};

/// Of each kind, before it is learned.
pub const FEWEST_EXAMPLES: usize = 5;
const FOLDS: usize = 5;
/// Many examples are validated on a sample, and on only enough folds to test this many.
const MOST_VALIDATED: usize = 2_500;
const ENOUGH_TESTED: usize = 500;
/// Standard errors by which a model must beat the word list, in a sign test on the examples where they differ.
const EVIDENCE: f32 = 2.0;
/// With fewer examples the model is never given the last word: they cannot stand for all that posts may say.
const FEWEST_FOR_FULL: usize = 300;

/// How the word list and the model did on examples that the model had not been shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Validation {
    pub examples: usize,
    /// None are tested while either side has too few.
    pub tested: usize,
    pub list_right: usize,
    /// At the departure chosen, or at the best one if none was.
    pub model_right: usize,
    pub departure: Departure,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Training {
    /// None when the word list is left alone.
    pub model: Option<Model>,
    pub validation: Validation,
}

impl Lexicon {
    /// Examples are 1 for bullish, -1 for bearish and 0 for neutral.
    fn examples(&self, labelled: &[(&str, i8)]) -> (Vocabulary, Vec<Example>) {
        let texts = self.read_all(labelled.iter().map(|(text, _)| *text));
        let (vocabulary, rows) = Vocabulary::learn(&texts);
        let examples = rows.into_iter().zip(&texts).zip(labelled);
        let examples =
            examples.map(|((columns, (_, reading)), &(_, side))| Example { columns, listed: reading.score(), side });
        (vocabulary, examples.collect())
    }
}

impl Model {
    /// With the last word, whatever cross-validation would say.
    pub fn fit(lexicon: &Lexicon, labelled: &[(&str, i8)]) -> Model {
        let (vocabulary, examples) = lexicon.examples(labelled);
        let machines = Machines::fit(&Vec::from_iter(&examples), vocabulary.width());
        Model { vocabulary, machines, departure: Departure::Full }
    }
}

impl Training {
    /// Each text has 1 for bullish, -1 for bearish or 0 for neutral.
    pub fn new(lexicon: &Lexicon, labelled: &[(&str, i8)]) -> Training {
        let enough = |side: i8| labelled.iter().filter(|example| example.1 == side).count() >= FEWEST_EXAMPLES;
        if !enough(1) || !enough(-1) {
            return Training {
                model: None,
                validation: Validation { examples: labelled.len(), ..Validation::default() },
            };
        }
        let (vocabulary, examples) = lexicon.examples(labelled);
        let width = vocabulary.width();
        let (validation, machines) =
            rayon::join(|| validate(&examples, width), || Machines::fit(&Vec::from_iter(&examples), width));
        let departure = validation.departure;
        Training {
            model: (departure != Departure::None).then_some(Model { vocabulary, machines, departure }),
            validation,
        }
    }
}

/// Each tested example's side, and its scores from machines that had not seen it.
fn held_out(examples: &[Example], width: usize) -> Vec<(i8, Scores)> {
    let mut sample: Vec<&Example> = examples.iter().step_by(examples.len().div_ceil(MOST_VALIDATED)).collect();
    // So that every fold has its share of each side.
    sample.sort_by_key(|example| example.side);
    let mut tested = Vec::new();
    for fold in 0..FOLDS {
        if tested.len() >= ENOUGH_TESTED {
            break;
        }
        let others = sample.iter().enumerate().filter(|(place, _)| place % FOLDS != fold);
        let machines = Machines::fit(&others.map(|(_, &example)| example).collect::<Vec<_>>(), width);
        let own = sample.iter().skip(fold).step_by(FOLDS);
        tested.extend(own.map(|example| (example.side, machines.scores(&example.columns, example.listed))));
    }
    tested
}

/// A departure's record beside the word list's.
struct Record {
    departure: Departure,
    right: usize,
    beats_list: bool,
}

fn record(tested: &[(i8, Scores)], departure: Departure) -> Record {
    let right = |departure| tested.iter().map(move |(side, scores)| scores.judgement(departure).side() == *side);
    let differences = right(departure).zip(right(Departure::None)).filter(|(model, list)| model != list);
    let signs: Vec<f32> = differences.map(|(model, _)| if model { 1.0 } else { -1.0 }).collect();
    Record {
        departure,
        right: right(departure).filter(|&right| right).count(),
        beats_list: signs.iter().sum::<f32>() > EVIDENCE * (signs.len() as f32).sqrt(),
    }
}

fn validate(examples: &[Example], width: usize) -> Validation {
    let tested = held_out(examples, width);
    let allowed = |departure: &Departure| *departure != Departure::Full || examples.len() >= FEWEST_FOR_FULL;
    // The last of equals is chosen, so the most cautious comes last.
    let departures = [Departure::Full, Departure::Doubts, Departure::Gaps].into_iter().filter(allowed);
    let records = departures.map(|departure| record(&tested, departure));
    let best =
        records.max_by_key(|record| (record.beats_list, record.right)).expect("some departure is always allowed");
    Validation {
        examples: examples.len(),
        tested: tested.len(),
        list_right: record(&tested, Departure::None).right,
        model_right: best.right,
        departure: if best.beats_list { best.departure } else { Departure::None },
    }
}
