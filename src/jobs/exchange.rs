//! Writing and reading change files.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{settings, watch};
use crate::catalogue::say;
use crate::import::Input;
use crate::market::fold;
use crate::store::exchange::{Changes, Contents, MOST_BYTES, Received, Reception, Selection};
use crate::store::{BatchId, Store};

/// The preference that holds the newest batch at this user's last `send` to no office in particular.
const LAST_SENT: &str = "last sent";

pub struct Sent {
    pub contents: Contents,
    pub bytes: usize,
    /// The batch that the file goes up to.
    pub newest: BatchId,
}

/// By its first bytes, whatever its name.
pub fn is_change_file(path: &Path) -> bool {
    let mut head = Vec::new();
    File::open(path).and_then(|file| file.take(16).read_to_end(&mut head)).is_ok() && Changes::is_change_file(&head)
}

/// Where `--since last` goes on from.
pub fn last_sent(store: &Store) -> Result<BatchId> {
    Ok(store.preference(LAST_SENT)?.unwrap_or(0))
}

/// A file that is about to be replaced may never have been delivered, so its batches are sent again if it was for the
/// same office. Gives the batch before them.
pub fn undelivered_since(store: &Store, replaced: &Path, to: Option<&str>) -> Result<Option<BatchId>> {
    let waiting = replaced.is_file().then(|| read(&Input::new(replaced)).ok()).flatten();
    let waiting = waiting.filter(|changes| fold(changes.addressee()) == fold(to.unwrap_or_default()));
    Ok(waiting.map(|changes| store.batch_before(&changes)).transpose()?.flatten())
}

/// Hands the change file's bytes to `deliver`, and remembers them as sent only if that succeeds.
pub fn send(store: &Store, selection: &Selection, deliver: impl FnOnce(&[u8]) -> Result<()>) -> Result<Sent> {
    let (changes, newest) = store.snapshot(|| Ok((store.changes(selection)?, store.revision()?)))?;
    let bytes = store.sign(&changes)?;
    deliver(&bytes)?;
    match selection.to {
        _ if store.read_only() => {}
        Some(_) => store.note_sent(selection, newest)?,
        None if selection.market.is_none() => store.set_preference(LAST_SENT, &newest)?,
        None => {}
    }
    Ok(Sent { contents: changes.contents(), bytes: bytes.len(), newest })
}

/// Checks the whole file before anything is written.
fn read(input: &Input) -> Result<Changes> {
    let bytes = input.unpacked()?.head(MOST_BYTES as u64 + 1)?;
    ensure!(bytes.len() <= MOST_BYTES, say!(exchange_too_large, megabytes = MOST_BYTES >> 20));
    let changes = Changes::from_bytes(&bytes)?;
    for (name, value) in changes.settings() {
        if let Ok(setting) = settings::find(name) {
            setting.check(value).with_context(|| say!(exchange_unusable_setting, name))?;
        }
    }
    Ok(changes)
}

/// All of the file or none of it. A watched folder that was holding it holds it no longer.
pub fn receive(store: &Store, input: &Input, reception: &Reception) -> Result<Received> {
    let received = store.receive(&read(input)?, reception)?;
    if let Some(path) = input.path().filter(|path| path.is_file() && !reception.dry_run) {
        store.note_taken(watch::digest(path)?)?;
        store.set_held(path, None)?;
    }
    Ok(received)
}
