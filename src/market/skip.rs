//! Why a line of a file gave nothing to store.

use serde::{Deserialize, Serialize};

use super::Day;

/// A line that should have held a record and gave none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    /// Counted from 1.
    pub line: u32,
    pub reason: Skip,
}

/// Stores and change files keep these by name, so a variant may be added anywhere but never renamed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skip {
    Total,
    Forecast,
    /// A figure for a quarter or a year.
    LongPeriod,
    Hidden,
    /// Other rows of its series and day give quite another price.
    FarApart,
    /// More cells than the header has.
    Overflow,
    NoProduct,
    LongName(Excerpt),
    NoPrice,
    Zero,
    Negative,
    TooLarge,
    Percentage,
    /// The row says that its figure is this other thing.
    NotPrice(Excerpt),
    OtherUnit {
        price: Excerpt,
        row: Excerpt,
    },
    NotNumber(Excerpt),
    NotWithPoint(Excerpt),
    NotWithComma(Excerpt),
    /// Such as 1,234, where nothing shows which mark the column uses.
    DoubtfulMark(Excerpt),
    BackwardRange(Excerpt),
    /// Given as an index or a rate, which are above zero.
    NotPositive,
    /// A change in percent, among the figures of an index.
    RateOfChange,
    NoDate,
    NoSuchDate,
    NotDate(Excerpt),
    DayOrMonth(Excerpt),
    JanuaryOrOctober(Excerpt),
    OverYearAhead(Day),
    Future(Day),
    NoText,
    NoDateOrLabel,
    NotLabel(Excerpt),
    NotCount(Excerpt),
    NoCustomer,
    Note,
    NoValues,
    /// Someone trying a survey out.
    Preview,
    /// Of one cell, in a row that holds several figures.
    Under {
        column: Excerpt,
        reason: Box<Skip>,
    },
    /// A reason that was stored as a sentence, by version 0.1.
    Written(String),
}

impl Skip {
    pub fn stored(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn from_stored(text: &str) -> Skip {
        serde_json::from_str(text).unwrap_or_else(|_| Skip::Written(text.into()))
    }
}

/// The beginning of a cell: enough to find it by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Excerpt(Box<str>);

impl Excerpt {
    const CHARS: usize = 40;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Excerpt {
    fn from(cell: &str) -> Excerpt {
        match cell.char_indices().nth(Excerpt::CHARS) {
            Some((end, _)) => Excerpt(format!("{}...", &cell[..end]).into()),
            None => Excerpt(cell.into()),
        }
    }
}
