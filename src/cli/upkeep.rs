//! Looking after the store: results, batches, settings, backups and checks.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::output::{Output, note, say};
use crate::jobs::{JobState, Work, all_jobs, ledger, settings};
use crate::market::words::counted;
use crate::store::BatchId;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Recompute whatever is stale
    Update {
        /// Throw the stored results away first
        #[arg(long)]
        afresh: bool,
    },
    /// List the background jobs, with their state and errors
    Jobs(Output),
    /// List the batches, newest first, or the rows that one skipped
    Batches {
        batch: Option<BatchId>,
        #[command(flatten)]
        output: Output,
    },
    /// Undo a batch, by default your newest; undoing an undo redoes it
    Undo { batch: Option<BatchId> },
    /// List the settings that change results, or change one for everyone
    Settings {
        name: Option<String>,
        #[arg(allow_hyphen_values = true)]
        value: Option<String>,
        /// Return the setting to its default
        #[arg(long, requires = "name", conflicts_with = "value")]
        reset: bool,
        #[command(flatten)]
        output: Output,
    },
    /// Copy the store to a new file, even while it is in use
    Backup { file: PathBuf },
    /// Read the whole store and report any damage
    Check,
}

pub fn run(command: Command, work: &Work) -> Result<()> {
    let store = work.store;
    match command {
        Command::Update { afresh } => {
            if afresh {
                store.clear_results()?;
            }
            update(work)
        }
        Command::Jobs(output) => output.table(&ledger::jobs_table(store)?),
        Command::Batches { batch: Some(batch), output } => output.table(&ledger::skipped_table(store, batch)?),
        Command::Batches { batch: None, output } => {
            output.table(&ledger::batches_table(&store.batches()?).without(if output.for_reading() {
                &["uid"][..]
            } else {
                &[]
            }))
        }
        Command::Undo { batch } => {
            let undo = store.undo(batch)?;
            say(format!("{}\nTo bring it back: cropdesk undo {}", undo.note, undo.id))
        }
        Command::Settings { name: None, output, .. } => output.table(&settings::table(store)?),
        Command::Settings { name: Some(name), value, reset, .. } => {
            if reset || value.is_some() {
                settings::set(store, &name, value.as_deref())?;
            }
            say(settings::find(&name)?.text(store)?)
        }
        Command::Backup { file } => {
            store.backup(&file)?;
            say(format!("Copied the store to {}", file.display()))
        }
        Command::Check => {
            let faults = store.check()?;
            faults.iter().for_each(note);
            ensure!(faults.is_empty(), "the store is damaged ({}); restore a backup", counted(faults.len(), "fault"));
            let series = store.all_summaries()?;
            let quotes = counted(series.iter().map(|series| series.quotes).sum(), "quote");
            say(format!("ok: {quotes} in {}", counted(series.len(), "series")))
        }
    }
}

/// One job's failure does not stop the others.
fn update(work: &Work) -> Result<()> {
    let (mut ran, mut failed) = (0, 0);
    for job in all_jobs() {
        if job.state(work.store)? != JobState::Current {
            let started = Instant::now();
            ran += 1;
            match work.update(job) {
                Ok(()) => say(format!("{}: {:.2} s", job.id, started.elapsed().as_secs_f64()))?,
                Err(error) => {
                    failed += 1;
                    note(format!("{}: {error:#}", job.id));
                }
            }
        }
    }
    ensure!(failed == 0, "{} failed", counted(failed, "job"));
    if ran == 0 { say("Everything is up to date.") } else { Ok(()) }
}
