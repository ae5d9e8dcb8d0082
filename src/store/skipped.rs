//! The rows that imports skipped.
//!
//! A growing file skips the same rows every day. Only its newest list is kept whole: each older one is rewritten as
//! stretches of the next, which costs a few bytes.

use anyhow::{Context, Result};
use foldhash::HashMap;
use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::{BatchId, Skipped, Store};
use crate::catalogue::say;
use crate::market::Skip;

/// How many rows of one file are kept.
pub(super) const SKIPPED_KEPT: usize = 100_000;
/// This many rows in a row find their place in the newer list.
const MATCHED_BY: usize = 4;

/// The lines since the row before, which stay the same when a file grows at its top, and the reason as it is stored.
type Row = (u32, String);

#[derive(Serialize, Deserialize)]
enum Piece {
    /// The lines since the row before, and the reason's place in the list of reasons.
    Row(u32, usize),
    /// A start and a length in the newer list.
    Shared(usize, usize),
}

fn pack(rows: &[Row], newer: &[Row]) -> Result<Vec<u8>> {
    let mut starts: HashMap<&[Row], usize> = HashMap::default();
    for (start, window) in newer.windows(MATCHED_BY).enumerate() {
        starts.entry(window).or_insert(start);
    }
    let mut reasons: Vec<&str> = Vec::new();
    let mut places: HashMap<&str, usize> = HashMap::default();
    let mut pieces = Vec::new();
    let mut rest = rows;
    let mut expected = 0;
    while let [(step, reason), ..] = rest {
        let found = rest.get(..MATCHED_BY).and_then(|window| starts.get(window)).copied();
        let length = |start: usize| newer.iter().skip(start).zip(rest).take_while(|(a, b)| a == b).count();
        let candidates = (expected..expected + 2 * MATCHED_BY).chain(found);
        match candidates.map(|start| (length(start), start)).max() {
            Some((length @ 2.., start)) => {
                pieces.push(Piece::Shared(start, length));
                rest = &rest[length..];
                expected = start + length;
            }
            _ => {
                let place = *places.entry(reason).or_insert_with(|| {
                    reasons.push(reason);
                    reasons.len() - 1
                });
                pieces.push(Piece::Row(*step, place));
                rest = &rest[1..];
            }
        }
    }
    Ok(postcard::to_stdvec(&(reasons, pieces))?)
}

fn unpack(bytes: &[u8], newer: &[Row]) -> Option<Vec<Row>> {
    let (reasons, pieces): (Vec<String>, Vec<Piece>) = postcard::from_bytes(bytes).ok()?;
    let mut rows = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Row(step, reason) => rows.push((step, reasons.get(reason)?.clone())),
            Piece::Shared(start, length) => rows.extend_from_slice(newer.get(start..)?.get(..length)?),
        }
    }
    Some(rows)
}

fn as_rows(skipped: &[Skipped]) -> Vec<Row> {
    let mut sorted: Vec<_> = skipped.iter().collect();
    sorted.sort_by_key(|row| row.line);
    let mut before = 0;
    sorted.into_iter().map(|row| (row.line - std::mem::replace(&mut before, row.line), row.reason.stored())).collect()
}

impl Store {
    /// In the order of their lines.
    pub fn skipped(&self, batch: BatchId) -> Result<Vec<Skipped>> {
        let mut line = 0;
        let rows = self.snapshot(|| self.skipped_rows(batch))?.into_iter().map(|(step, reason)| {
            line += step;
            Skipped { line, reason: Skip::from_stored(&reason) }
        });
        Ok(rows.collect())
    }

    fn skipped_rows(&self, batch: BatchId) -> Result<Vec<Row>> {
        let sql = "WITH RECURSIVE lists AS (
                       SELECT * FROM skip_lists WHERE batch = ?
                       UNION ALL SELECT s.* FROM skip_lists s JOIN lists ON s.batch = lists.newer)
                   SELECT rows FROM lists ORDER BY batch DESC";
        let lists = self.column::<Vec<u8>>(sql, [batch])?;
        lists.iter().try_fold(Vec::new(), |newer, list| unpack(list, &newer)).with_context(|| say!(store_bytes_damaged))
    }

    pub(super) fn insert_skipped(&self, batch: BatchId, skipped: &[Skipped]) -> Result<()> {
        if !skipped.is_empty() {
            self.execute("INSERT INTO skip_lists VALUES (?, NULL, ?)", params![batch, pack(&as_rows(skipped), &[])?])?;
        }
        Ok(())
    }

    /// Rewrites the list of `base` in terms of that of `batch`, if both have a whole one.
    pub(super) fn share_skipped(&self, base: BatchId, batch: BatchId) -> Result<()> {
        let whole = "SELECT 1 FROM skip_lists WHERE batch = ? AND newer IS NULL";
        if self.exists(whole, [base])? && self.exists(whole, [batch])? {
            let rows = pack(&self.skipped_rows(base)?, &self.skipped_rows(batch)?)?;
            self.execute("UPDATE skip_lists SET newer = ?, rows = ? WHERE batch = ?", params![batch, rows, base])?;
        }
        Ok(())
    }
}
