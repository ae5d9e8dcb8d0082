//! The word list: what each word or phrase does in a sentence about prices.

use std::sync::LazyLock;

use super::phrases::Phrases;
use super::tokens::{Text, is_han};

const ENGLISH: &str = include_str!("../../../data/words/english.txt");
const CHINESE: &str = include_str!("../../../data/words/chinese.txt");
const ADVERTS: &str = include_str!("../../../data/words/adverts.txt");

/// `data/words/english.txt` explains each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Fact(f32),
    Move(f32),
    Amount(f32),
    Subject(f32),
    Steady,
    Not,
    Ends,
    Link(f32),
    But,
    Ignore,
}

#[derive(Clone, Debug)]
pub struct Lexicon {
    pub(super) phrases: Phrases<Role>,
    /// The words that are bullish or bearish by themselves, with their weights.
    leaning: Vec<(String, f32)>,
}

/// Each phrase of a list with its section's name and weight: `[bullish 1.5]`, then phrases between commas.
fn entries(list: &'static str) -> impl Iterator<Item = (&'static str, f32, &'static str)> {
    let mut section = ("", 1.0);
    list.lines().filter(|line| !line.starts_with('#')).flat_map(move |line| {
        let heading = line.strip_prefix('[').and_then(|line| line.trim_end().strip_suffix(']'));
        if let Some(heading) = heading {
            let (name, weight) = heading.split_once(' ').unwrap_or((heading, ""));
            section = (name, weight.parse().unwrap_or(1.0));
        }
        let phrases = if heading.is_some() { "" } else { line }.split(',').map(str::trim);
        phrases.filter(|phrase| !phrase.is_empty()).map(move |phrase| (section.0, section.1, phrase))
    })
}

pub(super) fn chinese_words() -> impl Iterator<Item = &'static str> {
    entries(CHINESE).map(|(_, _, word)| word).filter(|word| word.chars().all(is_han))
}

fn role(section: &str, weight: f32) -> Role {
    match section {
        "bullish" => Role::Fact(weight),
        "bearish" => Role::Fact(-weight),
        "up" => Role::Move(weight),
        "down" => Role::Move(-weight),
        "more" => Role::Amount(weight),
        "less" => Role::Amount(-weight),
        "subject" => Role::Subject(weight),
        "steady" => Role::Steady,
        "not" => Role::Not,
        "ends" => Role::Ends,
        "link" => Role::Link(weight),
        "but" => Role::But,
        _ => Role::Ignore,
    }
}

impl Lexicon {
    /// The built-in lists, overruled by the desk's own words: above zero bullish, below it bearish, at it ignored.
    pub fn new(own: &[(String, f32)]) -> Lexicon {
        let built_in = entries(ENGLISH).chain(entries(CHINESE)).map(|(name, weight, word)| (word, role(name, weight)));
        let own = own.iter().map(|(word, weight)| (word.as_str(), Role::Fact(*weight)));
        let mut lexicon = Lexicon { phrases: Phrases::default(), leaning: Vec::new() };
        let words: Vec<_> = built_in.map(|(word, role)| (word as &str, role)).chain(own).collect();
        for &(word, role) in &words {
            lexicon.phrases.insert(word, role);
        }
        for (word, role) in words {
            if let (Role::Fact(weight) | Role::Move(weight), true) = (role, lexicon.phrases.get(word) == Some(&role)) {
                lexicon.leaning.push((word.into(), weight));
            }
        }
        lexicon
    }

    pub fn leaning(&self) -> &[(String, f32)] {
        &self.leaning
    }

    pub fn knows(&self, word: &str) -> bool {
        self.phrases.get(word).is_some()
    }
}

impl Text<'_> {
    /// One sure sign of advertising, or two weaker ones. A link alone is not one: news has links.
    pub fn is_advert(&self) -> bool {
        static SIGNS: LazyLock<Phrases<(usize, f32)>> = LazyLock::new(|| {
            let mut signs = Phrases::default();
            entries(ADVERTS).enumerate().for_each(|(sign, (_, weight, phrase))| signs.insert(phrase, (sign, weight)));
            signs
        });
        let mut signs: Vec<_> = SIGNS.find(self).collect();
        signs.sort_by_key(|sign| sign.0);
        signs.dedup();
        let mobile = |run: &str| run.len() == 11 && run.starts_with('1');
        let phone = self.source.split(|c: char| !c.is_ascii_digit()).any(mobile);
        // A long article may mention any of these in passing.
        let needed = 1.0 + (self.tokens.len() / 200) as f32;
        signs.iter().map(|sign| sign.1).sum::<f32>() + if phone { 0.5 } else { 0.0 } >= needed
    }
}
