//! Tables, and the list of series at the left of most tabs.
//!
//! Both mark the current row with `>`, because highlighting costs many times the bytes. A table turns whole pages,
//! so that most moves send only the marker. The list scrolls, because the chart beside it is redrawn anyway.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::text::shorten;
use super::{Carve, Paint, Rect};
use crate::export::{Cell, Table, Tone};
use crate::market::Summary;
use crate::tui::Desk;

const MARKER: usize = 2;
const NARROWEST_TEXT: usize = 10;

fn page(cursor: usize, count: usize, rows: usize) -> Range<usize> {
    let first = cursor.min(count.saturating_sub(1)) / rows.max(1) * rows;
    first..count.min(first + rows)
}

impl Paint<'_> {
    /// A header and the page that holds the cursor. Takes only the rows that it needs.
    pub fn table(&mut self, area: &mut Rect, table: &Table, cursor: Option<usize>) {
        self.rows(area, &table.headings(), table.rows.len(), cursor, |index| table.rows[index].clone());
    }

    /// As `table`, making only the rows that show. Text columns shrink to fit, then the last columns go.
    pub fn rows(
        &mut self,
        area: &mut Rect,
        columns: &[impl AsRef<str>],
        count: usize,
        cursor: Option<usize>,
        row: impl Fn(usize) -> Vec<Cell>,
    ) {
        let fits = count < area.height.into();
        let shown = page(cursor.unwrap_or(0), count, usize::from(area.height).saturating_sub(if fits { 1 } else { 2 }));
        let rows: Vec<_> = shown.clone().map(row).collect();
        let cells = |column: usize| rows.iter().filter_map(move |row| row.get(column));
        let mut shapes: Vec<Shape> = (0..columns.len())
            .map(|column| Shape {
                width: cells(column)
                    .map(|cell| cell.shown().width())
                    .fold(columns[column].as_ref().width(), usize::max),
                right: cells(column).any(|cell| cell.number().is_some()),
                keep_end: column == 0,
            })
            .collect();
        let indent = if cursor.is_some() { MARKER } else { 0 };
        let gap = fit(&mut shapes, usize::from(area.width).saturating_sub(indent));
        let header: Vec<Cell> = columns.iter().map(|name| name.as_ref().into()).collect();
        self.cells(area.take_top(1), indent, gap, &shapes, &header, Some(Tone::Dim));
        for (index, row) in shown.clone().zip(&rows) {
            let line = area.take_top(1);
            self.put(line, 0, 0, if cursor == Some(index) { ">" } else { "" }, Tone::Plain);
            self.cells(line, indent, gap, &shapes, row, None);
        }
        if !fits {
            self.place_in_list(area.take_top(1), indent, shown, count);
        }
    }

    /// Takes the left of the area for the series that the filter shows, with a cell for each of `columns`, given
    /// as a title and a width.
    pub fn series_list(
        &mut self,
        area: &mut Rect,
        desk: &Desk,
        title: &str,
        columns: &[(&str, usize)],
        row: impl Fn(&Summary) -> Vec<Cell>,
    ) {
        let others: usize = columns.iter().map(|(_, width)| width + 1).sum();
        let names = (usize::from(area.width) * 9 / 40).clamp(12, 36).min(desk.longest_name().max(12));
        let mut list = area.take_left((MARKER + names + others) as u16);
        area.take_left(2);
        let count = desk.shown().len();
        let fits = count < list.height.into();
        let shown = desk.in_view(usize::from(list.height).saturating_sub(if fits { 1 } else { 2 }));
        let rows: Vec<Vec<Cell>> = desk
            .shown()
            .skip(shown.start)
            .take(shown.len())
            .map(|series| [vec![Cell::from(&series.name)], row(series)].concat())
            .collect();
        let mut shapes = vec![Shape { width: names, right: false, keep_end: true }];
        shapes.extend(columns.iter().enumerate().map(|(index, &(_, width))| {
            let right = rows.iter().any(|row| row.get(index + 1).is_some_and(|cell| cell.number().is_some()));
            Shape { width, right, keep_end: false }
        }));
        let title = if desk.filter().is_empty() { title.into() } else { format!("/{}", desk.filter()) };
        let header = [title.as_str()].into_iter().chain(columns.iter().map(|(name, _)| *name));
        let header: Vec<Cell> = header.map(Cell::from).collect();
        self.cells(list.take_top(1), MARKER, 1, &shapes, &header, Some(Tone::Dim));
        for ((index, row), series) in shown.clone().zip(&rows).zip(desk.shown().skip(shown.start)) {
            let line = list.take_top(1);
            self.put(line, 0, 0, if index == desk.cursor() { ">" } else { "" }, Tone::Plain);
            self.cells(line, MARKER, 1, &shapes, row, desk.is_quiet(series).then_some(Tone::Dim));
        }
        if count == 0 {
            self.put(list, MARKER, 0, "No match. Esc shows all.", Tone::Plain);
        } else if !fits {
            self.place_in_list(list.take_bottom(1), MARKER, shown, count);
        }
    }

    fn cells(&mut self, line: Rect, indent: usize, gap: usize, shapes: &[Shape], cells: &[Cell], tone: Option<Tone>) {
        let mut x = indent;
        for (shape, cell) in shapes.iter().zip(cells) {
            let text = shorten(&cell.shown(), shape.width, shape.keep_end);
            let padding = if shape.right { shape.width.saturating_sub(text.width()) } else { 0 };
            self.put(line, x + padding, 0, &text, tone.unwrap_or(cell.tone()));
            x += shape.width + gap;
        }
    }

    fn place_in_list(&mut self, line: Rect, indent: usize, shown: Range<usize>, count: usize) {
        self.put(line, indent, 0, &format!("{}-{} of {count}", shown.start + 1, shown.end), Tone::Dim);
    }
}

/// A change in a list of series. A narrow window is often on a slow link, where colour is a tenth of a list's bytes.
pub fn list_change(fraction: f64, window: u16) -> Cell {
    if window >= 100 { Cell::Change(fraction) } else { format!("{:>5}", crate::market::words::change(fraction)).into() }
}

struct Shape {
    width: usize,
    right: bool,
    keep_end: bool,
}

/// Makes the columns fit, and gives the gap between them.
fn fit(shapes: &mut Vec<Shape>, room: usize) -> usize {
    let needed = |shapes: &[Shape], gap: usize| shapes.iter().map(|shape| shape.width + gap).sum::<usize>();
    shapes.iter_mut().for_each(|shape| shape.width = shape.width.min(room));
    if needed(shapes, 2) <= room + 2 {
        return 2;
    }
    while needed(shapes, 1) > room + 1 {
        let texts = shapes.iter_mut().filter(|shape| !shape.right && shape.width > NARROWEST_TEXT);
        match texts.max_by_key(|shape| shape.width) {
            Some(widest) => widest.width -= 1,
            None => drop(shapes.pop()),
        }
    }
    1
}
