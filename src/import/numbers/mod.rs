//! The numbers of one column.

mod marks;
mod spelling;

use std::sync::OnceLock;

use anyhow::Result;

pub(super) use self::marks::Marks;
pub(super) use self::spelling::digit;
use self::spelling::plain_value;
pub use self::spelling::{Spelling, value};
use super::vocabulary::{Measure, Vocabulary};
use super::{Decimal, Row, Table};
use crate::market::Skip;

/// Reads one column's cells as numbers. Made by `Table::numbers`.
#[derive(Clone)]
pub struct Numbers {
    pub column: usize,
    /// Unset until the column has been searched for it. Without a mark, each cell must be clear by itself.
    decimal: OnceLock<Option<Decimal>>,
    /// The text before and after the column's first number, which is known to be a currency or a unit.
    usual: (String, String),
    /// The first word for a missing figure that was met, which a file may have on every other line.
    missing: OnceLock<String>,
    words: &'static Vocabulary,
}

/// A number with what was written around it.
pub(super) struct Amount<'a> {
    /// The midpoint of a range.
    pub value: f64,
    pub range: Option<(f64, f64)>,
    pub before: &'a str,
    pub after: &'a str,
}

impl Numbers {
    /// Reads the whole file for its decimal mark only once a cell needs one: see `settle`.
    pub(super) fn of_sample(table: &Table, column: usize) -> Result<Numbers> {
        let mut numbers = Numbers {
            column,
            decimal: OnceLock::new(),
            usual: Default::default(),
            missing: OnceLock::new(),
            words: table.words,
        };
        if table.options.decimal.is_some() || !Marks::of_sample(table, column).is_silent() {
            numbers.settle(table)?;
        }
        let amounts = table.sample.iter().filter_map(|row| numbers.amount(row).ok().flatten());
        let written: Vec<(&str, &str)> = amounts.map(|amount| (amount.before, amount.after)).collect();
        if let Some(&(before, after)) = written.first() {
            // One "40/head" among plain numbers is the unit of its own row only.
            let is_usual = written.iter().filter(|other| other.1 == after).count() * 2 > written.len();
            numbers.usual = (before.into(), if is_usual { after.into() } else { String::new() });
        }
        Ok(numbers)
    }

    /// Finds the decimal mark, or asks for it. False if that was done before.
    pub(super) fn settle(&self, table: &Table) -> Result<bool> {
        Ok(self.decimal.get().is_none() && self.decimal.set(marks::decide(table, self.column)?).is_ok())
    }

    pub(super) fn decimal(&self) -> Option<Decimal> {
        self.decimal.get().copied().flatten()
    }

    /// `None` for an empty or missing cell, and a reason for one that is not a number. Currency signs, units and
    /// "%" are dropped, and a range gives its midpoint.
    #[inline]
    pub fn read(&self, row: &Row) -> Result<Option<f64>, Skip> {
        Ok(self.amount(row)?.map(|amount| amount.value))
    }

    pub(super) fn amount<'a>(&self, row: &'a Row) -> Result<Option<Amount<'a>>, Skip> {
        match (self.usual_amount(row), row.cell(self.column)) {
            (None, cell) if !cell.is_empty() && self.missing.get().is_none_or(|missing| missing != cell) => {
                self.spell_out(cell, self.decimal_in(row))
            }
            (usual, _) => Ok(usual),
        }
    }

    /// Nearly every cell is the column's usual sign and a plain numeral.
    #[inline(always)]
    pub(super) fn usual_amount<'a>(&self, row: &'a Row) -> Option<Amount<'a>> {
        let (before, numeral) = row.cell(self.column).split_at_checked(self.usual.0.len())?;
        let signed = before.bytes().zip(self.usual.0.bytes()).all(|(a, b)| a == b);
        let value = plain_value(numeral.trim_ascii_start(), self.decimal_in(row)).filter(|_| signed)?;
        Some(Amount { value, range: None, before, after: "" })
    }

    #[inline]
    fn decimal_in(&self, row: &Row) -> Option<Decimal> {
        if row.is_typed(self.column) { Some(Decimal::Point) } else { self.decimal() }
    }

    fn spell_out<'a>(&self, cell: &'a str, decimal: Option<Decimal>) -> Result<Option<Amount<'a>>, Skip> {
        let words = self.words;
        let is_sound = |parts: &Spelling| {
            (parts.before, parts.after) == (&self.usual.0, &self.usual.1)
                || signs(parts.before, parts.after, words).is_some()
        };
        let Some(parts) = Spelling::of(words.unflagged(cell)).filter(is_sound) else {
            let missing = words.is_missing(cell) || words.currency(cell.trim_end_matches('-')).is_some();
            if !missing {
                return Err(Skip::NotNumber(cell.into()));
            }
            self.missing.get_or_init(|| cell.into());
            return Ok(None);
        };
        let size = read_numeral(parts.numeral, decimal, cell)?;
        let first = if parts.negative { -size } else { size };
        let upper = parts.upper.map(|numeral| read_numeral(numeral, decimal, cell)).transpose()?;
        // "120-25" may be shorthand, a date or a slip.
        if upper.is_some_and(|upper| first > upper) {
            return Err(Skip::BackwardRange(cell.into()));
        }
        Ok(Some(Amount {
            value: upper.map_or(first, |upper| first.midpoint(upper)),
            range: upper.map(|upper| (first, upper)),
            before: parts.before,
            after: parts.after,
        }))
    }

    /// The currency and unit written in the column's first number.
    pub(super) fn measure(&self) -> Measure {
        signs(&self.usual.0, &self.usual.1, self.words).unwrap_or_default()
    }
}

fn read_numeral(numeral: &str, decimal: Option<Decimal>, cell: &str) -> Result<f64, Skip> {
    match decimal {
        Some(Decimal::Point) => value(numeral, Decimal::Point).ok_or_else(|| Skip::NotWithPoint(cell.into())),
        Some(Decimal::Comma) => value(numeral, Decimal::Comma).ok_or_else(|| Skip::NotWithComma(cell.into())),
        None => match (value(numeral, Decimal::Point), value(numeral, Decimal::Comma)) {
            (Some(one), Some(other)) if one != other => Err(Skip::DoubtfulMark(cell.into())),
            (one, other) => one.or(other).ok_or_else(|| Skip::NotNumber(cell.into())),
        },
    }
}

fn either(numeral: &str) -> Option<f64> {
    value(numeral, Decimal::Point).or_else(|| value(numeral, Decimal::Comma))
}

/// What the text around a numeral says, or `None` if it makes the cell something other than a number.
pub(super) fn signs(before: &str, after: &str, words: &Vocabulary) -> Option<Measure> {
    let currency = if before.is_empty() { "" } else { words.currency(before)? };
    // "91 octane (1 litre)" is a name, and "40 per 10 kg" a price.
    if after.contains(|c: char| c.is_ascii_digit()) && !after.contains('/') && !after.contains("per ") {
        return None;
    }
    let behind = if matches!(after, "" | "%" | "％") { Measure::default() } else { words.measure(after)? };
    Some(Measure { currency: currency.into(), unit: String::new() }.or(&behind))
}

/// Whether a cell is a number under either decimal mark.
pub(super) fn is_number(cell: &str, words: &Vocabulary) -> bool {
    Spelling::of(words.unflagged(cell))
        .is_some_and(|parts| either(parts.numeral).is_some() && signs(parts.before, parts.after, words).is_some())
}

/// A cell of digits alone, such as a year. A spreadsheet's "2024.0" counts.
pub(super) fn whole(cell: &str) -> Option<u32> {
    plain(cell).filter(|value| value.fract() == 0.0 && (0.0..1e9).contains(value)).map(|value| value as u32)
}

/// A number with nothing around it, under a decimal point if it can be.
pub(super) fn plain(cell: &str) -> Option<f64> {
    let parts = Spelling::of(cell).filter(|parts| parts.numeral.len() + usize::from(parts.negative) == cell.len())?;
    either(parts.numeral).map(|size| if parts.negative { -size } else { size })
}
