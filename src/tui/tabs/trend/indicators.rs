//! The indicators that concern a series: whether each feeds its call, and its chart under the price.

use super::TrendTab;
use crate::catalogue::say;
use crate::export::{Cell, Table, Tone, column};
use crate::market::{Every, Indicator, Summary};
use crate::tui::paint::{Carve, Chart, Paint, Rect};
use crate::wording::trend as wording;

impl TrendTab {
    pub(super) fn draw_indicators(&self, summary: &Summary, paint: &mut Paint, mut area: Rect) {
        paint.heading(&mut area, &summary.name, &say!(trend_view_indicators));
        let Some((series, indicators)) = self.indicators.or_explain(paint, area) else { return };
        let Some(chosen) = indicators.get(self.row).or(indicators.last()) else {
            return paint.empty(area, &say!(trend_no_indicators), &["cropdesk import indicators FILE --kind weather"]);
        };
        let report = self.report(summary.id).and_then(|report| report.as_ref().ok());
        if let Some(verdict) = report.and_then(|report| wording::indicators(report, self.ahead())) {
            paint.say(&mut area, verdict);
        }
        let in_calls = |indicator: &&Indicator| {
            let is_used = report?.at(self.ahead()).indicators.contains(&indicator.key.name);
            Some(if is_used {
                Cell::Toned(say!(trend_indicator_used), Tone::Accent)
            } else {
                Cell::Toned(say!(trend_indicator_unused), Tone::Dim)
            })
        };
        let table = Table::of(indicators)
            .column(column!("indicator", trend_column_indicator), |indicator| &indicator.key.name)
            .column(column!("used", trend_column_in_calls), in_calls)
            .done();
        let third = area.width * 2 / 5;
        let mut list = paint.pane_left(&mut area, third.min(40));
        paint.table(&mut list, &table, Some(self.row));

        let years = if summary.key.every.max(chosen.key.every) == Every::Month { 5 } else { 1 };
        let first = summary.last - 365 * years;
        let prices = series.history.all().since(first).iter().map(|quote| (quote.day, quote.price));
        let figures = chosen.days.iter().copied().zip(chosen.values.iter().copied()).filter(|(day, _)| *day >= first);
        let below = area.take_bottom(area.height / 2);
        let chart = || Chart::dated().x_range(first, summary.last);
        paint.chart(area, &chart().line(&say!(trend_line_price), prices, Tone::Series(0)));
        paint.chart(below, &chart().line(&chosen.key.name, figures, Tone::Series(1)));
    }
}
