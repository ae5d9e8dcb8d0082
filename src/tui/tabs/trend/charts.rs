//! The charts of a call.

use crate::analysis::trend::{Call, Picture, Report, called};
use crate::catalogue::say;
use crate::export::Tone;
use crate::market::{Day, Every};
use crate::tui::paint::{Carve, Chart, Paint, Rect, Shade};

/// The middle of the week or month that a call is about.
fn middle(call: &Call, every: Every) -> Day {
    let ahead = call.question.ahead.count() as i32 * called(every).days();
    call.origin + ahead - if every == Every::Day { 3 } else { 0 }
}

/// The recent quotes, and from the last of them the expected prices in their band.
pub(super) fn path(picture: &Picture, report: &Report) -> Chart {
    let chart = Chart::dated().line("", picture.quotes.iter().copied(), Tone::Series(0));
    let calls = report.horizons.iter().map(|horizon| &horizon.call);
    let ahead: Vec<_> = calls.filter_map(|call| Some((middle(call, report.every), call.forecast?))).collect();
    if ahead.is_empty() {
        return chart;
    }
    let expected = ahead.iter().map(|(day, forecast)| (*day, forecast.expected));
    let band = ahead.iter().map(|(day, forecast)| (*day, forecast.low80, forecast.high80));
    chart
        .band([(report.quoted_on, report.last_quote, report.last_quote)].into_iter().chain(band), Shade::Light)
        .line("", [(report.quoted_on, report.last_quote)].into_iter().chain(expected), Tone::Series(1))
        .divide(report.quoted_on)
}

/// The means with their slow mode, and the fast mode below them.
pub(super) fn draw_modes(picture: &Picture, paint: &mut Paint, mut area: Rect) {
    let means = Chart::dated().line(&say!(trend_line_price), picture.means.iter().copied(), Tone::Series(0));
    let means = means.line(&say!(trend_line_slow), picture.slow.iter().copied(), Tone::Series(1));
    let fast = Chart::dated().line(&say!(trend_line_fast), picture.fast.iter().copied(), Tone::Series(2)).level(0.0);
    let strip = area.take_bottom(area.height * 2 / 5);
    paint.chart(area, &means);
    paint.chart(strip, &fast);
}
