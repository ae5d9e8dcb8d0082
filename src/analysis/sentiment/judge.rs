//! Gives each post its lean: its label if it has one, else the classifier's answer.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Proposal, Topics, Training};
use crate::market::fold;
use crate::market::posts::{DeskWords, Lean, Post, PostId};
use crate::methods::text::{Classifier, Lexicon, Reading, Text, word2vec};

const WORDS_SHOWN: usize = 4;

pub type Example = (String, Lean);

pub struct Judge(pub(super) Classifier);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub lean: Lean,
    /// Above zero leans bullish, even for a neutral post.
    pub score: f32,
    pub certainty: f32,
}

/// A post with the reasons for its lean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    pub id: PostId,
    pub post: Post,
    /// The classifier's answer, which a label overrules.
    pub verdict: Verdict,
    /// Heaviest first; above zero, towards bullish.
    pub words: Vec<(String, f32)>,
}

impl Judged {
    pub fn lean(&self) -> Lean {
        self.post.label.map_or(self.verdict.lean, |label| label.lean)
    }
}

impl Judge {
    /// With the word list alone.
    pub fn new(words: &DeskWords) -> Judge {
        let own: Vec<_> = words.leaning.iter().map(|(word, lean)| (word.clone(), f32::from(*lean as i8))).collect();
        Judge(Classifier { lexicon: Lexicon::new(&own), model: None })
    }

    pub fn learn(&self, examples: &[Example]) -> Training {
        let examples: Vec<_> = examples.iter().map(|(text, lean)| (text.as_str(), *lean as i8)).collect();
        Training::new(&self.0.lexicon, &examples)
    }

    pub fn taught(self, training: Training) -> Judge {
        Judge(Classifier { model: training.model, ..self.0 })
    }

    pub fn is_advert(&self, text: &str) -> bool {
        self.0.lexicon.is_advert(&Text::new(text))
    }

    fn read<'a>(&self, text: &'a str) -> (Text<'a>, Reading) {
        let text = Text::new(text);
        let reading = self.0.lexicon.read(&text);
        (text, reading)
    }

    fn verdict_of(&self, text: &Text, reading: &Reading) -> Verdict {
        let judgement = self.0.judge(text, reading);
        Verdict { lean: Lean::of_sign(judgement.side().into()), score: judgement.score, certainty: judgement.certainty }
    }

    pub fn verdict(&self, text: &str) -> Verdict {
        let (text, reading) = self.read(text);
        self.verdict_of(&text, &reading)
    }

    pub fn verdicts(&self, texts: &[String]) -> Vec<Verdict> {
        texts.par_iter().map(|text| self.verdict(text)).collect()
    }

    /// Each topic of a post, with the verdict on what the post says of it.
    pub(super) fn by_topic(&self, post: &Post, topics: &Topics) -> Vec<(String, Verdict)> {
        let (text, reading) = self.read(&post.text);
        let whole = self.verdict_of(&text, &reading);
        let each = topics.of(&post.products, &self.0.lexicon, &text, &reading).into_iter();
        each.map(|about| (about.topic, about.passage.map_or(whole, |passage| self.verdict(&passage)))).collect()
    }

    /// The words of a post that concern a topic; None if it is not about that.
    pub fn passage(&self, post: &Post, topic: &str, topics: &Topics) -> Option<String> {
        let (text, reading) = self.read(&post.text);
        let mut each = topics.of(&post.products, &self.0.lexicon, &text, &reading).into_iter();
        let about = each.find(|about| fold(&about.topic) == fold(topic))?;
        Some(about.passage.unwrap_or_else(|| post.text.clone()))
    }

    /// `passage` is the post's text, or the part of it that is to be judged.
    pub fn explain(&self, id: PostId, post: Post, passage: &str) -> Judged {
        let (text, reading) = self.read(passage);
        let words = self.0.deciding_words(&text, &reading, WORDS_SHOWN);
        let words = words.into_iter().map(|(word, weight)| (word.into(), weight)).collect();
        Judged { id, post, verdict: self.verdict_of(&text, &reading), words }
    }

    /// The listed words that lean one way by themselves, with their weights.
    pub fn words(&self) -> &[(String, f32)] {
        self.0.lexicon.leaning()
    }

    /// Words that keep the company of the listed ones in `texts`, clearest first.
    pub fn propose(&self, texts: &[String]) -> Vec<Proposal> {
        word2vec::propose(&self.0.lexicon, &texts.iter().map(String::as_str).collect::<Vec<_>>())
    }
}
