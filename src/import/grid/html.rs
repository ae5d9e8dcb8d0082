//! The tables of a web page, which many portals serve under the name .xls.

use std::io::Read;

use anyhow::{Result, ensure};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::sheet::Sheet;
use super::text::Text;
use crate::catalogue::say;
use crate::import::limits::{COLUMNS, ROW_BYTES, check_cell, megabytes};
use crate::market::tidy;

/// A page may open with a line of title, but a CSV file whose cells hold markup is not a page.
pub fn begins(head: &str) -> bool {
    let head = head.trim_start().to_ascii_lowercase();
    let first_tag = head.find('<').unwrap_or(head.len());
    let opens = |tag: &&str| head[first_tag..].starts_with(*tag);
    let titled = head[..first_tag].trim().lines().count() <= 1 && head.contains("<table") && head.contains("<tr");
    titled || (first_tag == 0 && ["<!doctype", "<html", "<?xml", "<head", "<meta", "<style"].iter().any(opens))
}

pub fn read(text: &Text) -> Result<Vec<Sheet>> {
    let mut source = String::new();
    text.read()?.read_to_string(&mut source)?;
    // The tokenizer would copy a run of text whole, several times over.
    let longest = source.split('<').map(str::len).max().unwrap_or(0);
    ensure!(longest as u64 <= ROW_BYTES, say!(import_limit_text_run, limit = megabytes(ROW_BYTES)));
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut page = Page::default();
    for Ok(token) in Tokenizer::new_with_emitter(source.as_str(), emitter) {
        match token {
            Token::StartTag(tag) => page.open(&tag)?,
            Token::EndTag(tag) => page.close(&tag.name)?,
            Token::String(text) if page.unseen.is_none() => page.text.push_str(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    ensure!(page.line == 0, say!(import_page_cut_short));
    Ok(page.sheets)
}

fn is_hidden(tag: &StartTag<()>) -> bool {
    let style = attribute(tag, "style").unwrap_or_default().to_lowercase().replace(' ', "");
    let class = attribute(tag, "class").unwrap_or_default();
    attribute(tag, "hidden").is_some()
        || ["display:none", "visibility:hidden", "line-through"].iter().any(|rule| style.contains(rule))
        || class.split(' ').any(|class| ["sortkey", "sr-only", "visually-hidden"].contains(&class))
}

fn attribute(tag: &StartTag<()>, name: &str) -> Option<String> {
    tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value).into_owned())
}

/// A table inside another ends the outer one: pages nest tables for layout, not for data.
#[derive(Default)]
struct Page {
    sheets: Vec<Sheet>,
    sheet: Sheet,
    line: u32,
    column: usize,
    text: String,
    /// The open element whose text a reader does not see or is told to pass over, and how deep it is nested.
    unseen: Option<(Vec<u8>, usize)>,
    /// Where raised text begins.
    raised: Option<usize>,
    /// The columns and rows that the open cell covers.
    open: Option<(usize, u32)>,
    /// For each column, the last line that a cell from above reaches down to, and its text.
    reaching: Vec<(u32, String)>,
}

impl Page {
    fn open(&mut self, tag: &StartTag<()>) -> Result<()> {
        match (tag.name.as_slice(), &mut self.unseen) {
            (b"table", _) => self.begin_table()?,
            (b"tr", _) => {
                self.begin_row()?;
                self.sheet.hidden_lines.extend(is_hidden(tag).then_some(self.line));
            }
            (b"td" | b"th", _) => self.begin_cell(tag)?,
            (name, Some((unseen, depth))) => *depth += usize::from(name == unseen.as_slice()),
            (b"br", _) => self.text.push(' '),
            (b"img" | b"input" | b"hr" | b"col", _) => {}
            (name, _) if matches!(name, b"script" | b"style" | b"del" | b"s" | b"strike") || is_hidden(tag) => {
                self.unseen = Some((name.into(), 1));
            }
            (b"sup", _) => self.raised = Some(self.text.len()),
            (b"p" | b"div", _) => self.text.push(' '),
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &[u8]) -> Result<()> {
        match (name, &mut self.unseen) {
            (b"table", _) => self.begin_table()?,
            (b"td" | b"th", _) => self.end_cell()?,
            (_, Some((unseen, 1))) if name == unseen.as_slice() => self.unseen = None,
            (_, Some((unseen, depth))) => *depth -= usize::from(name == unseen.as_slice()),
            (b"sup", None) => self.lower(),
            _ => {}
        }
        Ok(())
    }

    /// Raised text is a footnote's mark. Two digits after a number may be cents instead, and leave it unreadable.
    fn lower(&mut self) {
        let Some(start) = self.raised.take().filter(|&start| self.text.is_char_boundary(start)) else { return };
        let (before, raised) = self.text.split_at(start);
        let is_cents = raised.len() == 2 && raised.bytes().all(|byte| byte.is_ascii_digit());
        if is_cents && before.trim_end_matches(['.', ',']).ends_with(|c: char| c.is_ascii_digit()) {
            self.text.insert(start, '^');
        } else {
            self.text.truncate(start);
        }
    }

    fn begin_table(&mut self) -> Result<()> {
        self.end_cell()?;
        if self.line > 0 {
            self.sheets.push(std::mem::take(&mut self.sheet));
            self.text.clear();
        }
        self.sheet = Sheet::new(&format!("table {}", self.sheets.len() + 1), &self.sheets);
        self.line = 0;
        self.reaching.clear();
        Ok(())
    }

    fn begin_row(&mut self) -> Result<()> {
        self.end_cell()?;
        let before = tidy(&std::mem::take(&mut self.text));
        if self.line == 0 && (1..400).contains(&before.len()) {
            self.line = 1;
            self.sheet.put(1, 0, before, false)?;
        }
        self.line += 1;
        self.column = 0;
        for (column, (_, text)) in self.reaching.iter().enumerate().filter(|(_, cell)| cell.0 >= self.line) {
            self.sheet.put(self.line, column, text, false)?;
        }
        Ok(())
    }

    fn begin_cell(&mut self, tag: &StartTag<()>) -> Result<()> {
        self.end_cell()?;
        let number = |name| attribute(tag, name).and_then(|value| value.trim().parse::<u16>().ok());
        while self.reaching.get(self.column).is_some_and(|cell| cell.0 >= self.line) {
            self.column += 1;
        }
        let span = |name| number(name).unwrap_or(1).max(1);
        self.open = Some((span("colspan").into(), span("rowspan").into()));
        self.line = self.line.max(1);
        self.text.clear();
        Ok(())
    }

    fn end_cell(&mut self) -> Result<()> {
        self.unseen = None;
        self.raised = None;
        let Some((columns, rows)) = self.open.take() else { return Ok(()) };
        let text = tidy(&self.text);
        self.text.clear();
        check_cell(self.line, self.column, text.len())?;
        self.sheet.put(self.line, self.column, &text, false)?;
        let end = (self.column + columns).min(COLUMNS);
        if rows > 1 {
            self.reaching.resize(self.reaching.len().max(end), Default::default());
            self.reaching[self.column..end].fill((self.line + rows - 1, String::new()));
            self.reaching[self.column].1 = text;
        }
        self.column = end;
        Ok(())
    }
}
