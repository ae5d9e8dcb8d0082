//! What an import understood, for a person to check against the file.

use crate::catalogue::{calendar, say};
use crate::import::{Role, Table};
use crate::market::words::number;
use crate::market::{Indicator, PriceRow, SeriesKey};

/// More columns of one role than this are counted.
const NAMED: usize = 3;

/// With the decimals that the file gave, up to four.
pub(super) fn price(value: f64) -> String {
    number(value, 4).trim_end_matches('0').trim_end_matches('.').into()
}

/// Columns read: date "Fecha"; product "Producto"; price "Precio".
pub fn roles_line(table: &Table, roles: &[Role]) -> String {
    let holders = |role: Role| {
        let columns: Vec<usize> = (0..roles.len()).filter(|&column| roles[column] == role).collect();
        let named = table.list(columns.iter().copied().take(NAMED));
        let named =
            if columns.len() > NAMED { say!(import_and_more, named, more = columns.len() - NAMED) } else { named };
        (role != Role::Ignore && !columns.is_empty()).then(|| format!("{} {named}", role.name()))
    };
    say!(import_sample_roles, roles = Role::ALL.into_iter().filter_map(holders).collect::<Vec<_>>().join("; "))
}

pub fn quote_line(key: &SeriesKey, row: &PriceRow) -> String {
    let quote = &row.quote;
    let parts = [(Role::Variety, &key.variety), (Role::Market, &key.market), (Role::Level, &key.level)];
    let parts =
        parts.into_iter().filter(|(_, name)| !name.is_empty()).map(|(role, name)| format!("{} {name}", role.name()));
    let series = [key.product.clone()].into_iter().chain(parts).collect::<Vec<_>>().join(", ");
    let amount = format!("{} {}", price(quote.price), key.price_unit());
    let amount = amount.trim_end();
    let date = calendar::period(key.every, quote.day);
    match quote.low.zip(quote.high) {
        Some((low, high)) => {
            say!(import_sample_range, line = row.line, series, date, amount, low = price(low), high = price(high))
        }
        None => say!(import_sample_quote, line = row.line, series, date, amount),
    }
}

pub fn indicator_line(indicator: &Indicator) -> String {
    let key = &indicator.key;
    let parts = [&key.name, &key.market, &key.currency].into_iter().filter(|part| !part.is_empty());
    let period = |day: Option<&_>| day.map(|&day| calendar::period(key.every, day)).unwrap_or_default();
    say!(
        import_sample_indicator,
        name = parts.map(String::as_str).collect::<Vec<_>>().join(", "),
        count = indicator.days.len(),
        every = key.every,
        first = period(indicator.days.first()),
        last = period(indicator.days.last()),
        value = indicator.values.last().map(|&value| price(value)).unwrap_or_default(),
    )
}
