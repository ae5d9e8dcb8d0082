//! Where a file can be read in more than one way, the import stops with a question.

use super::{Across, Column, DateOrder, Decimal, Hidden, Repeats};
use crate::market::{Day, Excerpt};

/// Travels as an error. Nothing is stored until it is answered.
#[derive(Clone, Debug)]
pub struct Question {
    /// 0 where no one line shows it.
    pub line: u32,
    pub unclear: Unclear,
    /// The ways to settle it, likeliest first. None where the file itself must change.
    pub hints: Vec<Hint>,
}

impl std::error::Error for Question {}

#[derive(Clone, Debug)]
pub enum Unclear {
    DateOrder(Excerpt),
    DayOrYear(Excerpt),
    DateWithoutYear(Excerpt),
    AgainstOrder {
        cell: Excerpt,
        told: DateOrder,
    },
    MixedOrders {
        cell: Excerpt,
        most: DateOrder,
    },
    SwappedDates,
    NoDates(ColumnList),
    NotDates {
        cell: Excerpt,
        column: ColumnList,
    },
    TwoDates {
        title: Day,
        name: Day,
    },
    NoYear,
    NoMonth,
    OverNewYear,
    Yearly,
    CropYears(ColumnList),
    WeeksOfMonths,
    /// Columns of numbers among those headed with dates.
    Undated(ColumnList),
    SameDate(ColumnList),
    Decimal(Excerpt),
    NoProduct,
    WhatIsAcross(ColumnList),
    NoNumbers(ColumnList),
    WhichPrices(ColumnList),
    SwappedHeaders,
    PricesLeftOut(ColumnList),
    /// Rows of one series and day differ in a column that is not read.
    Parted {
        column: ColumnList,
        cells: [Excerpt; 2],
        lines: [u32; 2],
    },
    FarApart {
        prices: [f64; 2],
        lines: [u32; 2],
    },
    HiddenRow {
        shown: u32,
    },
    SideBySide,
    SecondTable,
    WhichText(ColumnList),
    NoDatesOrLabels(ColumnList),
    NoFigures(ColumnList),
    TwoFigures {
        name: Excerpt,
        lines: [u32; 2],
    },
    WhichCurrency,
    WhichSource,
}

impl Unclear {
    pub fn ask(self, hints: impl IntoIterator<Item = Hint>) -> Question {
        Question { line: 0, unclear: self, hints: hints.into_iter().collect() }
    }
}

impl Question {
    pub fn on_line(self, line: u32) -> Question {
        Question { line, ..self }
    }
}

/// An answer, and when it is the right one.
#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    /// With the day that it makes of the cell in doubt.
    Order(DateOrder, Day),
    OrderThatFits(DateOrder),
    SwapBack(DateOrder),
    NumberIsYear,
    LastDate,
    DayInMonth,
    DayInYear,
    DateOfFile(Option<Day>),
    /// With the number that it makes of the cell in doubt.
    Decimal(Decimal, f64),
    Product,
    Market,
    Currency,
    Across(Across),
    /// The markets are across, and the product has yet to be named.
    MarketsOfProduct,
    Roles(Vec<Column>),
    /// A role for a column that the person must choose.
    Role(&'static str),
    KeepApart(Vec<Column>),
    AverageAcross(Vec<Column>),
    LeaveOut(Vec<Column>),
    SkipFarApart,
    Hidden(Hidden),
    Sheet(String),
    Source(String),
}

/// One flag of a hint.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// A flag's name and its value.
    Given(&'static str, String),
    /// A flag whose value only the person knows.
    Open(&'static str),
    Column(Column),
    OpenColumn(&'static str),
}

impl Hint {
    pub fn answers(&self) -> Vec<Answer> {
        let given = |flag, value: &str| Answer::Given(flag, value.into());
        let only = match self {
            Hint::Order(order, _) | Hint::OrderThatFits(order) | Hint::SwapBack(order) => {
                given("date-order", order.name())
            }
            Hint::NumberIsYear => given("date-order", DateOrder::Ym.name()),
            Hint::DateOfFile(Some(day)) => given("date", &day.to_string()),
            Hint::LastDate | Hint::DayInMonth | Hint::DayInYear | Hint::DateOfFile(None) => Answer::Open("date"),
            Hint::Decimal(mark, _) => given("decimal", mark.name()),
            Hint::Product => Answer::Open("product"),
            Hint::Market => Answer::Open("market"),
            Hint::Currency => Answer::Open("currency"),
            Hint::Across(across) => given("across", across.name()),
            Hint::MarketsOfProduct => return vec![given("across", Across::Markets.name()), Answer::Open("product")],
            Hint::Roles(columns)
            | Hint::KeepApart(columns)
            | Hint::AverageAcross(columns)
            | Hint::LeaveOut(columns) => {
                return columns.iter().cloned().map(Answer::Column).collect();
            }
            Hint::Role(role) => Answer::OpenColumn(role),
            Hint::SkipFarApart => given("repeats", Repeats::Skip.name()),
            Hint::Hidden(hidden) => given("hidden", hidden.name()),
            Hint::Sheet(name) => given("sheet", name),
            Hint::Source(name) => given("source", name),
        };
        vec![only]
    }
}

/// Columns as a message names them.
#[derive(Clone, Debug)]
pub struct ColumnList(pub Vec<ColumnName>);

#[derive(Clone, Debug)]
pub enum ColumnName {
    Header(Excerpt),
    /// One without a header, by its number from 1 and its first cell.
    Number(usize, Excerpt),
}
