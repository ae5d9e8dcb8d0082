//! Any format, as rows of text cells.

mod delimited;
mod html;
mod json;
mod sheet;
mod text;
mod workbook;

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use csv::StringRecord;

use self::delimited::Delimited;
pub(super) use self::delimited::WHOLE_LINES;
use self::sheet::Sheet;
use self::text::Text;
use super::limits::{DOCUMENT_BYTES, check_size};
use super::{Input, Options, quoted};
use crate::market::fold;

/// One line of a table.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Counted from 1: the line of a text file, the row of a sheet or the record of a JSON list.
    pub line: u32,
    cells: StringRecord,
    typed: Vec<bool>,
}

impl Row {
    /// Trimmed, and empty beyond the row's end.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        let cell = self.cells.get(column).unwrap_or("");
        match cell.as_bytes() {
            [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => cell,
            _ => cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\0' | '\x1a')),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.width()).map(|column| self.cell(column))
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// Whether the file stored the cell as a number or a date, so that no local custom applies to its spelling.
    pub(super) fn is_typed(&self, column: usize) -> bool {
        self.typed.get(column) == Some(&true)
    }

    /// This row, with the cells of `above` where it has none in `columns`.
    pub(super) fn filled_from(&self, above: &Row, columns: &[usize], repeats: impl Fn(&str) -> bool) -> Row {
        let source = |column| if columns.contains(&column) && repeats(self.cell(column)) { above } else { self };
        let cells = (0..self.width()).map(|column| source(column).cell(column)).collect();
        let typed = (0..self.width()).map(|column| source(column).is_typed(column)).collect();
        Row { line: self.line, cells, typed }
    }

    pub(super) fn bytes(&self) -> usize {
        self.cells.as_slice().len() + 8 * self.width()
    }

    pub(super) fn of<'a>(line: u32, cells: impl IntoIterator<Item = &'a str>) -> Row {
        Row { line, cells: cells.into_iter().collect(), typed: Vec::new() }
    }
}

/// Rows that can be read from the top any number of times.
#[derive(Clone)]
pub(super) struct Grid {
    /// Empty for delimited text.
    pub name: String,
    pub format: String,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Delimited(Delimited),
    Sheet(Arc<Sheet>),
}

impl Grid {
    /// The grids of a file that hold anything, largest first, or the one that `--sheet` names.
    pub fn all(input: &Input, options: &Options) -> Result<Vec<Grid>> {
        let file = input.unpacked()?;
        let head = file.head(8)?;
        ensure!(!head.starts_with(b"%PDF"), "this is a PDF; save its table as CSV or a workbook");
        let (format, sheets) = if head.starts_with(b"PK\x03\x04") || head.starts_with(b"\xd0\xcf\x11\xe0") {
            ("workbook", workbook::read(&file)?)
        } else {
            let bytes = file.bytes;
            let text = Text::new(file, options.encoding.as_deref())?;
            let head = text.head()?;
            if options.delimiter.is_none() && json::begins(&head) {
                check_size(bytes, DOCUMENT_BYTES, "the JSON file")?;
                ("JSON", json::read(&text)?)
            } else if options.delimiter.is_none() && html::begins(&head) {
                check_size(bytes, DOCUMENT_BYTES, "the page")?;
                ("HTML", html::read(&text)?)
            } else {
                let delimited = Delimited::new(text, &head, options.delimiter);
                let format = delimited.describe();
                return Ok(vec![Grid { name: String::new(), format, content: Content::Delimited(delimited) }]);
            }
        };
        let grid = |sheet: Sheet| Grid {
            name: sheet.name.clone(),
            format: format.into(),
            content: Content::Sheet(Arc::new(sheet)),
        };
        Ok(choose(sheets, options.sheet.as_deref())?.into_iter().map(grid).collect())
    }

    pub fn delimiter(&self) -> Option<u8> {
        match &self.content {
            Content::Delimited(delimited) => Some(delimited.delimiter),
            Content::Sheet(_) => None,
        }
    }

    /// Whether the first row is known to name the columns.
    pub fn is_keyed(&self) -> bool {
        matches!(&self.content, Content::Sheet(sheet) if sheet.keys.is_some())
    }

    pub fn rows(&self) -> Result<Rows> {
        Ok(match &self.content {
            Content::Delimited(delimited) => Rows::Delimited(Box::new(delimited.rows()?)),
            Content::Sheet(sheet) => Rows::Sheet(sheet.clone(), 0),
        })
    }
}

fn choose(mut sheets: Vec<Sheet>, wanted: Option<&str>) -> Result<Vec<Sheet>> {
    if let Some(wanted) = wanted {
        let named = sheets.iter().position(|sheet| fold(&sheet.name) == fold(wanted));
        let numbered = wanted.parse::<usize>().ok().filter(|number| (1..=sheets.len()).contains(number));
        let Some(index) = named.or(numbered.map(|number| number - 1)) else {
            let names: Vec<_> = sheets.iter().map(|sheet| quoted(&sheet.name)).collect();
            bail!("there is no sheet {}; the sheets are {}", quoted(wanted), names.join(", "));
        };
        return Ok(vec![sheets.swap_remove(index)]);
    }
    sheets.retain(|sheet| sheet.filled > 0);
    if sheets.iter().any(|sheet| !sheet.hidden) {
        sheets.retain(|sheet| !sheet.hidden);
    }
    ensure!(!sheets.is_empty(), "the file holds no table");
    sheets.sort_by_key(|sheet| std::cmp::Reverse(sheet.filled));
    Ok(sheets)
}

/// One pass over a grid.
pub(super) enum Rows {
    Delimited(Box<delimited::Reader>),
    Sheet(Arc<Sheet>, usize),
}

impl Rows {
    /// Reads the next row that is not blank into `row`; false at the end.
    pub fn next(&mut self, row: &mut Row) -> Result<bool> {
        loop {
            let more = match self {
                Rows::Delimited(reader) => reader.next(row)?,
                Rows::Sheet(sheet, index) => {
                    *index += 1;
                    sheet.copy_row(*index - 1, row)
                }
            };
            if !more || row.filled().next().is_some() {
                return Ok(more);
            }
        }
    }
}
