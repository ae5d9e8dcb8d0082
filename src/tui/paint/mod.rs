//! What views draw with. Everything clips to its area, so any size is safe.
//!
//! A view works down its area: a call that takes `&mut Rect` uses rows at the top and leaves the rest. ratatui's
//! `Layout` cannot do that, since it needs every height before anything is drawn, and here a sentence's height is known
//! only once it is wrapped. Borders and tables are ratatui's widgets; `text` and `chart` say why theirs are not.

mod axis;
mod chart;
mod dots;
mod order;
mod plot;
mod series_list;
mod shorten;
mod symbols;
mod tables;
mod text;

use ratatui::buffer::Buffer;
pub use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Borders, Widget};

pub use self::axis::Axis;
pub use self::chart::{Chart, Shade};
pub use self::dots::Dots;
pub use self::order::Order;
pub(super) use self::order::{Listed, Orders, Rows};
pub use self::text::Phrase;
use super::theme::{Role, Theme};
use crate::export::Tone;
use crate::market::words::printable;

pub struct Paint<'a> {
    buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    /// The orders that the user has chosen for this tab's lists.
    orders: Option<&'a Orders>,
    /// For the next list, unless the user has chosen another.
    default_order: Option<Order>,
    /// The list that the cursor is in, once it has been drawn.
    listed: Option<Listed>,
}

impl<'a> Paint<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme) -> Paint<'a> {
        Paint { buffer, theme, orders: None, default_order: None, listed: None }
    }

    pub(super) fn with_orders(self, orders: &'a Orders) -> Paint<'a> {
        Paint { orders: Some(orders), ..self }
    }

    /// Ends the drawing, and gives the list that the cursor is in.
    pub(super) fn finish(self) -> Option<Listed> {
        if self.theme.ascii_only() {
            symbols::make_narrow(self.buffer, self.theme.wide_symbols);
        }
        self.listed
    }

    /// Whether a list that the user can sort has been drawn.
    pub(super) fn has_list(&self) -> bool {
        self.listed.is_some()
    }

    /// Whether the user has asked for the fewest bytes.
    pub fn lean(&self) -> bool {
        self.theme.lean
    }

    /// Writes at column `x` and row `y` of `area`, and gives the column after the text.
    pub fn put(&mut self, area: Rect, x: usize, y: usize, text: &str, tone: Tone) -> usize {
        self.write(area, x, y, text, self.theme.style(tone))
    }

    /// As `put`, for a part of the screen's own furniture.
    pub(super) fn put_as(&mut self, area: Rect, x: usize, y: usize, text: &str, role: Role) -> usize {
        self.write(area, x, y, text, self.theme.role(role))
    }

    fn write(&mut self, area: Rect, x: usize, y: usize, text: &str, style: Style) -> usize {
        let area = area.intersection(self.buffer.area);
        if x >= area.width.into() || y >= area.height.into() {
            return x;
        }
        let room = usize::from(area.width) - x;
        let (end, _) = self.buffer.set_stringn(area.x + x as u16, area.y + y as u16, printable(text), room, style);
        (end - area.x).into()
    }

    pub fn clear(&mut self, area: Rect) {
        for position in area.intersection(self.buffer.area).positions() {
            self.buffer[position].set_symbol(" ").set_style(self.theme.role(Role::Plain));
        }
    }

    /// Shows what has been drawn in `area` as the current row. When lean, the row's `>` must do.
    pub fn highlight(&mut self, area: Rect) {
        if !self.lean() {
            self.buffer.set_style(area, self.theme.role(Role::Selected));
        }
    }

    /// Puts a role's colour behind what has been drawn in `area`.
    pub(super) fn tint(&mut self, area: Rect, role: Role) {
        if let Some(colour) = self.theme.tint(role) {
            self.buffer.set_style(area, Style::new().bg(colour));
        }
    }

    fn widget(&mut self, area: Rect, widget: impl Widget) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }

    /// Clears `area` and draws a border round it. Gives the inside.
    pub(super) fn boxed(&mut self, area: Rect) -> Rect {
        // The fonts that lack braille lack round corners too.
        let corners = if self.theme.has_braille() { BorderType::Rounded } else { BorderType::Plain };
        let block = Block::bordered().border_type(corners).border_style(self.theme.role(Role::Edge));
        let inside = block.inner(area);
        self.clear(area);
        self.widget(area, block);
        inside
    }

    /// Takes a pane from the left of the area, and two more columns for a divider.
    pub fn pane_left(&mut self, area: &mut Rect, columns: u16) -> Rect {
        let pane = area.take_left(columns);
        self.divider(area.take_left(2).take_left(1));
        pane
    }

    /// Takes a pane from the right of the area, and two more columns for a divider.
    pub fn pane_right(&mut self, area: &mut Rect, columns: u16) -> Rect {
        let pane = area.take_right(columns);
        self.divider(area.take_right(2).take_left(1));
        pane
    }

    fn divider(&mut self, strip: Rect) {
        if self.lean() || strip.is_empty() {
            return;
        }
        self.widget(strip, Block::new().borders(Borders::LEFT).border_style(self.theme.role(Role::Edge)));
        for (y, joint) in [(strip.y.saturating_sub(1), "┬"), (strip.bottom(), "┴")] {
            if let Some(cell) = self.buffer.cell_mut((strip.x, y)).filter(|cell| cell.symbol() == "─") {
                cell.set_symbol(joint);
            }
        }
    }
}

/// Cutting strips off an area. Each gives the strip and leaves the rest.
pub trait Carve {
    fn take_top(&mut self, rows: u16) -> Rect;
    fn take_bottom(&mut self, rows: u16) -> Rect;
    fn take_left(&mut self, columns: u16) -> Rect;
    fn take_right(&mut self, columns: u16) -> Rect;
}

impl Carve for Rect {
    fn take_top(&mut self, rows: u16) -> Rect {
        let strip = Rect { height: rows.min(self.height), ..*self };
        self.y += strip.height;
        self.height -= strip.height;
        strip
    }

    fn take_bottom(&mut self, rows: u16) -> Rect {
        let height = rows.min(self.height);
        self.height -= height;
        Rect { y: self.y + self.height, height, ..*self }
    }

    fn take_left(&mut self, columns: u16) -> Rect {
        let strip = Rect { width: columns.min(self.width), ..*self };
        self.x += strip.width;
        self.width -= strip.width;
        strip
    }

    fn take_right(&mut self, columns: u16) -> Rect {
        let width = columns.min(self.width);
        self.width -= width;
        Rect { x: self.x + self.width, width, ..*self }
    }
}
