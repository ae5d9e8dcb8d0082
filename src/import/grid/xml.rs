//! What a workbook's XML says that calamine does not read: Excel's XML of 2003, and the hidden rows of xlsx.

use std::io::{BufRead, BufReader, Read, Seek};

use anyhow::{Context, Result, ensure};
use foldhash::HashSet;
use html_escape::decode_html_entities;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::sheet::Sheet;
use super::text::Text;
use crate::catalogue::say;

pub fn begins(head: &str) -> bool {
    let is_html = head.get(..head.floor_char_boundary(512)).is_some_and(|top| top.to_lowercase().contains("<html"));
    head.trim_start().starts_with('<') && head.contains("urn:schemas-microsoft-com:office:spreadsheet") && !is_html
}

/// Whatever its prefix.
fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == name)?;
    Some(decode_html_entities(&*found.value).into_owned())
}

fn number(tag: &BytesStart, name: &str) -> Option<u32> {
    attribute(tag, name)?.trim().parse().ok()
}

fn is_set(tag: &BytesStart, name: &str) -> bool {
    matches!(attribute(tag, name).as_deref(), Some("1" | "true"))
}

pub fn read(text: &Text) -> Result<Vec<Sheet>> {
    let mut source = String::new();
    text.read()?.read_to_string(&mut source)?;
    let mut reader = Reader::from_str(&source);
    let config = reader.config_mut();
    config.expand_empty_elements = true;
    // Portals write these files by hand, and seldom escape "F&V".
    config.allow_dangling_amp = true;
    let mut book = Book::default();
    loop {
        match reader.read_event().with_context(|| say!(import_workbook_damaged))? {
            Event::Start(tag) if tag.local_name().as_ref() == "Comment" => {
                reader.read_to_end(tag.name()).with_context(|| say!(import_workbook_damaged))?;
            }
            Event::Start(tag) => book.open(&tag),
            Event::End(tag) => book.close(tag.local_name().as_ref())?,
            Event::Text(text) => book.text.push_str(&text.into_inner()),
            Event::CData(text) => book.text.push_str(&text.into_inner()),
            Event::GeneralRef(name) => book.text.push_str(&decode_html_entities(&format!("&{};", name.into_inner()))),
            Event::Eof => break,
            _ => {}
        }
    }
    ensure!(book.line == 0, say!(import_workbook_damaged));
    Ok(book.sheets)
}

#[derive(Default)]
struct Book {
    sheets: Vec<Sheet>,
    sheet: Sheet,
    line: u32,
    /// Of the open cell, from 0.
    column: usize,
    next_column: usize,
    text: String,
    typed: bool,
    /// The first line, last line and column of each cell that is merged with those below.
    merged: Vec<(u32, u32, usize)>,
}

impl Book {
    fn open(&mut self, tag: &BytesStart) {
        match tag.local_name().as_ref() {
            "Worksheet" => self.sheet = Sheet::new(&attribute(tag, "Name").unwrap_or_default(), &self.sheets),
            "Row" => {
                self.line = number(tag, "Index").unwrap_or(0).max(self.line.saturating_add(1));
                self.next_column = 0;
                self.sheet.hidden_lines.extend(is_set(tag, "Hidden").then_some(self.line));
            }
            "Cell" => {
                self.column = number(tag, "Index").map_or(self.next_column, |index| index.saturating_sub(1) as usize);
                self.next_column = self.column + 1 + number(tag, "MergeAcross").unwrap_or(0) as usize;
                let down = number(tag, "MergeDown");
                self.merged.extend(down.map(|down| (self.line, self.line.saturating_add(down), self.column)));
            }
            "Data" => {
                self.text.clear();
                self.typed = attribute(tag, "Type").is_some_and(|kind| kind != "String");
            }
            _ => {}
        }
    }

    fn close(&mut self, tag: &str) -> Result<()> {
        match tag {
            "Data" => self.sheet.put(self.line, self.column, &self.text, self.typed)?,
            "Worksheet" => {
                for (first, last, column) in self.merged.drain(..) {
                    self.sheet.fill_down(first, last, column)?;
                }
                self.sheets.push(std::mem::take(&mut self.sheet));
                self.line = 0;
            }
            _ => {}
        }
        Ok(())
    }
}

/// The name of the part of an xlsx file that holds a sheet.
pub fn part_of(sheet: &str, archive: &mut ZipArchive<impl Read + Seek>) -> Result<Option<String>> {
    let mut look_up = |part, tag_name, (key, wanted): (&str, &str), answer| {
        let mut found = None;
        each_tag(BufReader::new(archive.by_name(part)?), tag_name, |tag| {
            if attribute(tag, key).as_deref() == Some(wanted) {
                found = attribute(tag, answer);
            }
        })?;
        anyhow::Ok(found)
    };
    let Some(id) = look_up("xl/workbook.xml", "sheet", ("name", sheet), "id")? else { return Ok(None) };
    let target = look_up("xl/_rels/workbook.xml.rels", "Relationship", ("Id", &id), "Target")?;
    Ok(target.map(|target| target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), String::from)))
}

pub fn hidden_lines(part: impl Read) -> Result<HashSet<u32>> {
    let mut hidden = HashSet::default();
    let mut line = 0u32;
    each_tag(BufReader::new(part), "row", |row| {
        line = number(row, "r").unwrap_or(line.saturating_add(1));
        hidden.extend(is_set(row, "hidden").then_some(line));
    })?;
    Ok(hidden)
}

fn each_tag(part: impl BufRead, name: &str, mut visit: impl FnMut(&BytesStart)) -> Result<()> {
    let mut reader = Reader::from_reader(part);
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) if tag.local_name().as_ref() == name => visit(&tag),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}
