//! The other ways in which people spell a product: by pinyin, by a synonym, in another language, or with a slip.

use std::sync::LazyLock;

use pinyin::{ToPinyin, ToPinyinMulti};

use super::fold;

/// Fewer letters than this begin too many names to stand for one of them.
const SHORTEST_BEGINNING: usize = 3;
/// By Jaro and Winkler's measure: one slip in a word of six letters.
const LEAST_LIKENESS: f64 = 0.88;

/// Each product's names, folded.
static SYNONYMS: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
    let lines = include_str!("../../data/synonyms.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split(',').map(fold).collect()).collect()
});

/// Every name of the product that has this folded name.
pub fn synonyms(folded: &str) -> &'static [String] {
    SYNONYMS.iter().find(|names| names.iter().any(|name| name == folded)).map_or(&[], Vec::as_slice)
}

/// As `synonyms`, or else those of every product with a name that begins so.
fn synonyms_so_far(folded: &str) -> Vec<&'static str> {
    let whole = synonyms(folded);
    if !whole.is_empty() || folded.len() < SHORTEST_BEGINNING || !folded.is_ascii() {
        return whole.iter().map(String::as_str).collect();
    }
    let begun = SYNONYMS.iter().filter(|names| names.iter().any(|name| name.starts_with(folded)));
    begun.flatten().map(String::as_str).collect()
}

/// A key that sorts names as a dictionary does: without letter case, and Chinese by pinyin.
pub fn alphabetical(name: &str) -> String {
    let spelt = |c: char| c.to_pinyin().map_or_else(|| c.to_string(), |sound| format!("{} {c}", sound.plain()));
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.to_lowercase().chars().map(spelt).collect() }
}

/// Whether `letters` spell the beginning of `name`, each character by its syllable or its initial: 大蒜 by "dasuan",
/// "ds" or "dasu".
fn sounds_like(letters: &str, name: &str) -> bool {
    let mut characters = name.chars();
    let Some(first) = characters.next().filter(|_| !letters.is_empty()) else { return letters.is_empty() };
    let goes_on = |piece: &str| letters.strip_prefix(piece).is_some_and(|rest| sounds_like(rest, characters.as_str()));
    let by_sound = |sound: pinyin::Pinyin| {
        let syllable = sound.plain().replace('ü', "v");
        let initial = ["zh", "ch", "sh"].into_iter().find(|pair| syllable.starts_with(pair));
        let pieces = [Some(syllable.as_str()), initial, syllable.get(..1)];
        let mut pieces: Vec<&str> = pieces.into_iter().flatten().collect();
        pieces.dedup();
        syllable.starts_with(letters) || pieces.into_iter().any(goes_on)
    };
    // The first two readings are the ones in use: 长 is cháng or zhǎng.
    goes_on(first.encode_utf8(&mut [0; 4]))
        || first.to_pinyin_multi().is_some_and(|sounds| sounds.into_iter().take(2).any(by_sound))
}

/// How well a word fits a name, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Whole,
    Synonym,
    Beginning,
    Part,
    PartSynonym,
    SoundOfBeginning,
    SoundOfPart,
}

struct Word {
    folded: String,
    whole_synonyms: &'static [String],
    /// With those of the names that the word only begins.
    synonyms: Vec<&'static str>,
}

impl Word {
    fn new(word: &str) -> Word {
        let folded = fold(word);
        Word { whole_synonyms: synonyms(&folded), synonyms: synonyms_so_far(&folded), folded }
    }

    /// The name is folded, and its product is what stands before any comma.
    fn fit(&self, name: &str) -> Option<Fit> {
        let product = name.split(',').next().unwrap_or(name);
        let by_sound = self.folded.is_ascii() && !name.is_ascii();
        let sounds_from = |at: usize| by_sound && sounds_like(&self.folded, &name[at..]);
        let tests: [(Fit, &dyn Fn() -> bool); 7] = [
            (Fit::Whole, &|| product == self.folded || name == self.folded),
            (Fit::Synonym, &|| self.whole_synonyms.iter().any(|synonym| synonym == product)),
            (Fit::Beginning, &|| name.starts_with(&self.folded)),
            (Fit::Part, &|| name.contains(&self.folded)),
            (Fit::PartSynonym, &|| self.synonyms.iter().any(|synonym| stands_in(synonym, name))),
            (Fit::SoundOfBeginning, &|| sounds_from(0)),
            (Fit::SoundOfPart, &|| name.char_indices().skip(1).any(|(at, _)| sounds_from(at))),
        ];
        tests.into_iter().find(|(_, holds)| holds()).map(|(fit, _)| fit)
    }
}

/// Folding drops spaces, so a Latin synonym counts only at the beginning: "ail" is not in "retail".
fn stands_in(synonym: &str, name: &str) -> bool {
    if synonym.is_ascii() { name.starts_with(synonym) } else { name.contains(synonym) }
}

/// The places of the names that fit every word of `query`, each with its worst word's fit, best first.
pub fn fitting(query: &str, names: &[&str]) -> Vec<(Fit, usize)> {
    let whole = Word::new(query);
    let words: Vec<Word> = query.split_whitespace().map(Word::new).collect();
    let fit = |name: &str| {
        let by_words =
            || words.iter().map(|word| word.fit(name)).try_fold(Fit::Part, |worst, fit| Some(worst.max(fit?)));
        whole.fit(name).or_else(|| by_words().filter(|_| words.len() > 1))
    };
    let mut found: Vec<_> = (0..names.len()).filter_map(|at| Some((fit(&fold(names[at]))?, at))).collect();
    found.sort();
    found
}

/// The places of the names that `query` may be a slip for ("tomatoe"), or short for ("grlc"), nearest first.
pub fn near(query: &str, names: &[&str]) -> Vec<usize> {
    let query = fold(query);
    let likeness = |at: usize| {
        let whole = fold(names[at]);
        let words = names[at].split(|c: char| !c.is_alphanumeric()).map(fold).chain([whole.clone()]);
        let nearest = words.map(|word| strsim::jaro_winkler(&query, &word)).fold(0.0, f64::max);
        let mut letters = whole.chars();
        let abbreviated = query.chars().all(|wanted| letters.any(|letter| letter == wanted));
        (nearest >= LEAST_LIKENESS || abbreviated).then_some((nearest, at))
    };
    let mut found: Vec<_> = (0..names.len()).filter_map(likeness).collect();
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    found.into_iter().map(|(_, at)| at).collect()
}

/// The places of the names that match, best first. Slips are forgiven only when nothing fits.
pub fn search(query: &str, names: &[&str]) -> Vec<usize> {
    if query.trim().is_empty() {
        return (0..names.len()).collect();
    }
    let found = fitting(query, names);
    if found.is_empty() { near(query, names) } else { found.into_iter().map(|(_, at)| at).collect() }
}
