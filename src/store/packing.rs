//! The stored form of quotes. It is part of the store's format, so it changes only with a migration.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::market::{Day, PriceRow, Quote};

/// What one batch said of one day of a series.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub day: Day,
    /// None withdraws the day's quote.
    pub quote: Option<Quote>,
    /// The price that the writer saw there before. When it is not the one before it in the store's order,
    /// two offices changed the quote without knowing of each other.
    pub replaces: Option<f64>,
}

/// Most prices are whole hundredths, which take two or three bytes in place of eight.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Amount {
    Missing,
    Whole(u32),
    Hundredths(u32),
    Exact(f64),
}

impl Amount {
    fn new(value: Option<f64>) -> Amount {
        let Some(value) = value else { return Amount::Missing };
        let short = [Amount::Whole(value as u32), Amount::Hundredths((value * 100.0 + 0.5) as u32)];
        short.into_iter().find(|amount| amount.value() == Some(value)).unwrap_or(Amount::Exact(value))
    }

    fn value(self) -> Option<f64> {
        match self {
            Amount::Missing => None,
            Amount::Whole(count) => Some(count.into()),
            Amount::Hundredths(count) => Some(f64::from(count) / 100.0),
            Amount::Exact(value) => Some(value),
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
        (step, [price, low, high, volume, entry.replaces].map(Amount::new))
    });
    Ok(postcard::to_stdvec(&packed.collect::<Vec<Packed>>())?)
}

pub(super) fn unpack(bytes: &[u8]) -> Result<impl Iterator<Item = Entry> + use<>> {
    let packed: Vec<Packed> = postcard::from_bytes(bytes).context("stored quotes are damaged")?;
    let mut day = Day(0);
    Ok(packed.into_iter().map(move |(step, amounts)| {
        day = Day(day.0.wrapping_add(step));
        let [price, low, high, volume, replaces] = amounts.map(Amount::value);
        Entry { day, quote: price.map(|price| Quote { day, price, low, high, volume }), replaces }
    }))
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
    let packed: Vec<PackedRow> = postcard::from_bytes(bytes).context("stored rows are damaged")?;
    Ok(packed.into_iter().filter_map(|(line, day, amounts)| {
        let [price, low, high, volume] = amounts.map(Amount::value);
        Some(PriceRow { line, quote: Quote { day: Day(day), price: price?, low, high, volume } })
    }))
}
