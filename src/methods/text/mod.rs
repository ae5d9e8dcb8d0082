//! Which way a text says that a price is going, in English or Chinese.

mod classifier;
mod features;
mod lexicon;
mod linear;
mod phrases;
mod reading;
pub mod rivals;
mod tokens;
pub mod word2vec;

pub use classifier::{Classifier, Judgement, Model};
pub use features::{Row, Vocabulary, Weighting};
pub use lexicon::Lexicon;
pub use linear::Hyperplane;
pub use phrases::Phrases;
pub use reading::{Cue, Reading};
pub use tokens::Text;
