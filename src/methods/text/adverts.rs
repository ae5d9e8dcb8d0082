//! Tells advertising from market reports, which often end with a broker's phone number.

use std::sync::LazyLock;

use super::lexicon::entries;
use super::{Lexicon, Phrases, Text};

const ADVERTS: &str = include_str!("../../../data/words/adverts.txt");
const MOBILE_NUMBER: f32 = 0.5;
/// A long article may mention anything in passing, so it needs one sign more for each this many tokens.
const TOKENS_TO_A_SIGN: usize = 200;

#[derive(Clone, Copy)]
struct Sign {
    /// Its place in the list, so that it counts once.
    place: usize,
    weight: f32,
    /// It sells something, rather than saying how to reach the writer.
    sells: bool,
}

static SIGNS: LazyLock<Phrases<Sign>> = LazyLock::new(|| {
    let mut signs = Phrases::default();
    for (place, entry) in entries(ADVERTS).enumerate() {
        signs.insert(entry.phrase, Sign { place, weight: entry.weight, sells: entry.section == "selling" });
    }
    signs
});

impl Lexicon {
    /// One sure sign, or two weaker ones. Ways to reach the writer do not count against market news.
    pub fn is_advert(&self, text: &Text) -> bool {
        let mut signs: Vec<Sign> = SIGNS.find(text).map(|(_, &sign)| sign).collect();
        signs.sort_by_key(|sign| sign.place);
        signs.dedup_by_key(|sign| sign.place);
        let is_mobile = |digits: &str| digits.len() == 11 && digits.starts_with('1');
        let has_mobile = text.source.split(|c: char| !c.is_ascii_digit()).any(is_mobile);
        let selling: f32 = signs.iter().filter(|sign| sign.sells).map(|sign| sign.weight).sum();
        let all = signs.iter().map(|sign| sign.weight).sum::<f32>() + if has_mobile { MOBILE_NUMBER } else { 0.0 };
        let needed = (1 + text.tokens.len() / TOKENS_TO_A_SIGN) as f32;
        selling >= needed || all >= needed && !self.read(text).is_news
    }
}
