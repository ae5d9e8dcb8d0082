//! What stops an import, and the flags that would settle it.

use std::fmt;

use super::sample::price;
use crate::catalogue::{calendar, say};
use crate::import::{Across, ColumnList, ColumnName, Hidden, Hint, Question, Unclear};

/// More columns than this are counted.
const LISTED: usize = 14;

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hints = self.hints.iter().map(Hint::to_string).reduce(|first, next| say!(import_hint_or, first, next));
        match hints {
            Some(hints) => f.write_str(&say!(import_question, unclear = self.matter(), hints)),
            None => f.write_str(&self.matter()),
        }
    }
}

impl Question {
    /// Without the hints.
    pub fn matter(&self) -> String {
        let text = self.unclear.to_string();
        if self.line == 0 { text } else { say!(import_on_line, line = self.line, text) }
    }
}

impl fmt::Display for Unclear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Unclear::DateOrder(cell) => say!(import_ask_date_order, cell = cell.to_string()),
            Unclear::DayOrYear(cell) => say!(import_ask_day_or_year, cell = cell.to_string()),
            Unclear::DateWithoutYear(cell) => say!(import_ask_date_without_year, cell = cell.to_string()),
            Unclear::AgainstOrder { cell, told } => {
                say!(import_ask_against_order, cell = cell.to_string(), order = told.name())
            }
            Unclear::MixedOrders { cell, most } => {
                say!(import_ask_mixed_orders, cell = cell.to_string(), order = most.name())
            }
            Unclear::SwappedDates => say!(import_ask_swapped_dates),
            Unclear::NoDates(columns) => say!(import_ask_no_dates, columns = columns.to_string()),
            Unclear::NotDates { cell, column } => {
                say!(import_ask_not_dates, cell = cell.to_string(), column = column.to_string())
            }
            Unclear::TwoDates { title, name } => {
                say!(import_ask_two_dates, title = calendar::date(*title), name = calendar::date(*name))
            }
            Unclear::NoYear => say!(import_ask_no_year),
            Unclear::NoMonth => say!(import_ask_no_month),
            Unclear::OverNewYear => say!(import_ask_over_new_year),
            Unclear::Yearly => say!(import_ask_yearly),
            Unclear::CropYears(columns) => say!(import_ask_crop_years, columns = columns.to_string()),
            Unclear::WeeksOfMonths => say!(import_ask_weeks_of_months),
            Unclear::Undated(columns) => say!(import_ask_undated, columns = columns.to_string()),
            Unclear::SameDate(columns) => say!(import_ask_same_date, columns = columns.to_string()),
            Unclear::Decimal(cell) => say!(import_ask_decimal, cell = cell.to_string()),
            Unclear::NoProduct => say!(import_ask_no_product),
            Unclear::WhatIsAcross(columns) => say!(import_ask_what_is_across, columns = columns.to_string()),
            Unclear::NoNumbers(columns) => say!(import_ask_no_numbers, columns = columns.to_string()),
            Unclear::WhichPrices(columns) => say!(import_ask_which_prices, columns = columns.to_string()),
            Unclear::SwappedHeaders => say!(import_ask_swapped_headers),
            Unclear::PricesLeftOut(columns) => say!(import_ask_prices_left_out, columns = columns.to_string()),
            Unclear::Parted { column, cells: [first, second], lines: [one, other] } => say!(
                import_ask_parted,
                column = column.to_string(),
                first = first.to_string(),
                second = second.to_string(),
                one,
                other
            ),
            Unclear::FarApart { prices: [low, high], lines: [one, other] } => {
                say!(import_ask_far_apart, low = price(*low), high = price(*high), one, other)
            }
            Unclear::HiddenRow { shown } => say!(import_ask_hidden_row, shown),
            Unclear::SideBySide => say!(import_ask_side_by_side),
            Unclear::SecondTable => say!(import_ask_second_table),
            Unclear::WhichText(columns) => say!(import_ask_which_text, columns = columns.to_string()),
            Unclear::NoDatesOrLabels(columns) => say!(import_ask_no_dates_or_labels, columns = columns.to_string()),
            Unclear::NoFigures(columns) => say!(import_ask_no_figures, columns = columns.to_string()),
            Unclear::TwoFigures { name, lines: [one, other] } => {
                say!(import_ask_two_figures, name = name.to_string(), one, other)
            }
            Unclear::WhichCurrency => say!(import_ask_which_currency),
            Unclear::WhichSource => say!(import_ask_which_source),
        })
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = self.answers().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        f.write_str(&match self {
            Hint::Order(_, day) => say!(import_hint_reading, flags, reading = calendar::long_date(*day)),
            Hint::Decimal(_, value) => say!(import_hint_reading, flags, reading = value.to_string()),
            Hint::OrderThatFits(_) => say!(import_hint_order_that_fits, flags),
            Hint::SwapBack(_) => say!(import_hint_swap_back, flags),
            Hint::NumberIsYear => say!(import_hint_number_is_year, flags),
            Hint::LastDate => say!(import_hint_last_date, flags),
            Hint::DayInMonth => say!(import_hint_day_in_month, flags),
            Hint::DayInYear => say!(import_hint_day_in_year, flags),
            Hint::DateOfFile(_) => say!(import_hint_date_of_file, flags),
            Hint::Across(Across::Products) => say!(import_hint_products_across, flags),
            Hint::Across(_) | Hint::MarketsOfProduct => say!(import_hint_markets_across, flags),
            Hint::Roles(columns) => say!(import_hint_roles, flags, count = columns.len()),
            Hint::Role("price" | "value") => say!(import_hint_each_column, flags),
            Hint::Role(_) => say!(import_hint_column, flags),
            Hint::KeepApart(_) => say!(import_hint_keep_apart, flags),
            Hint::AverageAcross(_) => say!(import_hint_average_across, flags),
            Hint::LeaveOut(columns) => say!(import_hint_leave_out, flags, count = columns.len()),
            Hint::SkipFarApart => say!(import_hint_skip_far_apart, flags),
            Hint::Hidden(Hidden::Skip) => say!(import_hint_skip_hidden, flags),
            Hint::Hidden(Hidden::Read) => say!(import_hint_read_hidden, flags),
            Hint::Sheet(_) => say!(import_hint_sheet, flags),
            Hint::Source(_) => say!(import_hint_source, flags),
            Hint::Product | Hint::Market | Hint::Currency => flags,
        })
    }
}

impl fmt::Display for ColumnList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |column: &ColumnName| match column {
            ColumnName::Header(header) => header.to_string(),
            ColumnName::Number(number, first_cell) => format!("{number} ({first_cell})"),
        };
        let named = self.0.iter().take(LISTED).map(name).collect::<Vec<_>>().join(", ");
        match self.0.len().saturating_sub(LISTED) {
            0 => f.write_str(&named),
            more => f.write_str(&say!(import_and_more, named, more)),
        }
    }
}
