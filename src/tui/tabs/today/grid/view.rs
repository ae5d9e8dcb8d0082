//! How the typing grid looks.

use unicode_width::UnicodeWidthStr;

use super::super::views::indented;
use super::{Grid, Line, State};
use crate::export::prices::{exact_price, quote_cells};
use crate::export::{Cell, Table, Tone};
use crate::market::{Every, Quote, words};
use crate::row;
use crate::tui::paint::{Carve, Paint, Rect};

/// The cell keeps this width, so that the columns stay put while someone types.
const CELL: usize = 15;

fn spelled(quote: &Quote) -> String {
    let short = |price: f64| ((price * 1e6).round() / 1e6).to_string();
    match quote.low.zip(quote.high) {
        Some((low, high)) if low < high => format!("{} ({}-{})", short(quote.price), short(low), short(high)),
        _ => short(quote.price),
    }
}

impl Grid {
    /// The quote that the store has, or is about to have, for the date.
    fn entered(&self, line: &Line) -> Option<Quote> {
        match &line.state {
            State::Sent(quote, saved) if saved.get() != Some(&false) => *quote,
            _ => self.known(&line.series).1,
        }
    }

    fn cell(&self, row: usize) -> String {
        let line = self.lines[..self.shown].get(row);
        let mut text = match line.map(|line| (line, &line.state)) {
            _ if row == self.cursor && !self.text.is_empty() => format!("{}_", self.text),
            Some((_, State::Held(quote, _))) => spelled(quote),
            line => match line.and_then(|(line, _)| self.entered(line)) {
                Some(quote) => spelled(&quote),
                None => if row == self.cursor { "_" } else { "" }.into(),
            },
        };
        text.extend(std::iter::repeat_n(' ', CELL.saturating_sub(text.width())));
        text
    }

    fn cells(&self, row: usize) -> Vec<Cell> {
        let Some(line) = self.lines[..self.shown].get(row) else {
            return row![Cell::Toned("(another product)".into(), Tone::Dim), "", "", "", self.cell(row)];
        };
        let (every, last) = (line.series.key.every, self.known(&line.series).0);
        let when = last.map(|quote| {
            Cell::Toned(quote.day.format(if every == Every::Month { "%b %y" } else { "%-d %b" }), Tone::Dim)
        });
        let (state, tone) = match &line.state {
            State::Held(..) => ("sure?", Tone::Warning),
            State::Refused(_) => ("refused", Tone::Warning),
            State::Sent(quote, saved) => match saved.get() {
                None => ("", Tone::Plain),
                Some(false) => ("FAILED", Tone::Warning),
                Some(true) => (if quote.is_some() { "saved" } else { "removed" }, Tone::Dim),
            },
            State::Untouched => ("", Tone::Plain),
        };
        let (unit, last) = (line.series.key.price_unit(), last.map(|quote| exact_price(quote.price)));
        row![&line.series.name, unit, last, when, self.cell(row), Cell::Toned(format!("{state:7}"), tone)]
    }

    pub fn draw(&self, paint: &mut Paint, mut area: Rect) {
        let key = &self.model.key;
        let date = self.day.format(["%a %-d %b %Y", "week of %-d %b %Y", "%B %Y"][key.every as usize]);
        let waiting = |line: &Line| matches!(&line.state, State::Sent(_, saved) if saved.get().is_none());
        let done =
            self.lines[..self.shown].iter().filter(|line| !waiting(line) && self.entered(line).is_some()).count();
        let title = format!("{} prices for {date}", if key.market.is_empty() { "Type" } else { &key.market });
        paint.heading(
            &mut indented(area.take_top(1)),
            &title,
            &format!("{} of {}", words::count(done), words::count(self.shown)),
        );
        let help = match self.lines[..self.shown].get(self.cursor).map(|line| &line.state) {
            Some(State::Held(_, reason)) => (format!("{reason}. Enter saves it; or type it again."), Tone::Warning),
            Some(State::Refused(mistake)) => (format!("{mistake}."), Tone::Warning),
            Some(_) => (
                "Type 45, 45,5 or 40-50, then Enter; Enter alone skips. A name goes to its row, and a date such as \
                         2024-07-31 to that day. Esc leaves."
                    .into(),
                Tone::Dim,
            ),
            None => {
                ("That was the last. For any other product, type its name and its price. Esc leaves.".into(), Tone::Dim)
            }
        };
        paint.say(&mut indented(area.take_bottom(2)), help);
        let columns = ["Product", "Unit", "Last", "", "Price", ""];
        paint.rows(&mut area, &columns, self.shown + 1, Some(self.cursor), |row| self.cells(row));
    }

    pub fn table(&self) -> Table {
        let rows = self.lines[..self.shown].iter().map(|line| {
            let last = self.known(&line.series).0.map(|quote| exact_price(quote.price));
            let cells = self
                .entered(line)
                .map_or([self.day.into(), Cell::Empty, Cell::Empty, Cell::Empty, Cell::Empty], |quote| {
                    quote_cells(&quote)
                });
            [row![&line.series.name, line.series.key.price_unit(), last], cells[..4].into()].concat()
        });
        Table::new(["product", "unit", "last", "date", "price", "low", "high"], rows)
    }
}
