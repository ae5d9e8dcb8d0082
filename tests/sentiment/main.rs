//! Posts, their classifier, the index and the impulse responses.

mod classifier;
mod importing;
mod impulse;
mod index;
mod reference;
mod word_list;
