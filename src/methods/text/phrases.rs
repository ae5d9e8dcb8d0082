//! Finds listed words and phrases in a text: whole words in English, any run of characters in Chinese.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;

use super::tokens::{Text, mix};

#[derive(Clone, Debug)]
pub struct Phrases<T> {
    /// By the hash of the tokens. None marks the beginning of a longer phrase.
    entries: HashMap<u64, Option<T>>,
}

impl<T> Default for Phrases<T> {
    fn default() -> Self {
        Phrases { entries: HashMap::default() }
    }
}

impl<T: Clone> Phrases<T> {
    /// Also lists the phrase's regular inflections and its traditional characters, where nothing else has them.
    pub fn insert(&mut self, phrase: &str, value: T) {
        for variant in variants(phrase) {
            self.slot(&variant).get_or_insert_with(|| value.clone());
        }
        *self.slot(phrase) = Some(value);
    }

    fn slot(&mut self, phrase: &str) -> &mut Option<T> {
        let mut hash = 0;
        for token in Text::new(phrase).tokens {
            hash = mix(hash, token.hash);
            self.entries.entry(hash).or_default();
        }
        self.entries.entry(hash).or_default()
    }

    /// The entry that is the whole of `phrase`.
    pub fn get(&self, phrase: &str) -> Option<&T> {
        let text = Text::new(phrase);
        self.entries.get(&text.hash(0..text.tokens.len()))?.as_ref()
    }

    /// The longest phrase that starts at a token.
    pub(super) fn at(&self, text: &Text, start: usize) -> Option<(Range<usize>, &T)> {
        let (mut hash, mut longest) = (0, None);
        for (index, token) in text.tokens.iter().enumerate().skip(start) {
            hash = mix(hash, token.hash);
            match self.entries.get(&hash) {
                Some(Some(value)) => longest = Some((start..index + 1, value)),
                Some(None) => {}
                None => break,
            }
        }
        longest
    }

    /// From left to right, without overlaps.
    pub fn find<'a>(&'a self, text: &'a Text) -> impl Iterator<Item = &'a T> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let (span, value) = (next..text.tokens.len()).find_map(|start| self.at(text, start))?;
            next = span.end;
            Some(value)
        })
    }
}

fn variants(phrase: &str) -> Vec<String> {
    static TRADITIONAL: LazyLock<HashMap<char, char>> = LazyLock::new(|| {
        let lines = include_str!("../../../data/words/traditional.txt").lines().filter(|line| !line.starts_with('#'));
        let pairs = lines.flat_map(str::split_whitespace);
        pairs.filter_map(|pair| pair.chars().next().zip(pair.chars().nth(1))).collect()
    });
    if !phrase.is_ascii() {
        return vec![phrase.chars().map(|c| *TRADITIONAL.get(&c).unwrap_or(&c)).collect()];
    }
    let phrase = phrase.to_lowercase();
    match phrase.split_once(' ') {
        Some((verb, rest)) => {
            inflections(verb).map(|verb| format!("{verb} {rest}")).chain(inflections(&phrase)).collect()
        }
        None => inflections(&phrase).collect(),
    }
}

/// Some are not words, and so never match. A very short word has none, since "as" would give "ass" and "on" "ones".
fn inflections(word: &str) -> impl Iterator<Item = String> {
    let (body, last) = word.split_at(word.len().saturating_sub(1));
    let doubled = [format!("{last}{last}ed"), format!("{last}{last}ing")];
    let endings: Vec<String> = match last {
        _ if word.len() < 3 => Vec::new(),
        "e" => ["es", "ed", "ing", "e's"].map(String::from).into(),
        "y" => ["ys", "ies", "ied", "yed", "ying"].map(String::from).into(),
        _ => ["s", "es", "ed", "ing", "'s"].iter().map(|ending| format!("{last}{ending}")).chain(doubled).collect(),
    };
    endings.into_iter().map(move |ending| format!("{body}{ending}"))
}
