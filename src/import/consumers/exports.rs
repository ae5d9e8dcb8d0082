//! The tiers of headers that survey tools write above their answers.

use anyhow::Result;

use crate::import::limits::NAME_CHARS;
use crate::import::{Input, Options, Row, Table};
use crate::market::consumers::headers;
use crate::market::{fold, tidy};

/// Opens the cells of Qualtrics' third row.
const IMPORT_ID: &str = "{\"ImportId\"";
/// Columns that Qualtrics names alike in its first two rows.
const QUALTRICS_COLUMNS: [&str; 3] = ["responseid", "startdate", "recordeddate"];
/// SurveyMonkey's second row under a question that has one column.
const WHOLE_ANSWER: [&str; 2] = ["Response", "Open-Ended Response"];
const SURVEYMONKEY_COLUMNS: [&str; 2] = ["collectorid", "collector_id"];
/// The rows that may stand above the tiers, such as a title.
const MOST_ABOVE: usize = 8;
/// What Qualtrics puts in the rows that the survey's author filled in.
const PREVIEWS: [&str; 3] = ["Survey Preview", "Survey Test", "preview"];

/// The file, and the last line of a tool's tiers, or 0.
pub(super) fn open(input: &Input, options: &Options) -> Result<(Table, u32)> {
    let file = Table::open(input, options)?;
    if options.header_line.is_some() || !may_have_tiers(&file) {
        return Ok((file, 0));
    }
    let mut raw = Table::open(input, &Options { header_line: Some(0), ..options.clone() })?;
    let tiers = |above: usize| {
        let rows = raw.sample.get(above..)?;
        qualtrics(rows).or_else(|| surveymonkey(rows)).map(|(names, tiers)| (names, above + tiers))
    };
    let Some((names, height)) = (0..=MOST_ABOVE).find_map(tiers) else {
        return Ok((file, 0));
    };
    let last_line = raw.sample[height - 1].line;
    raw.sample.drain(..height);
    raw.header = names;
    raw.has_header = true;
    Ok((raw, last_line))
}

fn may_have_tiers(file: &Table) -> bool {
    let top = file.header.iter().chain(&file.titles).map(String::as_str);
    top.chain(file.sample.iter().take(3).flat_map(Row::filled)).any(|text| {
        let folded = fold(text);
        let known = QUALTRICS_COLUMNS.iter().chain(&SURVEYMONKEY_COLUMNS).any(|name| folded.contains(name));
        known || text.contains(IMPORT_ID) || text.ends_with(WHOLE_ANSWER[0])
    })
}

/// Codes, then the questions, then as a rule a row of import ids.
fn qualtrics(rows: &[Row]) -> Option<(Vec<String>, usize)> {
    let [codes, second, ..] = rows else { return None };
    if codes.filled().count() < second.filled().count() {
        return None;
    }
    let import_ids = rows.iter().take(3).position(|row| row.filled().any(|cell| cell.starts_with(IMPORT_ID)));
    let repeated = |(code, text): (&str, &str)| {
        QUALTRICS_COLUMNS.contains(&fold(text).as_str()) && (fold(code) == fold(text) || code == "V1")
    };
    let height = import_ids.map(|at| at + 1).or(codes.cells().zip(second.cells()).any(repeated).then_some(2))?;
    let questions = if import_ids == Some(1) { codes } else { second };
    let paperwork = headers::paperwork(codes.cells());
    let name = |(column, code): (usize, &str)| {
        let question = tidy(questions.cell(column)).replace(" - Selected Choice", "");
        match question.rsplit_once(" - ") {
            _ if paperwork[column] || question.is_empty() || fold(&question) == fold(code) => tidy(code),
            _ if code.strip_prefix('V').is_some_and(|number| number.parse::<u8>().is_ok()) => question,
            Some((stem, item)) => with_item(&format!("{code} {stem}"), item),
            None => format!("{code} {question}"),
        }
    };
    Some((codes.cells().enumerate().map(name).collect(), height))
}

/// Each question over the first of its columns, then each column's option or item.
fn surveymonkey(rows: &[Row]) -> Option<(Vec<String>, usize)> {
    let [questions, items, ..] = rows else { return None };
    let signed = items.filled().any(|item| WHOLE_ANSWER.contains(&item))
        || questions.filled().any(|name| SURVEYMONKEY_COLUMNS.contains(&fold(name).as_str()));
    if !signed || !items.cell(0).is_empty() && !WHOLE_ANSWER.contains(&items.cell(0)) {
        return None;
    }
    let mut question = String::new();
    let name = |column: usize| {
        if !questions.cell(column).is_empty() {
            question = tidy(questions.cell(column));
        }
        match items.cell(column) {
            item if item.is_empty() || WHOLE_ANSWER.contains(&item) => question.clone(),
            item => with_item(&question, &tidy(item)),
        }
    };
    Some(((0..questions.width().max(items.width())).map(name).collect(), 2))
}

/// A long question is cut short, since the item is what tells its columns apart.
fn with_item(question: &str, item: &str) -> String {
    let room = NAME_CHARS.saturating_sub(item.chars().count() + 3).max(NAME_CHARS / 4);
    format!("{} - {item}", question.chars().take(room).collect::<String>().trim_end())
}

/// Whether the survey's author filled the row in to try it.
pub(super) fn is_preview(row: &Row, paperwork: &[bool]) -> bool {
    row.cells().zip(paperwork).any(|(cell, &paperwork)| paperwork && PREVIEWS.contains(&cell))
}
