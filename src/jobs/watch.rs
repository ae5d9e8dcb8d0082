//! A folder whose files are imported once they are completely written.
//!
//! The folder is listed on a timer, which also works on a network share. The system's notices only tell which
//! files a writer still holds open.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use foldhash::{HashMap, HashSet};
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::import::{Kind, Request, import, sources};
use super::{Work, exchange, fingerprint, guarded};
use crate::analysis::Progress;
use crate::import::Input;
use crate::import::limits::FILE_BYTES;
use crate::store::Store;

const LOOK_EVERY: Duration = Duration::from_millis(200);
/// How long a file must stand still: usually, if its last line is unfinished, and if its writer has not closed it.
const SETTLED: Duration = Duration::from_millis(600);
const UNFINISHED: Duration = Duration::from_secs(5);
const STALLED: Duration = Duration::from_secs(600);

const TEXT: [&str; 5] = ["csv", "tsv", "txt", "tab", "dat"];
const OTHERS: [&str; 15] =
    ["xlsx", "xlsm", "xlsb", "xls", "ods", "html", "htm", "xml", "json", "jsonl", "ndjson", "gz", "zip", "rss", "atom"];

const TEMPORARY: [&str; 5] = ["part", "partial", "filepart", "tmp", "crdownload"];

/// Watching ends when this is dropped.
pub struct Watching {
    _alive: mpsc::Sender<()>,
}

/// `report` hears what became of each file.
pub fn start(
    store: &Store,
    folder: &Path,
    request: Request,
    report: impl Fn(Result<String>) + Send + 'static,
) -> Result<Watching> {
    let unreadable = || format!("cannot watch {}", folder.display());
    fs::read_dir(folder).with_context(unreadable)?;
    let (notice, notices) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(notice).with_context(unreadable)?;
    let path = folder.canonicalize()?;
    watcher.watch(&path, RecursiveMode::Recursive).with_context(unreadable)?;
    let store = store.reopen()?;
    let mut folder = Folder {
        store,
        path,
        request,
        files: HashMap::default(),
        open: HashSet::default(),
        answers: 0,
        notices,
        _watcher: watcher,
    };
    let (_alive, dropped) = mpsc::channel();
    std::thread::spawn(move || {
        let mut trouble = None;
        while dropped.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
            // A share that has gone away is reported once, and watched again when it is back.
            let now = folder.look(&report).err().map(|error| format!("{error:#}"));
            if let Some(error) = now.as_ref().filter(|_| now != trouble) {
                report(Err(anyhow::anyhow!("cannot watch {}: {error}", folder.path.display())));
            }
            trouble = now;
        }
    });
    Ok(Watching { _alive })
}

/// Where the store remembers the digests of a folder's imported files. Without them a restart, or a colleague's
/// watcher, would bring back an undone batch, or an old price over its correction.
fn memory(folder: &Path) -> String {
    format!("watched {}", folder.display())
}

struct Folder {
    store: Store,
    path: PathBuf,
    request: Request,
    files: HashMap<PathBuf, Seen>,
    open: HashSet<PathBuf>,
    /// Stands for the saved sources, whose change gives failed files another try.
    answers: u64,
    notices: Receiver<notify::Result<Event>>,
    _watcher: RecommendedWatcher,
}

struct Seen {
    shape: Shape,
    since: Instant,
    state: State,
}

type Shape = (SystemTime, u64);

#[derive(PartialEq)]
enum State {
    Waiting,
    Failed,
    Done,
}

fn shape(path: &Path) -> Option<Shape> {
    let about = fs::metadata(path).ok().filter(|about| about.is_file() && about.len() > 0)?;
    Some((about.modified().ok()?, about.len()))
}

fn digest(path: &Path) -> Result<u64> {
    let (mut file, mut digest) = (File::open(path)?.take(FILE_BYTES), xxhash_rust::xxh3::Xxh3Default::new());
    let mut chunk = vec![0; 64 << 10];
    while let count @ 1.. = file.read(&mut chunk)? {
        digest.update(&chunk[..count]);
    }
    Ok(digest.digest())
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Folder {
    fn look(&mut self, report: &impl Fn(Result<String>)) -> Result<()> {
        if self.files.values().any(|seen| seen.state == State::Failed) {
            let answers = fingerprint(serde_json::to_string(&sources::all(&self.store)?)?);
            if std::mem::replace(&mut self.answers, answers) != answers {
                self.files.retain(|_, seen| seen.state != State::Failed);
            }
        }
        let listed = self.list()?;
        let present: HashSet<&PathBuf> = listed.iter().map(|(_, path, _)| path).collect();
        self.files.retain(|path, _| present.contains(path));
        for (shape, path, kind) in &listed {
            self.hear();
            let fresh = || Seen { shape: *shape, since: Instant::now(), state: State::Waiting };
            let seen = self.files.entry(path.clone()).or_insert_with(fresh);
            if seen.shape != *shape {
                *seen = fresh();
            }
            if seen.state == State::Waiting && is_complete(path, seen, self.open.contains(path)) {
                self.answers = fingerprint(serde_json::to_string(&sources::all(&self.store)?)?);
                let name = path.strip_prefix(&self.path)?.to_string_lossy().into_owned();
                let taken = guarded(|| self.take(path, &name, *kind)).with_context(|| name.clone());
                let state = if taken.is_ok() { State::Done } else { State::Failed };
                self.files.entry(path.clone()).and_modify(|seen| seen.state = state);
                taken.transpose().into_iter().for_each(report);
            }
        }
        self.hear();
        Ok(())
    }

    /// Oldest first, so that a correction comes after what it corrects.
    fn list(&self) -> Result<Vec<(Shape, PathBuf, Option<Kind>)>> {
        let mut listed = Vec::new();
        let inner = Kind::ALL.map(|kind| (self.path.join(kind.name()), Some(kind)));
        for (folder, kind) in inner.into_iter().filter(|(folder, _)| folder.is_dir()).chain([(self.path.clone(), None)])
        {
            for entry in fs::read_dir(folder)? {
                let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
                // Editors, rsync and browsers write under such names and rename when they are done.
                if !name.to_string_lossy().starts_with(['.', '~']) && !TEMPORARY.contains(&extension(&path).as_str()) {
                    listed.extend(shape(&path).map(|shape| (shape, path, kind)));
                }
            }
        }
        listed.sort_by(|a, b| (a.0.0, &a.1).cmp(&(b.0.0, &b.1)));
        Ok(listed)
    }

    fn hear(&mut self) {
        for Event { kind, paths, .. } in self.notices.try_iter().flatten() {
            match kind {
                // Only Linux also tells when a file is closed.
                EventKind::Modify(ModifyKind::Data(_)) if cfg!(target_os = "linux") => self.open.extend(paths),
                EventKind::Access(AccessKind::Close(AccessMode::Write))
                | EventKind::Remove(_)
                | EventKind::Modify(ModifyKind::Name(_)) => {
                    self.open.retain(|open| !paths.contains(open));
                }
                _ => {}
            }
        }
    }

    /// `None` for a file that was imported before, or is neither a table nor a change file.
    fn take(&self, path: &Path, name: &str, kind: Option<Kind>) -> Result<Option<String>> {
        let changes = extension(path) == "cropdesk" || exchange::is_change_file(path);
        if !changes && !TEXT.iter().chain(&OTHERS).any(|known| *known == extension(path)) {
            return Ok(None);
        }
        let digest = digest(path)?;
        let mut done: BTreeMap<String, u64> = self.store.memory(&memory(&self.path))?.unwrap_or_default();
        if done.get(name) == Some(&digest) {
            return Ok(None);
        }
        let said = if changes {
            exchange::receive(&self.store, &Input::new(path))?.sentence()
        } else {
            let feed = ["rss", "atom"].contains(&extension(path).as_str()).then_some(Kind::Posts);
            let request = Request { kind: kind.or(feed), ..self.request.clone() };
            let report = import(&Work::new(&self.store, &Progress::default()), &Input::new(path), &request)?;
            [report.sentence + "."].into_iter().chain(report.notes).collect::<Vec<_>>().join(" ")
        };
        done.insert(name.into(), digest);
        done.retain(|name, _| self.path.join(name).exists());
        self.store.set_memory(&memory(&self.path), &done)?;
        Ok(Some(format!("{name}: {said}")))
    }
}

fn is_complete(path: &Path, seen: &Seen, open: bool) -> bool {
    let last_bytes = || {
        let (mut file, mut last) = (File::open(path).ok()?, Vec::new());
        file.seek(SeekFrom::End(-2)).and_then(|_| file.take(2).read_to_end(&mut last)).ok().map(|_| last)
    };
    let unfinished =
        || TEXT.contains(&extension(path).as_str()) && last_bytes().is_some_and(|last| !last.contains(&b'\n'));
    let old = seen.shape.0.elapsed().is_ok_and(|age| age > STALLED);
    let wait = match open {
        true => STALLED,
        false if !old && unfinished() => UNFINISHED,
        false => SETTLED,
    };
    // Earlier files may have taken a while since the folder was listed.
    seen.since.elapsed() >= wait && shape(path) == Some(seen.shape)
}
