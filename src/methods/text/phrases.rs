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
        let text = Text::new(phrase);
        let hashes: Vec<u64> = text.tokens.iter().map(|token| token.hash).collect();
        let mut variant = hashes.clone();
        if phrase.is_ascii() {
            // A phrase inflects its verb, which is first, or its noun, which is last.
            for at in (0..hashes.len()).filter(|&at| at == 0 || at + 1 == hashes.len()) {
                for inflection in inflections(text.spelling(at..at + 1)) {
                    variant[at] = inflection;
                    self.slot(&variant).get_or_insert_with(|| value.clone());
                }
                variant[at] = hashes[at];
            }
        } else {
            variant.iter_mut().for_each(|hash| *hash = *TRADITIONAL.get(hash).unwrap_or(hash));
            self.slot(&variant).get_or_insert_with(|| value.clone());
        }
        *self.slot(&hashes) = Some(value);
    }

    fn slot(&mut self, tokens: &[u64]) -> &mut Option<T> {
        let mut hash = 0;
        for &token in tokens {
            hash = mix(hash, token);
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

    /// From left to right, without overlaps, each with its tokens.
    pub fn find<'a>(&'a self, text: &'a Text) -> impl Iterator<Item = (Range<usize>, &'a T)> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let found = (next..text.tokens.len()).find_map(|start| self.at(text, start))?;
            next = found.0.end;
            Some(found)
        })
    }
}

/// The hash of each simplified character, with that of its traditional form.
static TRADITIONAL: LazyLock<HashMap<u64, u64>> = LazyLock::new(|| {
    let lines = include_str!("../../../data/words/traditional.txt").lines().filter(|line| !line.starts_with('#'));
    let pairs = lines.flat_map(str::split_whitespace).map(|pair| pair.chars().map(|c| mix(0, c.into())));
    pairs.filter_map(|mut pair| pair.next().zip(pair.next())).collect()
});

/// The hashes of an ASCII word's inflections. Some are not words, and so never match. A very short word has none,
/// since "as" would give "ass" and "on" "ones".
fn inflections(word: &str) -> impl Iterator<Item = u64> {
    let spell = |hash, letters: &str| letters.chars().fold(hash, |hash, c| mix(hash, c.to_ascii_lowercase().into()));
    let (body, last) = word.split_at(word.len() - 1);
    let body = spell(0, body);
    let whole = spell(body, last);
    let stems_and_endings: [(u64, &[&str]); 2] = match last {
        _ if word.len() < 3 => [(whole, &[]), (body, &[])],
        "e" | "E" => [(whole, &["s", "d", "'s"]), (body, &["ing"])],
        "y" | "Y" => [(whole, &["s", "ed", "ing"]), (body, &["ies", "ied"])],
        _ => [(whole, &["s", "es", "ed", "ing", "'s"]), (spell(whole, last), &["ed", "ing"])],
    };
    stems_and_endings.into_iter().flat_map(move |(stem, endings)| endings.iter().map(move |ending| spell(stem, ending)))
}
