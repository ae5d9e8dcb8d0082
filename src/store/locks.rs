//! One process at a time does each job. The system frees the lock of a process that dies.

use std::fs::{self, File, OpenOptions, Permissions, TryLockError};
use std::io::ErrorKind;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{Store, sibling};
use crate::catalogue::say;

const RETRY: Duration = Duration::from_millis(25);

pub struct JobLock {
    path: PathBuf,
    _file: File,
}

impl Store {
    /// Waits for the lock called `name`, until `give_up` says otherwise.
    pub fn lock(&self, name: &str, give_up: impl Fn() -> bool) -> Result<JobLock> {
        let path = sibling(&self.path, &format!("-{}.lock", name.to_lowercase()));
        loop {
            let file = match OpenOptions::new().write(true).create_new(true).open(&path) {
                // The file is empty, and whoever shares the store must be able to wait on it.
                Ok(file) => file.set_permissions(Permissions::from_mode(0o644)).map(|()| file).ok(),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => File::open(&path).ok(),
                Err(error) => return Err(error).with_context(|| say!(store_cannot_write, path)),
            };
            if let Some(file) = file {
                match file.try_lock() {
                    // The last holder may have removed the file since it was opened.
                    Ok(()) if fs::metadata(&path).ok().map(|now| now.ino()) == Some(file.metadata()?.ino()) => {
                        return Ok(JobLock { path, _file: file });
                    }
                    Ok(()) | Err(TryLockError::WouldBlock) => {}
                    Err(TryLockError::Error(error)) => return Err(error.into()),
                }
            }
            ensure!(!give_up(), say!(reason_cancelled));
            std::thread::sleep(RETRY);
        }
    }
}

impl Drop for JobLock {
    fn drop(&mut self) {
        // A file that stays behind is harmless.
        let _ = fs::remove_file(&self.path);
    }
}
