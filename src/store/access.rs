//! Sharing a store's files between users.
//!
//! SQLite keeps a log and its index beside the store. Whoever opens the store first creates them, with the store's
//! permissions of that moment, and whoever closes it last removes them.

use std::ffi::CString;
use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, chown};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::sibling;

/// The bytes of a database that SQLite locks to read it: https://sqlite.org/lockingv3.html
const SHARED_FIRST: i64 = 0x4000_0002;
const SHARED_SIZE: i64 = 510;

/// Several times as long as a console or a watcher takes to call `share_log`.
const SHARED_WITHIN: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(25);

/// Keeps the last writer from removing the log. A viewer that found it gone between looking and opening would create
/// it anew as its own, and no one else could write to the store again.
pub(super) struct ViewerLock {
    _file: File,
}

impl ViewerLock {
    pub fn take(store: &Path) -> io::Result<ViewerLock> {
        let file = File::open(store)?;
        // SAFETY: `flock` is plain numbers, for which zero is valid.
        let mut range: libc::flock = unsafe { std::mem::zeroed() };
        range.l_type = libc::F_RDLCK as _;
        range.l_whence = libc::SEEK_SET as _;
        range.l_start = SHARED_FIRST;
        range.l_len = SHARED_SIZE;
        // SAFETY: the file is open and `range` outlives the call. This kind of lock belongs to the open file, so the
        // process's other connections cannot drop it.
        match unsafe { libc::fcntl(file.as_raw_fd(), libc::F_OFD_SETLKW, &range) } {
            0 => Ok(ViewerLock { _file: file }),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

fn log_files(store: &Path) -> [PathBuf; 2] {
    ["-wal", "-shm"].map(|suffix| sibling(store, suffix))
}

pub(super) fn may_write(store: &Path) -> bool {
    let may_create_log = store.parent().is_some_and(|folder| allowed(folder, libc::W_OK));
    allowed(store, libc::W_OK) && (may_create_log || sibling(store, "-wal").exists())
}

/// Gives the log the store's group and permissions. Only the log's owner can, so a failure is left to them.
pub(super) fn share_log(store: &Path) {
    let Ok(wanted) = fs::metadata(store) else { return };
    for path in log_files(store) {
        let Ok(found) = fs::symlink_metadata(&path) else { continue };
        if found.is_file() && (found.mode(), found.gid()) != (wanted.mode(), wanted.gid()) {
            _ = chown(&path, None, Some(wanted.gid())).and_then(|()| fs::set_permissions(&path, wanted.permissions()));
        }
    }
}

/// Just after a store is shared, waits for the process that holds its log to share that too.
pub(super) fn await_log(store: &Path, read_only: bool) {
    let needed = if read_only { libc::R_OK } else { libc::R_OK | libc::W_OK };
    let barred = || log_files(store).iter().any(|path| path.exists() && !allowed(path, needed));
    let started = Instant::now();
    while barred() && started.elapsed() < SHARED_WITHIN {
        share_log(store);
        std::thread::sleep(RETRY);
    }
}

/// Asks without opening the file: closing it again would drop the locks of this process's other connections.
fn allowed(path: &Path, mode: libc::c_int) -> bool {
    // SAFETY: the pointer is to a NUL-terminated string that outlives the call.
    CString::new(path.as_os_str().as_bytes()).is_ok_and(|name| unsafe { libc::access(name.as_ptr(), mode) == 0 })
}
