//! A text as a sparse row: its words, characters, their pairs, and what the word list made of it.

use std::ops::Range;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Reading;
use super::tokens::{Kind, Text, mix};

/// Columns in ascending order with their values.
pub type Row = Vec<(u32, f32)>;

/// A long article is judged by its opening.
const TOKENS_READ: usize = 400;

#[derive(Clone, Copy)]
enum Family {
    Token,
    Pair,
    Skip,
    Stem,
    Word,
    Lead,
    Cue,
}

/// Calls `visit` with the hash of each feature and the tokens that gave it.
pub(super) fn features(text: &Text, reading: &Reading, mut visit: impl FnMut(u64, Range<usize>)) {
    let mut emit = |family: Family, hash: u64, span| visit(mix(mix(0, family as u64), hash), span);
    let tokens = &text.tokens[..text.tokens.len().min(TOKENS_READ)];
    // One price says no more than another.
    let name = |at: usize| if tokens[at].kind == Kind::Number { 0 } else { tokens[at].hash };
    for (at, token) in tokens.iter().enumerate() {
        emit(Family::Token, name(at), at..at + 1);
        if at > 0 {
            emit(Family::Pair, mix(name(at - 1), name(at)), at - 1..at + 1);
        }
        if at > 1 {
            emit(Family::Skip, mix(name(at - 2), name(at)), at - 2..at + 1);
        }
        if token.kind == Kind::Word {
            emit(Family::Stem, token.stem, at..at + 1);
            if at < reading.lead {
                emit(Family::Lead, token.stem, at..at + 1);
            }
        }
    }
    text.words(|span| {
        if span.len() > 1 && span.end <= tokens.len() {
            emit(Family::Word, text.hash(span.clone()), span);
        }
    });
    for (place, cue) in reading.cues.iter().enumerate().take_while(|(_, cue)| cue.span.end <= tokens.len()) {
        let strength = (cue.weight * 2.0).round().clamp(-3.0, 3.0) as i64;
        emit(Family::Cue, mix(place.min(2) as u64, strength as u64), cue.span.clone());
    }
}

/// The features met in training, each with its column.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Vocabulary(HashMap<u64, u32>);

impl Vocabulary {
    /// With the columns of each text that it was learned from.
    pub fn learn(texts: &[(Text, Reading)]) -> (Vocabulary, Vec<Vec<u32>>) {
        let mut known = HashMap::<u64, u32>::default();
        let mut number = |feature| {
            let next = known.len() as u32;
            Some(*known.entry(feature).or_insert(next))
        };
        let columns = texts.iter().map(|(text, reading)| present(text, reading, &mut number)).collect();
        (Vocabulary(known), columns)
    }

    pub fn width(&self) -> usize {
        self.0.len()
    }

    pub(super) fn column(&self, feature: u64) -> Option<u32> {
        self.0.get(&feature).copied()
    }

    /// In ascending order, each once.
    pub fn columns(&self, text: &Text, reading: &Reading) -> Vec<u32> {
        present(text, reading, |feature| self.column(feature))
    }
}

fn present(text: &Text, reading: &Reading, mut column: impl FnMut(u64) -> Option<u32>) -> Vec<u32> {
    let mut columns = Vec::with_capacity(text.tokens.len().min(TOKENS_READ) * 5);
    features(text, reading, |feature, _| columns.extend(column(feature)));
    columns.sort_unstable();
    columns.dedup();
    columns
}

/// How well each column tells two classes apart: its naive Bayes log ratio, as in Wang and Manning (2012).
/// On short texts this beats inverse document frequency.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Weighting(Vec<f32>);

impl Weighting {
    pub fn learn<'a>(examples: impl Iterator<Item = (&'a [u32], bool)>, width: usize) -> Weighting {
        let (mut counts, mut totals) = (vec![[1.0f32; 2]; width], [width as f32; 2]);
        for (columns, class) in examples {
            columns.iter().for_each(|&column| counts[column as usize][usize::from(class)] += 1.0);
            totals[usize::from(class)] += columns.len() as f32;
        }
        let weight = |[no, yes]: [f32; 2]| {
            let ratio = (yes / no * totals[0] / totals[1]).ln();
            (ratio.abs() + 0.1).powf(0.75).copysign(ratio)
        };
        Weighting(counts.into_iter().map(weight).collect())
    }

    pub fn row(&self, columns: &[u32]) -> Row {
        // The constant keeps a text with one faintly telling word from being scaled up to a sure one.
        let length = (2.0 + columns.iter().map(|&column| self.0[column as usize].powi(2)).sum::<f32>()).sqrt();
        columns.iter().map(|&column| (column, self.0[column as usize] / length)).collect()
    }
}
