//! `send` and `receive`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use super::output::{Usage, note, say};
use crate::export::{Readers, save};
use crate::import::Input;
use crate::jobs::{Work, exchange};
use crate::market::words::counted;
use crate::store::BatchId;
use crate::store::exchange::Extra;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write this store's changes to a small file, for another office to receive
    Send {
        /// - is standard output
        file: PathBuf,
        /// Only the batches after this one; `last` goes on from your last send [default: all]
        #[arg(long, value_name = "BATCH", value_parser = since)]
        since: Option<Since>,
        /// Send these as well as quotes
        #[arg(long, value_name = "WHAT", value_delimiter = ',')]
        with: Vec<Extra>,
        /// Send everything that can travel
        #[arg(long, conflicts_with = "with")]
        all: bool,
    },
    /// Take in change files, in any order and any number of times
    Receive {
        /// From `cropdesk send`; - is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<Input>,
        /// Say what would happen, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
}

#[derive(Clone, Copy)]
pub enum Since {
    Last,
    Batch(BatchId),
}

fn since(text: &str) -> Result<Since, &'static str> {
    if text == "last" {
        return Ok(Since::Last);
    }
    text.parse::<u32>().map(|id| Since::Batch(id.into())).map_err(|_| "give a number from `cropdesk batches`, or last")
}

pub fn run(command: Command, work: &Work) -> Result<()> {
    match command {
        Command::Send { file, since, with, all } => {
            let since = match since {
                Some(Since::Last) => exchange::last_sent(work.store, file.is_file().then_some(&file))?,
                Some(Since::Batch(id)) => id,
                None => 0,
            };
            let extras = if all { Extra::value_variants() } else { &with };
            let piped = file == Path::new("-");
            let deliver = |bytes: &[u8]| if piped { pipe(bytes) } else { write(&file, bytes) };
            let (contents, newest) = exchange::send(work.store, since, extras, deliver)?;
            let said = format!("{contents}. Next time, --since {newest} or --since last sends only what is newer.");
            if piped {
                note(said);
                return Ok(());
            }
            say(format!("{}: {said}", file.display()))
        }
        Command::Receive { files, dry_run } => {
            let mut refused = 0;
            for file in &files {
                match exchange::read(file).and_then(|changes| work.store.receive(&changes, dry_run)) {
                    Ok(received) => {
                        say(format!("{file}: {}{}", received.sentence(), if dry_run { " (dry run)" } else { "" }))?
                    }
                    Err(error) if files.len() == 1 => return Err(error).context(format!("cannot receive {file}")),
                    Err(error) => {
                        note(format!("cropdesk: cannot receive {file}: {error:#}"));
                        refused += 1;
                    }
                }
            }
            ensure!(refused == 0, "refused {} of {}", refused, counted(files.len(), "file"));
            Ok(())
        }
    }
}

fn pipe(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    ensure!(!out.is_terminal(), Usage("a change file is not text; name a file, or pipe it".into()));
    out.write_all(bytes)?;
    Ok(out.flush()?)
}

/// Replaces an earlier change file, and nothing else.
fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if let Ok(found) = path.metadata() {
        ensure!(
            found.is_file() && (found.len() == 0 || exchange::is_change_file(path)),
            "{} exists and is not a change file; name another",
            path.display()
        );
    }
    save(path, bytes, Readers::Owner)
}
