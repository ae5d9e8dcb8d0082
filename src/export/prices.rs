//! Series and quotes as tables.

use super::{Cell, Table};
use crate::market::{Quote, SeriesKey, Summary};
use crate::row;

pub const QUOTE_FIELDS: [&str; 5] = ["date", "price", "low", "high", "volume"];

/// "series", the parts of the key, then `more`.
pub fn series_fields(more: &[&'static str]) -> Vec<&'static str> {
    [&["series"], &SeriesKey::FIELDS[..], more].concat()
}

pub fn series_table<'a>(series: impl IntoIterator<Item = &'a Summary>) -> Table {
    let rows = series.into_iter().map(|summary| {
        [Cell::of_series(&summary.name, &summary.key), row![summary.first, summary.last, summary.quotes]].concat()
    });
    Table::new(series_fields(&["first", "last", "quotes"]), rows)
}

/// Under `QUOTE_FIELDS`.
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
    Table::new(series_fields(&QUOTE_FIELDS), quotes.iter().map(|quote| [&series[..], &quote_cells(quote)].concat()))
}
