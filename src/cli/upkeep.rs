//! Looking after the store: results, batches, settings, backups and checks.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::output::{self, Output, note};
use crate::catalogue::say;
use crate::jobs::{JobState, Work, all_jobs, records, settings};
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
    /// Undo your last command, or any batch; undoing an undo redoes it
    Undo {
        /// A number from `cropdesk batches`
        batch: Option<BatchId>,
    },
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
        Command::Jobs(output) => output.table(&records::jobs_table(store)?),
        Command::Batches { batch: Some(batch), output } => output.table(&records::skipped_table(store, batch)?),
        Command::Batches { batch: None, output } => {
            output.table(&records::batches_table(&store.batches()?, !output.for_reading()))
        }
        Command::Undo { batch } => {
            let undone = store.undo(batch)?;
            let way_back = undone.undos.first().map(|undo| say!(store_way_back, batch = undo.id));
            undone.lines().into_iter().chain(way_back).try_for_each(output::say)
        }
        Command::Settings { name: None, output, .. } => output.table(&settings::table(store)?),
        Command::Settings { name: Some(name), value, reset, .. } => {
            if reset || value.is_some() {
                settings::set(store, &name, value.as_deref())?;
            }
            output::say(settings::find(&name)?.text(store)?)
        }
        Command::Backup { file } => {
            store.backup(&file)?;
            output::say(say!(store_backed_up, file))
        }
        Command::Check => {
            let faults = store.check()?;
            faults.iter().for_each(note);
            ensure!(faults.is_empty(), say!(store_check_failed, faults = faults.len()));
            let series = store.all_summaries()?;
            let quotes = series.iter().map(|series| series.quotes).sum::<usize>();
            output::say(say!(store_check_passed, quotes, series = series.len()))
        }
    }
}

/// One job's failure does not stop the others.
fn update(work: &Work) -> Result<()> {
    let mut ran = false;
    let mut failed = 0usize;
    for job in all_jobs() {
        if job.state(work.store)? != JobState::Current {
            let started = Instant::now();
            ran = true;
            match work.update(job) {
                Ok(()) => output::say(say!(
                    store_job_took,
                    job = job.label,
                    seconds = format!("{:.2}", started.elapsed().as_secs_f64())
                ))?,
                Err(error) => {
                    failed += 1;
                    note(format!("{}: {error:#}", job.label));
                }
            }
        }
    }
    ensure!(failed == 0, say!(store_jobs_failed, failed));
    if ran { Ok(()) } else { output::say(say!(store_up_to_date)) }
}
