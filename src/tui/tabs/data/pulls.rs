//! The page of sources that are pulled, and the questions that add one.

use anyhow::Result;

use super::DataTab;
use super::pages::{Listing, Subject};
use crate::catalogue::say;
use crate::export::column;
use crate::jobs::pull::{self, Origin, tables};
use crate::market::fold;
use crate::pull::Publisher;
use crate::store::Store;
use crate::tui::Desk;

pub fn listing(store: &Store) -> Result<Listing> {
    let sources = pull::all(store)?;
    let footer = |source: &pull::Source| {
        let failure =
            source.status(store)?.failure.map(|failure| say!(pull_footer_failed, reason = failure.to_string()));
        Ok(failure.or_else(|| source.publisher().map(|publisher| tables::terms(&publisher))).unwrap_or_default())
    };
    Ok(Listing {
        words: say!(pull_page_words, count = sources.len()),
        table: tables::sources(store, true)?.without(&[column!(reason)]),
        footers: sources.iter().map(footer).collect::<Result<_>>()?,
        subjects: sources.into_iter().map(|source| Subject::Pull(source.name)).collect(),
        ..Listing::default()
    })
}

/// Asks for the publisher, then for each value that it needs. The console pulls the new source at once.
pub fn add(desk: &mut Desk) {
    let publishers = match Publisher::all() {
        Ok(publishers) => publishers,
        Err(error) => return desk.warn(format!("{error:#}")),
    };
    let named = publishers
        .into_iter()
        .map(|(name, publisher)| (format!("{name:10} {}", publisher.title), Some((name, publisher.needs))));
    let choices = named.chain([(say!(pull_choice_address), None)]);
    desk.choose(&say!(pull_ask_publisher), choices, |_: &mut DataTab, chosen, desk| match chosen {
        Some((publisher, needs)) => ask_values(publisher, needs, Vec::new(), desk),
        None => desk.ask_anywhere(&say!(pull_ask_address), "https://", |address, desk| {
            ask_name(address.into(), Vec::new(), "", desk)
        }),
    });
}

fn ask_values(publisher: String, needs: Vec<String>, mut pairs: Vec<String>, desk: &mut Desk) {
    let Some(name) = needs.get(pairs.len()).cloned() else {
        let first = pairs.first().and_then(|pair| pair.split_once('=')).map(|(_, value)| format!("-{}", fold(value)));
        let suggested = format!("{publisher}{}", first.unwrap_or_default()).replace('.', "_");
        return ask_name(publisher, pairs, &suggested, desk);
    };
    desk.ask_anywhere(&say!(pull_ask_value, name), "", move |value, desk| {
        pairs.push(format!("{name}={value}"));
        ask_values(publisher, needs, pairs, desk);
    });
}

fn ask_name(what: String, pairs: Vec<String>, suggested: &str, desk: &mut Desk) {
    desk.ask_anywhere(&say!(pull_ask_name), suggested, move |name, desk| {
        let name = name.to_owned();
        desk.write(move |work| Ok(pull::add(work.store, &name, Origin::parse(&what, &pairs)?, None)?.join(" ")));
    });
}

pub fn pull_now(name: String, desk: &mut Desk) {
    desk.write(move |work| pull::named(work.store, &name)?.make_due(work.store).map(|()| say!(pull_started, name)));
}
