//! The word list: what each word or phrase does in a sentence about prices.

use std::ops::Range;

use foldhash::HashMap;

use super::phrases::Phrases;
use super::tokens::{Kind, Text, is_han};

const ENGLISH: &str = include_str!("../../../data/words/english.txt");
const CHINESE: &str = include_str!("../../../data/words/chinese.txt");
const PRODUCE: &str = include_str!("../../../data/words/produce.txt");

/// A longer text is judged by its opening.
pub(super) const MOST_TOKENS: usize = 4_000;

/// What a phrase says. `data/words/english.txt` explains each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Nothing,
    Price(f32),
    Fact(f32),
    Threat(f32),
    Slang(f32),
    Move(f32),
    Amount(f32),
    Quantity(f32),
    Harm,
    Barrier,
    Subject(f32),
    Steady,
    Link(f32),
    But,
    Pause,
    Stop,
}

/// How a phrase bears on the words around it. It may have several marks besides its role.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Not,
    Ends,
    Ended,
    Relief,
    Than,
    Export,
    Import,
    Importer,
    Reaches,
    Only,
    From,
    To,
    Earlier,
    Now,
    Range,
    Money,
    Measure,
    Farm,
    Goods,
    Market,
    Elsewhere,
    Brand,
    Company,
    Asks,
    Shopper,
    Grower,
    Pain,
    Joy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Marks(u32);

impl Marks {
    pub fn has(self, mark: Mark) -> bool {
        self.0 & 1 << mark as u32 != 0
    }

    fn add(&mut self, mark: Mark) {
        self.0 |= 1 << mark as u32;
    }

    pub fn among(hits: &[Hit]) -> Marks {
        Marks(hits.iter().fold(0, |all, hit| all | hit.marks.0))
    }
}

/// A listed phrase or a punctuation mark, where it stands in a text.
#[derive(Clone, Debug)]
pub(super) struct Hit {
    pub span: Range<usize>,
    pub role: Role,
    pub marks: Marks,
}

impl Hit {
    /// Whether it stands between two clauses.
    pub fn divides(&self) -> bool {
        matches!(self.role, Role::Link(_) | Role::But | Role::Pause | Role::Stop)
    }

    /// How many tokens lie between the two.
    pub fn gap(&self, other: &Hit) -> usize {
        self.span.start.max(other.span.start).saturating_sub(self.span.end.min(other.span.end))
    }
}

#[derive(Clone, Debug)]
pub struct Lexicon {
    phrases: Phrases<(Role, Marks)>,
    /// The words that are bullish or bearish by themselves, with their weights.
    leaning: Vec<(String, f32)>,
}

/// A phrase under a heading such as `[bullish 1.5]`.
pub(super) struct Entry {
    pub section: &'static str,
    pub weight: f32,
    pub phrase: &'static str,
}

pub(super) fn entries(list: &'static str) -> impl Iterator<Item = Entry> {
    let mut section = "";
    let mut weight = 1.0;
    list.lines().filter(|line| !line.starts_with('#')).flat_map(move |line| {
        let heading = line.strip_prefix('[').and_then(|line| line.trim_end().strip_suffix(']'));
        if let Some(heading) = heading {
            let (name, figure) = heading.split_once(' ').unwrap_or((heading, ""));
            section = name;
            weight = figure.parse().unwrap_or(1.0);
        }
        let phrases = if heading.is_some() { "" } else { line }.split(',').map(str::trim);
        phrases.filter(|phrase| !phrase.is_empty()).map(move |phrase| Entry { section, weight, phrase })
    })
}

/// Each crop's names, the usual English one first.
pub fn crops() -> impl Iterator<Item = impl Iterator<Item = &'static str>> {
    PRODUCE.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(',').map(str::trim))
}

pub(super) fn chinese_words() -> impl Iterator<Item = &'static str> {
    entries(CHINESE).map(|entry| entry.phrase).filter(|word| word.chars().all(is_han))
}

impl Entry {
    fn role(&self) -> Option<Role> {
        let weight = self.weight;
        Some(match self.section {
            "dear" => Role::Price(weight),
            "cheap" => Role::Price(-weight),
            "bullish" => Role::Fact(weight),
            "bearish" => Role::Fact(-weight),
            "threat" => Role::Threat(weight),
            "slang" => Role::Slang(weight),
            "up" => Role::Move(weight),
            "down" => Role::Move(-weight),
            "more" => Role::Amount(weight),
            "less" => Role::Amount(-weight),
            "plenty" => Role::Quantity(weight),
            "scant" => Role::Quantity(-weight),
            "barrier" => Role::Barrier,
            "harm" => Role::Harm,
            "subject" => Role::Subject(weight),
            "steady" => Role::Steady,
            "link" => Role::Link(weight),
            "but" => Role::But,
            "ignore" => Role::Nothing,
            _ => return None,
        })
    }

    fn mark(&self) -> Option<Mark> {
        Some(match self.section {
            "not" => Mark::Not,
            "ends" => Mark::Ends,
            "ended" => Mark::Ended,
            "relief" => Mark::Relief,
            "than" => Mark::Than,
            "export" => Mark::Export,
            "import" => Mark::Import,
            "importer" => Mark::Importer,
            "reaches" => Mark::Reaches,
            "only" => Mark::Only,
            "from" => Mark::From,
            "to" => Mark::To,
            "earlier" => Mark::Earlier,
            "now" => Mark::Now,
            "range" => Mark::Range,
            "money" => Mark::Money,
            "measure" => Mark::Measure,
            "farm" => Mark::Farm,
            "goods" => Mark::Goods,
            "brand" => Mark::Brand,
            "market" => Mark::Market,
            "elsewhere" => Mark::Elsewhere,
            "company" => Mark::Company,
            "asks" => Mark::Asks,
            "shopper" => Mark::Shopper,
            "grower" => Mark::Grower,
            "pain" => Mark::Pain,
            "joy" => Mark::Joy,
            _ => return None,
        })
    }
}

impl Lexicon {
    /// The built-in lists, overruled by the desk's own words: above zero bullish, below it bearish, at it ignored.
    pub fn new(own: &[(String, f32)]) -> Lexicon {
        let built_in = entries(ENGLISH).chain(entries(CHINESE));
        let crops = crops()
            .flatten()
            .flat_map(|phrase| ["farm", "goods"].map(|section| Entry { section, weight: 1.0, phrase }));
        // In the lists' order, which decides between two phrases that share an inflection.
        let mut listed: Vec<(&str, Option<Role>, Marks)> = Vec::new();
        let mut places = HashMap::default();
        for entry in built_in.chain(crops) {
            let place = *places.entry(entry.phrase).or_insert_with(|| {
                listed.push((entry.phrase, None, Marks::default()));
                listed.len() - 1
            });
            let (_, role, marks) = &mut listed[place];
            *role = entry.role().or(*role);
            entry.mark().into_iter().for_each(|mark| marks.add(mark));
        }
        listed.extend(own.iter().map(|(word, weight)| (word.as_str(), Some(Role::Price(*weight)), Marks::default())));
        listed.sort_by_key(|(_, role, _)| role.is_none());

        let mut phrases = Phrases::<(Role, Marks)>::default();
        for &(phrase, role, marks) in &listed {
            // "Losses" has a mark of its own, and the role of "loss".
            let inflected = || phrases.get(phrase).map_or(Role::Nothing, |&(role, _)| role);
            phrases.insert(phrase, (role.unwrap_or_else(inflected), marks));
        }
        let leaning = listed.into_iter().filter_map(|(phrase, role, _)| {
            let role = role?;
            let (Role::Price(weight)
            | Role::Fact(weight)
            | Role::Threat(weight)
            | Role::Slang(weight)
            | Role::Move(weight)) = role
            else {
                return None;
            };
            (own.is_empty() || phrases.get(phrase)?.0 == role).then(|| (phrase.into(), weight))
        });
        Lexicon { leaning: leaning.collect(), phrases }
    }

    pub fn leaning(&self) -> &[(String, f32)] {
        &self.leaning
    }

    pub(super) fn knows(&self, word: &str) -> bool {
        self.phrases.get(word).is_some_and(|&(role, _)| role != Role::Nothing)
    }

    /// From left to right, the longest phrase at each place.
    pub(super) fn hits(&self, text: &Text) -> Vec<Hit> {
        let mut hits = Vec::with_capacity(text.tokens.len() / 2 + 1);
        let mut at = 0;
        while let Some(token) = text.tokens.get(at).filter(|_| at < MOST_TOKENS) {
            let punctuation = |role| Some(Hit { span: at..at + 1, role, marks: Marks::default() });
            let hit = match token.kind {
                Kind::Pause => punctuation(Role::Pause),
                Kind::Stop => punctuation(Role::Stop),
                _ => self.phrases.at(text, at).map(|(span, &(role, marks))| Hit { span, role, marks }),
            };
            at = hit.as_ref().map_or(at + 1, |hit| hit.span.end);
            hits.extend(hit);
        }
        hits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_section_is_known_and_no_phrase_has_two_roles() {
        let mut roles = HashMap::default();
        for entry in entries(ENGLISH).chain(entries(CHINESE)) {
            assert!(entry.role().is_some() || entry.mark().is_some(), "[{}]", entry.section);
            assert_eq!(entry.role().and_then(|role| roles.insert(entry.phrase, role)), None, "{}", entry.phrase);
        }
    }
}
