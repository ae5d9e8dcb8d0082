//! Gives each post its lean: its label if it has one, else the classifier's answer.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::market::posts::{DeskWords, Lean, Post, PostId};
pub use crate::methods::text::word2vec::Proposal;
use crate::methods::text::{Classifier, Lexicon, Model, Text, word2vec};

pub type Example = (String, Lean);

/// What the labelled posts taught: nothing, while they are too few.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Learned(Option<Model>);

impl Learned {
    pub fn anything(&self) -> bool {
        self.0.is_some()
    }
}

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

    /// "frost +, glut -"
    pub fn deciding_words(&self) -> String {
        let signed = |(word, weight): &(String, f32)| format!("{word} {}", if *weight > 0.0 { '+' } else { '-' });
        self.words.iter().map(signed).collect::<Vec<_>>().join(", ")
    }

    pub fn decided_by(&self) -> &'static str {
        match self.post.label {
            Some(label) if label.by_person => "desk",
            Some(_) => "file",
            None => "classifier",
        }
    }
}

pub fn is_advert(text: &str) -> bool {
    Text::new(text).is_advert()
}

impl Judge {
    /// With the word list alone.
    pub fn new(words: &DeskWords) -> Judge {
        let own: Vec<_> = words.leaning.iter().map(|(word, lean)| (word.clone(), f32::from(*lean as i8))).collect();
        Judge(Classifier { lexicon: Lexicon::new(&own), model: None })
    }

    pub fn learn(&self, examples: &[Example]) -> Learned {
        let examples: Vec<_> = examples.iter().map(|(text, lean)| (text.as_str(), *lean as i8)).collect();
        Learned(Model::train(&self.0.lexicon, &examples))
    }

    pub fn taught(self, learned: Learned) -> Judge {
        Judge(Classifier { model: learned.0, ..self.0 })
    }

    pub fn verdict(&self, text: &str) -> Verdict {
        self.verdict_of(&Text::new(text))
    }

    pub fn verdicts(&self, texts: &[String]) -> Vec<Verdict> {
        texts.par_iter().map(|text| self.verdict(text)).collect()
    }

    pub(super) fn verdict_of(&self, text: &Text) -> Verdict {
        let judgement = self.0.judge(text);
        let lean = if judgement.neutral { Lean::Neutral } else { Lean::of_sign(judgement.score.into()) };
        Verdict { lean, score: judgement.score, certainty: judgement.certainty }
    }

    pub fn explain(&self, id: PostId, post: Post) -> Judged {
        let text = Text::new(&post.text);
        let words = self.0.deciding_words(&text, 4).into_iter().map(|(word, weight)| (word.into(), weight)).collect();
        Judged { id, verdict: self.verdict_of(&text), words, post }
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
