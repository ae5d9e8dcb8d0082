//! Any format, as rows of text cells.

mod delimited;
mod html;
mod json;
mod json_tree;
mod number_format;
mod sheet;
mod text;
mod workbook;
mod xml;

use std::sync::{Arc, mpsc};
use std::thread;

use anyhow::{Result, bail, ensure};
use csv::StringRecord;

use self::delimited::Delimited;
pub(super) use self::delimited::WHOLE_LINES;
use self::sheet::Sheet;
use self::text::Text;
use super::limits::check_document;
use super::vocabulary::Vocabulary;
use super::{Input, Options, quoted};
use crate::catalogue::say;
use crate::market::fold;

/// One line of a table.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Counted from 1: the line of a text file, the row of a sheet or the record of a JSON list.
    pub line: u32,
    /// A workbook or a page does not show it.
    pub hidden: bool,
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
        let width = columns.iter().map(|column| column + 1).fold(self.width(), usize::max);
        let cells = (0..width).map(|column| source(column).cell(column)).collect();
        let typed = (0..width).map(|column| source(column).is_typed(column)).collect();
        Row { cells, typed, ..*self }
    }

    pub(super) fn bytes(&self) -> usize {
        self.cells.as_slice().len() + 8 * self.width()
    }

    pub(super) fn of<'a>(line: u32, cells: impl IntoIterator<Item = &'a str>) -> Row {
        Row { line, cells: cells.into_iter().collect(), ..Row::default() }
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
        let words = Vocabulary::get()?;
        let file = input.unpacked()?;
        let head = file.head(8)?;
        ensure!(!head.starts_with(b"%PDF"), say!(import_is_pdf));
        let (format, sheets) = if head.starts_with(b"PK\x03\x04") || head.starts_with(b"\xd0\xcf\x11\xe0") {
            (say!(import_format_workbook), workbook::read(&file, words)?)
        } else {
            let bytes = file.bytes;
            let text = Text::new(file, options.encoding.as_deref())?;
            let head = text.head()?;
            let is_document = json::begins(&head) || xml::begins(&head) || html::begins(&head);
            if !is_document || options.delimiter.is_some() {
                let delimited = Delimited::new(text, &head, options.delimiter, words);
                let format = delimited.describe();
                return Ok(vec![Grid { name: String::new(), format, content: Content::Delimited(delimited) }]);
            }
            check_document(bytes)?;
            if json::begins(&head) {
                ("JSON".into(), json::read(&text, words)?)
            } else if xml::begins(&head) {
                (say!(import_format_workbook), xml::read(&text)?)
            } else {
                ("HTML".into(), html::read(&text)?)
            }
        };
        let grid = |sheet: Sheet| Grid {
            name: sheet.name.clone(),
            format: format.clone(),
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

    /// Whether its rows are those of `other` and its like together.
    pub fn includes(&self, other: &Grid) -> bool {
        matches!(&self.content, Content::Sheet(sheet) if sheet.parts.contains(&other.name))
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
            bail!(say!(import_no_such_sheet, name = quoted(wanted), sheets = names.join(", ")));
        };
        return Ok(vec![sheets.swap_remove(index)]);
    }
    sheets.retain(|sheet| sheet.filled > 0);
    if sheets.iter().any(|sheet| !sheet.hidden) {
        sheets.retain(|sheet| !sheet.hidden);
    }
    ensure!(!sheets.is_empty(), say!(import_no_table));
    sheets.sort_by_key(|sheet| std::cmp::Reverse(sheet.filled));
    Ok(sheets)
}

/// One pass over a grid.
pub(super) enum Rows {
    Delimited(Box<delimited::Reader>),
    Sheet(Arc<Sheet>, usize),
}

impl Rows {
    /// Calls `visit` with each remaining row. Another thread reads ahead, a parcel at a time.
    pub fn each(mut self, mut visit: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        const PARCELS_AHEAD: usize = 8;
        let (send_full, full) = mpsc::sync_channel(PARCELS_AHEAD);
        let (send_spent, spent) = mpsc::channel();
        thread::scope(|scope| {
            scope.spawn(move || {
                loop {
                    let mut parcel = spent.try_recv().unwrap_or_default();
                    let more = self.fill(&mut parcel);
                    let is_last = !matches!(more, Ok(true));
                    if send_full.send((parcel, more)).is_err() || is_last {
                        break;
                    }
                }
            });
            for (parcel, more) in full {
                parcel.iter().try_for_each(&mut visit)?;
                more?;
                // The reader has gone once the file has ended.
                send_spent.send(parcel).ok();
            }
            Ok(())
        })
    }

    /// Reuses the rows' memory. False at the end of the grid.
    fn fill(&mut self, parcel: &mut Vec<Row>) -> Result<bool> {
        const PARCEL_BYTES: usize = 128 << 10;
        let mut bytes = 0;
        let mut count = 0;
        let mut more = Ok(true);
        while bytes < PARCEL_BYTES && matches!(more, Ok(true)) {
            if count == parcel.len() {
                parcel.push(Row::default());
            }
            more = self.next(&mut parcel[count]);
            bytes += parcel[count].bytes();
            count += usize::from(matches!(more, Ok(true)));
        }
        parcel.truncate(count);
        more
    }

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
