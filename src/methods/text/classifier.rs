//! The word list alone, or the word list corrected by what labelled examples teach.

use std::ops::Range;

use super::features::features;
use super::model::Scores;
use super::{Departure, Lexicon, Model, Reading, Text};

/// A deciding word weighs at least this share of the heaviest.
const LIGHTEST_SHOWN: f32 = 0.2;

#[derive(Clone, Debug)]
pub struct Classifier {
    pub lexicon: Lexicon,
    pub model: Option<Model>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    /// Above zero leans bullish, even when the text is neutral.
    pub score: f32,
    neutral: bool,
    /// The distance to the nearest other answer.
    pub certainty: f32,
}

impl Judgement {
    /// The text takes a side if `opinion` is above zero.
    pub(super) fn new(score: f32, opinion: f32) -> Judgement {
        let neutral = opinion <= 0.0 || score == 0.0;
        Judgement { score, neutral, certainty: if neutral { opinion.abs() } else { opinion.min(score.abs()) } }
    }

    /// 1 for bullish, -1 for bearish and 0 for neutral.
    pub fn side(&self) -> i8 {
        if self.neutral { 0 } else { self.score.signum() as i8 }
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
    /// The model, if it has a say on a text that the list reads so, and the share that its corrections count for.
    fn consulted(&self, reading: &Reading) -> Option<(&Model, f32)> {
        let model = self.model.as_ref()?;
        let share = Scores::of_list(reading.score()).share(model.departure);
        (share > 0.0).then_some((model, share))
    }

    /// `reading` is the word list's reading of `text`.
    pub fn judge(&self, text: &Text, reading: &Reading) -> Judgement {
        match self.consulted(reading) {
            Some((model, _)) => model
                .machines
                .scores(&model.vocabulary.columns(text, reading), reading.score())
                .judgement(model.departure),
            None => Scores::of_list(reading.score()).judgement(Departure::None),
        }
    }

    /// The words that weighed most, heaviest first: above zero, towards bullish.
    pub fn deciding_words<'a>(&self, text: &Text<'a>, reading: &Reading, most: usize) -> Vec<(&'a str, f32)> {
        let cues = reading.cues.iter().filter(|cue| cue.weight != 0.0);
        let mut spans: Vec<(Range<usize>, f32)> = cues.map(|cue| (cue.span.clone(), cue.weight)).collect();
        if let Some((model, share)) = self.consulted(reading) {
            let total: f32 = spans.iter().map(|(_, weight)| weight.abs()).sum();
            spans.iter_mut().for_each(|(_, weight)| *weight *= Model::start(reading).abs() / total);
            // What the SVM saw is summed by cue, or else by word.
            let mut by_token = token_weights(model, text, reading);
            text.words(|word| spans.push((word, 0.0)));
            for (span, weight) in &mut spans {
                *weight += share * by_token[span.clone()].iter_mut().map(std::mem::take).sum::<f32>();
            }
        }
        spans.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        let least = spans.first().map_or(0.0, |(_, weight)| weight.abs() * LIGHTEST_SHOWN);
        let mut words: Vec<(&str, f32)> = Vec::new();
        for (span, weight) in spans.into_iter().take_while(|(_, weight)| weight.abs() > least) {
            let word = text.spelling(span);
            if words.len() < most && words.iter().all(|(known, _)| *known != word) {
                words.push((word, weight));
            }
        }
        words
    }
}

/// The SVM's score of each feature, shared among the tokens that gave it.
fn token_weights(model: &Model, text: &Text, reading: &Reading) -> Vec<f32> {
    let machine = &model.machines.direction;
    let row = machine.weighting.row(&model.vocabulary.columns(text, reading));
    let mut weights = vec![0.0; text.tokens.len()];
    features(text, reading, |feature, span| {
        let column = model.vocabulary.column(feature);
        if let Some(entry) = row.iter().find(|entry| Some(entry.0) == column) {
            let share = machine.plane.score(&[*entry]) / span.len() as f32;
            weights[span].iter_mut().for_each(|sum| *sum += share);
        }
    });
    weights
}
