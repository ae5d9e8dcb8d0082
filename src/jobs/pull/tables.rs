//! The sources and the publishers as tables.

use anyhow::Result;

use super::{Origin, Source, Status, Trouble, all};
use crate::catalogue::{label, say};
use crate::export::{Cell, Table, Tone, column};
use crate::market::Day;
use crate::pull::Publisher;
use crate::store::Store;
use crate::wording::store::local_time;

/// As it would be typed after `pull add NAME`.
fn origin(source: &Source) -> String {
    match &source.origin {
        Origin::Address { url, .. } => url.clone(),
        Origin::Publisher { name, values } => {
            values.iter().fold(name.clone(), |text, (key, value)| format!("{text} {key}={value}"))
        }
    }
}

fn state(source: &Source, status: &Status) -> Cell {
    match (&status.failure, source.trouble(status, Day::today())) {
        (Some(_), _) => Cell::Term("failed", label!(pull_state_failed), Tone::Warning),
        (_, Some(Trouble::Stale { .. })) => Cell::Term("stale", label!(pull_state_stale), Tone::Warning),
        _ if status.tried.is_none() => Cell::Term("due", label!(pull_state_due), Tone::Plain),
        _ => Cell::Term("ok", label!(pull_state_ok), Tone::Plain),
    }
}

pub fn sources(store: &Store, for_reading: bool) -> Result<Table> {
    let sources = all(store)?.into_iter().map(|source| Ok((source.status(store)?, source)));
    let table = Table::of(sources.collect::<Result<Vec<_>>>()?)
        .column(column!(name), |(_, source)| source.name.clone())
        .column(column!(state), |(status, source)| state(source, status))
        .column(column!("last_success", pull_column_success), |(status, _)| status.succeeded.map(local_time))
        .column(column!("next_run", pull_column_next), |(status, source)| source.next_run(status).map(local_time))
        .column_if(!for_reading, column!("hours", pull_column_hours), |(_, source)| source.hours as usize)
        .column_if(!for_reading, column!("newest", pull_column_newest), |(status, _)| status.seen.newest)
        .column(column!(source), |(_, source)| origin(source))
        .column(column!(reason), |(status, _)| status.failure.as_ref().map(ToString::to_string));
    Ok(table.done())
}

pub fn terms(publisher: &Publisher) -> String {
    say!(pull_terms, title = publisher.title, terms = publisher.terms, known = !publisher.terms.is_empty())
}

/// "country=... [crop=] [type=N04]".
fn takes(publisher: &Publisher) -> String {
    let needed = publisher.needs.iter().map(|name| format!("{name}=..."));
    let shown = |default: &String| if default.contains('{') { "" } else { default }.to_owned();
    let optional = publisher.takes.iter().map(|(name, default)| format!("[{name}={}]", shown(default)));
    needed.chain(optional).collect::<Vec<_>>().join(" ")
}

pub fn publishers() -> Result<Table> {
    let table = Table::of(Publisher::all()?)
        .column(column!(name), |(name, _)| name.clone())
        .column(column!(about), |(_, publisher)| publisher.title.clone())
        .column(column!("takes", pull_column_takes), |(_, publisher)| takes(publisher))
        .column(column!("terms", pull_column_terms), |(_, publisher)| publisher.terms.clone());
    Ok(table.done())
}

/// A table of them would not fit 80 columns.
pub fn publishers_in_words() -> Result<String> {
    let each = Publisher::all()?.into_iter().map(|(name, publisher)| {
        let terms = (!publisher.terms.is_empty()).then(|| say!(pull_terms_line, terms = publisher.terms));
        let key = publisher.key.then(|| say!(pull_wants_key));
        let lines = [format!("{name} {}", takes(&publisher)), publisher.title].into_iter().chain(terms).chain(key);
        lines.collect::<Vec<_>>().join("\n    ")
    });
    Ok(each.chain([say!(pull_common_values)]).collect::<Vec<_>>().join("\n"))
}
