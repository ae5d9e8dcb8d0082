//! JSON Lines, and lists of records anywhere in a JSON document.

use std::fmt;
use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result};
use foldhash::HashMap;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::sheet::Sheet;
use super::text::Text;
use crate::import::limits::{ROW_BYTES, check_cell};

pub fn begins(head: &str) -> bool {
    let mut marks = head.chars().filter(|c| !c.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | '[' | ']' | '"')))
}

pub fn read(text: &Text) -> Result<Vec<Sheet>> {
    let head = text.head()?;
    let mut lines = head.lines().filter(|line| !line.trim().is_empty());
    let first = lines.next().and_then(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    let holds_list = |value: &serde_json::Value| value.is_array() || value.is_object();
    let lone_record = |value: &serde_json::Value| value.as_object().is_some_and(|map| !map.values().any(holds_list));
    if first.is_some_and(|first| lines.next().is_some() || lone_record(&first)) {
        return read_lines(text);
    }
    let mut sheets = Vec::new();
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(text.read()?));
    let lists = Lists { name: "records", sheets: &mut sheets };
    lists.deserialize(&mut json).and_then(|()| json.end()).context("cannot read the JSON")?;
    Ok(sheets)
}

fn read_lines(text: &Text) -> Result<Vec<Sheet>> {
    let mut records = Records::new("records", &[]);
    let mut reader = BufReader::new(text.read()?);
    let mut line = Vec::new();
    while reader.by_ref().take(ROW_BYTES).read_until(b'\n', &mut line)? > 0 {
        records.line += 1;
        if !line.trim_ascii().is_empty() {
            let mut json = serde_json::Deserializer::from_slice(&line);
            let read = records.record().deserialize(&mut json).and_then(|()| json.end());
            read.with_context(|| format!("line {} is not one whole JSON record", records.line))?;
        }
        line.clear();
    }
    Ok(vec![records.finish()])
}

/// A sheet in the making, with a column for each key met so far.
struct Records {
    sheet: Sheet,
    columns: HashMap<String, usize>,
    line: u32,
}

impl Records {
    fn new(name: &str, earlier: &[Sheet]) -> Records {
        Records { sheet: Sheet::new(name, earlier), columns: HashMap::default(), line: 0 }
    }

    fn record(&mut self) -> Field<'_> {
        Field { records: self, place: Place::Record }
    }

    fn finish(mut self) -> Sheet {
        let mut keys: Vec<_> = self.columns.into_iter().collect();
        keys.sort_by_key(|(_, column)| *column);
        self.sheet.keys = (!keys.is_empty()).then(|| keys.into_iter().map(|(key, _)| key).collect());
        self.sheet
    }
}

/// Walks a document and makes a sheet of each list.
struct Lists<'a> {
    name: &'a str,
    sheets: &'a mut Vec<Sheet>,
}

impl<'de> DeserializeSeed<'de> for Lists<'_> {
    type Value = ();
    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

macro_rules! pass_over {
    ($($visit:ident($($kind:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $kind)?) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for Lists<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of records")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            map.next_value_seed(Lists { name: &name, sheets: self.sheets })?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let mut records = Records::new(self.name, self.sheets);
        records.line = 1;
        while list.next_element_seed(records.record())?.is_some() {
            records.line += 1;
        }
        if records.sheet.filled > 0 {
            self.sheets.push(records.finish());
        }
        Ok(())
    }

    pass_over!(visit_str(&str), visit_f64(f64), visit_i64(i64), visit_u64(u64), visit_bool(bool), visit_unit());
}

enum Place {
    Record,
    /// The keys of nested objects are joined, so that {"price": {"min": 1}} gives "price min".
    Key(String),
    Position(usize),
    /// Inside a list within a record, which no column can hold.
    Nowhere,
}

/// A record, or one value in it.
struct Field<'a> {
    records: &'a mut Records,
    place: Place,
}

impl Field<'_> {
    fn put<E: Error>(self, value: impl fmt::Display, typed: bool) -> Result<(), E> {
        let Records { sheet, columns, line } = self.records;
        let column = match self.place {
            Place::Record | Place::Nowhere => return Ok(()),
            Place::Position(column) => column,
            Place::Key(key) => {
                let next = columns.len();
                check_cell(*line, next, key.len()).map_err(E::custom)?;
                *columns.entry(key).or_insert(next)
            }
        };
        sheet.put(*line, column, value, typed).map_err(E::custom)
    }
}

impl<'de> DeserializeSeed<'de> for Field<'_> {
    type Value = ();
    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Field<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a record")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            let place = match &self.place {
                Place::Record => Place::Key(key),
                Place::Key(outer) => Place::Key(format!("{outer} {key}")),
                Place::Position(_) | Place::Nowhere => Place::Nowhere,
            };
            map.next_value_seed(Field { records: self.records, place })?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        for column in 0.. {
            let place = if matches!(self.place, Place::Record) { Place::Position(column) } else { Place::Nowhere };
            if list.next_element_seed(Field { records: self.records, place })?.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<(), E> {
        self.put(value, false)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        self.put(value, true)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.put(value, true)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        self.put(value, true)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.put(value, false)
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.put("", false)
    }
}
