//! Series and quotes as tables.

use std::collections::BTreeMap;

use super::{Cell, Column, Table, column};
use crate::market::{Day, Quote, SeriesKey, Summary};
use crate::row;

pub const QUOTE_COLUMNS: [Column; 5] = [column!(date), column!(price), column!(low), column!(high), column!(volume)];

/// Over `Cell::of_series`.
pub const SERIES_COLUMNS: [Column; 8] = [
    column!(series),
    column!(product),
    column!(variety),
    column!(market),
    column!(level),
    column!(unit),
    column!(currency),
    column!(every),
];

pub fn series_table<'a>(series: impl IntoIterator<Item = &'a Summary>) -> Table {
    let rows = series.into_iter().map(|summary| {
        let rest = row![summary.first, summary.last, summary.quotes, &summary.region];
        [Cell::of_series(&summary.name, &summary.key), rest].concat()
    });
    Table::new(
        SERIES_COLUMNS.into_iter().chain([column!(first), column!(last), column!(quotes), column!(region)]),
        rows,
    )
}

/// A row for each date, and a column for each series.
pub fn wide_table(series: &[(String, Vec<Quote>)]) -> Table {
    let mut rows: BTreeMap<Day, Vec<Cell>> = BTreeMap::new();
    for (place, (_, quotes)) in series.iter().enumerate() {
        for quote in quotes {
            let empty = || [row![quote.day], vec![Cell::Empty; series.len()]].concat();
            rows.entry(quote.day).or_insert_with(empty)[place + 1] = exact_price(quote.price);
        }
    }
    let names = series.iter().map(|(name, _)| Column::named(name));
    Table::new([column!(date)].into_iter().chain(names), rows.into_values())
}

/// Under `QUOTE_COLUMNS`.
pub fn quote_cells(quote: &Quote) -> [Cell; 5] {
    let [price, low, high] = [Some(quote.price), quote.low, quote.high].map(|price| price.map(exact_price).into());
    [quote.day.into(), price, low, high, quote.volume.map(|volume| Cell::Number(volume, 0)).into()]
}

/// A quote keeps its cents, where a mean or a forecast would be rounded further.
pub fn exact_price(price: f64) -> Cell {
    if (1.0..1000.0).contains(&price) { Cell::Number(price, 2) } else { Cell::Price(price) }
}

pub fn quotes_table(name: &str, key: &SeriesKey, quotes: &[Quote]) -> Table {
    let series = Cell::of_series(name, key);
    let rows = quotes.iter().map(|quote| [&series[..], &quote_cells(quote)].concat());
    Table::new(SERIES_COLUMNS.into_iter().chain(QUOTE_COLUMNS), rows)
}
