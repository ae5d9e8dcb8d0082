//! The tables of a web page, which many portals serve under the name .xls, and Excel's XML of 2003.

use std::io::Read;

use anyhow::{Result, ensure};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::sheet::Sheet;
use super::text::Text;
use crate::import::limits::{COLUMNS, ROW_BYTES, check_cell, check_size};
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
    check_size(longest as u64, ROW_BYTES, "a run of text in the page")?;
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut page = Page::default();
    let mut in_script = false;
    for Ok(token) in Tokenizer::new_with_emitter(source.as_str(), emitter) {
        match token {
            Token::StartTag(tag) => match tag.name.as_slice() {
                b"table" => page.begin_table()?,
                b"tr" | b"row" => page.begin_row()?,
                b"td" | b"th" | b"cell" => page.begin_cell(&tag)?,
                b"data" => page.typed = attribute(&tag, "ss:type").is_some_and(|kind| kind != "String"),
                b"script" | b"style" => in_script = true,
                b"br" | b"p" | b"div" => page.text.push(' '),
                _ => {}
            },
            Token::EndTag(tag) => match tag.name.as_slice() {
                b"table" => page.begin_table()?,
                b"td" | b"th" | b"cell" => page.end_cell()?,
                b"script" | b"style" => in_script = false,
                _ => {}
            },
            Token::String(text) if !in_script => page.text.push_str(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    ensure!(page.line == 0, "the page ends in the middle of a table, so it was cut short");
    Ok(page.sheets)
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
    typed: bool,
    /// The columns and rows that the open cell covers.
    open: Option<(usize, u32)>,
    /// For each column, the last line that a cell from above reaches down to, and its text.
    reaching: Vec<(u32, String)>,
}

impl Page {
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
        if let Some(index) = number("ss:index") {
            self.column = usize::from(index.max(1)) - 1;
        }
        let span = |html, excel| number(html).or(number(excel).map(|more| more.saturating_add(1))).unwrap_or(1).max(1);
        self.open = Some((span("colspan", "ss:mergeacross").into(), span("rowspan", "ss:mergedown").into()));
        self.line = self.line.max(1);
        self.text.clear();
        Ok(())
    }

    fn end_cell(&mut self) -> Result<()> {
        let Some((columns, rows)) = self.open.take() else { return Ok(()) };
        let text = tidy(&self.text);
        self.text.clear();
        check_cell(self.line, self.column, text.len())?;
        self.sheet.put(self.line, self.column, &text, std::mem::take(&mut self.typed))?;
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
