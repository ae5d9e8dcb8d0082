//! The stored form of quotes. It is part of the store's format, so it changes only with a migration.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::catalogue::say;
use crate::market::{Day, PriceRow, Quote};

/// What one batch said of one day of a series.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub day: Day,
    /// None withdraws the day's quote.
    pub quote: Option<Quote>,
    /// The price that the writer saw there, if it differed. When it is not the one before it in the store's
    /// order, two offices changed the quote without knowing of each other.
    pub replaces: Option<f64>,
    /// A file's price was meant to replace that one, though the quote has had it before.
    pub insists: bool,
}

impl Entry {
    pub(super) fn new(day: Day, quote: Option<Quote>, replaces: Option<f64>) -> Entry {
        Entry { day, quote, replaces, insists: false }
    }

    pub fn price(&self) -> Option<f64> {
        self.quote.map(|quote| quote.price)
    }

    pub(super) fn scaled(self, factor: f64) -> Entry {
        let quote = self.quote.map(|quote| quote.scaled(factor));
        Entry { quote, replaces: self.replaces.map(|price| price * factor), ..self }
    }
}

/// A first and a last day, both included.
pub(super) type Span = (Day, Day);

/// Most prices are whole hundredths, which take two or three bytes in place of eight.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Amount {
    Missing,
    Whole(u32),
    Hundredths(u32),
    Exact(f64),
    HundredthsBelowZero(u32),
    /// The price replaced, by an entry that insists.
    Overridden(f64),
}

impl Amount {
    fn new(value: Option<f64>) -> Amount {
        let Some(value) = value else { return Amount::Missing };
        let hundredths = (value.abs() * 100.0 + 0.5) as u32;
        let short =
            [Amount::Whole(value as u32), Amount::Hundredths(hundredths), Amount::HundredthsBelowZero(hundredths)];
        short.into_iter().find(|amount| amount.value() == Some(value)).unwrap_or(Amount::Exact(value))
    }

    fn value(self) -> Option<f64> {
        match self {
            Amount::Missing => None,
            Amount::Whole(count) => Some(count.into()),
            Amount::Hundredths(count) => Some(f64::from(count) / 100.0),
            Amount::Exact(value) | Amount::Overridden(value) => Some(value),
            Amount::HundredthsBelowZero(count) => Some(f64::from(count) / -100.0),
        }
    }
}

/// Days since the entry before, then price, low, high, volume and the price replaced.
type Packed = (i32, [Amount; 5]);

pub(super) fn pack(entries: &[Entry]) -> Result<Vec<u8>> {
    let mut before = Day(0);
    let packed = entries.iter().map(|entry| {
        let step = entry.day - std::mem::replace(&mut before, entry.day);
        let [price, low, high, volume] =
            entry.quote.map_or([None; 4], |quote| [Some(quote.price), quote.low, quote.high, quote.volume]);
        let mut amounts = [price, low, high, volume, entry.replaces].map(Amount::new);
        if let Some(replaced) = entry.replaces.filter(|_| entry.insists) {
            amounts[4] = Amount::Overridden(replaced);
        }
        (step, amounts)
    });
    Ok(postcard::to_stdvec(&packed.collect::<Vec<Packed>>())?)
}

pub(super) fn unpack(bytes: &[u8]) -> Result<impl Iterator<Item = Entry> + use<>> {
    let packed: Vec<Packed> = postcard::from_bytes(bytes).with_context(|| say!(store_bytes_damaged))?;
    let mut day = Day(0);
    Ok(packed.into_iter().map(move |(step, amounts)| {
        day = Day(day.0.wrapping_add(step));
        let [price, low, high, volume, replaces] = amounts.map(Amount::value);
        let insists = matches!(amounts[4], Amount::Overridden(_));
        Entry { day, quote: price.map(|price| Quote { day, price, low, high, volume }), replaces, insists }
    }))
}

pub(super) fn pack_spans(spans: &[Span]) -> Result<Vec<u8>> {
    let packed: Vec<(i32, i32)> = spans.iter().map(|&(first, last)| (first.0, last - first)).collect();
    Ok(postcard::to_stdvec(&packed)?)
}

pub(super) fn unpack_spans(bytes: &[u8]) -> Result<Vec<Span>> {
    let packed: Vec<(i32, i32)> = postcard::from_bytes(bytes).with_context(|| say!(store_bytes_damaged))?;
    Ok(packed.into_iter().map(|(first, length)| (Day(first), Day(first.wrapping_add(length)))).collect())
}

/// Line, day, then price, low, high and volume.
type PackedRow = (u32, i32, [Amount; 4]);

pub(super) fn pack_rows(rows: &[PriceRow]) -> Result<Vec<u8>> {
    let packed = rows.iter().map(|&PriceRow { line, quote }| {
        (line, quote.day.0, [Some(quote.price), quote.low, quote.high, quote.volume].map(Amount::new))
    });
    Ok(postcard::to_stdvec(&packed.collect::<Vec<PackedRow>>())?)
}

pub(super) fn unpack_rows(bytes: &[u8]) -> Result<impl Iterator<Item = PriceRow> + use<>> {
    let packed: Vec<PackedRow> = postcard::from_bytes(bytes).with_context(|| say!(store_bytes_damaged))?;
    Ok(packed.into_iter().filter_map(|(line, day, amounts)| {
        let [price, low, high, volume] = amounts.map(Amount::value);
        Some(PriceRow { line, quote: Quote { day: Day(day), price: price?, low, high, volume } })
    }))
}
