//! How the evidence looks: the scoreboard, the calls as issued, and the paper's experiments.

use super::TrendTab;
use crate::analysis::trend::paper::Experiment;
use crate::analysis::trend::{IssuedRecord, Score};
use crate::export::Tone;
use crate::export::trend::{calibration_table, confusion_table, experiments_summary, issued_table, scores_table};
use crate::market::{Summary, words};
use crate::tui::Desk;
use crate::tui::paint::{Carve, Paint, Rect};

impl TrendTab {
    fn classes_remark(&self, view: &str) -> String {
        format!("{view}, {} classes", self.settings().unwrap_or_default().classes)
    }

    pub(super) fn draw_scoreboard(&self, series: &Summary, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let all = format!("All {}", words::counted(desk.shown().len(), "series"));
        paint.heading(&mut area, if self.all_series { &all } else { &series.name }, &self.classes_remark("scoreboard"));
        let Some(scores) = self.scores.or_explain(paint, area) else { return };
        paint.say(&mut area, Score::verdict(scores));
        let Some(own) = scores.first() else { return };
        let narrow =
            if area.width < 70 { &["unmoved", "chosen", "precision", "recall"][..] } else { &["unmoved", "chosen"] };
        paint.table(&mut area, &scores_table(scores, true).without(narrow), None);
        area.take_top(u16::from(area.height > 8));
        let mut right = area.take_right(area.width.saturating_sub(if area.width < 70 { 38 } else { 46 }));
        paint.line(&mut area, ("Calls by what came true", Tone::Heading));
        paint.table(&mut area, &confusion_table(own), None);
        paint.line(&mut right, ("Odds by outcome", Tone::Heading));
        paint.table(&mut right, &calibration_table(own), None);
    }

    pub(super) fn draw_issued(&self, series: &Summary, paint: &mut Paint, mut area: Rect) {
        paint.heading(&mut area, &series.name, "calls as issued");
        let Some(records) = self.issued.or_explain(paint, area) else { return };
        paint.say(&mut area, IssuedRecord::summary(records));
        let note = "A call is kept when new quotes arrive, and scored when its week or month has ended.";
        paint.say_below(&mut area, (note, Tone::Dim));
        if !records.is_empty() {
            let mut table = issued_table(records.iter().rev()).without(&["series", "model"]);
            table.columns[2] = "odds".into();
            paint.table(&mut area, &table, Some(self.row));
        }
    }

    pub(super) fn draw_experiments(&self, series: &Summary, paint: &mut Paint, mut area: Rect) {
        paint.heading(&mut area, &series.name, &self.classes_remark("the paper's experiments"));
        let Some(experiments) = self.experiments.or_explain(paint, area) else { return };
        paint.say(&mut area, Experiment::NOTE);
        paint.table(&mut area, &experiments_summary(experiments), Some(self.row));
    }
}
