//! Tables, fitted to their contents and their area.
//!
//! A table turns whole pages, so that most moves redraw only two rows. The current row has a `>` as well as its
//! highlight, for terminals without colour and for links that cannot spare the bytes.

use std::ops::Range;

use ratatui::layout::{Alignment, Constraint};
use ratatui::text::Line;
use ratatui::widgets::{self, Row};
use unicode_width::UnicodeWidthStr;

use super::order::is_numeric;
use super::shorten::{distinct_names, shorten};
use super::{Carve, Listed, Order, Paint, Rect, Rows};
use crate::catalogue::say;
use crate::export::{Cell, Table, Tone};
use crate::tui::theme::Role;

/// The columns before a row, for its `>`.
pub(super) const MARKER: u16 = 2;
const NARROWEST_TEXT: usize = 10;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub width: usize,
    /// Figures align to the right, and are never cut.
    pub figures: bool,
}

/// The rows that show, ready to draw.
pub(super) struct Page {
    pub titles: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    pub shapes: Vec<Shape>,
    /// Between columns.
    pub gap: usize,
    pub indent: u16,
    /// Among `rows`.
    pub current: Option<usize>,
}

impl Page {
    /// With each column as wide as its contents.
    pub fn new(titles: Vec<String>, rows: Vec<Vec<Cell>>, indent: u16, current: Option<usize>) -> Page {
        let shape = |(column, title): (usize, &String)| {
            let cells = || rows.iter().filter_map(|row| row.get(column));
            Shape {
                width: cells().map(|cell| cell.shown().width()).fold(title.width(), usize::max),
                figures: cells().any(|cell| cell.number().is_some()),
            }
        };
        let shapes = titles.iter().enumerate().map(shape).collect();
        Page { titles, rows, shapes, gap: 2, indent, current }
    }

    fn width(&self) -> usize {
        self.shapes.iter().map(|shape| shape.width + self.gap).sum::<usize>().saturating_sub(self.gap)
    }

    /// Gaps narrow first, then columns of text, and then the last columns go.
    pub fn fit(&mut self, width: u16) {
        let room = usize::from(width.saturating_sub(self.indent));
        self.shapes.iter_mut().for_each(|shape| shape.width = shape.width.min(room));
        if self.width() > room {
            self.gap = 1;
        }
        while self.width() > room {
            let texts = self.shapes.iter_mut().filter(|shape| !shape.figures && shape.width > NARROWEST_TEXT);
            match texts.max_by_key(|shape| shape.width) {
                Some(widest) => widest.width -= 1,
                None => drop(self.shapes.pop()),
            }
        }
    }

    /// The first column's cells, which are usually names.
    fn names(&self) -> Vec<String> {
        let names: Vec<_> = self.rows.iter().map(|row| row.first().map(Cell::shown).unwrap_or_default()).collect();
        let width = self.shapes.first().map_or(0, |shape| shape.width);
        distinct_names(&names.iter().map(AsRef::as_ref).collect::<Vec<_>>(), width)
    }
}

fn page_holding(cursor: usize, count: usize, rows: usize) -> Range<usize> {
    let first = cursor.min(count.saturating_sub(1)) / rows.max(1) * rows;
    first..count.min(first + rows)
}

fn aligned(text: &str, shape: Shape) -> Line<'static> {
    Line::from(shorten(text, shape.width)).alignment(if shape.figures { Alignment::Right } else { Alignment::Left })
}

pub(super) fn titles_of(columns: &[impl AsRef<str>]) -> Vec<String> {
    columns.iter().map(|title| crate::market::words::printable(title.as_ref()).into()).collect()
}

impl Paint<'_> {
    /// A header and the page that holds the cursor. Takes only the rows that it needs.
    pub fn table(&mut self, area: &mut Rect, table: &Table, cursor: Option<usize>) {
        self.rows(area, &table.headings(), table.rows.len(), cursor, |index| table.rows[index].clone());
    }

    /// As `table`, making only the rows that show.
    pub fn rows(
        &mut self,
        area: &mut Rect,
        columns: &[impl AsRef<str>],
        count: usize,
        cursor: Option<usize>,
        row: impl Fn(usize) -> Vec<Cell>,
    ) {
        self.paged(area, titles_of(columns), count, cursor, row);
    }

    /// As `rows`, for the table whose cursor `Tab::step` moves row for row. The user can sort it by any column.
    pub fn list(
        &mut self,
        area: &mut Rect,
        columns: &[impl AsRef<str>],
        count: usize,
        cursor: Option<usize>,
        row: impl Fn(usize) -> Vec<Cell>,
    ) {
        let titles = titles_of(columns);
        let id = Listed::id_of(&titles);
        let order = self.order_of(id);
        let places = order.map(|order| order.sort(0..count, &row));
        let marked = Order::mark(order, &titles);
        let shown = match &places {
            None => self.paged(area, marked, count, cursor, row),
            Some(places) => {
                let on_screen = cursor.and_then(|cursor| places.iter().position(|&place| place == cursor));
                self.paged(area, marked, count, on_screen, |at| row(places[at]))
            }
        };
        if let Some(cursor) = cursor {
            let numeric = (0..titles.len()).map(|column| is_numeric(&shown, column)).collect();
            self.listed = Some(Listed { id, rows: Rows::Own { cursor }, titles, numeric, order, places });
        }
    }

    /// Gives the rows that show.
    fn paged(
        &mut self,
        area: &mut Rect,
        titles: Vec<String>,
        count: usize,
        cursor: Option<usize>,
        row: impl Fn(usize) -> Vec<Cell>,
    ) -> Vec<Vec<Cell>> {
        let fits = count < area.height.into();
        let room = usize::from(area.height).saturating_sub(if fits { 1 } else { 2 });
        let shown = page_holding(cursor.unwrap_or(0), count, room);
        let current = cursor.filter(|cursor| shown.contains(cursor)).map(|cursor| cursor - shown.start);
        let indent = if cursor.is_some() { MARKER } else { 0 };
        let mut page = Page::new(titles, shown.clone().map(row).collect(), indent, current);
        page.fit(area.width);
        self.page(area, &page);
        if !fits {
            self.put(area.take_top(1), indent.into(), 0, &place_in_list(&shown, count), Tone::Dim);
        }
        page.rows
    }

    pub(super) fn page(&mut self, area: &mut Rect, page: &Page) {
        let mut whole = area.take_top(page.rows.len() as u16 + 1);
        whole.width = whole.width.min(page.width() as u16 + page.indent + 1);
        let header_role = if self.lean() { Role::Dim } else { Role::Header };
        let titled = page.titles.iter().any(|title| !title.trim().is_empty());
        let header = Row::new(page.titles.iter().zip(&page.shapes).map(|(title, &shape)| aligned(title, shape)));
        let header = header.style(self.theme.role(if titled { header_role } else { Role::Plain }));
        let theme = self.theme;
        let rows = page.rows.iter().zip(page.names()).map(|(cells, name)| {
            let cell = |(column, (cell, &shape)): (usize, (&Cell, &Shape))| {
                let text = if column == 0 { name.as_str().into() } else { cell.shown() };
                widgets::Cell::new(aligned(&text, shape)).style(theme.style(cell.tone()))
            };
            Row::new(cells.iter().zip(&page.shapes).enumerate().map(cell))
        });
        let widths = page.shapes.iter().map(|shape| Constraint::Length(shape.width as u16));
        let mut cells = whole;
        cells.take_left(page.indent);
        self.widget(cells, widgets::Table::new(rows, widths).header(header).column_spacing(page.gap as u16));
        if let Some(current) = page.current {
            whole.take_top(current as u16 + 1);
            self.put(whole, 0, 0, ">", Tone::Plain);
            self.highlight(whole.take_top(1));
        }
    }
}

pub(super) fn place_in_list(shown: &Range<usize>, count: usize) -> String {
    say!(list_place, first = shown.start + 1, last = shown.end, count = count)
}
