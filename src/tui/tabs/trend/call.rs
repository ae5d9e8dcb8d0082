//! How a call looks: beside the list, and in full with its reasons and modes.

use super::TrendTab;
use crate::analysis::trend::{Model, Picture, Report};
use crate::export::trend::class_label;
use crate::export::{Cell, Tone};
use crate::jobs::trend::JOB;
use crate::market::{Summary, words};
use crate::row;
use crate::tui::Desk;
use crate::tui::paint::{Carve, Chart, Paint, Phrase, Rect};

/// With this many rows to spare, the list's view shows every reason and both modes.
const TALL: u16 = 16;

impl TrendTab {
    pub(super) fn draw_list(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let selected = desk.selected().and_then(|series| self.report(series.id)?.as_ref().ok());
        let title = selected.map_or("Series".into(), Report::horizon);
        let columns = [("Call", 8), ("Odds", 4), ("Right", 5), ("Rule", 4)];
        let wide = area.width >= 120;
        let columns = &columns[..if wide { 4 } else { 2 }];
        paint.series_list(&mut area, desk, &title, columns, |series| match self.report(series.id) {
            Some(Ok(report)) => {
                let (label, tone) = class_label(report.call.class);
                let rule = report.best_baseline().map(|best| Cell::Percent(best.accuracy()));
                let (odds, right) = (report.call.probability(), report.scores[0].accuracy());
                // A small window is often on a slow link, where colour is a fifth of the list's bytes.
                let tone = if wide { tone } else { Tone::Plain };
                row![Cell::Toned(label.into(), tone), Cell::Percent(odds), Cell::Percent(right), rule]
            }
            Some(Err(_)) => row!["-"],
            None => Vec::new(),
        });
        let Some(report) = desk.selected().and_then(|series| self.open(series, paint, &mut area, desk)) else { return };
        // Each part keeps its rows where there is room, so that less is sent again for the next series.
        let spacious = area.height >= 21 && area.width >= 44;
        let mut rest = area;
        paint.say(&mut rest, report.answer());
        report.already().into_iter().for_each(|already| paint.say(&mut rest, already));
        area.take_top((rest.y - area.y).max(if spacious && area.width < 60 { 5 } else { 0 }));
        draw_record(report, paint, &mut area);
        draw_odds(report, paint, &mut area);
        area.take_top(spacious.into());
        if area.height >= TALL {
            draw_reasons(report, 6, paint, &mut area.take_top(7));
            return draw_modes(&report.picture, paint, area);
        }
        let reasons = area.height.saturating_sub(2).clamp(1, 3);
        draw_reasons(report, reasons.into(), paint, &mut area.take_top(reasons));
        area.take_top(u16::from(area.height > 2));
        let means: Vec<f32> = report.picture.means.iter().copied().filter(|mean| !mean.is_nan()).collect();
        let line = paint.theme.sparkline(&means, 20);
        let since = report.picture.days[0].format("%b %Y");
        paint.line(&mut area, format!("Since {since} {line}"));
    }

    pub(super) fn draw_why(&self, series: &Summary, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let Some(report) = self.open(series, paint, &mut area, desk) else { return };
        let (label, tone) = class_label(report.call.class);
        let odds = format!(" {}. ", words::percent(report.call.probability()));
        let words = [Some(report.answer()), report.already()].into_iter().flatten().collect::<Vec<_>>().join(" ");
        paint.say(&mut area, Phrase::from((label, tone)).then(odds + &words, Tone::Plain));
        let marks: String = report.hits.iter().map(|&hit| if hit { '+' } else { '.' }).collect();
        let shown = &marks[marks.len().saturating_sub(usize::from(area.width).min(110).saturating_sub(22))..];
        if !shown.is_empty() {
            paint.say_below(&mut area, Phrase::from(("Latest last, + right: ", Tone::Dim)).then(shown, Tone::Plain));
        }
        draw_record(report, paint, &mut area);
        if report.model == Model::Default {
            paint.line(&mut area, ("Why: ^ for a rise, v for a fall, by weight", Tone::Dim));
            draw_reasons(report, usize::from(area.height / 3).min(8), paint, &mut area);
        }
        draw_modes(&report.picture, paint, area);
    }

    /// Draws the heading, and gives the report, or else draws why there is none.
    fn open(&self, series: &Summary, paint: &mut Paint, area: &mut Rect, desk: &Desk) -> Option<&Report> {
        let report = self.report(series.id);
        let date = report.and_then(|report| report.as_ref().ok()).map_or(series.last, |report| report.call.origin);
        let updating = desk.is_stale(&JOB) && !self.has_own_settings();
        let model = self.settings().map(|settings| settings.model).filter(|&model| model != Model::Default);
        let state =
            if updating { "updating".into() } else { model.map_or(series.key.price_unit(), |model| model.to_string()) };
        let dated = format!("{state}, {}", series.key.every.label(date));
        let fits = series.name.chars().count() + dated.len() + 2 <= area.width.into();
        paint.heading(area, &series.name, if fits { dated.trim_start_matches(", ") } else { &state });
        match report {
            Some(Ok(report)) => return Some(report),
            Some(Err(reason)) => paint.say(area, format!("No call: {reason}.")),
            None if self.has_own_settings() => drop(self.own.or_explain(paint, *area)),
            None if self.shared.or_explain(paint, *area).is_some() => desk.explain_missing(&JOB, paint, *area),
            None => {}
        }
        None
    }
}

fn draw_record(report: &Report, paint: &mut Paint, area: &mut Rect) {
    // The row is kept either way, so that the lines above it stay in place from series to series.
    paint.say_below(area, (report.caution().unwrap_or_default(), Tone::Warning));
    paint.say_below(area, report.record());
}

fn draw_odds(report: &Report, paint: &mut Paint, area: &mut Rect) {
    let width = usize::from(area.width).saturating_sub(14).min(if area.width < 60 { 12 } else { 40 });
    for (class, odds) in report.call.each_class().rev() {
        let ((label, tone), bar) = (class_label(class), paint.theme.bar(odds, width));
        let figures = format!("{label:<8} {:>4} ", words::percent(odds));
        paint.line(area, Phrase::from(figures).then(bar, if class == report.call.class { tone } else { Tone::Plain }));
    }
}

fn draw_reasons(report: &Report, most: usize, paint: &mut Paint, area: &mut Rect) {
    for (push, reason) in report.reasons().take(most) {
        let sign = if push > 0.0 { "^" } else { "v" };
        let line = if area.width >= 56 {
            let weight = sign.repeat((push.abs() / 0.2).ceil().min(6.0) as usize);
            Phrase::from((format!("{weight:>6} "), Tone::of_change(push))).then(reason, Tone::Plain)
        } else {
            Phrase::from(format!("{sign} {reason}"))
        };
        paint.line(area, line);
    }
}

fn points(picture: &Picture, values: &[f32]) -> Vec<(f64, f64)> {
    picture.days.iter().zip(values).map(|(&day, &value)| (day.into(), value.into())).collect()
}

/// The means with their slow mode, and the fast mode below them.
fn draw_modes(picture: &Picture, paint: &mut Paint, mut area: Rect) {
    let prices = Chart::dated().line("price", points(picture, &picture.means), Tone::Plain);
    if picture.slow.is_empty() {
        paint.say_below(&mut area, ("Too little recent history to split into modes.", Tone::Dim));
        return paint.chart(area, &prices);
    }
    let prices = prices.line("slow mode", points(picture, &picture.slow), Tone::Accent);
    let fast = Chart::dated().line("fast mode", points(picture, &picture.fast), Tone::Series(2)).level(0.0);
    let strip = if area.height >= 18 { area.take_bottom(area.height / 3) } else { area.take_right(area.width * 2 / 5) };
    paint.chart(area, &prices);
    paint.chart(strip, &fast);
}
