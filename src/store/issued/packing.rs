//! The stored form of issued forecasts, whatever their type. It is part of the store's format.
//!
//! A forecast's JSON is parted into its numbers and its shape, which many forecasts share. Within a pack each number
//! is kept as a decimal step from the same number of the forecast before, and the steps are deflated.

use std::io::{Read, Write};

use anyhow::Result;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::market::Day;
use crate::store::BatchId;

/// What stands in a shape for each kind of number.
const WHOLE: u64 = 0;
const FRACTION: u64 = 1;
const DATE: u64 = 2;

/// A float holds every whole number below this. Larger ones stay in the shape.
const LARGEST_WHOLE: f64 = 1e15;
const MOST_DECIMALS: u8 = 12;
/// The origin, batch, time and shape come before a record's numbers.
const HEAD: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::store) struct Record {
    pub origin: Day,
    pub batch: BatchId,
    pub time: i64,
    pub shape: i64,
    pub numbers: Vec<f64>,
}

/// Leaves the shape in `value`.
pub(super) fn take_numbers(value: &mut Value, numbers: &mut Vec<f64>) {
    let found = match value {
        Value::Array(items) => return items.iter_mut().for_each(|item| take_numbers(item, numbers)),
        Value::Object(fields) => {
            fields.sort_keys();
            return fields.values_mut().for_each(|field| take_numbers(field, numbers));
        }
        Value::Number(number) if number.is_f64() => number.as_f64().map(|number| (number, FRACTION)),
        Value::Number(number) => {
            number.as_f64().filter(|whole| whole.abs() < LARGEST_WHOLE).map(|whole| (whole, WHOLE))
        }
        Value::String(text) => {
            text.parse::<Day>().ok().filter(|day| day.to_string() == *text).map(|day| (day.0.into(), DATE))
        }
        Value::Null | Value::Bool(_) => None,
    };
    if let Some((number, kind)) = found {
        numbers.push(number);
        *value = kind.into();
    }
}

pub(super) fn put_numbers(shape: &mut Value, numbers: &mut impl Iterator<Item = f64>) {
    match shape {
        Value::Array(items) => items.iter_mut().for_each(|item| put_numbers(item, numbers)),
        Value::Object(fields) => fields.values_mut().for_each(|field| put_numbers(field, numbers)),
        _ => match shape.as_u64() {
            Some(WHOLE) => *shape = numbers.next().map(|whole| whole as i64).into(),
            Some(FRACTION) => *shape = numbers.next().into(),
            Some(DATE) => *shape = numbers.next().map(|day| Day(day as i32).to_string()).into(),
            _ => {}
        },
    }
}

#[derive(Serialize, Deserialize)]
enum Column {
    /// In units of this many decimal places.
    Steps(u8, Vec<i64>),
    Exact(Vec<f64>),
}

impl Column {
    fn new(values: Vec<f64>) -> Column {
        let steps = |decimals: u8| {
            let unit = 10f64.powi(decimals.into());
            let mut before = 0;
            let steps = values.iter().map(|&value| {
                let whole = (value * unit).round();
                let exact = whole.abs() < LARGEST_WHOLE && whole / unit == value;
                exact.then(|| whole as i64 - std::mem::replace(&mut before, whole as i64))
            });
            Some(Column::Steps(decimals, steps.collect::<Option<_>>()?))
        };
        (0..=MOST_DECIMALS).find_map(steps).unwrap_or(Column::Exact(values))
    }

    fn values(self) -> Vec<f64> {
        match self {
            Column::Exact(values) => values,
            Column::Steps(decimals, steps) => {
                let unit = 10f64.powi(decimals.into());
                let mut whole = 0i64;
                let values = steps.into_iter().map(|step| {
                    whole = whole.wrapping_add(step);
                    whole as f64 / unit
                });
                values.collect()
            }
        }
    }
}

/// The length of each record, then a column for each place in them. A lone record is not worth deflating.
pub(super) fn pack(records: &[Record]) -> Result<Vec<u8>> {
    let row = |record: &Record| {
        let head: [f64; HEAD] = [record.origin.0.into(), record.batch as f64, record.time as f64, record.shape as f64];
        [&head[..], &record.numbers].concat()
    };
    let rows: Vec<Vec<f64>> = records.iter().map(row).collect();
    let lengths: Vec<usize> = rows.iter().map(Vec::len).collect();
    let places = 0..lengths.iter().copied().max().unwrap_or(0);
    let columns = places.map(|place| Column::new(rows.iter().filter_map(|row| row.get(place).copied()).collect()));
    let plain = postcard::to_stdvec(&(&lengths, columns.collect::<Vec<_>>()))?;
    if records.len() == 1 {
        return Ok(plain);
    }
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::default());
    packer.write_all(&plain)?;
    Ok(packer.finish()?)
}

pub(super) fn unpack(count: usize, bytes: &[u8]) -> Option<Vec<Record>> {
    let mut inflated = Vec::new();
    if count > 1 {
        DeflateDecoder::new(bytes).read_to_end(&mut inflated).ok()?;
    }
    let plain = if count > 1 { &inflated } else { bytes };
    let (lengths, columns): (Vec<usize>, Vec<Column>) = postcard::from_bytes(plain).ok()?;
    let mut columns: Vec<_> = columns.into_iter().map(|column| column.values().into_iter()).collect();
    let record = |length: usize| {
        let row: Vec<f64> = columns.get_mut(..length)?.iter_mut().map(Iterator::next).collect::<Option<_>>()?;
        let (&[origin, batch, time, shape], numbers) = row.split_first_chunk::<HEAD>()?;
        let origin = Day(origin as i32);
        Some(Record { origin, batch: batch as i64, time: time as i64, shape: shape as i64, numbers: numbers.into() })
    };
    lengths.into_iter().map(record).collect()
}
