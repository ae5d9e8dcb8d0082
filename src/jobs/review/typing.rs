//! Reading a price as someone types or pastes it, and doubting a likely slip.

use crate::import::{Decimal, Spelling, numeral_value, quoted};
use crate::market::{Day, Quote, SeriesKey, Summary, fold, words};
use crate::methods::stats::median;

/// A price is queried when it is this many times off the last, or further than it has lately moved.
const LEAST_DOUBTED: f64 = 1.5;
const ALWAYS_DOUBTED: f64 = 3.0;
const PRICES: std::ops::RangeInclusive<f64> = 1e-9..=1e15;

/// A price, and the range that it is the middle of.
type Reading = (f64, Option<(f64, f64)>);

/// What one number or range may mean: "1,250" has two readings, and "12,5" one.
fn readings(cell: &str, key: &SeriesKey) -> Vec<Reading> {
    let Some(spelling) = Spelling::of(cell) else { return Vec::new() };
    let own = |text: &str| {
        let text = fold(text);
        let rest =
            text.trim_start_matches(&fold(&key.currency)).trim_start_matches(['.', '/']).trim_start_matches("per");
        rest.is_empty() || rest == fold(&key.unit)
    };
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
    let own = |cell: &&str| ["", &key.unit, &key.currency].iter().any(|own| fold(own) == fold(cell));
    let cells = cells.into_iter().filter(|cell| !own(cell)).map(|cell| likeliest(readings(cell.trim(), key), last));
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

/// "45", "45,5", "40-50", "Rs 45/kg", or a low, a high and a price in columns.
pub fn read_quote(text: &str, key: &SeriesKey, day: Day, last: Option<f64>) -> Result<Quote, String> {
    let mut all = readings(text.trim(), key);
    all.extend(columns(text, key, last).filter(|reading| !all.contains(reading)));
    let several = all.len() > 1;
    let (price, range) = likeliest(all, last).ok_or_else(|| match several {
        true => format!("{} can be read in two ways; leave out the thousands mark", quoted(text)),
        false => format!("{} is not a price; type one as 45, 45,5 or 40-50", quoted(text)),
    })?;
    let (low, high) = range.unzip();
    if ![Some(price), low, high].iter().flatten().all(|value| PRICES.contains(value)) {
        return Err("a price must be above zero, and of at most fifteen digits".into());
    }
    Ok(Quote { day, price, low, high, volume: None })
}

/// To read a fix by, since the last price may be the very slip that is being fixed.
pub fn usual_price(series: &Summary) -> f64 {
    median(&mut series.recent.iter().map(|&price| price.into()).collect::<Vec<_>>())
}

/// A fixed price keeps its volume, and its range if it lies inside that.
pub fn mended(old: Quote, new: Quote) -> Quote {
    let inside = old.low.is_none_or(|low| low <= new.price) && old.high.is_none_or(|high| new.price <= high);
    if inside && new.low.is_none() { Quote { price: new.price, ..old } } else { Quote { volume: old.volume, ..new } }
}

/// Why a quote may be a slip. `recent` holds the series' latest prices.
pub fn doubt(quote: &Quote, last: Option<f64>, recent: &[f32]) -> Option<String> {
    let apart = |a: f64, b: f64| (a / b).max(b / a);
    if let Some((low, high)) = quote.low.zip(quote.high).filter(|&(low, high)| high / low > ALWAYS_DOUBTED) {
        return Some(format!("{} to {} is a very wide range", words::price(low), words::price(high)));
    }
    let lately = recent.windows(2).map(|pair| apart(pair[0].into(), pair[1].into())).fold(1.0, f64::max);
    let last = last.filter(|&last| apart(quote.price, last) >= (1.1 * lately).clamp(LEAST_DOUBTED, ALWAYS_DOUBTED))?;
    let [price, change, last] =
        [words::price(quote.price), words::change(quote.price / last - 1.0), words::price(last)];
    Some(format!("{price} is {change} on the last price, {last}"))
}

/// Which row of a grid a line is for.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// The line names none.
    Here,
    Row(usize),
    /// The name is part of this many rows' names: none, or several.
    Unknown(String, usize),
}

/// Cuts "Tomato 45" into the row that it names, and its price. A whole name wins over part of one.
pub fn split_line(line: &str, names: &[&str], currency: &str) -> (Target, String) {
    let folded: Vec<String> = names.iter().map(|name| fold(name)).collect();
    let trimmed = |end: usize| {
        let name = line[..end].trim_end();
        let bare = name.strip_suffix(currency).filter(|rest| !rest.ends_with(char::is_alphabetic)).unwrap_or(name);
        bare.trim_end_matches([' ', '\t', ',', ';', ':', '=']).trim()
    };
    let price = |start: usize| {
        // After "Tomato," a comma parts cells.
        let commas = line[..start].ends_with(',');
        if commas { line[start..].replace(',', ";") } else { line[start..].to_owned() }
    };
    let numbers = line.char_indices().filter(|&(at, c)| c.is_numeric() && !line[..at].ends_with(char::is_numeric));
    let starts: Vec<usize> = numbers.map(|(at, _)| at).collect();
    let cuts: Vec<usize> = line.find(['\t', ';']).into_iter().chain(starts.iter().rev().copied()).collect();
    for &cut in &cuts {
        if let Some(row) = folded.iter().position(|name| *name == fold(trimmed(cut))) {
            return (Target::Row(row), price(cut));
        }
    }
    let cut = cuts.iter().copied().min().unwrap_or(line.len());
    let name = trimmed(cut);
    if !name.contains(char::is_alphabetic) || fold(name).trim_end_matches('.') == fold(currency) {
        return (Target::Here, line.into());
    }
    let parts: Vec<String> = name.split_whitespace().map(fold).collect();
    let found: Vec<usize> =
        (0..names.len()).filter(|&row| parts.iter().all(|part| folded[row].contains(part))).collect();
    (if let [row] = found[..] { Target::Row(row) } else { Target::Unknown(name.into(), found.len()) }, price(cut))
}
