//! Reading a price as someone types or pastes it, and doubting a likely slip.

mod line;
mod marks;

pub use self::line::{Target, split_line};
use self::marks::{Marks, half_width};
use crate::catalogue::say;
use crate::import::{Decimal, Spelling, numeral_value, quoted};
use crate::market::{Day, Quote, SeriesKey, Summary, words};
use crate::methods::stats::median;

/// A price is queried when it is this many times off the last, or further than it has lately moved.
const LEAST_DOUBTED: f64 = 1.5;
const ALWAYS_DOUBTED: f64 = 3.0;
const BEYOND_LATE_MOVES: f64 = 1.1;
const PRICES: std::ops::RangeInclusive<f64> = 1e-9..=1e15;

/// A price, and the range that it is the middle of.
type Reading = (f64, Option<(f64, f64)>);

/// What one number or range may mean: "1,250" has two readings, and "12,5" one.
fn readings(cell: &str, key: &SeriesKey) -> Vec<Reading> {
    let Some(spelling) = Spelling::of(cell) else { return Vec::new() };
    let own = |text| Marks::of(text, key) == Marks::Own;
    if spelling.negative || !own(spelling.before) || !own(spelling.after) {
        return Vec::new();
    }
    let read = |decimal| {
        let low = numeral_value(spelling.numeral, decimal)?;
        let Some(upper) = spelling.upper else { return Some((low, None)) };
        let high = numeral_value(upper, decimal)?;
        Some((low.midpoint(high), Some((low.min(high), low.max(high)))))
    };
    let mut readings: Vec<_> = [Decimal::Point, Decimal::Comma].into_iter().filter_map(read).collect();
    readings.dedup();
    readings
}

/// Two cells are a low and a high. Of three, the middle one in size is the price.
fn columns(text: &str, key: &SeriesKey, last: Option<f64>) -> Option<Reading> {
    let cells: Vec<&str> =
        if text.contains(['\t', ';']) { text.split(['\t', ';']).collect() } else { text.split_whitespace().collect() };
    let figures = cells.into_iter().filter(|cell| Marks::of(cell, key) != Marks::Own);
    let cells = figures.map(|cell| likeliest(readings(cell.trim(), key), last));
    let mut cells: Vec<Reading> = cells.collect::<Option<_>>()?;
    cells.sort_by(|a, b| a.0.total_cmp(&b.0));
    match cells[..] {
        [only] => Some(only),
        [(low, None), (high, None)] => Some((low.midpoint(high), Some((low, high)))),
        [(low, None), (price, None), (high, None)] => Some((price, Some((low, high)))),
        _ => None,
    }
}

/// The reading nearest to the last price. None if there are several and no last price.
fn likeliest(readings: Vec<Reading>, last: Option<f64>) -> Option<Reading> {
    let Some(last) = last else { return readings.first().copied().filter(|_| readings.len() == 1) };
    let distance = |reading: &Reading| (reading.0 / last).ln().abs();
    readings.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// Why text that has no reading is no price. One for another weight is worked out, but left for the user to type.
fn refusal(text: &str, key: &SeriesKey) -> String {
    let converted = Spelling::of(text).and_then(|spelling| match Marks::of(spelling.after, key) {
        Marks::OtherWeight(factor) => Some(numeral_value(spelling.numeral, Decimal::Point)? * factor),
        _ => None,
    });
    match converted {
        Some(price) => say!(typing_other_unit, text = quoted(text), unit = key.unit, price = words::price(price)),
        None => say!(typing_not_a_price, text = quoted(text)),
    }
}

/// "45", "45,5", "40-50", "Rs 45/kg", "5.8元/斤", or a low, a high and a price in columns.
pub fn read_quote(text: &str, key: &SeriesKey, day: Day, last: Option<f64>) -> Result<Quote, String> {
    let text = half_width(text);
    let mut all = readings(text.trim(), key);
    all.extend(columns(&text, key, last).filter(|reading| !all.contains(reading)));
    if all.is_empty() {
        return Err(refusal(text.trim(), key));
    }
    let (price, range) = likeliest(all, last).ok_or_else(|| say!(typing_two_readings, text = quoted(&text)))?;
    let (low, high) = range.unzip();
    if ![Some(price), low, high].iter().flatten().all(|value| PRICES.contains(value)) {
        return Err(say!(typing_out_of_range));
    }
    Ok(Quote { day, price, low, high, volume: None })
}

/// To read a fix by, since the last price may be the very slip that is being fixed.
pub fn usual_price(series: &Summary) -> f64 {
    median(&mut series.recent.iter().map(|&price| price.into()).collect::<Vec<_>>())
}

/// Why a quote may be a slip. `recent` holds the series' latest prices.
pub fn doubt(quote: &Quote, last: Option<f64>, recent: &[f32]) -> Option<String> {
    let apart = |a: f64, b: f64| (a / b).max(b / a);
    if let Some((low, high)) = quote.low.zip(quote.high).filter(|&(low, high)| high / low > ALWAYS_DOUBTED) {
        return Some(say!(typing_wide_range, low = words::price(low), high = words::price(high)));
    }
    let lately = recent.windows(2).map(|pair| apart(pair[0].into(), pair[1].into())).fold(1.0, f64::max);
    let last = last.filter(|&last| {
        apart(quote.price, last) >= (BEYOND_LATE_MOVES * lately).clamp(LEAST_DOUBTED, ALWAYS_DOUBTED)
    })?;
    let change = words::change(quote.price / last - 1.0);
    Some(say!(typing_far_from_last, price = words::price(quote.price), change, last = words::price(last)))
}
