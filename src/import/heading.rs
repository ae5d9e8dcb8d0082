//! What one column's header says.

use std::sync::LazyLock;

use regex::Regex;

use super::footnote::unmarked;
use super::vocabulary::{Measure, Term, Vocabulary, bare, is_unspaced};

/// A header taken apart: "Atlanta Retail Price ($/lb)" has the term `Price`, the level "retail", a measure,
/// and the rest "Atlanta".
#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub terms: Vec<Term>,
    pub level: String,
    pub measure: Measure,
    /// The words that mean nothing here, as the file spells them.
    pub rest: String,
}

impl Heading {
    pub fn of(header: &str, words: &Vocabulary) -> Heading {
        static BRACKETS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[(\[（][^()\[\]（）]*[)\]）]").unwrap());
        let header = unmarked(header);
        let mut heading = Heading::default();
        if header.len() > 400 {
            return Heading { rest: header.into(), ..heading };
        }
        if let Some(&term) = words.terms.get(&bare(header)).filter(|_| !header.contains('%')) {
            return Heading { terms: vec![term], ..heading };
        }
        let text = BRACKETS.replace_all(header, |found: &regex::Captures| match words.measure(&found[0]) {
            Some(measure) => {
                heading.measure = measure.or(&heading.measure);
                " ".to_string()
            }
            None => found[0].to_string(),
        });
        let mut text = text.replace('_', " ");
        // A measure without brackets ends the header, as in "Price Rs/kg" or "price_per_kg".
        let starts = text.match_indices([' ', '/']).map(|(at, _)| at).filter(|&at| at > 0);
        let ending = |at: usize| Some((at, words.measure(&text[at..])?));
        let worded = |&at: &usize| {
            !text[at..].trim_start().starts_with(char::is_alphabetic) || is_measure_word(&text[at..], words)
        };
        if let Some((at, measure)) = starts.filter(worded).find_map(ending) {
            heading.measure = heading.measure.or(&measure);
            text.truncate(at);
        }
        // "Change %" is no price, but "Rice, 5% broken" is a product.
        if text.split_once('%').is_some_and(|(before, _)| !before.ends_with(|c: char| c.is_ascii_digit())) {
            heading.terms.push(Term::Other);
        }
        heading.read_words(&split(&text), words);
        // The "tonnes" of "arrivals_tonnes" is no subject.
        if let Some(measure) =
            words.measure(&heading.rest).filter(|_| heading.has(Term::Volume) && !heading.has(Term::Price))
        {
            heading.measure = heading.measure.or(&measure);
            heading.rest.clear();
        }
        if !heading.measure.currency.is_empty() && ["'000", "’000", "(000"].iter().any(|scale| header.contains(scale))
        {
            heading.measure.currency.insert_str(0, "thousand ");
        }
        heading
    }

    fn read_words(&mut self, mut pieces: &[&str], words: &Vocabulary) {
        let mut rest = Vec::new();
        while !pieces.is_empty() {
            let known = (1..=pieces.len().min(4)).rev().find(|&count| self.take(&pieces[..count].concat(), words));
            if known.is_none() {
                rest.extend(Some(self.peel(pieces[0], words)).filter(|left| !left.is_empty()));
            }
            pieces = &pieces[known.unwrap_or(1)..];
        }
        self.rest = rest.join(" ");
    }

    fn take(&mut self, word: &str, words: &Vocabulary) -> bool {
        let key = bare(word);
        if let Some(&term) = words.terms.get(&key) {
            self.terms.push(term);
        } else if let Some(level) = words.levels.get(&key) {
            self.level.clone_from(level);
        } else if words.forecasts.has(word) {
            self.terms.push(Term::Forecast);
        } else if let Some(currency) = words.currency(word) {
            self.measure.currency = currency.into();
        } else {
            return false;
        }
        true
    }

    /// Takes known words off the ends of one written without spaces, as in "farmprice" or "마늘가격".
    fn peel<'a>(&mut self, word: &'a str, words: &Vocabulary) -> &'a str {
        if word.is_empty() || self.take(word, words) {
            return "";
        }
        // Short words turn up inside others by chance, as "min" does in "cumin".
        let telling = |part: &str| if part.is_ascii() { part.len() >= 5 } else { part.len() >= 6 && is_unspaced(part) };
        // Nor is "imported" an import, or "marketing" a market.
        let is_ending = |part: &str| ["ed", "ing", "er", "ers"].contains(&part.to_lowercase().as_str());
        let known = |part: &str| words.terms.contains_key(&bare(part));
        let cuts = || (1..word.len()).filter_map(|at| word.split_at_checked(at));
        let both = |(front, back): &(&str, &str)| known(front) && known(back) && (word.len() >= 6);
        if let Some((front, back)) = cuts().find(both) {
            self.take(front, words);
            self.take(back, words);
        } else if let Some((front, _)) = cuts().find(|(_, back)| telling(back) && self.take(back, words)) {
            return self.peel(front, words);
        } else if let Some((_, back)) =
            cuts().rev().find(|(front, back)| telling(front) && !is_ending(back) && self.take(front, words))
        {
            return self.peel(back, words);
        } else {
            return word;
        }
        ""
    }

    pub fn has(&self, term: Term) -> bool {
        self.terms.contains(&term)
    }

    /// Whether it is made of known words alone.
    pub fn is_known(&self) -> bool {
        self.rest.is_empty() && !(self.terms.is_empty() && self.level.is_empty())
    }
}

/// Whether the text begins with a currency or "per".
fn is_measure_word(text: &str, words: &Vocabulary) -> bool {
    let first = text.trim_start().split([' ', '/']).next().unwrap_or("");
    words.currency(first).is_some() || ["per", "por", "par", "za", "за", "kg"].contains(&first.to_lowercase().as_str())
}

/// Cuts at spaces, punctuation and the humps of camelCase.
fn split(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    for mut word in
        text.split(|c: char| c.is_whitespace() || (c.is_ascii_punctuation() && c != '$') || "（）：".contains(c))
    {
        let hump = |word: &str| {
            let mut pairs = word.chars().zip(word.char_indices().skip(1));
            pairs.find(|(a, (_, b))| a.is_lowercase() && b.is_uppercase()).map(|(_, (at, _))| at)
        };
        while let Some(at) = hump(word) {
            pieces.push(&word[..at]);
            word = &word[at..];
        }
        pieces.push(word);
    }
    // XML exports spell a space as _x0020_.
    pieces.retain(|piece| !piece.is_empty() && *piece != "x0020");
    pieces
}
