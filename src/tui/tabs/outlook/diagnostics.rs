//! How the models' errors, the decomposition, the tests and the correlations look.

use crate::analysis::outlook::{Diagnostics, Outlook, Parts};
use crate::catalogue::{calendar, say, sentences};
use crate::export::Tone;
use crate::export::outlook::{models_table, stationarity_table};
use crate::tui::paint::{Axis, Carve, Chart, Paint, Rect};
use crate::wording::outlook as wording;

pub fn draw_scoreboard(
    outlook: &Outlook,
    diagnostics: &Diagnostics,
    horizon: usize,
    paint: &mut Paint,
    mut area: Rect,
) {
    let every = outlook.settings.every;
    let coverage = wording::coverage(&outlook.record.up_to(horizon));
    paint.say(&mut area, sentences([wording::record(outlook, horizon), coverage]));
    area.take_top(1);
    paint.table(&mut area, &models_table(diagnostics, every, horizon), Some(outlook.settings.model as usize));
    area.take_top((area.height > 3).into());
    paint.say(&mut area, (say!(outlook_models_key, span = calendar::span(every, horizon)), Tone::Dim));
}

pub fn draw_decomposition(outlook: &Outlook, diagnostics: &Diagnostics, paint: &mut Paint, mut area: Rect) {
    let parts = diagnostics.parts(outlook.settings.every);
    let Some(last) = parts.last() else { return paint.say(&mut area, say!(outlook_no_decomposition)) };
    paint.say(&mut area, wording::season(outlook.season.as_ref()));
    let points = |value: fn(&Parts) -> f64| parts.iter().map(move |part| (part.period, value(part)));
    let mut top = area.take_top(area.height * 11 / 20);
    paint.line(&mut top, (say!(outlook_chart_trend), Tone::Dim));
    let means = Chart::dated().line("", points(|part| part.mean), Tone::Series(0));
    paint.chart(top, &means.line("", points(|part| part.trend), Tone::Series(1)));

    let mut left = area.take_left(area.width * 2 / 5);
    area.take_left(2);
    paint.line(&mut left, (say!(outlook_chart_season), Tone::Dim));
    let year = last.period.year() - 1;
    let season = points(|part| part.season - 1.0).filter(|(day, _)| day.year() == year);
    paint.chart(left, &Chart::new(Axis::Months, Axis::Percents).level(0.0).line("", season, Tone::Series(1)));
    paint.line(&mut area, (say!(outlook_chart_remainder), Tone::Dim));
    let remainder = points(|part| part.remainder - 1.0);
    paint.chart(area, &Chart::new(Axis::Dates, Axis::Percents).line("", remainder, Tone::Series(0)));
}

pub fn draw_tests(diagnostics: &Diagnostics, paint: &mut Paint, mut area: Rect) {
    paint.table(&mut area, &stationarity_table(diagnostics), None);
    area.take_top(1);
    paint.say_below(&mut area, sentences(wording::fits(diagnostics)));
    let left = area.take_left(area.width / 2);
    let charts =
        [(left, say!(outlook_chart_acf), &diagnostics.acf), (area, say!(outlook_chart_pacf), &diagnostics.pacf)];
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
