//! Text as a run of words, Chinese characters, numbers and punctuation.

use std::ops::Range;
use std::sync::LazyLock;

use jieba_rs::Jieba;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// One Chinese character.
    Han,
    Number,
    /// Ends a clause.
    Pause,
    /// Ends a sentence.
    Stop,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// The same in any letter case or character width.
    pub hash: u64,
    /// The hash of a word's first few letters, which its inflections share.
    pub stem: u64,
    pub kind: Kind,
    start: u32,
    end: u32,
}

pub struct Text<'a> {
    pub source: &'a str,
    pub(super) tokens: Vec<Token>,
}

const STEM_LETTERS: usize = 4;

/// Folds `next` into a hash. The result is stored in models, so it must never vary between runs.
pub const fn mix(hash: u64, next: u64) -> u64 {
    (hash.rotate_left(23) ^ next).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

pub fn is_han(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}')
}

/// In lower case and at ordinary width.
fn plain(c: char) -> char {
    match c {
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        _ if is_han(c) => c,
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8).to_ascii_lowercase(),
        '’' => '\'',
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

fn kind_of(c: char) -> Option<Kind> {
    match c {
        'a'..='z' => Some(Kind::Word),
        '0'..='9' => Some(Kind::Number),
        ',' | ';' | ':' | '—' | '、' => Some(Kind::Pause),
        '.' | '!' | '?' | '。' | '\n' => Some(Kind::Stop),
        _ if is_han(c) => Some(Kind::Han),
        _ => (!c.is_ascii() && c.is_alphabetic()).then_some(Kind::Word),
    }
}

impl<'a> Text<'a> {
    pub fn new(source: &'a str) -> Text<'a> {
        let mut tokens: Vec<Token> = Vec::with_capacity(source.len() / 3 + 1);
        let mut chars = source.char_indices().map(|(at, c)| (at, plain(c))).peekable();
        while let Some((start, first)) = chars.next() {
            let Some(kind) = kind_of(first) else { continue };
            let mut hash = mix(0, first.into());
            let mut stem = hash;
            if matches!(kind, Kind::Word | Kind::Number) {
                // The apostrophe of "don't" and the separators of "1,200.50" join; those that end a word do not.
                let inside = |&(at, c): &(usize, char)| {
                    let joins = if kind == Kind::Word { c == '\'' } else { c == '.' || c == ',' };
                    kind_of(c) == Some(kind)
                        || joins && source[at..].chars().nth(1).is_some_and(|next| kind_of(plain(next)) == Some(kind))
                };
                let mut length = 1;
                while let Some((_, c)) = chars.next_if(inside) {
                    hash = mix(hash, c.into());
                    length += 1;
                    stem = if length <= STEM_LETTERS { hash } else { stem };
                }
            }
            let abbreviation = |last: &Token| last.kind == Kind::Word && last.end - last.start <= 3;
            if first == '.' && tokens.last().is_some_and(abbreviation) && !starts_sentence(&source[start..]) {
                continue;
            }
            let end = chars.peek().map_or(source.len(), |&(at, _)| at);
            tokens.push(Token { hash, stem, kind, start: start as u32, end: end as u32 });
        }
        Text { source, tokens }
    }

    /// A run of tokens as it was written.
    pub fn spelling(&self, span: Range<usize>) -> &'a str {
        &self.source[self.tokens[span.start].start as usize..self.tokens[span.end - 1].end as usize]
    }

    /// The text before a token, and the text after it.
    pub(super) fn around(&self, at: usize) -> (&'a str, &'a str) {
        let token = self.tokens[at];
        (&self.source[..token.start as usize], &self.source[token.end as usize..])
    }

    /// The value of a token of digits. A comma before one or two last digits is a decimal comma.
    pub(super) fn number(&self, at: usize) -> Option<f64> {
        let token = (self.tokens[at].kind == Kind::Number).then(|| self.spelling(at..at + 1))?;
        if let Ok(value) = token.parse() {
            return Some(value);
        }
        let digits: String = token.chars().map(plain).collect();
        match digits.rsplit_once(',').filter(|(_, last)| last.len() < 3) {
            Some((whole, decimals)) => format!("{}.{decimals}", whole.replace('.', "")).parse().ok(),
            None => digits.replace(',', "").parse().ok(),
        }
    }

    pub(super) fn hash(&self, span: Range<usize>) -> u64 {
        self.tokens[span].iter().fold(0, |hash, token| mix(hash, token.hash))
    }

    /// The tokens of each word, with Chinese segmented. The segmenter is loaded when it is first needed.
    pub(super) fn words(&self, mut visit: impl FnMut(Range<usize>)) {
        static SEGMENTER: LazyLock<Jieba> = LazyLock::new(segmenter);
        let mut at = 0;
        for run in self.tokens.chunk_by(|a, b| a.kind == Kind::Han && b.kind == Kind::Han && a.end == b.start) {
            if run.len() > 1 {
                for word in SEGMENTER.cut(self.spelling(at..at + run.len()), false) {
                    visit(at + word.start..at + word.end);
                }
            } else if matches!(run[0].kind, Kind::Word | Kind::Han) {
                visit(at..at + 1);
            }
            at += run.len();
        }
    }
}

/// Tells "went up. Buyers left" from "Dec. gold" and "U.S.".
fn starts_sentence(from_stop: &str) -> bool {
    let mut after = from_stop.chars().skip(1);
    after.next() == Some(' ') && after.next().is_some_and(char::is_uppercase)
}

/// jieba would split market slang such as 蒜你狠, so it is taught the word list.
fn segmenter() -> Jieba {
    let mut jieba = Jieba::new();
    for word in super::lexicon::chinese_words() {
        if !jieba.has_word(word) {
            jieba.add_word(word, None, None);
        }
    }
    jieba
}
