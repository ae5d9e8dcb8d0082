//! The numbers of one column.

mod marks;
mod spelling;

pub(super) use self::marks::Marks;
pub(super) use self::spelling::digit;
use self::spelling::plain_value;
pub use self::spelling::{Spelling, value};
use super::vocabulary::{Measure, Vocabulary};
use super::{Decimal, Row, quoted};

/// Reads one column's cells as numbers. Made by `Table::numbers`.
#[derive(Clone)]
pub struct Numbers {
    pub column: usize,
    /// `None` where every cell is clear without it.
    decimal: Option<Decimal>,
    /// The text before and after the column's first number, which is known to be a currency or a unit.
    usual: (String, String),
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
    pub(super) fn new(column: usize, decimal: Option<Decimal>, sample: &[Row], words: &'static Vocabulary) -> Numbers {
        let mut numbers = Numbers { column, decimal, usual: Default::default(), words };
        let first = sample.iter().find_map(|row| numbers.amount(row).ok().flatten());
        numbers.usual = first.map(|first| (first.before.into(), first.after.into())).unwrap_or_default();
        // One "40/head" among plain numbers is the unit of its own row only.
        let amounts = sample.iter().filter_map(|row| numbers.amount(row).ok().flatten());
        if amounts.map(|amount| if amount.after == numbers.usual.1 { 1 } else { -1 }).sum::<i32>() <= 0 {
            numbers.usual.1.clear();
        }
        numbers
    }

    /// `None` for an empty or missing cell, and a reason for one that is not a number. Currency signs, units and
    /// "%" are dropped, and a range gives its midpoint.
    #[inline]
    pub fn read(&self, row: &Row) -> Result<Option<f64>, String> {
        Ok(self.amount(row)?.map(|amount| amount.value))
    }

    #[inline]
    pub(super) fn amount<'a>(&self, row: &'a Row) -> Result<Option<Amount<'a>>, String> {
        let cell = row.cell(self.column);
        let decimal = if row.is_typed(self.column) { Some(Decimal::Point) } else { self.decimal };
        // Nearly every cell is the column's usual sign and a plain numeral.
        let signed = cell.len() > self.usual.0.len() && cell.bytes().zip(self.usual.0.bytes()).all(|(a, b)| a == b);
        if let Some((before, numeral)) = cell.split_at_checked(self.usual.0.len()).filter(|_| signed)
            && let Some(value) = plain_value(numeral.trim_ascii_start(), decimal)
        {
            return Ok(Some(Amount { value, range: None, before, after: "" }));
        }
        self.spell_out(cell, decimal)
    }

    fn spell_out<'a>(&self, cell: &'a str, decimal: Option<Decimal>) -> Result<Option<Amount<'a>>, String> {
        let refusal = || format!("{} is not a number", quoted(cell));
        let Some(Spelling { before, numeral, upper, after, negative }) = Spelling::of(cell) else {
            let missing = self.words.is_missing(cell) || self.words.currency(cell.trim_end_matches('-')).is_some();
            return if missing { Ok(None) } else { Err(refusal()) };
        };
        if (before, after) != (&self.usual.0, &self.usual.1) && signs(before, after, self.words).is_none() {
            return if self.words.is_missing(cell) { Ok(None) } else { Err(refusal()) };
        }
        let read = |numeral| match decimal {
            Some(decimal) => value(numeral, decimal).ok_or_else(|| {
                format!("{} is not a number in a column written with a decimal {}", quoted(cell), decimal.name())
            }),
            None => either(numeral).ok_or_else(refusal),
        };
        let first = if negative { -read(numeral)? } else { read(numeral)? };
        let range = upper.map(read).transpose()?.map(|second| (first, second));
        // "120-25" may be shorthand, a date or a slip.
        if range.is_some_and(|(low, high)| low > high) {
            return Err(format!("the range {} runs backwards", quoted(cell)));
        }
        Ok(Some(Amount { value: range.map_or(first, |(low, high)| low.midpoint(high)), range, before, after }))
    }

    /// The currency and unit written in the column's first number.
    pub(super) fn measure(&self) -> Measure {
        signs(&self.usual.0, &self.usual.1, self.words).unwrap_or_default()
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
    Spelling::of(cell)
        .is_some_and(|parts| either(parts.numeral).is_some() && signs(parts.before, parts.after, words).is_some())
}

/// A cell of digits alone, such as a year. A spreadsheet's "2024.0" counts.
pub(super) fn whole(cell: &str) -> Option<u32> {
    let parts = Spelling::of(cell).filter(|parts| parts.numeral.len() == cell.len())?;
    either(parts.numeral).filter(|value| value.fract() == 0.0 && *value < 1e9).map(|value| value as u32)
}
