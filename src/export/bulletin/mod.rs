//! A bulletin in each of its forms.

mod page;
mod sheets;
mod text;

use std::path::Path;

use anyhow::Result;

use super::Format;
use crate::analysis::review::{Bulletin, Entry, Figures, Kind};
use crate::market::words;

const SIMULATED: &str = "SIMULATED: these are not real prices.";
const KEY: &str = "Day is against the previous market day, and week the last 7 days against the 7 before. Month, year and \
                   5 years set this month's mean so far against last month's, that of a year ago, and that month's \
                   over five years.";
/// A listener stops following after about this many.
const MOST_HEADLINES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Form {
    /// Sentences, for mail or radio
    #[value(alias = "table", alias = "txt", alias = "radio")]
    Text,
    /// A line of at most 160 characters for each product
    Sms,
    #[value(alias = "md")]
    Markdown,
    /// One page with its charts inside it
    #[value(alias = "htm")]
    Html,
    /// A workbook
    Xlsx,
    Csv,
    Json,
}

impl Form {
    /// By a file's extension.
    pub fn of_file(path: &Path) -> Option<Form> {
        clap::ValueEnum::from_str(path.extension()?.to_str()?, true).ok()
    }
}

pub fn render(bulletin: &Bulletin, form: Form) -> Result<Vec<u8>> {
    Ok(match form {
        Form::Text => text::sentences(bulletin).into(),
        Form::Sms => text::messages(bulletin).into(),
        Form::Markdown => text::markdown(bulletin).into(),
        Form::Html => page::page(bulletin).into(),
        Form::Xlsx => sheets::workbook(bulletin)?,
        Form::Json => (serde_json::to_string_pretty(bulletin)? + "\n").into(),
        Form::Csv => {
            let mut bytes = Vec::new();
            sheets::prices(bulletin).write(&mut bytes, Format::Csv)?;
            bytes
        }
    })
}

/// Each as a name and what is said of it, then how many more there are.
fn headlines(bulletin: &Bulletin) -> impl Iterator<Item = (String, String)> {
    let more = bulletin.headlines.len().saturating_sub(MOST_HEADLINES);
    let listed = bulletin.headlines.iter().take(MOST_HEADLINES).map(|alert| {
        // The price that it names may no longer be the one in the table.
        let older = matches!(alert.kind, Kind::Rise | Kind::Fall) && !alert.fresh;
        let date = if older { alert.day.format(" on %-d %b") } else { String::new() };
        (alert.name.clone(), alert.headline.clone() + &date)
    });
    listed.chain((more > 0).then(|| (format!("{} more", words::count(more)), "see the prices below".into())))
}

/// For people, who would take a change since last season for a day's.
fn shown_changes(entry: &Entry) -> [Option<f64>; 5] {
    let figures = entry.standing.figures;
    Figures { day: figures.day.filter(|_| entry.follows), ..figures }.changes()
}

/// A quote as it was given: "45", "42.5", "1,250".
fn plain_price(price: f64) -> String {
    let text = if price < 1.0 { words::price(price) } else { words::number(price, 2) };
    if text.contains('e') { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

/// What a reader must know before trusting a price: that it is old, or may be a slip.
fn remark(entry: &Entry) -> String {
    let old = (!entry.current).then(|| format!("as of {}", entry.standing.every.label(entry.standing.figures.date)));
    old.into_iter().chain(entry.suspect.then(|| "unconfirmed".into())).collect::<Vec<_>>().join(", ")
}
