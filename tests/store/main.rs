//! What the store keeps: statements, fixes, edits, undos, and their exchange between offices.

mod care;
mod edits;
mod exchange;
mod fixes;
mod formats;
mod growth;
mod intake;
mod model;
mod offices;
mod periods;
mod series;
mod sharing;
#[path = "../support/mod.rs"]
mod support;
mod undo;
mod watching;

use support::Office;

/// Writes a file of prices: each row is a date, a product, a market, a unit and a price.
fn file<'a>(office: &Office, name: &'a str, rows: &[impl AsRef<str>]) -> &'a str {
    let rows: String = rows.iter().map(|row| format!("{}\n", row.as_ref())).collect();
    office.file(name, format!("date,product,market,unit,price\n{rows}"))
}

#[track_caller]
fn import(office: &Office, name: &str, rows: &[impl AsRef<str>]) -> String {
    office.run(&["import", "prices", file(office, name, rows)])
}

/// Runs a command whose arguments hold no spaces.
#[track_caller]
fn run(office: &Office, line: &str) -> String {
    office.run(&line.split(' ').collect::<Vec<_>>())
}

/// Onions in the market C, on days of December 2024.
fn onions(prices: &[(u32, f64)]) -> Vec<String> {
    prices.iter().map(|(day, price)| format!("2024-12-{day:02},Onion,C,kg,{price}")).collect()
}

/// Every quote as its product, unit, day of the month and price, from a store that passes `check`.
#[track_caller]
fn quotes(office: &Office) -> Vec<String> {
    let store = office.store();
    assert_eq!(store.check().unwrap(), []);
    let each = store.summaries().unwrap().into_iter().flat_map(|series| {
        let quotes = store.quotes(series.id).unwrap().into_iter();
        quotes.map(move |quote| {
            format!("{} {} {} {}", series.key.product, series.key.unit, quote.day.date().format("%-d"), quote.price)
        })
    });
    each.collect()
}

#[track_caller]
fn prices(office: &Office) -> Vec<f64> {
    quotes(office).iter().map(|quote| quote.rsplit(' ').next().unwrap().parse().unwrap()).collect()
}

/// Sends a file and receives it, and gives what `receive` said.
#[track_caller]
fn carry(from: &Office, to: &Office, flags: &[&str]) -> String {
    let path = to.folder().join("in.cropdesk");
    from.run(&[&["send", path.to_str().unwrap()], flags].concat());
    let said = to.run(&["receive", "in.cropdesk"]);
    std::fs::remove_file(path).unwrap();
    said
}

/// The kinds of alert on Today.
#[track_caller]
fn alerts(office: &Office) -> String {
    office.csv(&["today", "--prices-only"]).iter().map(|row| row["alerts"].clone()).collect::<Vec<_>>().join(" ")
}
