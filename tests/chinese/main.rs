//! Nothing is left in English. A process has one language, so these tests have a binary of their own.

mod catalogue;
mod help;
#[path = "../support/mod.rs"]
mod support;
mod views;

use std::sync::LazyLock;

use regex::Regex;

/// Words of two letters or more, apart from acronyms.
fn latin_words(text: &str) -> impl Iterator<Item = &str> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new("[A-Za-z]{2,}").unwrap());
    WORD.find_iter(text).map(|word| word.as_str()).filter(|word| word.contains(char::is_lowercase))
}

/// Whether there are three English words in a row, outside any command in backticks.
fn has_english_sentence(text: &str) -> bool {
    static SENTENCE: LazyLock<Regex> = LazyLock::new(|| Regex::new("[a-z]{2,} [a-z]{2,} [a-z]{2,}").unwrap());
    text.split('`').step_by(2).any(|prose| SENTENCE.is_match(prose) && !prose.contains("cropdesk "))
}
