//! The desk's sources, and how each has fared.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::catalogue::{list, say};
use crate::import::Options;
use crate::jobs::import::Kind;
use crate::market::{Day, IndicatorKind, fold};
use crate::pull::{Failure, Publisher, Seen, holds_a_secret, web_address};
use crate::store::Store;

/// Settings under this name are shared by a desk, and never travel in a change file.
const PREFIX: &str = "pull.";
const LONGEST_NAME: usize = 40;
const HOURS_FOR_AN_ADDRESS: u32 = 6;

/// Stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub origin: Origin,
    /// Between pulls.
    pub hours: u32,
    /// Who added it.
    pub user: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// Any file that `import` can read. `answers` names those saved by `import --save`.
    Address {
        url: String,
        kind: Option<Kind>,
        indicator: Option<IndicatorKind>,
        options: Box<Options>,
        answers: Option<String>,
    },
    Publisher {
        name: String,
        values: BTreeMap<String, String>,
    },
}

/// Kept outside the batches, so that a pull that finds nothing new writes none. Times are seconds since 1970.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Status {
    pub tried: Option<i64>,
    pub succeeded: Option<i64>,
    /// The last day on which it brought something new.
    pub changed: Option<Day>,
    /// In a row.
    pub failures: u32,
    pub failure: Option<Failure>,
    pub seen: Seen,
    /// The header of a plain address's first file.
    pub(super) columns: Vec<String>,
    /// What all this is about. A source that is given another origin starts afresh.
    pub(super) origin: Option<Origin>,
}

pub(super) fn publisher(name: &str) -> Result<Publisher> {
    let mut all = Publisher::all()?;
    let known = list(all.keys());
    all.remove(name).with_context(|| say!(pull_unknown_publisher, name, known))
}

impl Origin {
    /// From what a user typed: an address, or a publisher's name and its `KEY=VALUE`s.
    pub fn parse(what: &str, pairs: &[String]) -> Result<Origin> {
        if what.contains(['/', ':']) {
            ensure!(pairs.is_empty(), say!(pull_values_with_address));
            return Ok(Origin::Address {
                url: what.trim().into(),
                kind: None,
                indicator: None,
                options: Box::default(),
                answers: None,
            });
        }
        let pair = |text: &String| {
            let (name, value) = text.split_once('=').with_context(|| say!(pull_bad_pair))?;
            Ok((name.trim().to_lowercase(), value.trim().to_owned()))
        };
        let name = fold(what).replace('.', "");
        Ok(Origin::Publisher { name, values: pairs.iter().map(pair).collect::<Result<_>>()? })
    }
}

impl Source {
    fn setting(&self) -> String {
        format!("{PREFIX}{}", fold(&self.name))
    }

    pub fn status(&self, store: &Store) -> Result<Status> {
        let stored = store.memory::<Status>(&self.setting())?;
        Ok(stored.filter(|status| status.origin.as_ref() == Some(&self.origin)).unwrap_or_default())
    }

    pub(super) fn save_status(&self, store: &Store, status: &Status) -> Result<()> {
        store.set_memory(&self.setting(), &Status { origin: Some(self.origin.clone()), ..status.clone() })
    }

    /// Has whichever process is pulling in the background take it next.
    pub fn make_due(&self, store: &Store) -> Result<()> {
        self.save_status(store, &Status { tried: None, ..self.status(store)? })
    }

    /// None for a plain address, and for a publisher that only another user has described.
    pub fn publisher(&self) -> Option<Publisher> {
        if let Origin::Publisher { name, .. } = &self.origin { publisher(name).ok() } else { None }
    }
}

fn is_a_name(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.chars().count()) && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
}

/// By name. A name becomes a file's, so one that `add` would refuse is passed over.
pub fn all(store: &Store) -> Result<Vec<Source>> {
    let stored = store.settings()?.into_iter().filter(|(name, _)| name.starts_with(PREFIX));
    let read =
        |(name, json): (String, String)| serde_json::from_str(&json).with_context(|| say!(setting_damaged, name));
    let mut sources: Vec<Source> = stored.map(read).collect::<Result<_>>()?;
    sources.retain(|source| is_a_name(&source.name));
    Ok(sources)
}

pub fn named(store: &Store, name: &str) -> Result<Source> {
    all(store)?
        .into_iter()
        .find(|source| fold(&source.name) == fold(name))
        .with_context(|| say!(pull_unknown_source, name))
}

/// Replaces any source of that name, and fetches nothing. Says what was added, its terms, and any key that it lacks.
pub fn add(store: &Store, name: &str, origin: Origin, hours: Option<u32>) -> Result<Vec<String>> {
    let reserved = ["add", "list", "remove", "publishers", "help"].contains(&fold(name).as_str());
    ensure!(is_a_name(name) && !reserved, say!(pull_bad_name, most = LONGEST_NAME));
    let publisher = match &origin {
        Origin::Address { url, .. } => {
            let address = web_address(url).with_context(|| say!(pull_bad_address))?;
            ensure!(!holds_a_secret(&address), say!(pull_secret_in_address));
            None
        }
        Origin::Publisher { name, values } => {
            ensure!(!values.keys().any(|name| name.ends_with("key")), say!(pull_secret_as_value));
            let publisher = publisher(name)?;
            publisher.values(values)?;
            Some(publisher)
        }
    };
    let hours = hours.or(publisher.as_ref().map(|publisher| publisher.hours)).unwrap_or(HOURS_FOR_AN_ADDRESS);
    let source = Source { name: name.into(), origin, hours, user: store.user().into() };
    store.set_setting(&source.setting(), Some(&serde_json::to_string(&source)?))?;
    let terms = publisher.as_ref().map(super::tables::terms);
    let lacking = source.key().err().map(|error| say!(pull_still_lacks, reason = error.to_string()));
    Ok([say!(pull_added, name, hours)].into_iter().chain(terms).chain(lacking).collect())
}

/// What it brought stays.
pub fn remove(store: &Store, name: &str) -> Result<String> {
    let source = named(store, name)?;
    store.set_setting(&source.setting(), None)?;
    source.save_status(store, &Status::default())?;
    Ok(say!(pull_removed, name = source.name))
}
