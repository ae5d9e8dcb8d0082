//! The entries of a saved RSS or Atom feed.

use anyhow::{Context, Result};

use super::join;
use crate::import::Input;
use crate::import::limits::{DOCUMENT_BYTES, check_size};
use crate::market::posts::Post;

pub fn begins(input: &Input) -> Result<bool> {
    let head = input.unpacked()?.head(2048)?;
    let head = String::from_utf8_lossy(&head);
    let markup = head.trim_start_matches('\u{feff}').trim_start().starts_with('<');
    Ok(markup && ["<rss", "<feed", "<rdf:RDF"].iter().any(|root| head.contains(root)))
}

pub fn posts(input: &Input) -> Result<Vec<Post>> {
    let file = input.unpacked()?;
    check_size(file.bytes, DOCUMENT_BYTES, "the feed")?;
    let feed = feed_rs::parser::parse(file.read()?).context("the feed is damaged")?;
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
