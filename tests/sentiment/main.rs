//! Posts, their classifier, the index and the impulse responses.

#[path = "../support/mod.rs"]
mod support;

mod classifier;
mod commands;
mod console;
mod farm;
mod importing;
mod impulse;
mod index;
mod reference;
mod storing;
mod word_list;
