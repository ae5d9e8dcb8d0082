//! The word list alone, or the word list corrected by what labelled examples teach.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::features::features;
use super::{Hyperplane, Lexicon, Reading, Text, Vocabulary, Weighting};

/// Of each kind, before a side is learned.
const FEWEST_EXAMPLES: usize = 5;
/// Equal weights on these rows are naive Bayes, a little of which steadies the SVM on rare words.
const NAIVE_BAYES: f32 = 0.15;
/// Without neutral examples, a score this near zero is neutral.
const UNDECIDED: f32 = 0.1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    vocabulary: Vocabulary,
    /// Bullish against bearish.
    direction: Machine,
    /// Either of those against neutral.
    opinion: Option<Machine>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Machine {
    weighting: Weighting,
    plane: Hyperplane,
}

impl Machine {
    /// Each example is its columns, its class and its starting score.
    fn fit(examples: &[(&[u32], bool, f32)], width: usize) -> Machine {
        let weighting = Weighting::learn(examples.iter().map(|example| (example.0, example.1)), width);
        let rows: Vec<_> =
            examples.iter().map(|&(columns, class, start)| (weighting.row(columns), class, start)).collect();
        Machine { plane: Hyperplane::fit(&rows, width).raised(NAIVE_BAYES), weighting }
    }

    fn score(&self, columns: &[u32]) -> f32 {
        self.plane.score(&self.weighting.row(columns))
    }
}

#[derive(Clone, Debug)]
pub struct Classifier {
    pub lexicon: Lexicon,
    pub model: Option<Model>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    /// Above zero leans bullish, even when the text is neutral.
    pub score: f32,
    pub neutral: bool,
    /// The distance to the nearest other answer.
    pub certainty: f32,
}

impl Model {
    /// The score that the word list gives the SVM to start from.
    pub fn start(reading: &Reading) -> f32 {
        0.5 * reading.score()
    }

    fn opinion_start(reading: &Reading) -> f32 {
        if reading.score().abs() < UNDECIDED { -0.3 } else { 0.5 }
    }

    /// Examples are 1 for bullish, -1 for bearish and 0 for neutral. None when they are too few.
    pub fn train(lexicon: &Lexicon, examples: &[(&str, i8)]) -> Option<Model> {
        let enough = |side: i8| examples.iter().filter(|example| example.1 == side).count() >= FEWEST_EXAMPLES;
        if !enough(1) || !enough(-1) {
            return None;
        }
        let texts = lexicon.read_all(examples.iter().map(|example| example.0));
        let (vocabulary, columns) = Vocabulary::learn(&texts);
        let all =
            || columns.iter().zip(examples).zip(&texts).map(|((row, example), text)| (&row[..], example.1, &text.1));
        let fit = |examples: Vec<_>| Machine::fit(&examples, vocabulary.width());
        let sided = all().filter(|(_, side, _)| *side != 0);
        let direction = fit(sided.map(|(row, side, reading)| (row, side > 0, Model::start(reading))).collect());
        let opinion = enough(0)
            .then(|| fit(all().map(|(row, side, reading)| (row, side != 0, Model::opinion_start(reading))).collect()));
        Some(Model { vocabulary, direction, opinion })
    }
}

impl Lexicon {
    pub fn read_all<'a>(&self, sources: impl Iterator<Item = &'a str>) -> Vec<(Text<'a>, Reading)> {
        let read = |text| {
            let reading = self.read(&text);
            (text, reading)
        };
        sources.map(Text::new).map(read).collect()
    }
}

impl Classifier {
    pub fn judge(&self, text: &Text) -> Judgement {
        let reading = self.lexicon.read(text);
        let (score, opinion) = match &self.model {
            None => (reading.score(), None),
            Some(model) => {
                let row = model.vocabulary.columns(text, &reading);
                let opinion =
                    model.opinion.as_ref().map(|machine| Model::opinion_start(&reading) + machine.score(&row));
                (Model::start(&reading) + model.direction.score(&row), opinion)
            }
        };
        let opinion = opinion.unwrap_or(score.abs() - UNDECIDED);
        let neutral = opinion <= 0.0 || score == 0.0;
        Judgement { score, neutral, certainty: if neutral { opinion.abs() } else { opinion.min(score.abs()) } }
    }

    /// The words that weighed most, heaviest first: above zero, towards bullish.
    pub fn deciding_words<'a>(&self, text: &Text<'a>, most: usize) -> Vec<(&'a str, f32)> {
        let reading = self.lexicon.read(text);
        let mut spans: Vec<(Range<usize>, f32)> =
            reading.cues.iter().map(|cue| (cue.span.clone(), cue.weight)).collect();
        if let Some(model) = &self.model {
            let total: f32 = spans.iter().map(|span| span.1.abs()).sum();
            spans.iter_mut().for_each(|span| span.1 *= Model::start(&reading).abs() / total);
            // What the SVM saw is shared among the tokens that gave it, and summed by cue or else by word.
            let row = model.direction.weighting.row(&model.vocabulary.columns(text, &reading));
            let mut shares = vec![0.0; text.tokens.len()];
            features(text, &reading, |feature, span| {
                let column = model.vocabulary.column(feature);
                if let Some(entry) = row.iter().find(|entry| Some(entry.0) == column) {
                    let share = model.direction.plane.score(&[*entry]) / span.len() as f32;
                    shares[span].iter_mut().for_each(|sum| *sum += share);
                }
            });
            text.words(|word| spans.push((word, 0.0)));
            for (span, weight) in &mut spans {
                *weight += shares[span.clone()].iter_mut().map(std::mem::take).sum::<f32>();
            }
        }
        spans.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        let least = spans.first().map_or(0.0, |span| span.1.abs() / 5.0);
        let mut words: Vec<(&str, f32)> = Vec::new();
        for (span, weight) in spans.into_iter().take_while(|span| span.1.abs() > least) {
            let word = text.spelling(span);
            if words.len() < most && words.iter().all(|known| known.0 != word) {
                words.push((word, weight));
            }
        }
        words
    }
}
