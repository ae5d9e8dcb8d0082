//! The price chart, beside the list and by itself.

use super::{Loaded, PricesTab};
use crate::analysis::prices::{LeftOut, PriceLine};
use crate::catalogue::say;
use crate::export::Tone;
use crate::export::prices::exact_price;
use crate::market::{fold, words};
use crate::tui::paint::{Axis, Chart, Paint, Phrase, Rect, Shade};
use crate::wording::prices as wording;

impl PricesTab {
    /// The selected series and those kept beside it. What the chart needs said goes at the top of `area`.
    pub(super) fn chart(&self, loaded: &Loaded, paint: &mut Paint, area: &mut Rect) -> Chart {
        let line = &loaded.lines[0];
        let (first, last) = self.window(line);
        let mut chart = if loaded.lines.len() > 1 { self.compared(loaded, paint, area) } else { self.alone(line) };
        for note in &loaded.notes {
            chart = chart.mark(note.day, '*', Tone::Accent);
        }
        if let Some(change) = line.rebases.iter().rfind(|change| (first..=last).contains(&change.day)) {
            paint.say(area, (wording::rebase(change, line.series.key.every), Tone::Dim));
            chart = chart.divide(change.day);
        }
        chart.x_range(first, last)
    }

    /// The line runs through the clean series. A quote that was left out is marked where it lies, or at the edge.
    fn alone(&self, line: &PriceLine) -> Chart {
        let (first, last) = self.window(line);
        let chart = Chart::dated().line("", line.prices(first, last), Tone::Series(0));
        let left_out = line.quotes.iter().zip(&line.left_out).filter_map(|(quote, why)| Some((quote, (*why)?)));
        left_out.fold(chart, |chart, (quote, why)| {
            let symbol = if why == LeftOut::Excluded { 'x' } else { '!' };
            chart.spot(quote.day, line.in_latest_currency(quote), symbol, Tone::Warning)
        })
    }

    /// Prices in different units are shown as changes.
    fn compared(&self, loaded: &Loaded, paint: &mut Paint, area: &mut Rect) -> Chart {
        let lines = &loaded.lines;
        let (first, last) = self.window(&lines[0]);
        let unit = |line: &PriceLine| fold(&line.series.key.price_unit());
        let mixed = lines.iter().any(|line| unit(line) != unit(&lines[0]));
        if mixed {
            paint.say(area, (say!(prices_units_differ), Tone::Dim));
        }
        let chart = Chart::new(Axis::Dates, if mixed { Axis::Percents } else { Axis::Numbers });
        lines.iter().enumerate().fold(chart, |chart, (index, line)| {
            let points = line.prices(first, last);
            let start = points.first().map_or(1.0, |&(_, price)| price);
            let points = points.into_iter().map(|(day, price)| (day, if mixed { price / start - 1.0 } else { price }));
            chart.line(&line.series.name, points, Tone::Series(index))
        })
    }

    pub(super) fn draw_chart(&self, loaded: &Loaded, paint: &mut Paint, mut area: Rect) {
        let line = &loaded.lines[0];
        let index = self.cursor_index(line);
        let day = line.quotes[index].day;
        paint.say(&mut area, readout(loaded, index));
        let (first, last) = self.window(line);
        let notes = loaded.notes.iter().filter(|note| (first..=last).contains(&note.day));
        if let Some(note) = notes.min_by_key(|note| (note.day - day).abs()) {
            paint.line(
                &mut area,
                (say!(prices_note, date = note.day, user = note.user, text = note.text), Tone::Accent),
            );
        }
        let mut chart = self.chart(loaded, paint, &mut area).cursor(day);
        if loaded.lines.len() == 1 {
            chart = [loaded.limits.floor, loaded.limits.ceiling].into_iter().flatten().fold(chart, Chart::level);
            chart = chart.bars(line.stretch(first, last).filter_map(|(day, quote)| Some((day, quote?.volume?))));
            if !self.hide_range {
                let range = line.stretch(first, last).map(|(day, quote)| {
                    let (low, high) = quote.and_then(|quote| quote.low.zip(quote.high)).unwrap_or((f64::NAN, f64::NAN));
                    (day, low, high)
                });
                chart = chart.band(range, Shade::Light);
            }
        }
        paint.chart(area, &chart);
    }
}

/// The values under the cursor, as they were quoted.
fn readout(loaded: &Loaded, index: usize) -> Phrase {
    let line = &loaded.lines[0];
    let quote = line.quotes[index];
    let shown = |price: f64| exact_price(price).shown().into_owned();
    let mut phrase = Phrase::from(wording::period(line.every, quote.day));
    let mut add = |text: String, tone| phrase = std::mem::take(&mut phrase).then(format!("  {text}"), tone);
    add(shown(quote.price), Tone::Heading);
    if let (Some(low), Some(high), 1) = (quote.low, quote.high, loaded.lines.len()) {
        add(say!(prices_range, low = words::price(low), high = words::price(high)), Tone::Plain);
    }
    if let Some(volume) = quote.volume {
        add(say!(prices_volume, volume = words::number(volume, 0)), Tone::Plain);
    }
    for (letter, (place, other)) in ('b'..).zip(loaded.lines.iter().enumerate().skip(1)) {
        let found = other.quotes[other.index_at(quote.day)];
        let same_period = other.every.period(found.day) == other.every.period(quote.day);
        add(format!("{letter} {}", if same_period { shown(found.price) } else { "-".into() }), Tone::Series(place));
    }
    if let Some(why) = line.left_out[index] {
        add(wording::left_out(why), Tone::Warning);
    }
    phrase
}
