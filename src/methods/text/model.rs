//! What labelled examples teach: two linear SVMs that correct the word list.

use serde::{Deserialize, Serialize};

use super::{FEWEST_EXAMPLES, Hyperplane, Judgement, Reading, Vocabulary, Weighting};

/// Equal weights on these rows are naive Bayes, a little of which steadies the SVM on rare words.
const NAIVE_BAYES: f32 = 0.15;
/// Without neutral examples, a score this near zero is neutral.
const UNDECIDED: f32 = 0.1;
/// The share of the word list's score that the SVM starts from.
const LIST_WEIGHT: f32 = 0.5;
/// What a cautious model must say to give a side to a text in which the word list sees none.
const CONVINCING: f32 = 0.3;

/// How far the model may overrule the word list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Departure {
    #[default]
    None,
    /// Only where the list sees no side.
    Gaps,
    /// Also where the list is unsure.
    Doubts,
    Full,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    pub(super) vocabulary: Vocabulary,
    pub(super) machines: Machines,
    pub departure: Departure,
}

/// A labelled text as the machines see it.
pub(super) struct Example {
    pub columns: Vec<u32>,
    /// The word list's score.
    pub listed: f32,
    /// 1 for bullish, -1 for bearish and 0 for neutral.
    pub side: i8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Machines {
    /// Bullish against bearish.
    pub direction: Machine,
    /// Either of those against neutral.
    opinion: Option<Machine>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Machine {
    pub weighting: Weighting,
    pub plane: Hyperplane,
}

/// The word list's score of a text, and each machine's correction.
#[derive(Clone, Copy)]
pub(super) struct Scores {
    listed: f32,
    direction: f32,
    opinion: Option<f32>,
}

fn opinion_start(listed: f32) -> f32 {
    if listed.abs() < UNDECIDED { -0.3 } else { 0.5 }
}

impl Model {
    /// The score that the word list gives the SVM to start from.
    pub fn start(reading: &Reading) -> f32 {
        LIST_WEIGHT * reading.score()
    }
}

impl Machine {
    fn fit(examples: &[&Example], width: usize, class: fn(i8) -> bool, start: fn(f32) -> f32) -> Machine {
        let weighting =
            Weighting::learn(examples.iter().map(|example| (&example.columns[..], class(example.side))), width);
        let row = |example: &&Example| (weighting.row(&example.columns), class(example.side), start(example.listed));
        let rows: Vec<_> = examples.iter().map(row).collect();
        Machine { plane: Hyperplane::fit(&rows, width).raised(NAIVE_BAYES), weighting }
    }

    fn score(&self, columns: &[u32]) -> f32 {
        self.plane.score(&self.weighting.row(columns))
    }
}

impl Machines {
    pub fn fit(examples: &[&Example], width: usize) -> Machines {
        let sided: Vec<&Example> = examples.iter().copied().filter(|example| example.side != 0).collect();
        let knows_neutral = examples.len() - sided.len() >= FEWEST_EXAMPLES;
        Machines {
            direction: Machine::fit(&sided, width, |side| side > 0, |listed| LIST_WEIGHT * listed),
            opinion: knows_neutral.then(|| Machine::fit(examples, width, |side| side != 0, opinion_start)),
        }
    }

    pub fn scores(&self, columns: &[u32], listed: f32) -> Scores {
        let opinion = self.opinion.as_ref().map(|machine| machine.score(columns));
        Scores { listed, direction: self.direction.score(columns), opinion }
    }
}

impl Scores {
    pub fn of_list(listed: f32) -> Scores {
        Scores { listed, direction: 0.0, opinion: None }
    }

    /// How much the machines' corrections count.
    pub fn share(&self, departure: Departure) -> f32 {
        let silent = self.listed.abs() < UNDECIDED;
        match departure {
            Departure::None => 0.0,
            Departure::Gaps if !silent => 0.0,
            Departure::Doubts if !silent => 0.5,
            _ => 1.0,
        }
    }

    pub fn judgement(&self, departure: Departure) -> Judgement {
        let share = self.share(departure);
        if share == 0.0 {
            return Judgement::new(self.listed, self.listed.abs() - UNDECIDED);
        }
        let score = LIST_WEIGHT * self.listed + share * self.direction;
        let cautious = departure != Departure::Full && self.listed.abs() < UNDECIDED;
        let opinion = match self.opinion.map(|opinion| opinion_start(self.listed) + share * opinion) {
            Some(opinion) if cautious => (opinion - CONVINCING).min(score.abs() - CONVINCING),
            Some(opinion) => opinion,
            None if cautious => score.abs() - CONVINCING,
            None => score.abs() - UNDECIDED,
        };
        Judgement::new(score, opinion)
    }
}
