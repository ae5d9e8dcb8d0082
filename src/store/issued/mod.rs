//! Forecasts as they were issued. They are facts: their packing may change, and what they said never does.

mod packing;

use std::collections::hash_map::Entry;

use anyhow::{Context, Result};
use foldhash::HashMap;
use rusqlite::params;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::packing::Record;
use super::{BatchId, Store};
use crate::catalogue::say;
use crate::market::{Day, SeriesId};

/// A series' newest forecasts have a row each. When there are this many they join its last pack, up to `PACK_SIZE`.
const PACKED_AFTER: usize = 8;
const PACK_SIZE: usize = 128;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Issued<T> {
    pub origin: Day,
    /// The newest batch that the forecast knew of.
    pub batch: BatchId,
    /// Seconds since 1970.
    pub time: i64,
    pub forecast: T,
}

impl Store {
    /// A forecast that repeats the last one for its series and origin is not kept again. Each digit costs room, so
    /// round the figures to those that mean something.
    pub fn issue<T: Serialize>(&self, kind: &str, batch: BatchId, forecasts: &[(SeriesId, Day, T)]) -> Result<()> {
        let transaction = self.begin()?;
        let time = chrono::Utc::now().timestamp();
        for &(series, origin, ref forecast) in forecasts {
            let record = self.record(origin, batch, time, &serde_json::to_string(forecast)?)?;
            let mut earlier = self.records(kind, series, origin)?;
            earlier.retain(|earlier| earlier.origin == origin);
            let repeats =
                earlier.last().is_some_and(|last| last.shape == record.shape && last.numbers == record.numbers);
            if !repeats && earlier.iter().all(|earlier| earlier.batch != batch) {
                self.insert_forecasts(kind, series, &[record])?;
                self.pack_forecasts(kind, series)?;
            }
        }
        Ok(transaction.commit()?)
    }

    /// By origin, then oldest first.
    pub fn issued<T: DeserializeOwned>(&self, kind: &str, series: SeriesId) -> Result<Vec<Issued<T>>> {
        let mut shapes: HashMap<i64, Value> = HashMap::default();
        let mut issued = Vec::new();
        for Record { origin, batch, time, shape, numbers } in self.records(kind, series, Day(i32::MIN))? {
            let mut forecast = match shapes.entry(shape) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(new) => {
                    let text: Option<String> = self.value("SELECT shape FROM forecast_shapes WHERE id = ?", [shape])?;
                    new.insert(serde_json::from_str(&text.with_context(|| say!(store_bytes_damaged))?)?).clone()
                }
            };
            packing::put_numbers(&mut forecast, &mut numbers.into_iter());
            issued.push(Issued { origin, batch, time, forecast: serde_json::from_value(forecast)? });
        }
        Ok(issued)
    }

    pub(super) fn record(&self, origin: Day, batch: BatchId, time: i64, json: &str) -> Result<Record> {
        let mut shape: Value = serde_json::from_str(json)?;
        let mut numbers = Vec::new();
        packing::take_numbers(&mut shape, &mut numbers);
        let shape = shape.to_string();
        self.execute("INSERT OR IGNORE INTO forecast_shapes VALUES (NULL, ?)", [&shape])?;
        let shape = self.value("SELECT id FROM forecast_shapes WHERE shape = ?", [&shape])?.unwrap_or_default();
        Ok(Record { origin, batch, time, shape, numbers })
    }

    /// At least those from the origin `since` on; by origin, then oldest first.
    fn records(&self, kind: &str, series: SeriesId, since: Day) -> Result<Vec<Record>> {
        let sql = "SELECT count, packed FROM forecasts WHERE kind = ? AND series = ? AND last_origin >= ?";
        self.unpacked(sql, params![kind, series, since.0])
    }

    fn unpacked(&self, sql: &str, params: impl rusqlite::Params) -> Result<Vec<Record>> {
        let packs = self.rows(sql, params, |row| {
            packing::unpack(row.get::<_, u32>(0)? as usize, row.get_ref(1)?.as_blob()?)
                .with_context(|| say!(store_bytes_damaged))
        })?;
        let mut records: Vec<Record> = packs.into_iter().flatten().collect();
        records.sort_by_key(|record| (record.origin, record.batch));
        Ok(records)
    }

    pub(super) fn insert_forecasts(&self, kind: &str, series: SeriesId, records: &[Record]) -> Result<()> {
        for pack in records.chunks(PACK_SIZE) {
            let last_origin = pack.iter().map(|record| record.origin.0).max();
            let row = params![kind, series, pack.len() as i64, last_origin, packing::pack(pack)?];
            self.execute("INSERT INTO forecasts VALUES (NULL, ?, ?, ?, ?, ?)", row)?;
        }
        Ok(())
    }

    fn pack_forecasts(&self, kind: &str, series: SeriesId) -> Result<()> {
        const UNFILLED: &str = "FROM forecasts WHERE kind = ? AND series = ? AND count < ?";
        let unfilled = params![kind, series, PACK_SIZE as i64];
        if self.value::<i64>(&format!("SELECT count(*) {UNFILLED}"), unfilled)? > Some(PACKED_AFTER as i64) {
            let records = self.unpacked(&format!("SELECT count, packed {UNFILLED}"), unfilled)?;
            self.execute(&format!("DELETE {UNFILLED}"), unfilled)?;
            self.insert_forecasts(kind, series, &records)?;
        }
        Ok(())
    }
}
