//! The entries of a saved RSS or Atom feed.

use anyhow::{Context, Result};
use chrono::NaiveTime;

use super::join;
use crate::catalogue::say;
use crate::import::Input;
use crate::import::dates::Spelling;
use crate::import::limits::check_document;
use crate::import::vocabulary::Vocabulary;
use crate::market::posts::Post;

pub fn begins(input: &Input) -> Result<bool> {
    let head = input.unpacked()?.head(2048)?;
    let head = String::from_utf8_lossy(&head);
    let markup = head.trim_start_matches('\u{feff}').trim_start().starts_with('<');
    Ok(markup && ["<rss", "<feed", "<rdf:RDF"].iter().any(|root| head.contains(root)))
}

pub fn posts(input: &Input) -> Result<Vec<Post>> {
    let file = input.unpacked()?;
    check_document(file.bytes)?;
    let words = Vocabulary::get()?;
    // The day as the feed writes it, whatever its zone, as for a table.
    let day = move |text: &str| {
        Some(Spelling::of(text.trim(), words)?.read(None)?.0.date().and_time(NaiveTime::MIN).and_utc())
    };
    let parser = feed_rs::parser::Builder::new().timestamp_parser(day).build();
    let feed = parser.parse(file.read()?).with_context(|| say!(import_feed_damaged))?;
    let post = |entry: feed_rs::model::Entry| {
        let body = entry.summary.map(|text| text.content).or(entry.content.and_then(|content| content.body));
        let parts = [entry.title.map(|text| text.content), body];
        Post {
            day: entry.published.or(entry.updated).map(|time| time.date_naive().into()),
            text: join(parts.iter().flatten().map(String::as_str)),
            ..Post::default()
        }
    };
    Ok(feed.entries.into_iter().map(post).collect())
}
