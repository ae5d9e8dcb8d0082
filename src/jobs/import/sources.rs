//! Answers saved for a source, so that its next file needs none.
//!
//! A file is a source's if it has the same columns. One publisher gives the same columns to every product and
//! market, though, so answers that name a series also need the file's name to match, apart from its date.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Kind, Request};
use crate::catalogue::say;
use crate::export::{Table, column};
use crate::import::{self, Hint, Input, Options, Unclear, quoted};
use crate::market::{IndicatorKind, fold, tidy};
use crate::store::Store;

/// Sources are settings, so they are shared, can be undone and travel between offices.
const PREFIX: &str = "source:";
const NAME_CHARS: usize = 60;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    indicator: Option<IndicatorKind>,
    pub options: Options,
    columns: Vec<String>,
    /// The names that its files have had, without their dates.
    files: BTreeSet<String>,
}

pub fn all(store: &Store) -> Result<Vec<Source>> {
    let saved = store.settings()?.into_iter().filter(|(name, _)| name.starts_with(PREFIX));
    saved.map(|(name, json)| serde_json::from_str(&json).with_context(|| say!(import_source_damaged, name))).collect()
}

fn named(sources: Vec<Source>, name: &str) -> Result<Source> {
    let found = sources.into_iter().find(|source| fold(&source.name) == fold(name));
    found.with_context(|| say!(import_no_such_source, name = quoted(name)))
}

/// The header without its dates, which change from file to file.
pub fn columns(input: &Input) -> Vec<String> {
    let Ok(table) = import::Table::open(input, &Options::default()) else { return Vec::new() };
    let mut names: Vec<String> = table.header.iter().map(|name| import::undated(name)).collect();
    if table.has_header {
        names.retain(|name| !name.is_empty());
        names.dedup();
    }
    names
}

/// The file's name without its date. A lone short number, as in "stall2.csv", is no date.
fn stem(input: &Input) -> String {
    let name = input.name();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    let name = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let undated = import::undated(name);
    let has_month = undated.chars().count() < name.chars().filter(|c| c.is_alphabetic()).count();
    let numbers: Vec<&str> = name.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty()).collect();
    match numbers[..] {
        [number] if !has_month && (number.len() < 4 || number.starts_with("00")) => undated + number,
        _ => undated,
    }
}

/// Saves the answers that read `input`, and says what will use them.
pub fn save(store: &Store, name: &str, input: &Input, request: &Request) -> Result<String> {
    let name = tidy(name);
    ensure!((1..=NAME_CHARS).contains(&name.chars().count()), say!(import_source_name_length, limit = NAME_CHARS));
    let (request, _) = recall(store, input, request)?;
    let columns = columns(input);
    let earlier = named(all(store)?, &name).ok().filter(|earlier| earlier.columns == columns);
    let mut files = earlier.map(|earlier| earlier.files).unwrap_or_default();
    files.insert(stem(input));
    let options = Options { date: None, ..request.options };
    let source =
        Source { name, kind: request.kind.unwrap_or_default(), indicator: request.indicator, options, columns, files };
    store.set_setting(&format!("{PREFIX}{}", fold(&source.name)), Some(&serde_json::to_string(&source)?))?;
    let name = quoted(&source.name);
    Ok(if source.options.names_series() {
        say!(import_source_saved_by_name, name)
    } else {
        say!(import_source_saved, name)
    })
}

pub fn forget(store: &Store, name: &str) -> Result<String> {
    let source = named(all(store)?, name)?;
    store.set_setting(&format!("{PREFIX}{}", fold(name)), None)?;
    Ok(say!(import_source_forgotten, name = quoted(&source.name)))
}

pub fn table(sources: &[Source]) -> Table {
    Table::of(sources)
        .column(column!(source), |source| source.name.clone())
        .column(column!(kind), |source| source.kind.name())
        .column(column!("answers", import_column_answers), |source| source.options.flags())
        .done()
}

/// The request with its source's answers filled in, and a note that says so.
pub(super) fn recall(store: &Store, input: &Input, request: &Request) -> Result<(Request, Option<String>)> {
    let source = match &request.source {
        Some(name) => Some(named(all(store)?, name)?),
        None => recognise(all(store)?, input, request)?,
    };
    let Some(source) = source else { return Ok((request.clone(), None)) };
    let note = say!(import_source_recalled, name = quoted(&source.name), flags = source.options.flags());
    let options = request.options.clone().or(source.options);
    let indicator = request.indicator.or(source.indicator);
    Ok((Request { kind: request.kind.or(Some(source.kind)), indicator, options, ..request.clone() }, Some(note)))
}

fn recognise(mut sources: Vec<Source>, input: &Input, request: &Request) -> Result<Option<Source>> {
    sources.retain(|source| request.kind.is_none_or(|kind| kind == source.kind));
    if sources.is_empty() {
        return Ok(None);
    }
    let columns = columns(input);
    let stem = stem(input);
    sources.retain(|source| source.columns == columns);
    if sources.iter().any(|source| source.files.contains(&stem)) {
        sources.retain(|source| source.files.contains(&stem));
    } else if request.options.names_series() {
        // Another product or market, which the person has just named.
        sources.retain(|source| !source.options.names_series());
    }
    let sure = |source: &Source| source.files.contains(&stem) || !source.options.names_series();
    match sources.first() {
        Some(first)
            if !sure(first)
                || sources
                    .iter()
                    .any(|other| (&other.options, other.indicator) != (&first.options, first.indicator)) =>
        {
            let named = sources.iter().map(|source| Hint::Source(source.name.clone()));
            Err(Unclear::WhichSource.ask(named.chain([Hint::Market, Hint::Product])).into())
        }
        first => Ok(first.cloned()),
    }
}
