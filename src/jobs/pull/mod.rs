//! One pull of one source into the store, as one batch or not at all.

mod schedule;
mod sources;
pub mod tables;

use std::io;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub use self::schedule::{Trouble, keep_pulling, troubles};
pub use self::sources::{Origin, Source, Status, add, all, named, remove};
use super::Work;
use super::import::{self, Kind, Request};
use crate::catalogue::say;
use crate::import::{DateOrder, Decimal, Input, Options, Repeats};
use crate::market::Day;
use crate::pull::{Client, Failure, Gathered, Harvest, Key, Publisher, Records, Seen, web_address};
use crate::store::IntakeRules;

const LOCK: &str = "pull";
/// Before a plain address is tried again.
const PAUSE: Duration = Duration::from_secs(1);

/// What a pull brought.
pub struct Pulled {
    /// None if it brought nothing new.
    pub sentence: Option<String>,
    pub notes: Vec<String>,
}

/// How a person wants a pull made.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manner {
    /// Fetch the whole history again, and accept a new layout.
    pub afresh: bool,
    pub rules: IntakeRules,
}

/// Waits for any pull that another process is making. The source's status moves on only after its batch is stored,
/// so whatever a kill cuts short is fetched again.
pub fn pull(work: &Work, source: &Source, manner: Manner) -> Result<Pulled> {
    let _alone = work.store.lock(LOCK, || work.progress.cancelled())?;
    pull_alone(work, source, manner)
}

fn pull_alone(work: &Work, source: &Source, manner: Manner) -> Result<Pulled> {
    let before = source.status(work.store)?;
    let mut status = before.clone();
    if manner.afresh {
        status.seen = Seen::default();
        status.columns.clear();
    }
    let revision = work.store.revision()?;
    let fetched = match &source.origin {
        Origin::Address { url, kind, indicator, options, answers } => {
            let request = Request {
                kind: *kind,
                indicator: *indicator,
                options: (**options).clone(),
                source: answers.clone(),
                rules: manner.rules,
            };
            from_address(work, source, url, &request, &mut status)
        }
        Origin::Publisher { name, values } => sources::publisher(name)
            .and_then(|publisher| from_publisher(work, source, name, &publisher, values, manner.rules, &mut status)),
    };
    let now = chrono::Utc::now().timestamp();
    let status = match &fetched {
        Ok(pulled) => {
            let changed = if pulled.sentence.is_some() && work.store.revision()? != revision {
                Some(Day::today())
            } else {
                status.changed
            };
            Status { tried: Some(now), succeeded: Some(now), failures: 0, failure: None, changed, ..status }
        }
        Err(error) => {
            log::warn!("pull {}: {error:#}", source.name);
            let failure = error.downcast_ref::<Failure>().cloned().unwrap_or(Failure::NotImported);
            Status { tried: Some(now), failures: before.failures + 1, failure: Some(failure), ..before }
        }
    };
    source.save_status(work.store, &status)?;
    fetched
}

/// A file in `folder` whose name makes the batch's source the pull's.
fn file_for(source: &Source, folder: &tempfile::TempDir, ending: &str) -> std::path::PathBuf {
    folder.path().join(format!("{}.{ending}", source.name))
}

fn imported(work: &Work, input: &Input, request: &Request) -> Result<Pulled> {
    let report = import::import(work, input, request)?;
    Ok(Pulled { sentence: report.batch.map(|_| report.sentence), notes: report.notes })
}

const NOTHING: Pulled = Pulled { sentence: None, notes: Vec::new() };

fn from_address(work: &Work, source: &Source, url: &str, request: &Request, status: &mut Status) -> Result<Pulled> {
    let plain = web_address(url).with_context(|| say!(pull_bad_address))?;
    let key = source.key()?;
    let address = key.as_ref().map_or(Some(plain.clone()), |key| web_address(&key.fill(url)));
    let address =
        address.filter(|address| address.origin() == plain.origin()).with_context(|| say!(pull_bad_address))?;
    let known = status.seen.validators.get("").cloned().unwrap_or_default();
    let Some((mut body, validators)) = Client::new(PAUSE, key).fetch(&address, &[], &known)? else {
        return Ok(NOTHING);
    };
    let folder = tempfile::tempdir()?;
    let ending = plain.path().rsplit_once('.').map(|(_, ending)| ending);
    let ending = ending.filter(|ending| ending.len() <= 4 && ending.chars().all(|c| c.is_ascii_alphanumeric()));
    let path = file_for(source, &folder, ending.unwrap_or("txt"));
    io::copy(&mut body, &mut std::fs::File::create(&path)?)?;
    let input = Input::new(path);
    // New columns are harmless, but an import would find other roles for the rest if one had gone.
    let columns = import::sources::columns(&input);
    if let Some(gone) =
        status.columns.iter().find(|column| !columns.contains(column)).filter(|_| request.kind != Some(Kind::Posts))
    {
        return Err(
            if columns.is_empty() { Failure::Unreadable } else { Failure::Layout { field: gone.clone() } }.into()
        );
    }
    let pulled = imported(work, &input, request)?;
    if status.columns.is_empty() {
        status.columns = columns;
    }
    status.seen.validators.insert(String::new(), validators);
    Ok(pulled)
}

fn from_publisher(
    work: &Work,
    source: &Source,
    name: &str,
    publisher: &Publisher,
    values: &std::collections::BTreeMap<String, String>,
    rules: IntakeRules,
    status: &mut Status,
) -> Result<Pulled> {
    let values = publisher.values(values)?;
    let folder = tempfile::tempdir()?;
    let path = file_for(source, &folder, name);
    let mut records = Records::new(publisher, &values, &path)?;
    let progress = |done: usize, total: usize| {
        work.progress.begin(total);
        work.progress.advance(done);
    };
    let seen = Harvest::new(publisher, &values, source.key()?, &status.seen, &progress)?.run(&mut records);
    work.progress.begin(0);
    let seen = seen?;
    ensure!(seen.newest.is_some(), Failure::NoRows);
    let pulled = match records.finish()? {
        Gathered::Nothing => NOTHING,
        Gathered::Prices => {
            let options = Options {
                encoding: Some("utf-8".into()),
                delimiter: Some(','),
                header_line: Some(1),
                date_order: Some(DateOrder::Ymd),
                decimal: Some(Decimal::Point),
                repeats: Some(Repeats::Skip),
                ..Options::default()
            };
            let request = Request { options, rules, ..Request::of(Kind::Prices) };
            imported(work, &Input::new(path), &request)?
        }
        Gathered::Indicators(indicators) => {
            let added = work.store.add_indicators(&format!("{}.{name}", source.name), indicators, &[], rules)?;
            Pulled { sentence: added.batch.map(|_| added.sentence()), notes: Vec::new() }
        }
    };
    status.seen = seen;
    Ok(pulled)
}

impl Source {
    /// This user's key for it, if it wants one.
    fn key(&self) -> Result<Option<Key>> {
        match &self.origin {
            Origin::Address { url, .. } => {
                let address = web_address(url).with_context(|| say!(pull_bad_address))?;
                url.contains("{key}").then(|| Key::find(&address, None)).transpose()
            }
            Origin::Publisher { name, values } => {
                let publisher = sources::publisher(name)?;
                let address = publisher.values(values)?.address()?;
                let own = web_address(&publisher.address).is_some_and(|own| own.origin() == address.origin());
                publisher.key.then(|| Key::find(&address, own.then_some(name))).transpose()
            }
        }
    }
}
