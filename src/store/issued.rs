//! Forecasts as they were issued. They are facts: kept as JSON, and never rewritten.

use anyhow::Result;
use rusqlite::params;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{BatchId, Store};
use crate::market::{Day, SeriesId};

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
    /// A forecast that repeats the last one for its series and origin is not kept again.
    pub fn issue<T: Serialize>(&self, kind: &str, batch: BatchId, forecasts: &[(SeriesId, Day, T)]) -> Result<()> {
        let transaction = self.begin()?;
        let time = chrono::Utc::now().timestamp();
        for (series, origin, forecast) in forecasts {
            self.execute(
                "INSERT OR IGNORE INTO issued SELECT ?1, ?2, ?3, ?4, ?5, ?6 WHERE ?6 IS NOT (
                     SELECT forecast FROM issued WHERE (kind, series, origin) = (?1, ?2, ?3) ORDER BY batch DESC LIMIT 1)",
                params![kind, series, origin.0, batch, time, serde_json::to_string(forecast)?],
            )?;
        }
        Ok(transaction.commit()?)
    }

    /// By origin, then oldest first.
    pub fn issued<T: DeserializeOwned>(&self, kind: &str, series: SeriesId) -> Result<Vec<Issued<T>>> {
        let sql =
            "SELECT origin, batch, time, forecast FROM issued WHERE kind = ? AND series = ? ORDER BY origin, batch";
        self.rows(sql, params![kind, series], |row| {
            let forecast = serde_json::from_str(row.get_ref(3)?.as_str()?)?;
            Ok(Issued { origin: Day(row.get(0)?), batch: row.get(1)?, time: row.get(2)?, forecast })
        })
    }
}
