//! How the Prices tab looks.

use super::{Loaded, PricesTab, View};
use crate::analysis::prices::PriceLine;
use crate::export::prices::{exact_price, quote_cells};
use crate::export::{Cell, Tone};
use crate::market::{Every, fold, words};
use crate::row;
use crate::tui::Desk;
use crate::tui::paint::{Axis, Carve, Chart, Paint, Phrase, Rect, Shade, list_change};

impl PricesTab {
    pub(super) fn draw_view(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        if self.view == View::List || desk.selected().is_none() {
            self.draw_list(paint, &mut area, desk);
        } else {
            area.take_left(1);
        }
        let Some(series) = desk.selected() else { return };
        let unit = series.key.price_unit();
        let period = self.loaded.get().map(|loaded| loaded.lines[0].every).filter(|&every| every != series.key.every);
        let remark = match period.filter(|_| self.view != View::List) {
            Some(every) => format!("{} means, {unit}", every.adjective()),
            None => unit,
        };
        paint.heading(&mut area, &series.name, remark.trim_end_matches([',', ' ']));
        let Some(loaded) = self.loaded.or_explain(paint, area) else { return };
        match self.view {
            View::List => {
                let rows = 3 + u16::from(area.width < 36);
                paint.say(&mut area.take_top(rows), &loaded.standing);
                let chart = self.chart(loaded, paint, &mut area);
                // A tall chart costs a slow link more than it tells; a large window is seldom on one.
                let tall = area.height >= 24;
                let (rows, chart) = match (tall, loaded.lines.len()) {
                    (false, 1) => (7, chart.plain()),
                    (false, _) => (12, chart),
                    _ => (area.height - 4, chart),
                };
                area.take_top((area.height > 13).into());
                paint.chart(area.take_top(rows), &chart);
                area.take_top(1);
                let (first, last) = self.window(&loaded.lines[0]);
                if tall {
                    paint.say(&mut area, loaded.lines[0].extremes(first, last));
                }
            }
            View::Chart => self.draw_chart(loaded, paint, area),
            View::Years => draw_years(&loaded.lines[0], paint, area),
            View::Quotes => self.draw_quotes(&loaded.lines[0], paint, area),
        }
    }

    fn draw_list(&self, paint: &mut Paint, area: &mut Rect, desk: &Desk) {
        let spark = if area.width >= 120 { 15 } else { 4 };
        let columns = [("Price", 6), ("  Chg", 5), ("", spark)];
        let (theme, width) = (paint.theme, area.width);
        paint.series_list(area, desk, "Series", &columns[..if width < 76 { 2 } else { 3 }], |series| {
            let kept = self.compared.contains(&series.id);
            let line = if kept { "kept".into() } else { theme.sparkline(&series.recent, spark) };
            if desk.is_quiet(series) {
                return row![
                    Cell::Price(series.price),
                    Cell::Toned(series.last.format("%b%y"), Tone::Dim),
                    kept.then_some(line)
                ];
            }
            row![Cell::Price(series.price), series.change().map(|change| list_change(change, width)), line]
        });
    }

    /// The selected series and those kept beside it. Prices in different units are shown as changes.
    fn chart(&self, loaded: &Loaded, paint: &mut Paint, area: &mut Rect) -> Chart {
        let (lines, (first, last)) = (&loaded.lines, self.window(&loaded.lines[0]));
        let unit = |line: &PriceLine| fold(&line.series.key.price_unit());
        let mixed = lines.iter().any(|line| unit(line) != unit(&lines[0]));
        if mixed {
            paint.line(area, ("Units differ: each as a change from its start.", Tone::Dim));
        }
        let chart = Chart::new(Axis::Dates, if mixed { Axis::Percents } else { Axis::Numbers }).x_range(first, last);
        let chart = loaded.notes.iter().fold(chart, |chart, note| chart.mark(note.day, '*', Tone::Accent));
        lines.iter().enumerate().fold(chart, |chart, (index, line)| {
            let points = line.prices(first, last);
            let start = points.first().map_or(1.0, |point| point.1);
            let points = points.into_iter().map(|(day, price)| (day, if mixed { price / start - 1.0 } else { price }));
            chart.line(if lines.len() > 1 { &line.series.name } else { "" }, points, Tone::Series(index))
        })
    }

    fn draw_chart(&self, loaded: &Loaded, paint: &mut Paint, mut area: Rect) {
        let line = &loaded.lines[0];
        let index = self.cursor_index(line);
        let day = line.quotes[index].day;
        paint.line(&mut area, readout(loaded, index));
        let (first, last) = self.window(line);
        let notes = loaded.notes.iter().filter(|note| (first..=last).contains(&note.day));
        if let Some(note) = notes.clone().min_by_key(|note| (note.day - day).abs()) {
            paint.line(
                &mut area,
                (format!("* {}, {}: {}", Every::Day.label(note.day), note.user, note.text), Tone::Accent),
            );
        }
        let mut chart = self.chart(loaded, paint, &mut area).cursor(day);
        for level in
            [loaded.limits.floor, loaded.limits.ceiling].into_iter().flatten().filter(|_| loaded.lines.len() == 1)
        {
            chart = chart.level(level);
        }
        if !self.hide_range && loaded.lines.len() == 1 {
            let ends = |end: Option<f64>| end.unwrap_or(f64::NAN);
            let range = line.stretch(first, last).map(|(day, quote)| {
                (day, ends(quote.and_then(|quote| quote.low)), ends(quote.and_then(|quote| quote.high)))
            });
            chart = chart.band(range, Shade::Light);
        }
        for (quote, _) in line.quotes.iter().zip(&line.suspects).filter(|(_, suspect)| suspect.is_some()) {
            chart = chart.mark(quote.day, '!', Tone::Warning);
        }
        paint.chart(area, &chart);
    }

    fn draw_quotes(&self, line: &PriceLine, paint: &mut Paint, mut area: Rect) {
        let count = line.quotes.len();
        let columns = ["Date", "Price", "Low", "High", "Volume", "Change", ""];
        paint.rows(&mut area, &columns, count, Some(self.row.min(count - 1)), |row| {
            let index = count - 1 - row;
            let quote = &line.quotes[index];
            let change = index.checked_sub(1).map(|before| Cell::Change(quote.price / line.quotes[before].price - 1.0));
            let suspect =
                line.suspects[index].map(|suspect| Cell::Toned(format!("! {}", suspect.reason()), Tone::Warning));
            [quote_cells(quote).into(), row![change, suspect]].concat()
        });
    }
}

/// The values under the cursor.
fn readout(loaded: &Loaded, index: usize) -> Phrase {
    let line = &loaded.lines[0];
    let quote = line.quotes[index];
    let shown = |price: f64| exact_price(price).shown().into_owned();
    let date = quote.day.format(match line.every {
        Every::Day => "%a %d %b %Y",
        Every::Week => "Week of %d %b %Y",
        Every::Month => "%b %Y",
    });
    let mut text = format!("{date}  {}", shown(quote.price));
    if let (Some(low), Some(high), 1) = (quote.low, quote.high, loaded.lines.len()) {
        text += &format!("  range {} to {}", words::price(low), words::price(high));
    }
    text.extend(quote.volume.map(|volume| format!("  volume {}", words::number(volume, 0))));
    for (letter, other) in ('b'..).zip(&loaded.lines[1..]) {
        let found = other.quotes[other.index_at(quote.day)];
        let same_period = other.every.period(found.day) == other.every.period(quote.day);
        text += &format!("  {letter} {}", if same_period { shown(found.price) } else { "-".into() });
    }
    let suspect = line.suspects[index].map(|suspect| format!("  ! {}", suspect.reason()));
    Phrase::from(text).then(suspect.unwrap_or_default(), Tone::Warning)
}

fn draw_years(line: &PriceLine, paint: &mut Paint, mut area: Rect) {
    let years = line.years();
    paint.say(&mut area, years.sentence());
    let mut chart = Chart::new(Axis::Months, Axis::Numbers).x_range(years.start, years.start + 364);
    // A narrow chart has room for two lines; the years before those show as a band.
    let hidden = if area.width >= 120 { 0 } else { years.lines.len().saturating_sub(2) };
    let this = years.start.year();
    if hidden > 0 {
        chart = chart.band(years.spread(), Shade::Light);
        paint.line(
            &mut area,
            (format!("Dots span the lowest and highest of {} to {}.", years.lines[0].0, this - 1), Tone::Dim),
        );
    }
    for (year, prices) in &years.lines[hidden..] {
        chart = chart.line(&year.to_string(), prices.iter().copied(), Tone::Series((this - year) as usize));
    }
    paint.chart(area, &chart);
}
