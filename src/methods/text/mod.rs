//! Which way a text says that a price is going, in English or Chinese.

mod adverts;
mod classifier;
mod clause;
mod features;
mod figures;
mod lexicon;
mod linear;
mod model;
mod passages;
mod phrases;
mod reading;
pub mod rivals;
mod tokens;
mod validation;
pub mod word2vec;

pub use classifier::{Classifier, Judgement};
pub use features::{Row, Vocabulary, Weighting};
pub use lexicon::{Lexicon, crops};
pub use linear::Hyperplane;
pub use model::{Departure, Model};
pub use phrases::Phrases;
pub use reading::Reading;
pub use tokens::Text;
pub use validation::{FEWEST_EXAMPLES, Training, Validation};
