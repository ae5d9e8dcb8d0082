//! The imports that are more likely a mistake than not, and so stop and ask.

use std::str::FromStr;

use super::Counts;
use crate::catalogue::say;
use crate::market::{Day, Every, PriceRow};

/// Time zones, and a publisher who dates a week by its last day, put a date this far ahead.
const DAYS_AHEAD: i32 = 7;
/// Fewer changed prices than this show no pattern.
const LEAST_CHANGED: usize = 5;
/// Corrections are few; this many are another market's prices, whatever else the file holds.
const SURELY_ANOTHER_MARKET: usize = 200;
/// Factors within this ratio of each other are alike, and one within it of 1 is a revision.
const ALIKE: f64 = 1.05;
/// Factors beyond this on the same side are alike too, as between currencies whose rate has moved.
const FAR: f64 = 2.0;

#[derive(Clone, Debug, PartialEq)]
pub enum IntakeQuestion {
    /// The file names no market, and would change this many prices.
    OtherMarket { prices: usize },
    /// It would multiply most of the prices that it shares with the store by about `factor`.
    MassChange { prices: usize, factor: f64 },
    /// The file names a currency, and its prices of this product are stored already under none.
    StoredWithoutCurrency { product: String },
    /// `line` and `day` are those of the first such row.
    DatedAhead { rows: usize, line: u32, day: Day },
    /// An edit has made the series weekly or monthly, and the file would give it a second quote in the period of `day`.
    TooFrequent { product: String, every: Every, day: Day },
}

impl IntakeQuestion {
    /// The flags of `import` that answer it.
    pub fn flags(&self) -> &'static [&'static str] {
        match self {
            IntakeQuestion::OtherMarket { .. } => &["market", "correct"],
            IntakeQuestion::MassChange { .. } => &["currency", "unit", "correct"],
            IntakeQuestion::StoredWithoutCurrency { .. } => &["correct"],
            IntakeQuestion::DatedAhead { .. } => &["ahead", "date-order"],
            IntakeQuestion::TooFrequent { .. } => &["variety", "every"],
        }
    }
}

impl std::error::Error for IntakeQuestion {}

/// What to do with rows dated well ahead of today.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ahead {
    Keep,
    Skip,
}

impl FromStr for Ahead {
    type Err = String;
    fn from_str(text: &str) -> Result<Ahead, String> {
        match text {
            "keep" => Ok(Ahead::Keep),
            "skip" => Ok(Ahead::Skip),
            _ => Err(say!(store_keep_or_skip)),
        }
    }
}

pub(super) struct DatedAhead {
    answer: Option<Ahead>,
    limit: Day,
    rows: usize,
    first: Option<(u32, Day)>,
}

impl DatedAhead {
    pub fn new(answer: Option<Ahead>) -> DatedAhead {
        DatedAhead { answer, limit: Day::today() + DAYS_AHEAD, rows: 0, first: None }
    }

    /// Takes out of `rows`, which are in date order, those that are not to be kept.
    pub fn sift(&self, rows: &mut Vec<PriceRow>, every: Every) -> Vec<PriceRow> {
        if self.answer == Some(Ahead::Keep) {
            return Vec::new();
        }
        let limit = every.end(every.period(self.limit));
        rows.split_off(rows.partition_point(|row| row.quote.day <= limit))
    }

    /// Counts what `sift` took out.
    pub fn add(&mut self, ahead: &[PriceRow]) {
        self.rows += ahead.len();
        self.first = ahead.iter().map(|row| (row.line, row.quote.day)).chain(self.first).min();
    }

    pub fn ask(&self) -> Result<(), IntakeQuestion> {
        match (self.answer, self.first) {
            (None, Some((line, day))) => Err(IntakeQuestion::DatedAhead { rows: self.rows, line, day }),
            _ => Ok(()),
        }
    }
}

/// How a file's prices compare with the stored prices of the same days.
#[derive(Default)]
pub(super) struct Repricing {
    shared: usize,
    /// The new price over the old, of each that would change.
    factors: Vec<f64>,
}

impl Repricing {
    pub fn add(&mut self, counts: Counts, factors: &[f64]) {
        self.shared += counts.unchanged + counts.corrected;
        self.factors.extend(factors);
    }

    /// For the series without a market: another market's prices differ nearly everywhere that the two overlap.
    pub fn ask_for_market(&self) -> Result<(), IntakeQuestion> {
        let prices = self.factors.len();
        let many = prices >= SURELY_ANOTHER_MARKET || (prices >= LEAST_CHANGED && prices * 5 >= self.shared);
        if many { Err(IntakeQuestion::OtherMarket { prices }) } else { Ok(()) }
    }

    pub fn ask_about_factor(mut self) -> Result<(), IntakeQuestion> {
        self.factors.sort_by(f64::total_cmp);
        let Some(&factor) = self.factors.get(self.factors.len() / 2) else { return Ok(()) };
        let within = |a: f64, b: f64| a < b * ALIKE && b < a * ALIKE;
        let far_alike = |other: f64| other.min(factor) >= FAR || other.max(factor) <= FAR.recip();
        let prices = self.factors.iter().filter(|&&other| within(other, factor) || far_alike(other)).count();
        let most = prices >= LEAST_CHANGED && prices * 2 > self.shared && factor > 0.0 && !within(factor, 1.0);
        if most { Err(IntakeQuestion::MassChange { prices, factor }) } else { Ok(()) }
    }
}
