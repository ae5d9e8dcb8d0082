//! How the Prices tab looks, apart from its chart.

use super::{Loaded, PricesTab, View};
use crate::analysis::prices::PriceLine;
use crate::analysis::review::Figures;
use crate::catalogue::{calendar, say};
use crate::export::prices::exact_price;
use crate::export::{Cell, Tone};
use crate::market::{Every, Quote, words};
use crate::row;
use crate::tui::Desk;
use crate::tui::paint::{Axis, Carve, Chart, Paint, Phrase, Rect, Shade};
use crate::wording::prices as wording;

/// From this width the list has a longer sparkline, and every year has a line.
const WIDE: u16 = 118;
const NARROW: u16 = 76;
/// Room for a month and its year, in any language.
const MONTH_WIDTH: usize = 10;

type CellOf = fn(&Quote) -> Cell;

impl PricesTab {
    pub(super) fn draw_view(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        if self.view == View::List || desk.selected().is_none() {
            self.draw_list(paint, &mut area, desk);
        } else {
            area.take_left(1);
        }
        let Some(series) = desk.selected() else { return };
        let unit = self.terms.key(&series.key).price_unit();
        let real = self.terms.real.then(|| say!(terms_real));
        let means = self.line().filter(|line| line.holds_means() && self.view != View::List);
        let means = means.map(|line| say!(prices_means, every = line.every));
        let remark: Vec<String> = means.into_iter().chain([unit]).chain(real).filter(|part| !part.is_empty()).collect();
        paint.heading(&mut area, &series.name, &remark.join(", "));
        let Some(loaded) = self.loaded.or_explain(paint, area) else { return };
        match self.view {
            View::List => self.draw_standing(loaded, paint, area),
            View::Chart => self.draw_chart(loaded, paint, area),
            View::Years => draw_years(&loaded.lines[0], paint, area),
            View::Quotes => self.draw_quotes(&loaded.lines[0], paint, area),
        }
    }

    fn draw_list(&self, paint: &mut Paint, area: &mut Rect, desk: &Desk) {
        let spark = match area.width {
            WIDE.. => 15,
            _ if desk.lists_inactive() => MONTH_WIDTH,
            _ => 4,
        };
        let titles = [say!(prices_column_price), say!(prices_column_change), String::new()];
        let widths = [6, 6, spark];
        let columns: Vec<(&str, usize)> = titles.iter().map(String::as_str).zip(widths).collect();
        let columns = &columns[..if area.width < NARROW { 2 } else { 3 }];
        let theme = paint.theme;
        paint.series_list(area, desk, &say!(prices_column_series), columns, |series| {
            let inactive = desk.is_quiet(series);
            let lately = if self.compared.contains(&series.id) {
                Cell::Toned(say!(prices_kept), Tone::Accent)
            } else if inactive {
                calendar::month(series.last).into()
            } else {
                Cell::Toned(theme.sparkline(&series.recent, spark), Tone::Dim)
            };
            row![Cell::Price(series.price), series.change().filter(|_| !inactive).map(Cell::Change), lately]
        });
    }

    /// The pane beside the list.
    fn draw_standing(&self, loaded: &Loaded, paint: &mut Paint, mut area: Rect) {
        let line = &loaded.lines[0];
        let every = line.series.key.every;
        if let Some(figures) = &loaded.figures {
            let when = say!(prices_when, every, date = calendar::period(every, figures.date));
            let price = Phrase::from((words::price(figures.price), Tone::Heading));
            paint.line(&mut area, price.then(format!(" {when}"), Tone::Plain));
            // The chart keeps its place from one series to the next.
            let rows = if area.width < 60 { 2 } else { 1 };
            paint.say(&mut area.take_top(rows), comparisons(figures));
        }
        if let Some(doubt) = &loaded.doubted {
            let price = words::price(doubt.price);
            let date = calendar::period(every, doubt.day);
            paint.say(
                &mut area,
                (say!(prices_latest_suspect, price, date, reason = doubt.suspect.reason()), Tone::Warning),
            );
        }
        let (first, last) = self.window(line);
        if let Some(extremes) = wording::extremes(line, first, last).filter(|_| !paint.lean()) {
            paint.say_below(&mut area, (extremes, Tone::Dim));
        }
        let chart = self.chart(loaded, paint, &mut area);
        paint.chart(area, &chart);
    }

    fn draw_quotes(&self, line: &PriceLine, paint: &mut Paint, mut area: Rect) {
        let count = line.quotes.len();
        let ranged = line.quotes.iter().any(|quote| quote.low.or(quote.high).is_some());
        let with_volume = line.quotes.iter().any(|quote| quote.volume.is_some());
        let columns: [(bool, String, CellOf); 5] = [
            (true, say!(prices_column_date), |quote| quote.day.into()),
            (true, say!(prices_column_price), |quote| exact_price(quote.price)),
            (ranged, say!(prices_column_low), |quote| quote.low.map(exact_price).into()),
            (ranged, say!(prices_column_high), |quote| quote.high.map(exact_price).into()),
            (with_volume, say!(prices_column_volume), |quote| {
                quote.volume.map(|volume| Cell::Number(volume, 0)).into()
            }),
        ];
        let columns: Vec<_> = columns.into_iter().filter(|(wanted, ..)| *wanted).collect();
        let titles = columns.iter().map(|(_, title, _)| title.clone());
        let titles: Vec<String> = titles.chain([say!(prices_column_change), String::new()]).collect();
        paint.list(&mut area, &titles, count, Some(self.row.min(count - 1)), |row| {
            let index = count - 1 - row;
            let quote = &line.quotes[index];
            let remark = line.left_out[index].map(|why| Cell::Toned(wording::left_out(why), Tone::Warning));
            let figures = columns.iter().map(|(.., cell)| cell(quote));
            figures.chain(row![line.change_at(quote.day).map(Cell::Change), remark]).collect()
        });
    }
}

/// The same as on Today.
fn comparisons(figures: &Figures) -> Phrase {
    let changes = [
        (say!(prices_on_week), figures.week),
        (say!(prices_on_month), figures.month),
        (say!(prices_on_year), figures.year),
    ];
    let known = changes.into_iter().filter_map(|(span, change)| Some((span, change?)));
    let averages = if figures.week.is_some() { say!(prices_on_averages) + " " } else { String::new() };
    known.fold(Phrase::from((averages, Tone::Dim)), |phrase, (span, change)| {
        phrase.then(span + " ", Tone::Plain).then(words::change(change) + "  ", Tone::of_change(change))
    })
}

fn draw_years(line: &PriceLine, paint: &mut Paint, mut area: Rect) {
    let years = line.years();
    paint.say(&mut area, wording::against_usual(&years));
    let this = years.start.year();
    let last_day = Every::Month.end(this * 12 + 11);
    let mut chart = Chart::new(Axis::Months, Axis::Numbers).x_range(years.start, last_day);
    // A narrow chart has room for two lines; the years before those show as a band.
    let banded = if area.width >= WIDE { 0 } else { years.lines.len().saturating_sub(2) };
    if banded > 0 {
        chart = chart.band(years.spread(), Shade::Light);
        paint.line(&mut area, (say!(prices_years_band, first = years.lines[0].0, last = this - 1), Tone::Dim));
    }
    for (year, prices) in &years.lines[banded..] {
        chart = chart.line(&year.to_string(), prices.iter().copied(), Tone::Series((this - year) as usize));
    }
    paint.chart(area, &chart);
}
