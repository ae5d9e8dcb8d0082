//! Which files of a folder a writer still holds open.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use anyhow::Result;
use foldhash::HashSet;
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

pub(super) struct Writers {
    /// The real path.
    pub folder: PathBuf,
    identity: (u64, u64),
    /// The folder has been removed or moved away, though another may have its path and even its number by now.
    gone: bool,
    open: HashSet<PathBuf>,
    notices: Receiver<notify::Result<Event>>,
    _watcher: RecommendedWatcher,
}

fn identity(folder: &Path) -> Result<(u64, u64)> {
    let about = fs::metadata(folder)?;
    Ok((about.dev(), about.ino()))
}

impl Writers {
    pub fn of(folder: &Path) -> Result<Writers> {
        let folder = folder.canonicalize()?;
        let identity = identity(&folder)?;
        let (notice, notices) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(notice)?;
        watcher.watch(&folder, RecursiveMode::Recursive)?;
        Ok(Writers { open: already_open(&folder), folder, identity, gone: false, notices, _watcher: watcher })
    }

    /// Notices are about the folder itself, so they stop when another takes its place.
    pub fn follow(&mut self, path: &Path) -> Result<()> {
        self.hear();
        if self.gone || path.canonicalize()? != self.folder || identity(path)? != self.identity {
            *self = Writers::of(path)?;
        }
        Ok(())
    }

    pub fn hold(&mut self, file: &Path) -> bool {
        self.hear();
        self.open.contains(file)
    }

    fn hear(&mut self) {
        for Event { kind, paths, .. } in self.notices.try_iter().flatten() {
            match kind {
                // Only Linux also tells when a file is closed.
                EventKind::Modify(ModifyKind::Data(_)) if cfg!(target_os = "linux") => self.open.extend(paths),
                EventKind::Access(AccessKind::Close(AccessMode::Write)) => {
                    paths.iter().for_each(|path| _ = self.open.remove(path));
                }
                EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => {
                    self.gone |= paths.contains(&self.folder);
                    // A file that is renamed while it is written is still being written.
                    let was_open = paths.iter().filter(|path| self.open.remove(*path)).count() > 0;
                    if was_open || paths.iter().any(|path| path.is_dir()) {
                        self.open.extend(already_open(&self.folder));
                    }
                }
                _ => {}
            }
        }
    }
}

/// The files that were opened before there was anyone to notice. Linux lists them, of the processes that this user may
/// see, as links that are writable if the file was opened so.
fn already_open(folder: &Path) -> HashSet<PathBuf> {
    let listed = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
    let links = listed("/proc".into()).flat_map(|process| listed(process.path().join("fd")));
    let written = links.filter(|link| link.metadata().is_ok_and(|about| about.mode() & 0o200 != 0));
    written.filter_map(|link| fs::read_link(link.path()).ok()).filter(|file| file.starts_with(folder)).collect()
}
