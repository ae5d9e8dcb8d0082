//! The indicators, and their figures.

use crate::export::{Cell, Table, column};
use crate::market::Indicator;

/// Rainfall and exchange rates need different decimals.
fn figure(value: f64) -> Cell {
    Cell::Number(value, if value.abs() >= 1000.0 { 0 } else { 2 })
}

pub fn indicators_table(indicators: &[&Indicator]) -> Table {
    Table::of(indicators)
        .column(column!("indicator", trend_column_indicator), |indicator| &indicator.key.name)
        .column(column!(kind), |indicator| indicator.key.kind.name())
        .column(column!(market), |indicator| &indicator.key.market)
        .column(column!(currency), |indicator| &indicator.key.currency)
        .column(column!(every), |indicator| indicator.key.every.name())
        .column(column!(first), |indicator| indicator.days.first().copied())
        .column(column!(last), |indicator| indicator.days.last().copied())
        .column(column!("figures", trend_column_figures), |indicator| indicator.days.len())
        .column(column!(value), |indicator| indicator.values.last().copied().map(figure))
        .done()
}

pub fn figures_table(indicators: &[&Indicator]) -> Table {
    let each =
        indicators.iter().flat_map(|one| one.days.iter().zip(&one.values).map(|(&day, &value)| (&one.key, day, value)));
    Table::of(each)
        .column(column!("indicator", trend_column_indicator), |(key, ..)| &key.name)
        .column(column!(kind), |(key, ..)| key.kind.name())
        .column(column!(market), |(key, ..)| &key.market)
        .column(column!(currency), |(key, ..)| &key.currency)
        .column(column!(date), |&(_, day, _)| day)
        .column(column!(value), |&(.., value)| figure(value))
        .column(column!("known_from", trend_column_known), |&(key, day, _)| key.known_from(day))
        .done()
}
