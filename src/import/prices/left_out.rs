//! Stops where a column that no rule took looks like prices all the same.

use foldhash::HashSet;

use super::figures::Figure;
use super::order::in_order;
use crate::import::columns::{Column, Columns};
use crate::import::vocabulary::Term;
use crate::import::when::When;
use crate::import::{Across, Hint, Numbers, Question, Role, Row, Unclear};

/// Numbers within this factor of a row's price, row after row, are prices of the same thing.
const NEAR: f64 = 1.5;

pub fn check(columns: &Columns, when: &When, figures: &[Figure]) -> Result<(), Question> {
    // The person has said which the prices are.
    let is_told = figures.iter().any(|figure| columns.all[figure.lead].told.is_some());
    if is_told || columns.table.options.across.is_some_and(|across| across != Across::Products) {
        return Ok(());
    }
    if when.across.is_empty() { check_prices(columns, figures) } else { check_dates(columns, when) }
}

/// A column of numbers with a header that is not understood, in the run of dates or shaped like one of them.
fn check_dates(columns: &Columns, when: &When) -> Result<(), Question> {
    let table = columns.table;
    let run = when.across[0].0..when.across[when.across.len() - 1].0;
    let shapes: HashSet<String> = when.across.iter().map(|&(index, _)| shape(&table.header[index])).collect();
    let undated = columns.those(|column| {
        let header = &table.header[column.index];
        let is_summary =
            table.words.totals.has(header) || table.words.long_periods.has(header) || when.is_year(header, table);
        let is_alike = header.contains(char::is_numeric) && shapes.contains(&shape(header));
        let is_unknown = column.numeric && column.sense.is_none() && when.over(column.index).is_none();
        is_unknown && !is_summary && (run.contains(&column.index) || is_alike)
    });
    if undated.is_empty() {
        return Ok(());
    }
    Err(Unclear::Undated(table.names(undated.clone())).ask([Hint::LeaveOut(columns.answers(Role::Ignore, undated))]))
}

/// "5 Feb" and "12 Fbe" are both "9 a".
fn shape(header: &str) -> String {
    let class = |c: char| {
        if c.is_numeric() {
            '9'
        } else if c.is_alphabetic() {
            'a'
        } else {
            c
        }
    };
    let mut classes: Vec<char> = header.chars().map(class).collect();
    classes.dedup();
    classes.into_iter().collect()
}

fn check_prices(columns: &Columns, figures: &[Figure]) -> Result<(), Question> {
    let table = columns.table;
    let taken: HashSet<_> = figures.iter().map(|figure| columns.all[figure.lead].subject()).collect();
    let products_across = figures.iter().any(|figure| !figure.label.product.is_empty());
    let left = columns.those(|column| {
        column.numeric
            && !taken.contains(&column.subject())
            && (is_called_price(column) || (products_across && is_like_products(column, columns)))
    });
    if left.is_empty() {
        return check_neighbours(columns, figures);
    }
    let has_range = columns.roles.iter().any(|role| matches!(role, Role::Low | Role::High));
    let take = if products_across && table.options.across.is_none() {
        Hint::Across(Across::Products)
    } else if has_range || products_across {
        Hint::Role(Role::Price.name())
    } else {
        Hint::Roles(columns.answers(Role::Price, figures.iter().map(|figure| figure.lead).chain(left.iter().copied())))
    };
    Err(Unclear::PricesLeftOut(table.names(left.clone()))
        .ask([take, Hint::LeaveOut(columns.answers(Role::Ignore, left))]))
}

/// Markets across, beside their average: columns with unknown headers that follow the price from row to row.
fn check_neighbours(columns: &Columns, figures: &[Figure]) -> Result<(), Question> {
    let table = columns.table;
    let [Figure { price: Some(prices), .. }] = figures else { return Ok(()) };
    let follows = |column: &Column| {
        let Ok(cells) = Numbers::of_sample(table, column.index) else { return false };
        let ratio = |row: &Row| Some(cells.read(row).ok()?? / prices.read(row).ok()??);
        let ratios: Vec<f64> = table.sample.iter().filter_map(ratio).collect();
        let near = ratios.iter().filter(|ratio| (1.0 / NEAR..NEAR).contains(ratio)).count();
        ratios.len() >= 3 && near * 10 >= ratios.len() * 9
    };
    let left = columns.those(|column| {
        column.numeric && column.sense.is_none() && !table.header[column.index].is_empty() && follows(column)
    });
    if left.len() < 2 {
        return Ok(());
    }
    let take = match in_order(columns, &left).filter(|_| left.len() == 2 && !columns.roles.contains(&Role::Low)) {
        Some(range) => Hint::Roles(range),
        None => Hint::Across(Across::Markets),
    };
    Err(Unclear::PricesLeftOut(table.names(left.clone()))
        .ask([take, Hint::LeaveOut(columns.answers(Role::Ignore, left))]))
}

/// A price of something else than those that are read. A plain "Average" or "Price" only sums them up.
fn is_called_price(column: &Column) -> bool {
    let heading = &column.heading;
    let says_price = heading.has(Term::Price) || !heading.level.is_empty();
    column.is_priced() && says_price && column.subject() != (String::new(), "") && !heading.measure.is_dollars()
}

/// Produce, or a currency, under a header that a known word put out of the running.
fn is_like_products(column: &Column, columns: &Columns) -> bool {
    let heading = &column.heading;
    let is_priced = !heading.measure.currency.is_empty() && !heading.rest.is_empty();
    let is_other_figure = matches!(column.sense, Some(Term::Volume | Term::Forecast))
        || columns.table.header[column.index].contains('%')
        || (column.is(Term::Measurement) && heading.measure.unit.is_empty());
    !is_other_figure && (is_priced || columns.table.words.names_produce(&heading.rest))
}
