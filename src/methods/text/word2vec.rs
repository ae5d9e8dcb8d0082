//! Skip-gram word vectors with negative sampling, and the new bullish and bearish words that they suggest.

use foldhash::HashMap;
use ndarray::{Array2, Axis, aview1};
use rand::RngExt;
use rand_distr::weighted::WeightedAliasIndex;
use serde::{Deserialize, Serialize};

use super::{Lexicon, Text};
use crate::methods::stats::generator;

const DIMENSIONS: usize = 48;
type Vector = [f32; DIMENSIONS];
const WINDOW: usize = 5;
const NEGATIVES: usize = 5;
const FEWEST_USES: u32 = 5;
/// Small collections are read many times and large ones once or twice, to about this many words.
const WORDS_TRAINED: usize = 1_500_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    pub word: String,
    pub uses: u32,
    /// The mean cosine with the listed bullish words, and with the bearish. The larger is the paper's SentiScore.
    pub bullish: f32,
    pub bearish: f32,
}

struct Corpus {
    /// Each word with its number of uses.
    words: Vec<(String, u32)>,
    texts: Vec<Vec<usize>>,
}

impl Corpus {
    fn new(sources: &[&str]) -> Corpus {
        let mut numbers = HashMap::<u64, usize>::default();
        let mut words: Vec<(String, u32)> = Vec::new();
        let mut texts = Vec::new();
        for text in sources.iter().map(|source| Text::new(source)) {
            let mut numbered = Vec::new();
            text.words(|span| {
                let number = *numbers.entry(text.hash(span.clone())).or_insert_with(|| {
                    words.push((text.spelling(span).to_lowercase(), 0));
                    words.len() - 1
                });
                words[number].1 += 1;
                numbered.push(number);
            });
            texts.push(numbered);
        }
        texts.iter_mut().for_each(|text| text.retain(|&word| words[word].1 >= FEWEST_USES));
        Corpus { words, texts }
    }

    /// None when no word is used often enough.
    fn vectors(&self) -> Option<Array2<f32>> {
        let total: usize = self.texts.iter().map(Vec::len).sum();
        let frequent = |uses: u32| if uses >= FEWEST_USES { uses as f32 } else { 0.0 };
        let noise =
            WeightedAliasIndex::new(self.words.iter().map(|word| frequent(word.1).powf(0.75)).collect()).ok()?;
        let mut random = generator(1);
        let mut small = |_| (random.random::<f32>() - 0.5) / DIMENSIONS as f32;
        let mut vectors: Vec<Vector> = self.words.iter().map(|_| std::array::from_fn(&mut small)).collect();
        let mut contexts = vec![[0.0; DIMENSIONS]; vectors.len()];
        let steps = (WORDS_TRAINED / total).clamp(2, 30) * self.texts.len();
        for (step, text) in self.texts.iter().cycle().take(steps).enumerate() {
            let rate = 0.05 * (1.0 - step as f32 / steps as f32);
            // The commonest words say least, so most of their uses are skipped.
            let kept = |word: &usize| random.random::<f32>().powi(2) < 1e-3 * total as f32 / self.words[*word].1 as f32;
            let text: Vec<usize> = text.iter().copied().filter(kept).collect();
            for (at, &word) in text.iter().enumerate() {
                let reach = random.random_range(1..=WINDOW as u32) as usize;
                for near in (at.saturating_sub(reach)..text.len().min(at + reach + 1)).filter(|&near| near != at) {
                    let mut change = [0.0; DIMENSIONS];
                    for sample in 0..=NEGATIVES {
                        let (other, truth) = if sample == 0 { (text[near], 1.0) } else { (random.sample(&noise), 0.0) };
                        let (vector, context) = (&vectors[word], &mut contexts[other]);
                        let error = rate * (truth - 1.0 / (1.0 + (-aview1(vector).dot(&aview1(context))).exp()));
                        add_scaled(&mut change, error, context);
                        add_scaled(context, error, vector);
                    }
                    add_scaled(&mut vectors[word], 1.0, &change);
                }
            }
        }
        Some(vectors.into())
    }
}

fn add_scaled(target: &mut Vector, factor: f32, other: &Vector) {
    *target = std::array::from_fn(|at| target[at] + factor * other[at]);
}

/// Words that the list lacks, those that lean most clearly first. Empty when the texts use too few listed words.
pub fn propose(lexicon: &Lexicon, sources: &[&str]) -> Vec<Proposal> {
    let corpus = Corpus::new(sources);
    let Some(vectors) = corpus.vectors() else { return Vec::new() };
    let frequent: Vec<usize> = (0..corpus.words.len()).filter(|&word| corpus.words[word].1 >= FEWEST_USES).collect();
    // All vectors share one large direction, which would make every cosine high.
    let mut vectors = vectors.select(Axis(0), &frequent);
    vectors -= &(vectors.sum_axis(Axis(0)) / frequent.len() as f32);
    for mut vector in vectors.rows_mut() {
        vector /= vector.dot(&vector).sqrt();
    }
    let word = |row: usize| &corpus.words[frequent[row]];
    let centre = |sign: f32| {
        let listed = |row: &usize| sign * lexicon.read(&Text::new(&word(*row).0)).score() > 0.5;
        vectors.select(Axis(0), &(0..frequent.len()).filter(listed).collect::<Vec<_>>()).mean_axis(Axis(0))
    };
    let (Some(bullish), Some(bearish)) = (centre(1.0), centre(-1.0)) else { return Vec::new() };
    // Short English words and single characters are mostly grammar.
    let new = |word: &str| word.len() > 3 && !lexicon.knows(word) && lexicon.read(&Text::new(word)).cues.is_empty();
    let proposal = |row: usize| Proposal {
        word: word(row).0.clone(),
        uses: word(row).1,
        bullish: vectors.row(row).dot(&bullish),
        bearish: vectors.row(row).dot(&bearish),
    };
    let mut proposals: Vec<_> = (0..frequent.len()).filter(|&row| new(&word(row).0)).map(proposal).collect();
    // "Rises" and "falls" keep the same company, so the score alone cannot tell sides; the gap between them can.
    let clearness = |word: &Proposal| (word.bullish - word.bearish).abs() * (word.uses as f32).ln();
    proposals.retain(|word| word.bullish.max(word.bearish) > 0.0);
    proposals.sort_by(|a, b| clearness(b).total_cmp(&clearness(a)));
    proposals
}
