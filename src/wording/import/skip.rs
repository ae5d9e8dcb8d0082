//! Why a line of a file gave nothing to store.

use std::fmt;

use crate::catalogue::say;
use crate::market::words::printable;
use crate::market::{Excerpt, Skip};

/// In quotation marks, and safe on a terminal.
impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", printable(self.as_str()))
    }
}

impl fmt::Display for Skip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Skip::Total => say!(import_skip_total),
            Skip::Forecast => say!(import_skip_forecast),
            Skip::LongPeriod => say!(import_skip_long_period),
            Skip::Hidden => say!(import_skip_hidden),
            Skip::FarApart => say!(import_skip_far_apart),
            Skip::Overflow => say!(import_skip_overflow),
            Skip::NoProduct => say!(import_skip_no_product),
            Skip::LongName(name) => {
                say!(import_skip_long_name, name = name.to_string(), limit = crate::import::limits::NAME_CHARS)
            }
            Skip::NoPrice => say!(import_skip_no_price),
            Skip::Zero => say!(import_skip_zero),
            Skip::Negative => say!(import_skip_negative),
            Skip::TooLarge => say!(import_skip_too_large),
            Skip::Percentage => say!(import_skip_percentage),
            Skip::NotPrice(cell) => say!(import_skip_not_price, cell = cell.to_string()),
            Skip::OtherUnit { price, row } => {
                say!(import_skip_other_unit, price = price.to_string(), row = row.to_string())
            }
            Skip::NotNumber(cell) => say!(import_skip_not_number, cell = cell.to_string()),
            Skip::NotWithPoint(cell) => say!(import_skip_not_with_point, cell = cell.to_string()),
            Skip::NotWithComma(cell) => say!(import_skip_not_with_comma, cell = cell.to_string()),
            Skip::DoubtfulMark(cell) => say!(import_skip_doubtful_mark, cell = cell.to_string()),
            Skip::BackwardRange(cell) => say!(import_skip_backward_range, cell = cell.to_string()),
            Skip::NotPositive => say!(import_skip_not_positive),
            Skip::RateOfChange => say!(import_skip_rate_of_change),
            Skip::NoDate => say!(import_skip_no_date),
            Skip::NoSuchDate => say!(import_skip_no_such_date),
            Skip::NotDate(cell) => say!(import_skip_not_date, cell = cell.to_string()),
            Skip::DayOrMonth(cell) => say!(import_skip_day_or_month, cell = cell.to_string()),
            Skip::JanuaryOrOctober(cell) => say!(import_skip_january_or_october, cell = cell.to_string()),
            Skip::OverYearAhead(day) => say!(import_skip_over_year_ahead, date = day.to_string()),
            Skip::Future(day) => say!(import_skip_future, date = day.to_string()),
            Skip::NoText => say!(import_skip_no_text),
            Skip::NoDateOrLabel => say!(import_skip_no_date_or_label),
            Skip::NotLabel(cell) => say!(import_skip_not_label, cell = cell.to_string()),
            Skip::NotCount(cell) => say!(import_skip_not_count, cell = cell.to_string()),
            Skip::NoCustomer => say!(import_skip_no_customer),
            Skip::Note => say!(import_skip_note),
            Skip::NoValues => say!(import_skip_no_values),
            Skip::Preview => say!(import_skip_preview),
            Skip::Under { column, reason } => {
                say!(import_skip_under, column = column.to_string(), reason = reason.to_string())
            }
            Skip::Written(sentence) => printable(sentence).into_owned(),
        })
    }
}
