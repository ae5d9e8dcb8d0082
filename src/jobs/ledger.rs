//! The store's own records as tables.

use anyhow::Result;
use chrono::{DateTime, Local};

use super::{JobState, job_states};
use crate::export::prices::{QUOTE_FIELDS, quote_cells};
use crate::export::{Cell, Table, Tone};
use crate::market::{Day, SeriesId};
use crate::row;
use crate::store::{Batch, BatchId, Store};

/// Seconds since 1970, in the user's time zone.
pub fn local_time(seconds: i64) -> String {
    DateTime::from_timestamp(seconds, 0).unwrap_or_default().with_timezone(&Local).format("%Y-%m-%d %H:%M").to_string()
}

fn state(batch: &Batch) -> Cell {
    if batch.live { Cell::Empty } else { Cell::Toned("undone".into(), Tone::Warning) }
}

pub fn batches_table(batches: &[Batch]) -> Table {
    let rows = batches.iter().map(|batch| {
        let (id, uid, time) = (Cell::Count(batch.id), format!("{:016x}", batch.uid), local_time(batch.time));
        row![id, time, &batch.user, &batch.kind, &batch.source, &batch.note, state(batch), uid]
    });
    Table::new(["batch", "time", "user", "kind", "source", "note", "state", "uid"], rows)
}

pub fn skipped_table(store: &Store, batch: BatchId) -> Result<Table> {
    store.batch(batch)?;
    let rows = store.skipped(batch)?.into_iter().map(|skipped| row![skipped.line as usize, skipped.reason]);
    Ok(Table::new(["line", "reason"], rows))
}

/// Every value that one quote has had, oldest first, each followed by the rows that were averaged into it.
pub fn history_table(store: &Store, series: SeriesId, day: Day) -> Result<Table> {
    let mut rows = Vec::new();
    for version in store.versions(series, day)? {
        let batch = &version.batch;
        let head = |source: String, state: Cell| {
            row![Cell::Count(batch.id), local_time(batch.time), &batch.user, source, state]
        };
        let withdrawn = [day.into(), Cell::Empty, Cell::Empty, Cell::Empty, Cell::Empty];
        let state = if batch.live && version.quote.is_none() { "withdrawn".into() } else { state(batch) };
        rows.push(
            [head(batch.source.clone(), state), version.quote.as_ref().map_or(withdrawn, quote_cells).into()].concat(),
        );
        for averaged in version.rows {
            rows.push(
                [head(format!("line {}", averaged.line), "averaged".into()), quote_cells(&averaged.quote).into()]
                    .concat(),
            );
        }
    }
    Ok(Table::new(["batch", "time", "user", "source", "state"].into_iter().chain(QUOTE_FIELDS), rows))
}

pub fn jobs_table(store: &Store) -> Result<Table> {
    let rows = job_states(store)?.into_iter().map(|(job, state)| match state {
        JobState::Current => row![job.id, "current", Cell::Empty],
        JobState::Stale => row![job.id, "waiting", Cell::Empty],
        JobState::Failed(error) => row![job.id, Cell::Toned("failed".into(), Tone::Warning), error],
    });
    Ok(Table::new(["job", "state", "error"], rows))
}
