//! The keys that quotes are stored under.

use anyhow::{Context, Result};
use rusqlite::{Row, params};

use super::Store;
use crate::catalogue::say;
use crate::market::{SeriesId, SeriesKey};

pub(super) const KEY_FIELDS: &str = "s.product, s.variety, s.market, s.level, s.unit, s.currency, s.every";

/// From a row that starts with `KEY_FIELDS`.
pub(super) fn read_key(row: &Row) -> Result<SeriesKey> {
    Ok(SeriesKey {
        product: row.get(0)?,
        variety: row.get(1)?,
        market: row.get(2)?,
        level: row.get(3)?,
        unit: row.get(4)?,
        currency: row.get(5)?,
        every: row.get_ref(6)?.as_str()?.parse()?,
    })
}

impl Store {
    pub(super) fn find_series(&self, key: &SeriesKey) -> Result<Option<SeriesId>> {
        self.value("SELECT id FROM series WHERE identity = ?", [key.identity()])
    }

    pub(super) fn stored_key(&self, stored: SeriesId) -> Result<SeriesKey> {
        self.row(&format!("SELECT {KEY_FIELDS} FROM series s WHERE id = ?"), [stored], read_key)?
            .with_context(|| say!(series_gone))
    }

    pub(super) fn stored_keys(&self) -> Result<Vec<(SeriesId, SeriesKey)>> {
        let sql = format!("SELECT {KEY_FIELDS}, id FROM series s ORDER BY id");
        self.rows(&sql, [], |row| Ok((row.get(7)?, read_key(row)?)))
    }

    /// `clock` is that of the batch that names the key. The earliest batch's spelling stands, in whatever order
    /// batches arrive, unless it has been undone.
    pub(super) fn ensure_series(&self, key: &SeriesKey, clock: i64) -> Result<SeriesId> {
        let [product, variety, market, level, unit, currency, every] = key.parts();
        let identity = key.identity();
        self.execute(
            "INSERT INTO series VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE
             SET (product, variety, market, level, unit, currency, spelled) = (?2, ?3, ?4, ?5, ?6, ?7, ?9)
             WHERE ?9 < spelled OR NOT EXISTS (SELECT 1 FROM batches WHERE clock = spelled AND live)",
            params![identity, product, variety, market, level, unit, currency, every, clock],
        )?;
        self.value("SELECT id FROM series WHERE identity = ?", [identity])?.with_context(|| say!(series_gone))
    }
}
