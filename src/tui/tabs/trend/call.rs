//! How a call looks: beside the list, and in full with its reasons.

use unicode_width::UnicodeWidthStr;

use super::{TrendTab, charts};
use crate::analysis::trend::{Ahead, Call, Driver, Lean, Model, Report};
use crate::catalogue::{calendar, say, sentences};
use crate::export::trend::{class_cell, horizons_table};
use crate::export::{Cell, Tone, column};
use crate::jobs::trend::JOB;
use crate::market::{Every, Summary, words};
use crate::row;
use crate::tui::Desk;
use crate::tui::paint::{Order, Paint, Phrase, Rect};
use crate::wording::trend as wording;

/// From this width the list has room for the odds of a surge and the record.
const WIDE: u16 = 116;
/// From this width the table of horizons has room for prices in thousands.
const ROOMY: u16 = 54;
/// Reasons give way to the chart until it has this many rows.
const LEAST_CHART_ROWS: u16 = 7;
/// Of the pane with the odds of each class.
const ODDS_WIDTH: u16 = 27;

impl TrendTab {
    pub(super) fn draw_list(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        self.draw_series(paint, &mut area, desk);
        let Some(report) = desk.selected().and_then(|series| self.open(series, paint, &mut area, desk)) else { return };
        let ahead = self.ahead();
        let horizon = report.at(ahead);
        draw_answer(report, ahead, paint, &mut area);
        // The sentence above has the odds, and a band must not be cut.
        let crowded = area.width < ROOMY && horizon.call.forecast.is_some_and(|forecast| forecast.high80 >= 1000.0);
        let left_out = Vec::from_iter(crowded.then_some(column!("p_rise", trend_column_dearer)));
        paint.table(&mut area, &horizons_table(report).without(&left_out), Some(ahead.place()));
        let saved = wording::advice_in_short(&horizon.record.prices).filter(|_| report.settings.advises());
        let record = Phrase::from(sentences([wording::record(&horizon.record), saved.unwrap_or_default()]));
        if let Some(caution) = wording::caution(&horizon.record) {
            paint.say_below(&mut area, (caution, Tone::Warning));
        }
        paint.say_below(&mut area, record);
        let room = if paint.lean() { 1 } else { usize::from(area.height.saturating_sub(LEAST_CHART_ROWS) / 2).max(1) };
        for driver in reasons_for_the_call(&horizon.call, &horizon.drivers).into_iter().take(room).rev() {
            paint.say_below(&mut area, reason(driver, report.every));
        }
        if let Some(picture) = self.picture.get() {
            paint.chart(area, &charts::path(picture, report));
        }
    }

    fn draw_series(&self, paint: &mut Paint, area: &mut Rect, desk: &Desk) {
        let ahead = self.ahead();
        let every = desk.selected().map_or(Every::Day, |series| series.key.every);
        let advises = self.settings().unwrap_or_default().advises();
        let first = if advises { (say!(trend_list_move), 6) } else { (say!(trend_list_call), 10) };
        let mut columns = vec![first, (say!(trend_list_odds), 4)];
        if area.width >= WIDE {
            columns.extend([(say!(trend_list_surge), 5), (say!(trend_list_right), 5)]);
        }
        let columns: Vec<(&str, usize)> = columns.iter().map(|(title, width)| (&title[..], *width)).collect();
        if advises {
            paint.sort_by_default(Order { column: 1, falling: true });
        }
        let title = say!(trend_list_title, time = wording::time_ahead(every, ahead));
        paint.series_list(area, desk, &title, &columns, |series| {
            let Some(Ok(report)) = self.report(series.id) else { return Vec::new() };
            list_cells(report, ahead).into_iter().take(columns.len()).collect()
        });
    }

    pub(super) fn draw_why(&self, series: &Summary, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let Some(report) = self.open(series, paint, &mut area, desk) else { return };
        let ahead = self.ahead();
        let horizon = report.at(ahead);
        let record = &horizon.record;
        draw_answer(report, ahead, paint, &mut area);
        if let Some(warnings) = report.warning.and_then(|warning| wording::surge_record(warning.record)) {
            paint.say(&mut area, warnings);
        }
        if let Some(caution) = wording::caution(record) {
            paint.say_below(&mut area, (caution, Tone::Warning));
        }
        let advice = Some(wording::advice(&record.prices)).filter(|_| report.settings.advises());
        let trust = [Some(wording::record(record)), advice, wording::indicators(report, ahead)];
        paint.say_below(&mut area, sentences(trust.into_iter().flatten()));

        for driver in horizon.drivers.iter().take(usize::from(area.height.saturating_sub(LEAST_CHART_ROWS)).max(1)) {
            paint.say(&mut area, reason(driver, report.every));
        }
        if horizon.drivers.is_empty() && report.settings.model == Model::Default {
            paint.say(&mut area, (say!(trend_no_reasons), Tone::Dim));
        }
        let mut odds = paint.pane_right(&mut area, ODDS_WIDTH);
        paint.heading(&mut odds, &say!(trend_view_odds, time = wording::time_ahead(report.every, ahead)), "");
        draw_odds(&horizon.call, paint, &mut odds);
        match self.picture.get() {
            Some(picture) if !report.settings.advises() && !picture.slow.is_empty() => {
                charts::draw_modes(picture, paint, area)
            }
            Some(picture) => paint.chart(area, &charts::path(picture, report)),
            None => {}
        }
    }

    /// Draws the heading, and gives the report, or else draws why there is none.
    fn open(&self, series: &Summary, paint: &mut Paint, area: &mut Rect, desk: &Desk) -> Option<&Report> {
        let report = self.report(series.id);
        let state = match self.settings().map(|settings| settings.model) {
            _ if desk.is_stale(&JOB) && !self.has_own_settings() => say!(trend_updating),
            Some(model) if model != Model::Default => model.name().into(),
            _ => series.key.price_unit(),
        };
        let date = calendar::period(series.key.every, series.last);
        let dated = if state.is_empty() { date } else { say!(trend_remark, state, date) };
        let fits = series.name.width() + dated.width() + 4 <= area.width.into();
        paint.heading(area, &series.name, if fits { &dated } else { &state });
        match report {
            Some(Ok(report)) => return Some(report),
            Some(Err(reason)) => paint.say(area, say!(trend_no_call, reason = reason.to_string())),
            None if self.has_own_settings() => drop(self.own.or_explain(paint, *area)),
            None if self.shared.or_explain(paint, *area).is_some() => desk.explain_missing(&JOB, paint, *area),
            None => {}
        }
        None
    }
}

/// A move that is no better than a guess has no odds beside it.
fn list_cells(report: &Report, ahead: Ahead) -> Vec<Cell> {
    let horizon = report.at(ahead);
    let call = &horizon.call;
    let mut cells = if report.settings.advises() {
        row![call.expected_change().map(Cell::Change), horizon.odds().map(Cell::Percent)]
    } else {
        row![class_cell(call.class), Cell::Percent(call.probability())]
    };
    cells.extend(row![
        call.forecast.map(|forecast| Cell::Percent(forecast.p_surge)),
        Cell::Percent(horizon.record.accuracy())
    ]);
    cells
}

fn draw_answer(report: &Report, ahead: Ahead, paint: &mut Paint, area: &mut Rect) {
    let tone = match report.at(ahead).lean() {
        Lean::Dearer if report.settings.advises() => Tone::Up,
        Lean::Cheaper if report.settings.advises() => Tone::Down,
        _ => Tone::Plain,
    };
    paint.say(area, (wording::answer(report, ahead), tone));
    if let Some(warning) = wording::surge_warning(report) {
        paint.say(area, (warning, Tone::Warning));
    }
}

/// Where there is room for few reasons, those on the call's own side come first.
fn reasons_for_the_call<'a>(call: &Call, drivers: &'a [Driver]) -> Vec<&'a Driver> {
    let rises = call.forecast.is_some_and(|forecast| forecast.p_rise > forecast.p_fall);
    let mut sorted: Vec<&Driver> = drivers.iter().collect();
    sorted.sort_by_key(|driver| (driver.push > 0.0) != rises);
    sorted
}

fn reason(driver: &Driver, every: Every) -> Phrase {
    let side =
        if driver.push > 0.0 { (say!(trend_for_a_rise), Tone::Up) } else { (say!(trend_for_a_fall), Tone::Down) };
    Phrase::from(side).then(" ", Tone::Plain).then(wording::reason(driver, every), Tone::Plain)
}

fn draw_odds(call: &Call, paint: &mut Paint, area: &mut Rect) {
    let names: Vec<String> = call.each_class().map(|(class, _)| wording::class_in_figures(class, call.cuts)).collect();
    let widest = names.iter().map(|name| name.width()).max().unwrap_or(0);
    let bar_width = usize::from(area.width).saturating_sub(widest + 6);
    for ((class, probability), name) in call.each_class().rev().zip(names.iter().rev()) {
        let padding = " ".repeat(widest - name.width());
        let figures = format!("{name}{padding} {:>4} ", words::percent(probability));
        let bar = paint.theme.bar(probability, bar_width);
        paint.line(area, Phrase::from(figures).then(bar, Tone::of_change(class.direction())));
    }
}
