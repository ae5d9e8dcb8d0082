//! The store's own records as tables.

use anyhow::Result;

use super::{JobState, job_states};
use crate::catalogue::{label, say};
use crate::export::prices::exact_price;
use crate::export::{Cell, Table, Tone, column};
use crate::market::{Day, Quote, SeriesId};
use crate::store::exchange::{Office, fingerprint};
use crate::store::{Batch, BatchId, Effect, Store, Verdict, Version};
use crate::wording::store::local_time;

fn undone(batch: &Batch) -> Option<Cell> {
    (!batch.live).then_some(Cell::Term("undone", label!(store_undone), Tone::Warning))
}

pub fn verdict_cell(verdict: Verdict) -> Cell {
    let tone = if verdict == Verdict::Excluded { Tone::Warning } else { Tone::Accent };
    Cell::Term(verdict.code(), verdict.label(), tone)
}

pub fn batches_table(batches: &[Batch], with_uid: bool) -> Table {
    Table::of(batches)
        .column(column!("batch", data_batch), |batch| Cell::Count(batch.id))
        .column(column!(time), |batch| local_time(batch.time))
        .column(column!(user), |batch| batch.user.clone())
        .column(column!(kind), |batch| batch.kind.clone())
        .column(column!(source), |batch| batch.source.clone())
        .column(column!("note", data_note), |batch| batch.note.to_string())
        .column(column!(state), |batch| undone(batch))
        .column_if(with_uid, column!("uid", data_uid), |batch| format!("{:016x}", batch.uid))
        .done()
}

pub fn skipped_table(store: &Store, batch: BatchId) -> Result<Table> {
    store.batch(batch)?;
    Ok(Table::of(store.skipped(batch)?)
        .column(column!("line", data_line), |row| row.line as usize)
        .column(column!(reason), |row| row.reason.to_string())
        .done())
}

/// A row of a quote's history.
struct Said<'a> {
    batch: &'a Batch,
    source: String,
    state: Option<Cell>,
    quote: Option<Quote>,
}

fn state(version: &Version) -> Option<Cell> {
    let overruled = version.effect == Some(Effect::Overruled);
    undone(&version.batch)
        .or(version.verdict.map(verdict_cell))
        .or(version.quote.is_none().then_some(Cell::Term("withdrawn", label!(store_withdrawn), Tone::Plain)))
        .or(overruled.then_some(Cell::Term("overruled", label!(store_overruled), Tone::Dim)))
}

/// Every value that one quote has had, oldest first, each followed by the rows that were averaged into it.
pub fn history_table(store: &Store, series: SeriesId, day: Day) -> Result<Table> {
    let versions = store.versions(series, day)?;
    let mut rows = Vec::new();
    for version in &versions {
        let batch = &version.batch;
        rows.push(Said { batch, source: batch.source.clone(), state: state(version), quote: version.quote });
        rows.extend(version.rows.iter().map(|row| Said {
            batch,
            source: say!(data_line_number, line = row.line),
            state: Some(Cell::Term("averaged", label!(store_averaged), Tone::Plain)),
            quote: Some(row.quote),
        }));
    }
    Ok(Table::of(rows)
        .column(column!("batch", data_batch), |row| Cell::Count(row.batch.id))
        .column(column!(time), |row| local_time(row.batch.time))
        .column(column!(user), |row| row.batch.user.clone())
        .column(column!(source), |row| row.source.clone())
        .column(column!(state), |row| row.state.clone())
        .column(column!(date), |_| day)
        .column(column!(price), |row| row.quote.map(|quote| exact_price(quote.price)))
        .column(column!(low), |row| row.quote.and_then(|quote| quote.low).map(exact_price))
        .column(column!(high), |row| row.quote.and_then(|quote| quote.high).map(exact_price))
        .column(column!(volume), |row| row.quote.and_then(|quote| quote.volume).map(|volume| Cell::Number(volume, 0)))
        .done())
}

pub fn jobs_table(store: &Store) -> Result<Table> {
    Ok(Table::of(job_states(store)?)
        .column(column!("job", data_job), |(job, _)| Cell::Term(job.id, job.label, Tone::Plain))
        .column(column!(state), |(_, state)| match state {
            JobState::Current => Cell::Term("current", label!(data_job_current), Tone::Plain),
            JobState::Stale => Cell::Term("waiting", label!(data_job_waiting), Tone::Plain),
            JobState::Failed(_) => Cell::Term("failed", label!(data_job_failed), Tone::Warning),
        })
        .column(column!("error", data_error), |(_, state)| match state {
            JobState::Failed(error) => Some(error.clone()),
            JobState::Current | JobState::Stale => None,
        })
        .done())
}

pub fn offices_table(offices: &[Office], with_keys: bool) -> Table {
    Table::of(offices)
        .column(column!("office", data_office), |office| office.name.clone())
        .column(column!("heard", data_heard), |office| office.heard.map(local_time))
        .column(column!("sent", data_sent), |office| office.sent.map(local_time))
        .column(column!(state), |office| office.gap.then_some(Cell::Term("gap", label!(data_gap), Tone::Warning)))
        .column_if(with_keys, column!("key", data_key), |office| office.key.as_ref().map(fingerprint))
        .done()
}
