//! `send`, `receive` and `offices`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::{self, Output, Usage, note};
use crate::catalogue::{list, say};
use crate::export::{Readers, save};
use crate::import::Input;
use crate::jobs::exchange::{self, Sent};
use crate::jobs::{Work, records};
use crate::market::fold;
use crate::market::words::one_of;
use crate::store::exchange::{Extra, Receiver, Reception, Selection, Since, fingerprint};
use crate::store::{BatchId, Store};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write this store's changes to a small signed file, for another office to receive
    Send(SendArgs),
    /// Take in change files, in any order and any number of times
    Receive(ReceiveArgs),
    /// List the offices that this store exchanges with, and the files that wait to be accepted
    Offices {
        /// Name this store, in the files that it sends
        #[arg(long, value_name = "NAME")]
        call_me: Option<String>,
        /// Stop accepting an office's files unattended, and forget what it has been sent
        #[arg(long, value_name = "NAME")]
        forget: Option<String>,
        #[command(flatten)]
        output: Output,
    },
}

#[derive(clap::Args)]
pub struct SendArgs {
    /// - is standard output
    file: PathBuf,
    /// Only what this office has not been sent, and did not send here itself
    #[arg(long, value_name = "NAME")]
    to: Option<String>,
    /// Only this market, or those with this in their names
    #[arg(long, value_name = "FILTER")]
    market: Option<String>,
    /// Only the batches after this one; `last` goes on from your last send [default: all]
    #[arg(long, value_name = "BATCH", value_parser = start)]
    since: Option<Start>,
    /// Send these as well as quotes; edits are renames, merges and hidings
    #[arg(long, value_name = "WHAT", value_delimiter = ',', value_parser = extra())]
    with: Vec<Extra>,
    /// Send everything that can travel
    #[arg(long, conflicts_with = "with")]
    all: bool,
}

#[derive(clap::Args)]
pub struct ReceiveArgs {
    /// From `cropdesk send`; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<Input>,
    /// Know the sender by this name from now on
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    /// Take a file even if its sender's clock was wrong
    #[arg(long)]
    accept: bool,
    /// Say what would happen, and change nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Clone, Copy)]
enum Start {
    Last,
    Batch(BatchId),
}

fn extra() -> impl TypedValueParser<Value = Extra> {
    PossibleValuesParser::new(Extra::ALL.map(Extra::name)).try_map(|name| one_of(&name, &Extra::ALL, Extra::name))
}

fn start(text: &str) -> Result<Start, String> {
    if text == "last" {
        return Ok(Start::Last);
    }
    text.parse::<u32>().map(|id| Start::Batch(id.into())).map_err(|_| say!(exchange_since_what))
}

pub fn run(command: Command, work: &Work) -> Result<()> {
    let store = work.store;
    match command {
        Command::Send(args) => send(args, store),
        Command::Receive(args) => receive(args, store),
        Command::Offices { call_me, forget, output } => {
            call_me.map(|name| store.set_office_name(&name)).transpose()?;
            forget.map(|name| store.forget_office(&name)).transpose()?;
            offices(output, store)
        }
    }
}

fn send(args: SendArgs, store: &Store) -> Result<()> {
    let SendArgs { file, to, market, since, with, all } = args;
    let undelivered = || anyhow::Ok(exchange::undelivered_since(store, &file, to.as_deref())?.unwrap_or(BatchId::MAX));
    let since = match (since, &to) {
        (Some(Start::Batch(batch)), _) => {
            ensure!(batch <= store.revision()?, say!(store_no_batch, batch));
            Since::Batch(batch)
        }
        (_, Some(_)) => Since::SentOr(undelivered()?),
        (Some(Start::Last), None) => Since::Batch(exchange::last_sent(store)?.min(undelivered()?)),
        (None, None) => Since::Batch(0),
    };
    if let Some(to) = &to {
        warn_of_new_name(to, store)?;
    }
    let selection = Selection { to, market, extras: if all { Extra::ALL.into() } else { with }, since };
    let piped = file == Path::new("-");
    let deliver = |bytes: &[u8]| if piped { pipe(bytes) } else { write(&file, bytes) };
    let Sent { contents, bytes, newest } = exchange::send(store, &selection, deliver)?;
    let contents = contents.to_string();
    let said = match &selection.to {
        Some(office) => say!(exchange_sent_to, contents, bytes, office),
        None => say!(exchange_sent, contents, bytes, newest),
    };
    if piped {
        note(said);
        return Ok(());
    }
    output::say(say!(store_about_file, file, said))
}

/// An office under a second name would be sent its own batches.
fn warn_of_new_name(to: &str, store: &Store) -> Result<()> {
    let offices = store.offices()?;
    let heard: Vec<&str> =
        offices.iter().filter(|office| office.heard.is_some()).map(|office| office.name.as_str()).collect();
    if !heard.is_empty() && offices.iter().all(|office| fold(&office.name) != fold(to)) {
        note(say!(exchange_new_name, name = to, others = list(heard)));
    }
    Ok(())
}

/// One file's failure does not stop the others.
fn receive(args: ReceiveArgs, store: &Store) -> Result<()> {
    let ReceiveArgs { files, from, accept, dry_run } = args;
    let receiver = if accept { Receiver::Forewarned } else { Receiver::Person };
    let reception = Reception { receiver, from, dry_run };
    let mut refused = 0usize;
    for input in &files {
        let file = input.to_string();
        match exchange::receive(store, input, &reception).with_context(|| say!(exchange_cannot_receive, file)) {
            Ok(received) if dry_run => output::say(say!(exchange_dry_run, file, said = received.sentence()))?,
            Ok(received) => output::say(say!(store_about_file, file, said = received.sentence()))?,
            Err(error) if files.len() == 1 => return Err(error),
            Err(error) => {
                note(format!("cropdesk: {error:#}"));
                refused += 1;
            }
        }
    }
    ensure!(refused == 0, say!(exchange_refused, refused, files = files.len()));
    Ok(())
}

fn offices(output: Output, store: &Store) -> Result<()> {
    let name = store.office_name()?;
    output.words(match store.public_key()? {
        Some(key) => say!(exchange_own_office, name, key = fingerprint(&key)),
        None => say!(exchange_own_office_unsigned, name),
    })?;
    for (file, hold) in store.held_files()? {
        output.words(say!(store_about_file, file, said = hold.to_string()))?;
    }
    output.table(&records::offices_table(&store.offices()?, true))
}

fn pipe(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    ensure!(!out.is_terminal(), Usage(say!(exchange_not_text)));
    out.write_all(bytes)?;
    Ok(out.flush()?)
}

/// Replaces an earlier change file, and nothing else.
fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if let Ok(found) = path.metadata() {
        let replaceable = found.is_file() && (found.len() == 0 || exchange::is_change_file(path));
        ensure!(replaceable, say!(exchange_would_replace, path));
    }
    save(path, bytes, Readers::Owner)
}
