//! How the evidence looks: the scoreboard, the calls as issued, and the paper's experiments.

use super::TrendTab;
use crate::catalogue::{say, sentences};
use crate::export::trend::{calibration_table, confusion_table, experiments_summary, issued_table, scores_table};
use crate::export::{Tone, column};
use crate::market::Summary;
use crate::tui::Desk;
use crate::tui::paint::{Carve, Paint, Rect};
use crate::wording::trend as wording;

/// Of the table of odds given and come true.
const CALIBRATION_WIDTH: u16 = 25;

/// The series shown, but for combined ones beside the series that they repeat.
pub(super) fn scored_together(desk: &Desk) -> impl Iterator<Item = &Summary> {
    let only_combined = desk.shown().all(Summary::is_combined);
    desk.shown().filter(move |series| only_combined || !series.is_combined())
}

impl TrendTab {
    pub(super) fn draw_scoreboard(&self, series: &Summary, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let settings = self.settings().unwrap_or_default();
        let all = say!(trend_all_series, count = scored_together(desk).count());
        let time = wording::time_ahead(series.key.every, self.ahead());
        let remark = say!(trend_view_scores, time, classes = settings.classes.count());
        paint.heading(&mut area, if self.all_series { &all } else { &series.name }, &remark);
        let Some(scores) = self.scores.or_explain(paint, area) else { return };
        let prices = scores.first().and_then(|own| wording::prices_record(&own.prices)).filter(|_| settings.advises());
        paint.say(&mut area, sentences([wording::verdict(scores), prices.unwrap_or_default()]));
        let Some(own) = scores.first() else { return };
        let mut table = scores_table(scores, true).without(&[column!("chosen", trend_column_chosen)]);
        if area.width < 70 {
            table =
                table.without(&[column!("precision", trend_column_precision), column!("recall", trend_column_recall)]);
        }
        area.take_top(u16::from(area.height > 15));
        paint.table(&mut area, &table, None);
        area.take_top(u16::from(area.height > 8));
        let mut right = paint.pane_right(&mut area, CALIBRATION_WIDTH);
        paint.heading(&mut area, &say!(trend_confusion), "");
        paint.table(&mut area, &confusion_table(own), None);
        paint.heading(&mut right, &say!(trend_calibration), "");
        paint.table(&mut right, &calibration_table(own), None);
    }

    pub(super) fn draw_issued(&self, series: &Summary, paint: &mut Paint, mut area: Rect) {
        paint.heading(&mut area, &series.name, &say!(trend_view_issued));
        let Some(records) = self.issued.or_explain(paint, area) else { return };
        paint.say(&mut area, wording::issued_summary(records.iter()));
        paint.say_below(&mut area, (say!(trend_issued_note), Tone::Dim));
        if !records.is_empty() {
            let newest_first = records.iter().rev().map(|record| (series, record));
            paint.table(&mut area, &issued_table(newest_first, true), Some(self.row));
        }
    }

    pub(super) fn draw_experiments(&self, series: &Summary, paint: &mut Paint, mut area: Rect) {
        let classes = self.settings().unwrap_or_default().classes.count();
        paint.heading(&mut area, &series.name, &say!(trend_view_experiments, classes));
        let Some(experiments) = self.experiments.or_explain(paint, area) else { return };
        paint.say(&mut area, say!(trend_experiments_note));
        paint.table(&mut area, &experiments_summary(experiments), Some(self.row));
    }
}
