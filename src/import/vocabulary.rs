//! The words of `data/headers.toml` and of the user's own file.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use foldhash::{HashMap, HashSet};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::footnote::unmarked;
use crate::market::tidy;

/// What a word in a header says about its column. Of several terms that name something, the first here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Term {
    Until,
    Date,
    Year,
    Month,
    Week,
    Day,
    /// The day of the year.
    Ordinal,
    Variety,
    Grade,
    Pack,
    Unit,
    Currency,
    Level,
    Market,
    Town,
    District,
    Region,
    Country,
    Product,
    Every,
    Indicator,
    Flag,
    Low,
    High,
    Volume,
    Average,
    Modal,
    Price,
    Close,
    Middle,
    Value,
    Measurement,
    Latitude,
    Longitude,
    Code,
    Other,
    Forecast,
    Filler,
}

impl Term {
    pub fn is_calendar(self) -> bool {
        self <= Term::Ordinal
    }

    /// Its column dates a row or names its series.
    pub fn is_naming(self) -> bool {
        self <= Term::Flag
    }

    pub fn is_place(self) -> bool {
        (Term::Market..=Term::Country).contains(&self)
    }

    /// Its column is part of a quote.
    pub fn is_figure(self) -> bool {
        (Term::Low..=Term::Value).contains(&self)
    }

    /// It says that its column is a price.
    pub fn is_price(self) -> bool {
        (Term::Average..=Term::Middle).contains(&self)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WordFile {
    headers: BTreeMap<Term, Vec<String>>,
    levels: BTreeMap<String, Vec<String>>,
    units: BTreeMap<String, Vec<String>>,
    cells: CellWords,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CellWords {
    units: Vec<String>,
    currencies: Vec<String>,
    decimal_comma: Vec<String>,
    dittos: Vec<String>,
    missing: Vec<String>,
    flags: Vec<String>,
    changes: Vec<String>,
    long_periods: Vec<String>,
    totals: Vec<String>,
    forecasts: Vec<String>,
    observations: Vec<String>,
    not_levels: Vec<String>,
    produce: Vec<String>,
    months: Vec<Vec<String>>,
    date_words: Vec<String>,
}

/// Words that are compared by their `bare` spelling.
#[derive(Default)]
pub struct Words(HashSet<String>);

impl Words {
    pub fn has(&self, text: &str) -> bool {
        text.len() < 64 && self.0.contains(&bare(text))
    }

    fn add(&mut self, words: &[String]) {
        self.0.extend(words.iter().map(|word| bare(word)).filter(|word| !word.is_empty()));
    }
}

/// What a price is counted in. A part that is not known is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Measure {
    pub currency: String,
    pub unit: String,
}

impl Measure {
    pub fn is_dollars(&self) -> bool {
        ["USD", "US$", "dollar", "dollars"].contains(&self.currency.as_str())
    }

    pub fn or(self, other: &Measure) -> Measure {
        let either = |own: String, other: &String| if own.is_empty() { other.clone() } else { own };
        Measure { currency: either(self.currency, &other.currency), unit: either(self.unit, &other.unit) }
    }
}

#[derive(Default)]
pub struct Vocabulary {
    pub terms: HashMap<String, Term>,
    pub levels: HashMap<String, String>,
    pub long_periods: Words,
    pub totals: Words,
    pub forecasts: Words,
    pub observations: Words,
    pub not_levels: Words,
    pub date_words: Words,
    units: Words,
    unit_names: HashMap<String, String>,
    currencies: HashMap<String, String>,
    decimal_comma: Vec<String>,
    dittos: Vec<String>,
    missing: Words,
    flags: HashSet<String>,
    changes: Words,
    produce: Words,
    /// The produce that may stand inside a longer word.
    unspaced_produce: Vec<String>,
    /// `None` for a beginning that two months share.
    months: HashMap<String, Option<u32>>,
}

/// Without case, accents, spaces or punctuation.
pub fn bare(text: &str) -> String {
    if text.is_ascii() {
        let mut bare = text.to_ascii_lowercase();
        bare.retain(|c| c.is_ascii_alphanumeric());
        return bare;
    }
    // Turkish writes a capital I for ı as well as for i.
    let dotted = |c| if c == 'ı' { 'i' } else { c };
    text.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).map(dotted).nfc().collect()
}

/// Chinese, Japanese and Korean.
pub fn is_unspaced(text: &str) -> bool {
    text.chars().all(|c| c >= '\u{2e80}')
}

/// A letter, an accent, or a sign that joins letters in the scripts of India.
pub fn is_letter(c: char) -> bool {
    c.is_alphabetic() || ('\u{300}'..'\u{370}').contains(&c) || (('\u{900}'..'\u{e00}').contains(&c) && !c.is_numeric())
}

/// A name without its digits, months and weekdays: the same for each day's file of one source.
pub fn undated(name: &str) -> String {
    let dated =
        |word: &&str| Vocabulary::get().is_ok_and(|words| words.month(word).is_some() || words.date_words.has(word));
    name.split(|c: char| !c.is_alphabetic()).filter(|word| !dated(word)).map(bare).collect()
}

impl Vocabulary {
    pub fn get() -> Result<&'static Vocabulary> {
        static LOADED: OnceLock<Result<Vocabulary, String>> = OnceLock::new();
        let loaded = LOADED.get_or_init(|| Vocabulary::load().map_err(|error| format!("{error:#}")));
        loaded.as_ref().map_err(|error| anyhow!(error))
    }

    fn load() -> Result<Vocabulary> {
        let mut vocabulary = Vocabulary::default();
        vocabulary.add(toml::from_str(include_str!("../../data/headers.toml"))?);
        vocabulary.add(crate::config::user_toml("headers.toml")?.unwrap_or_default());
        Ok(vocabulary)
    }

    fn add(&mut self, file: WordFile) {
        fn by_word<T: Clone>(lists: &BTreeMap<T, Vec<String>>) -> impl Iterator<Item = (String, T)> {
            lists.iter().flat_map(|(meaning, words)| words.iter().map(|word| (bare(word), meaning.clone())))
        }
        self.terms.extend(by_word(&file.headers));
        self.levels.extend(by_word(&file.levels));
        self.unit_names.extend(by_word(&file.units));
        file.units.values().for_each(|words| self.units.add(words));
        let cells = file.cells;
        self.currencies.extend(cells.currencies.into_iter().map(|name| (name.to_lowercase(), name)));
        self.decimal_comma.extend(cells.decimal_comma.iter().map(|word| word.to_lowercase()));
        self.dittos.extend(cells.dittos);
        self.units.add(&cells.units);
        self.missing.add(&cells.missing);
        self.changes.add(&cells.changes);
        self.flags.extend(cells.flags);
        self.long_periods.add(&cells.long_periods);
        self.totals.add(&cells.totals);
        self.forecasts.add(&cells.forecasts);
        self.observations.add(&cells.observations);
        self.not_levels.add(&cells.not_levels);
        self.produce.add(&cells.produce);
        self.unspaced_produce.extend(cells.produce.into_iter().filter(|name| is_unspaced(name)));
        self.date_words.add(&cells.date_words);
        for (month, names) in (1..=12).zip(&cells.months) {
            for name in names.iter().map(|name| bare(name)) {
                let ends = name.char_indices().map(|(at, _)| at).nth(3).into_iter().chain([name.len()]);
                for end in ends {
                    let known = self.months.entry(name[..end].into()).or_insert(Some(month));
                    *known = known.filter(|&known| known == month);
                }
            }
        }
    }

    pub fn month(&self, name: &str) -> Option<u32> {
        self.months.get(&bare(name)).copied().flatten()
    }

    /// Whether a word or a currency in `text` comes from where 1.234 is over a thousand.
    pub fn may_write_commas(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.decimal_comma.iter().any(|sign| match sign.chars().all(char::is_alphabetic) {
            true => text.split(|c: char| !c.is_alphabetic()).any(|word| word == sign),
            false => text.contains(sign),
        })
    }

    pub fn is_ditto(&self, cell: &str) -> bool {
        self.dittos.iter().any(|ditto| ditto.eq_ignore_ascii_case(cell))
    }

    pub fn is_missing(&self, cell: &str) -> bool {
        !cell.chars().any(char::is_alphanumeric)
            || self.missing.has(cell)
            || (cell.starts_with('#') && cell.ends_with(['!', '?']))
            || (cell.starts_with(": ") && cell.len() <= 4)
    }

    /// Without a footnote's mark or a statistical office's flag: "124.1 p", "Jan (r)", "45*".
    pub fn unflagged<'a>(&self, cell: &'a str) -> &'a str {
        let cell = unmarked(cell);
        let bracketed = cell.strip_suffix(')').and_then(|front| front.rsplit_once('('));
        let (front, flag) = match (bracketed, cell.rsplit_once(' ')) {
            (Some((front, flag)), _) => (front, flag.to_lowercase()),
            (None, Some((front, flag))) if flag.len() <= 4 => (front, flag.into()),
            _ => return cell,
        };
        let is_run =
            (1..=3).contains(&flag.len()) && flag.chars().all(|letter| self.flags.contains(&letter.to_string()));
        let is_flag =
            (is_run || self.flags.contains(&flag)) && !self.units.has(&flag) && self.currency(&flag).is_none();
        if is_flag && !front.is_empty() { front.trim_end() } else { cell }
    }

    /// Whether the text is the name of something to eat, and no more.
    pub fn is_produce(&self, text: &str) -> bool {
        let word = bare(text);
        ["", "s", "es"].iter().filter_map(|ending| word.strip_suffix(ending)).any(|word| self.produce.0.contains(word))
    }

    pub fn names_produce(&self, text: &str) -> bool {
        text.split(|c: char| !is_letter(c)).any(|word| self.is_produce(word))
            || (!text.is_ascii() && self.unspaced_produce.iter().any(|name| text.contains(name.as_str())))
    }

    /// Whether a name is that of a rate of change.
    pub fn names_change(&self, text: &str) -> bool {
        text.split(|c: char| !is_letter(c)).any(|word| self.changes.has(word))
    }

    pub fn currency(&self, text: &str) -> Option<&str> {
        self.currencies.get(&text.trim().trim_end_matches('.').to_lowercase()).map(String::as_str)
    }

    /// One name for the many spellings of a common unit, and any other as it is.
    pub fn unit(&self, text: &str) -> String {
        let name = self.unit_names.get(&bare(text)).filter(|name| !name.eq_ignore_ascii_case(text));
        name.cloned().unwrap_or_else(|| tidy(text))
    }

    /// Reads "Rs./Quintal", "€", "per kg", "250 grams" or an index's "2010=100", with or without brackets.
    pub fn measure(&self, text: &str) -> Option<Measure> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || "()[]（）".contains(c));
        let text =
            ["in ", "In ", "en ", "em ", "w ", "в "].iter().find_map(|word| text.strip_prefix(word)).unwrap_or(text);
        if let Some(currency) = self.currency(text) {
            return Some(Measure { currency: currency.into(), unit: String::new() });
        }
        let is_unit = |text: &str| text.split(|c: char| !c.is_alphabetic()).any(|word| self.units.has(word));
        let spaced = format!(" {text}");
        let parts = ["/", "／", " per ", " Per ", " PER ", " por ", " par ", " za ", " за "]
            .iter()
            .find_map(|by| spaced.split_once(by));
        if let Some((money, unit)) = parts {
            let currency = self.currency(money);
            let fits = currency.is_some() || (money.trim().is_empty() && !unit.starts_with('.') && is_unit(unit));
            return fits.then(|| Measure { currency: currency.unwrap_or("").into(), unit: self.unit(unit.trim()) });
        }
        let counted = text.contains(|c: char| c.is_ascii_digit()) && is_unit(text);
        let fits = counted || self.units.has(text) || text.replace(' ', "").ends_with("=100");
        fits.then(|| Measure { currency: String::new(), unit: self.unit(text) })
    }
}
