//! A bulletin in each of its forms. The outline says what is in it, and text, Markdown and the page set that out.

mod chart;
mod grids;
mod markdown;
mod outline;
mod page;
mod sheets;
mod sms;
mod text;

use std::path::Path;

use anyhow::Result;

use super::Format;
use crate::analysis::review::bulletin::Bulletin;
use crate::catalogue::in_english;
use crate::wording::review::bulletin::Writer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Form {
    /// Sentences, for mail or radio
    #[value(alias = "table", alias = "txt", alias = "radio")]
    Text,
    /// A line for each price, which fits one text message
    Sms,
    #[value(alias = "md")]
    Markdown,
    /// One page with its charts inside it, for a phone or for A4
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

    /// Whether it has more than a line for each price.
    pub fn has_outlook(self) -> bool {
        !matches!(self, Form::Sms | Form::Csv)
    }
}

pub fn render(bulletin: &Bulletin, form: Form) -> Result<Vec<u8>> {
    let writer = Writer::new(bulletin);
    Ok(match form {
        Form::Text => text::text(&writer).into(),
        Form::Sms => sms::messages(&writer).into(),
        Form::Markdown => markdown::markdown(&writer).into(),
        Form::Html => page::page(&writer).into(),
        Form::Xlsx => sheets::workbook(&writer)?,
        Form::Json => in_english(|| sheets::json(&writer))?.into(),
        Form::Csv => {
            let mut bytes = Vec::new();
            in_english(|| sheets::prices(&writer, &bulletin.entries).write(&mut bytes, Format::Csv))?;
            bytes
        }
    })
}
