//! A folder whose files are imported once they are completely written.
//!
//! The folder is listed on a timer, which also works on a network share. The system's notices only tell which
//! files a writer still holds open.

mod writers;

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use foldhash::{HashMap, HashSet};

use self::writers::Writers;
use super::import::{Kind, Request, import, sources};
use super::{Work, exchange, fingerprint, guarded};
use crate::analysis::Progress;
use crate::catalogue::{say, sentences};
use crate::import::Input;
use crate::import::limits::FILE_BYTES;
use crate::store::Store;
use crate::store::exchange::{Hold, Receiver, Reception};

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
    let unreadable = {
        let folder = folder.to_owned();
        move || say!(watch_cannot, folder)
    };
    fs::read_dir(folder).with_context(&unreadable)?;
    let mut folder = Folder {
        store: store.reopen()?,
        writers: Writers::of(folder).with_context(&unreadable)?,
        path: std::path::absolute(folder)?,
        request,
        files: HashMap::default(),
        answers: 0,
    };
    let (_alive, dropped) = mpsc::channel();
    std::thread::spawn(move || {
        let mut trouble = None;
        while dropped.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
            // A share that has gone away is reported once, and watched again when it is back.
            let now = folder.look(&report).err().map(|error| format!("{error:#}"));
            if let Some(error) = now.as_ref().filter(|_| now != trouble) {
                report(Err(anyhow::anyhow!("{error}").context(unreadable())));
            }
            trouble = now;
        }
    });
    Ok(Watching { _alive })
}

struct Folder {
    store: Store,
    path: PathBuf,
    request: Request,
    files: HashMap<PathBuf, Seen>,
    writers: Writers,
    /// Stands for the saved sources and the accepted offices, whose change gives failed files another try.
    answers: u64,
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

pub(super) fn digest(path: &Path) -> Result<u64> {
    let mut file = File::open(path)?.take(FILE_BYTES);
    let mut digest = xxhash_rust::xxh3::Xxh3Default::new();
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
        self.writers.follow(&self.path)?;
        let offices: Vec<_> = self.store.offices()?.into_iter().filter_map(|office| office.key).collect();
        let answers = fingerprint((serde_json::to_string(&sources::all(&self.store)?)?, offices));
        if std::mem::replace(&mut self.answers, answers) != answers {
            self.files.retain(|_, seen| seen.state != State::Failed);
        }
        let listed = self.list()?;
        let present: HashSet<&PathBuf> = listed.iter().map(|(_, path, _)| path).collect();
        self.files.retain(|path, _| present.contains(path));
        for (shape, path, kind) in &listed {
            let fresh = || Seen { shape: *shape, since: Instant::now(), state: State::Waiting };
            let seen = self.files.entry(path.clone()).or_insert_with(fresh);
            if seen.shape != *shape {
                *seen = fresh();
            }
            if seen.state == State::Waiting && is_complete(path, seen, self.writers.hold(path)) {
                let name = path.strip_prefix(&self.writers.folder)?.to_string_lossy().into_owned();
                let taken =
                    guarded(|| self.store.unattended(|| self.take(path, &name, *kind))).with_context(|| name.clone());
                let state = if taken.is_ok() { State::Done } else { State::Failed };
                self.files.entry(path.clone()).and_modify(|seen| seen.state = state);
                taken.transpose().into_iter().for_each(report);
            }
        }
        Ok(())
    }

    /// Oldest first, so that a correction comes after what it corrects.
    fn list(&self) -> Result<Vec<(Shape, PathBuf, Option<Kind>)>> {
        let mut listed = Vec::new();
        let top = &self.writers.folder;
        let inner = Kind::ALL.map(|kind| (top.join(kind.name()), Some(kind)));
        for (folder, kind) in inner.into_iter().filter(|(folder, _)| folder.is_dir()).chain([(top.clone(), None)]) {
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

    /// `None` for a file that was imported before, or is neither a table nor a change file.
    fn take(&self, path: &Path, name: &str, kind: Option<Kind>) -> Result<Option<String>> {
        let changes = extension(path) == "cropdesk" || exchange::is_change_file(path);
        if !changes && !TEXT.iter().chain(&OTHERS).any(|known| *known == extension(path)) {
            return Ok(None);
        }
        // The name of a file of prices can give their date, so under a new name it is known by its rows instead.
        let digest = digest(path)?;
        let with_name = xxhash_rust::xxh3::xxh3_64_with_seed(name.as_bytes(), digest);
        if self.store.has_taken(digest)? || self.store.has_taken(with_name)? {
            return Ok(None);
        }
        let said = if changes {
            self.receive(path)?
        } else {
            let feed = ["rss", "atom"].contains(&extension(path).as_str()).then_some(Kind::Posts);
            let mut request = Request { kind: kind.or(feed), ..self.request.clone() };
            request.rules.once = true;
            let report = import(&Work::new(&self.store, &Progress::default()), &Input::new(path), &request)?;
            self.store.note_taken(if report.counts.is_some() { with_name } else { digest })?;
            sentences([say!(watch_sentence, said = report.sentence)].into_iter().chain(report.notes))
        };
        Ok(Some(say!(store_about_file, file = name, said)))
    }

    fn receive(&self, path: &Path) -> Result<String> {
        let reception = Reception { receiver: Receiver::Unattended, ..Reception::default() };
        let received = exchange::receive(&self.store, &Input::new(path), &reception);
        if let Some(hold) = received.as_ref().err().and_then(|error| error.downcast_ref::<Hold>()) {
            self.store.set_held(path, Some(hold))?;
        }
        Ok(received?.sentence())
    }
}

fn is_complete(path: &Path, seen: &Seen, open: bool) -> bool {
    let last_bytes = || {
        let mut file = File::open(path).ok()?;
        let mut last = Vec::new();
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
