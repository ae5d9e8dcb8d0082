//! Writing and reading change files.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::settings;
use crate::import::Input;
use crate::store::exchange::{Changes, Extra, MOST_BYTES, Received};
use crate::store::{BatchId, Store};

/// The preference that holds the newest batch at this user's last `send`.
const LAST_SENT: &str = "last sent";

/// By its first bytes, whatever its name.
pub fn is_change_file(path: &Path) -> bool {
    let mut head = Vec::new();
    File::open(path).and_then(|file| file.take(16).read_to_end(&mut head)).is_ok() && Changes::is_change_file(&head)
}

/// Where `--since last` goes on from. A file that is about to be `replaced` may never have been delivered, so its
/// batches are sent again.
pub fn last_sent(store: &Store, replaced: Option<&Path>) -> Result<BatchId> {
    let waiting = replaced.and_then(|path| read(&Input::new(path)).ok());
    let before = waiting.map(|changes| store.batch_before(&changes)).transpose()?.flatten();
    Ok(store.preference(LAST_SENT)?.unwrap_or(0).min(before.unwrap_or(BatchId::MAX)))
}

/// Hands the change file's bytes to `deliver`. Gives what it holds in words, and the batch that it goes up to.
pub fn send(
    store: &Store,
    since: BatchId,
    extras: &[Extra],
    deliver: impl FnOnce(&[u8]) -> Result<()>,
) -> Result<(String, BatchId)> {
    let (changes, newest) = store.snapshot(|| Ok((store.changes(since, extras)?, store.revision()?)))?;
    ensure!(since <= newest, "there is no batch {since}; `cropdesk batches` lists them");
    let bytes = changes.to_bytes()?;
    deliver(&bytes)?;
    if !store.read_only() {
        store.set_preference(LAST_SENT, &newest)?;
    }
    Ok((format!("{}, {}", changes.contents(), crate::market::words::counted(bytes.len(), "byte")), newest))
}

/// Checks the whole file before it writes anything.
pub fn read(input: &Input) -> Result<Changes> {
    let bytes = input.unpacked()?.head(MOST_BYTES as u64 + 1)?;
    ensure!(bytes.len() <= MOST_BYTES, "it is larger than a change file can be, {} MB", MOST_BYTES >> 20);
    let changes = Changes::from_bytes(&bytes)?;
    for (name, value) in changes.settings() {
        if let Ok(setting) = settings::find(&name) {
            setting.check(&value).with_context(|| format!("its value for {name} cannot be used here"))?;
        }
    }
    Ok(changes)
}

/// All of the file or none of it.
pub fn receive(store: &Store, input: &Input) -> Result<Received> {
    store.receive(&read(input)?, false)
}
