//! How the decomposition, the tests and the correlations look.

use crate::analysis::outlook::Outlook;
use crate::export::Tone;
use crate::export::outlook::stationarity_table;
use crate::tui::paint::{Axis, Carve, Chart, Paint, Rect};

pub fn draw_decomposition(outlook: &Outlook, paint: &mut Paint, mut area: Rect) {
    let (every, diagnostics) = (outlook.settings.every, &outlook.diagnostics);
    let parts = diagnostics.parts(every);
    let Some(&(last, _)) = parts.last() else {
        return paint.say(&mut area, "A decomposition needs two years of prices. The tests are on the next page.");
    };
    paint.say(&mut area, outlook.season_sentence());
    let column = |at: usize, scale: fn(f64) -> f64| parts.iter().map(move |&(day, parts)| (day, scale(parts[at])));
    let mut top = area.take_top(area.height * 11 / 20);
    paint.line(&mut top, (format!("The {} mean and its trend", every.adjective()), Tone::Dim));
    paint.chart(
        top,
        &Chart::dated().line("", column(0, f64::exp), Tone::Plain).line("", column(1, f64::exp), Tone::Accent),
    );

    let mut left = area.take_left(area.width * 2 / 5);
    area.take_left(2);
    paint.line(&mut left, ("Season, against the trend", Tone::Dim));
    let year = last.year() - 1;
    let season = column(2, f64::exp_m1).filter(|(day, _)| day.year() == year);
    paint.chart(left, &Chart::new(Axis::Months, Axis::Percents).level(0.0).line("", season, Tone::Accent));
    paint.line(&mut area, ("What neither explains", Tone::Dim));
    paint.chart(area, &Chart::new(Axis::Dates, Axis::Percents).line("", column(3, f64::exp_m1), Tone::Plain));
}

pub fn draw_tests(outlook: &Outlook, paint: &mut Paint, mut area: Rect) {
    let diagnostics = &outlook.diagnostics;
    paint.table(&mut area, &stationarity_table(diagnostics), None);
    area.take_top(1);
    paint.say_below(&mut area, diagnostics.sentences().join(" "));
    let left = area.take_left(area.width / 2);
    let charts =
        [(left, "ACF of the changes, by lag", &diagnostics.acf), (area, "PACF; dashes mark chance", &diagnostics.pacf)];
    for (mut area, title, values) in charts {
        area.take_right(1);
        paint.line(&mut area, (title, Tone::Dim));
        let bars = |beyond: bool| {
            let lags = (0..).zip(values).skip(1).filter(move |(_, value)| (value.abs() > diagnostics.chance) == beyond);
            lags.flat_map(|(lag, &value)| [(lag, 0.0), (lag, value), (lag, f64::NAN)])
        };
        let chart = Chart::new(Axis::Numbers, Axis::Numbers).level(diagnostics.chance).level(-diagnostics.chance);
        paint.chart(area, &chart.line("", bars(false), Tone::Plain).line("", bars(true), Tone::Accent));
    }
}
