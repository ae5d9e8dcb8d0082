//! How the typing grid looks.

use unicode_width::UnicodeWidthStr;

use super::{Choice, Grid, Line, Unsaved};
use crate::catalogue::{calendar, say};
use crate::export::prices::exact_price;
use crate::export::{Cell, Table, Tone, column};
use crate::market::Quote;
use crate::row;
use crate::tui::paint::{Carve, Paint, Rect};

/// These cells keep their widths, so that the columns stay put while someone types.
const PRICE_CELL: usize = 15;
const STATE_CELL: usize = 7;

fn spelled(quote: &Quote) -> String {
    let short = |price: f64| ((price * 1e6).round() / 1e6).to_string();
    match quote.low.zip(quote.high) {
        Some((low, high)) if low < high => format!("{} ({}-{})", short(quote.price), short(low), short(high)),
        _ => short(quote.price),
    }
}

fn filled(text: String, width: usize) -> String {
    let padding = " ".repeat(width.saturating_sub(text.width()));
    text + &padding
}

impl Line {
    fn is_on_its_way(&self) -> bool {
        self.sent.as_ref().is_some_and(|sent| sent.arrived.get().is_none())
    }

    fn state(&self) -> Cell {
        let sent = self.sent.as_ref().and_then(|sent| Some((*sent.arrived.get()?, sent.quote)));
        let (state, tone) = match (&self.unsaved, sent) {
            (Some(Unsaved::Queried(..)), _) => (say!(typing_state_queried), Tone::Warning),
            (Some(Unsaved::Refused(_)), _) => (say!(typing_state_refused), Tone::Warning),
            (None, Some((false, _))) => (say!(typing_state_failed), Tone::Warning),
            (None, Some((true, Some(_)))) => (say!(typing_state_saved), Tone::Dim),
            (None, Some((true, None))) => (say!(typing_state_removed), Tone::Dim),
            (None, None) => (String::new(), Tone::Plain),
        };
        Cell::Toned(filled(state, STATE_CELL), tone)
    }
}

impl Grid {
    /// The quote that the store has, or is about to have, for the date.
    fn entered(&self, line: &Line) -> Option<Quote> {
        match &line.sent {
            Some(sent) if sent.arrived.get() != Some(&false) => sent.quote,
            _ => self.stored(&line.series).on_the_date,
        }
    }

    fn price_cell(&self, row: usize) -> String {
        let quote = self.lines[..self.shown].get(row).and_then(|line| match line.unsaved {
            Some(Unsaved::Queried(quote, _)) => Some(quote),
            _ => self.entered(line),
        });
        let typing = row == self.cursor && (quote.is_none() || !self.text.is_empty());
        let text = if typing { format!("{}_", self.text) } else { quote.as_ref().map(spelled).unwrap_or_default() };
        filled(text, PRICE_CELL)
    }

    /// A product, its unit, its last price and when that was.
    fn about(&self, line: &Line) -> Vec<Cell> {
        let key = &line.series.key;
        let last = self.stored(&line.series).before;
        let when = last.map(|quote| Cell::Toned(calendar::period(key.every, quote.day), Tone::Dim));
        row![&line.series.name, key.price_unit(), last.map(|quote| exact_price(quote.price)), when]
    }

    fn cells(&self, row: usize) -> Vec<Cell> {
        match self.lines[..self.shown].get(row) {
            Some(line) => [self.about(line), row![self.price_cell(row), line.state()]].concat(),
            None => row![Cell::Toned(say!(typing_another_product), Tone::Dim), "", "", "", self.price_cell(row)],
        }
    }

    fn title(&self) -> String {
        let key = &self.model.key;
        let date = say!(
            typing_date,
            every = key.every,
            weekday = calendar::weekday(self.day),
            date = self.day,
            month = calendar::long_month(self.day)
        );
        if key.market.is_empty() {
            say!(typing_title, date)
        } else {
            say!(typing_market_title, market = key.market, date)
        }
    }

    fn help(&self) -> (String, Tone) {
        match (&self.choice, self.current().map(|line| &line.unsaved)) {
            (Some(choice), _) => (say!(typing_help_choice, name = choice.name), Tone::Warning),
            (_, Some(Some(Unsaved::Queried(_, reason)))) => (say!(typing_help_queried, reason), Tone::Warning),
            (_, Some(Some(Unsaved::Refused(mistake)))) => (say!(typing_not_saved, mistake), Tone::Warning),
            (_, Some(None)) => (say!(typing_help), Tone::Dim),
            (_, None) => (say!(typing_help_last), Tone::Dim),
        }
    }

    pub fn draw(&self, paint: &mut Paint, mut area: Rect) {
        let mut top = area.take_top(1);
        let mut bottom = area.take_bottom(2);
        top.take_left(1);
        bottom.take_left(1);
        let done = self.lines[..self.shown].iter().filter(|line| !line.is_on_its_way() && self.entered(line).is_some());
        paint.heading(&mut top, &self.title(), &say!(typing_progress, done = done.count(), count = self.shown));
        paint.say(&mut bottom, self.help());
        let about = [say!(typing_column_product), say!(typing_column_unit), say!(typing_column_last), String::new()];
        let columns = [&about[..], &[say!(typing_column_price), String::new()]].concat();
        match &self.choice {
            Some(choice) => self.draw_choice(choice, &columns, paint, area),
            None => paint.rows(&mut area, &columns, self.shown + 1, Some(self.cursor), |row| self.cells(row)),
        }
    }

    fn draw_choice(&self, choice: &Choice, columns: &[String], paint: &mut Paint, mut area: Rect) {
        paint.rows(&mut area, columns, choice.candidates.len() + 1, Some(choice.cursor), |at| {
            let about = match choice.candidates.get(at) {
                Some(&row) => self.about(&self.lines[row]),
                None => row![say!(typing_as_new_product, name = choice.name), "", "", ""],
            };
            [about, row![(at == choice.cursor).then_some(&choice.price)]].concat()
        });
    }

    pub fn table(&self) -> Table {
        let rows = self.lines[..self.shown].iter().map(|line| {
            let quote = self.entered(line);
            row![
                &line.series.name,
                line.series.key.price_unit(),
                self.stored(&line.series).before.map(|quote| exact_price(quote.price)),
                quote.map_or(self.day, |quote| quote.day),
                quote.map(|quote| exact_price(quote.price)),
                quote.and_then(|quote| quote.low).map(exact_price),
                quote.and_then(|quote| quote.high).map(exact_price),
            ]
        });
        let columns = [
            column!(product),
            column!(unit),
            column!(last),
            column!(date),
            column!(price),
            column!(low),
            column!(high),
        ];
        Table::new(columns, rows)
    }
}
