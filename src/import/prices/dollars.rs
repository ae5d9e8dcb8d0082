//! The exchange rates that a file implies, where it gives each price again in US dollars.

use std::collections::BTreeMap;

use super::figures::Figure;
use crate::catalogue::say;
use crate::import::columns::Columns;
use crate::import::{Numbers, Role, Row, Table, quoted, spacing};
use crate::market::{Day, Indicator, IndicatorKey, IndicatorKind, PriceSink, Quote};

/// Dollar prices are rounded to cents, so a day's rate is the median over its dearest few.
const DEAREST: usize = 9;
/// Under this many dollars, rounding alone can put a rate out by more than 1%.
const SMALLEST: f64 = 0.5;
/// A column that keeps within this factor for over two years was converted at one rate for all of them.
const FLAT: f64 = 1.02;
const FLAT_DAYS: i32 = 730;

/// The column that repeats the one price in dollars.
pub fn column(columns: &mut Columns, figures: &[Figure]) -> Option<Numbers> {
    let [figure] = figures else { return None };
    let table = columns.table;
    let lead = &columns.all[figure.lead];
    let found = columns.those(|column| {
        let is_conversion = column.sense == lead.sense && column.subject() == lead.subject();
        column.numeric
            && is_conversion
            && column.heading.measure.is_dollars()
            && column.heading.measure.unit == lead.heading.measure.unit
    });
    table.numbers(*columns.give(Role::Dollars, found.first().copied()).first()?).ok()
}

pub struct Rates<'a> {
    dollars: &'a Numbers,
    /// By currency and day, the dearest prices in dollars, each with its rate.
    by_currency: BTreeMap<String, BTreeMap<Day, Vec<(f64, f64)>>>,
}

impl<'a> Rates<'a> {
    pub fn new(dollars: &'a Numbers) -> Rates<'a> {
        Rates { dollars, by_currency: BTreeMap::new() }
    }

    pub fn see(&mut self, currency: &str, quote: &Quote, row: &Row) {
        let Ok(Some(dollars @ SMALLEST..)) = self.dollars.read(row) else { return };
        let days = match self.by_currency.get_mut(currency) {
            Some(days) => days,
            None => self.by_currency.entry(currency.into()).or_default(),
        };
        let dearest = days.entry(quote.day).or_default();
        dearest.insert(dearest.partition_point(|other| other.0 >= dollars), (dollars, quote.price / dollars));
        dearest.truncate(DEAREST);
    }

    /// Gives the sink a rate for each currency, and says so.
    pub fn deliver(self, table: &Table, sink: &mut dyn PriceSink) -> Vec<String> {
        let header = &table.header[self.dollars.column];
        let mut notes = Vec::new();
        for (currency, days) in
            self.by_currency.into_iter().filter(|(currency, _)| !["", "USD"].contains(&currency.as_str()))
        {
            let (days, values): (Vec<Day>, Vec<f64>) =
                days.into_iter().map(|(day, rates)| (day, median(rates))).unzip();
            if is_flat(&days, &values) {
                notes.push(say!(import_note_flat_rate, column = quoted(header), currency));
                continue;
            }
            notes.push(say!(import_note_rate, column = quoted(header), currency));
            let every = spacing(&days).unwrap_or_default();
            let key =
                IndicatorKey { kind: IndicatorKind::Rate, name: header.into(), market: String::new(), currency, every };
            sink.indicator(Indicator {
                key,
                days: days.iter().map(|&day| every.start(every.period(day))).collect(),
                values,
            });
        }
        notes
    }
}

fn median(mut dearest: Vec<(f64, f64)>) -> f64 {
    dearest.sort_by(|one, other| one.1.total_cmp(&other.1));
    dearest[dearest.len() / 2].1
}

fn is_flat(days: &[Day], rates: &[f64]) -> bool {
    days[days.len() - 1] - days[0] > FLAT_DAYS
        && rates.iter().all(|rate| (1.0 / FLAT..FLAT).contains(&(rate / rates[0])))
}
