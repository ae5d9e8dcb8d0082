//! Posts from forums and news, and what they say of the price.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Day;

/// In characters, of a word that the desk adds.
pub const LONGEST_WORD: usize = 80;

/// What was typed is not what was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Lean,
    WordAndLean,
    WordAndMeaning,
}

/// A post's number in one store.
pub type PostId = i64;

/// The direction of the price, not the writer's mood: "frost ruins the crop" is bullish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lean {
    Bearish = -1,
    Neutral = 0,
    Bullish = 1,
}

impl Lean {
    pub fn of_sign(sign: f64) -> Lean {
        match sign {
            _ if sign > 0.0 => Lean::Bullish,
            _ if sign < 0.0 => Lean::Bearish,
            _ => Lean::Neutral,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Lean::Bearish => "bearish",
            Lean::Neutral => "neutral",
            Lean::Bullish => "bullish",
        }
    }
}

impl fmt::Display for Lean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Lean {
    type Err = Expected;
    fn from_str(text: &str) -> Result<Lean, Expected> {
        match super::fold(text).as_str() {
            "bullish" | "bull" | "positive" | "pos" | "up" | "rise" | "+" | "看涨" | "看漲" | "看多" | "涨"
            | "利好" | "利多" | "正面" | "正向" | "积极" => Ok(Lean::Bullish),
            "bearish" | "bear" | "negative" | "neg" | "down" | "fall" | "看跌" | "看空" | "跌" | "利空" | "负面"
            | "負面" | "负向" | "消极" => Ok(Lean::Bearish),
            "neutral" | "neu" | "none" | "steady" | "flat" | "中性" | "中立" | "持平" => Ok(Lean::Neutral),
            _ => Err(Expected::Lean),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub lean: Lean,
    /// Given in the console, which no file overrules.
    pub by_person: bool,
}

/// Who wrote a post is never kept.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Post {
    /// None for a training example, which is in no index.
    pub day: Option<Day>,
    pub text: String,
    pub views: Option<u32>,
    pub replies: Option<u32>,
    /// From a column or a flag. A post with none belongs to the products that it mentions.
    pub products: Vec<String>,
    pub label: Option<Label>,
    /// Kept and counted, but in no index.
    pub advert: bool,
}

impl Post {
    /// Of the text, whatever its letter case or spacing.
    pub fn digest(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(super::fold(&self.text).as_bytes())
    }
}

/// What the desk has added to the built-in lists.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct DeskWords {
    /// A neutral word is one that the built-in list should ignore.
    pub leaning: Vec<(String, Lean)>,
    /// A keyword, and the product that it stands for.
    pub keywords: Vec<(String, String)>,
}

/// "frost=bullish"
pub fn leaning_word(text: &str) -> Result<(String, Lean), Expected> {
    let (word, lean) = paired_word(text).map_err(|_| Expected::WordAndLean)?;
    Ok((word, lean.parse()?))
}

/// "lasun=garlic"
pub fn paired_word(text: &str) -> Result<(String, String), Expected> {
    let sound = |part: &str| part.contains(char::is_alphanumeric) && part.chars().count() <= LONGEST_WORD;
    let parts = text.split_once(['=', '＝']).filter(|(word, meaning)| sound(word) && sound(meaning));
    let (word, meaning) = parts.ok_or(Expected::WordAndMeaning)?;
    Ok((super::tidy(word), super::tidy(meaning)))
}

/// The posts of a day, a week or a month.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tally {
    pub bullish: u32,
    pub bearish: u32,
    pub neutral: u32,
    pub views: u64,
    /// How many of the posts have a view count.
    pub counted: u32,
}

impl Tally {
    pub fn of(lean: Lean, views: Option<u32>) -> Tally {
        Tally {
            bullish: (lean == Lean::Bullish).into(),
            bearish: (lean == Lean::Bearish).into(),
            neutral: (lean == Lean::Neutral).into(),
            views: views.unwrap_or(0).into(),
            counted: views.is_some().into(),
        }
    }

    pub fn add(&mut self, other: &Tally) {
        self.bullish += other.bullish;
        self.bearish += other.bearish;
        self.neutral += other.neutral;
        self.views += other.views;
        self.counted += other.counted;
    }

    pub fn posts(&self) -> u32 {
        self.bullish + self.bearish + self.neutral
    }

    /// The bullishness index; None without posts.
    pub fn bi(&self) -> Option<f64> {
        (self.posts() > 0).then(|| ((1.0 + f64::from(self.bullish)) / (1.0 + f64::from(self.bearish))).ln())
    }

    /// The log change in attention: of views where most posts of both periods have them, else of posts.
    pub fn read(&self, before: &Tally) -> Option<f64> {
        let viewed = |tally: &Tally| tally.views > 0 && tally.counted * 2 > tally.posts();
        if viewed(self) && viewed(before) {
            return Some((self.views as f64 / before.views as f64).ln());
        }
        (self.posts() > 0 && before.posts() > 0).then(|| (f64::from(self.posts()) / f64::from(before.posts())).ln())
    }
}

/// Takes a file's posts as they are read, so that the file is never held whole.
pub trait PostSink {
    fn post(&mut self, post: Post) -> anyhow::Result<()>;
    /// A line that should have held a post and gave none.
    fn skip(&mut self, line: u32, reason: super::Skip);
}
