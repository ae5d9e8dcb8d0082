//! The segments, one segment's profile, the columns' roles, and the evidence.

use super::map::{self, Colouring};
use super::{ConsumersTab, View};
use crate::analysis::consumers::{Report, Segment, Study, Trait, Variable};
use crate::export::consumers::{evidence_table, tone};
use crate::export::{Cell, Table, Tone};
use crate::market::words::{counted, percent};
use crate::row;
use crate::tui::paint::{Carve, Paint, Phrase, Rect};

/// The rows that a segment's traits need to be worth showing under the list.
const FEWEST_TRAIT_ROWS: u16 = 3;

impl ConsumersTab {
    pub(super) fn draw_view(&self, paint: &mut Paint, mut area: Rect) {
        area.take_left(1);
        let title = self.study.get().map(|study| study.report.title()).or(self.wish.table.clone()).unwrap_or_default();
        let remark = self.study.get().map_or(String::new(), |study| counted(study.report.consumers, "consumer"));
        let others = self.tables.get().map(Vec::len).filter(|&tables| tables > 1);
        let remark = others.map_or(remark.clone(), |tables| format!("{remark}  one of {tables} tables (t)"));
        paint.heading(&mut area, &title, &remark);
        match self.view {
            View::Roles => return self.draw_roles(paint, area),
            View::Members => return self.draw_members(paint, area),
            View::Predict => return self.draw_prediction(paint, area),
            View::Income => return self.draw_crosses(paint, area),
            View::Channels => return self.draw_channels(paint, area),
            _ => {}
        }
        let Some((study, segment)) = self.study.or_explain(paint, area).zip(self.selected()) else { return };
        match self.view {
            View::Profile => self.draw_profile(&study.report, segment, paint, area),
            View::Map => self.draw_map(study, paint, area),
            View::Evidence => self.draw_evidence(&study.report, paint, area),
            _ => self.draw_segments(study, segment, paint, area),
        }
    }

    fn draw_segments(&self, study: &Study, selected: &Segment, paint: &mut Paint, mut area: Rect) {
        let report = &study.report;
        paint.say(&mut area, &report.verdict);
        if usize::from(area.height) > report.segments.len() + 5 {
            paint.say_below(&mut area, (report.trust(), Tone::Dim));
            area.take_bottom(1);
            area.take_top(1);
        }
        if area.width >= 130 {
            map::draw(study, &Colouring::Segment, None, paint, area.take_right(area.width - 84));
            area.take_right(2);
        }
        let spends = selected.spending_share.is_some();
        let rows = report.segments.iter().map(|segment| {
            let name = Cell::Toned(format!("{} {}", segment.number, segment.name), tone(segment));
            let firmness = report.has_segments().then(|| {
                Cell::Toned(
                    segment.firmness().into(),
                    if segment.stability < 0.6 { Tone::Warning } else { Tone::Plain },
                )
            });
            row![name, segment.size, Cell::Percent(segment.share), segment.spending_share.map(Cell::Percent), firmness]
        });
        let table = Table::new(["Segment", "Size", "Share", "Spend", "Holds"], rows).without(if spends {
            &[][..]
        } else {
            &["Spend"]
        });
        paint.table(&mut area, &table, Some(self.segment.min(report.segments.len() - 1)));
        area.take_top(1);
        area.take_left(2);
        if area.height >= FEWEST_TRAIT_ROWS {
            let traits = if report.has_segments() { selected.telling() } else { selected.profile.iter().collect() };
            draw_traits(report, &traits[..traits.len().min(usize::from(area.height) - 1)], None, paint, area);
        }
    }

    fn draw_profile(&self, report: &Report, segment: &Segment, paint: &mut Paint, mut area: Rect) {
        let spending =
            segment.spending_share.map_or(String::new(), |share| format!(" and {} of spending", percent(share)));
        let size = format!(": {}, {} of all{spending}.", counted(segment.size, "consumer"), percent(segment.share));
        paint.say(
            &mut area,
            Phrase::from((format!("{} {}", segment.number, segment.name), tone(segment))).then(size, Tone::Plain),
        );
        if report.has_segments() {
            let trust = format!(
                "It is {}: on resampled maps it overlaps its counterpart by {}.",
                segment.firmness(),
                percent(segment.stability)
            );
            paint.say_below(&mut area, (trust, Tone::Dim));
        }
        area.take_top(1);
        draw_traits(report, &segment.profile.iter().collect::<Vec<_>>(), Some(self.row), paint, area);
    }

    fn draw_roles(&self, paint: &mut Paint, mut area: Rect) {
        let Some(columns) = self.columns().or_else(|| self.variables.or_explain(paint, area)) else { return };
        let mapped = columns.iter().filter(|variable| variable.mapped).count();
        paint.say(
            &mut area,
            format!(
                "{mapped} of {} shape the map. One that goes with no other weighs less.",
                counted(columns.len(), "column")
            ),
        );
        if let Some(variable) = columns.get(self.row) {
            let mut below = area.take_bottom(2);
            paint.say(
                &mut below,
                (format!("{} {}. {}", variable.name, variable.role.meaning(), variable.answers()), Tone::Dim),
            );
        }
        area.take_top(1);
        let row = |variable: &Variable| {
            let role = Cell::Toned(variable.role.name().into(), if variable.mapped { Tone::Plain } else { Tone::Dim });
            let weight = (variable.mapped && variable.weight > 0.0).then_some(Cell::Percent(variable.weight));
            row![
                &variable.name,
                variable.kind.name(),
                role,
                weight,
                variable.blanks,
                variable.chosen.then_some("chosen")
            ]
        };
        paint.rows(
            &mut area,
            &["Column", "Kind", "Role", "Weight", "Blanks", ""],
            columns.len(),
            Some(self.row),
            |at| row(&columns[at]),
        );
    }

    fn draw_evidence(&self, report: &Report, paint: &mut Paint, mut area: Rect) {
        paint.say(&mut area, report.quality());
        let key = "Real segments explain more than they would in one smooth crowd or with the columns shuffled, survive \
                   resampling (near 1), and have thin borders (well under 1).";
        paint.say_below(&mut area, (key, Tone::Dim));
        area.take_top(1);
        let columns = ["Segments", "Explained", "One crowd", "Shuffled", "Least stable", "Border", ""];
        paint.table(&mut area, &Table::new(columns, evidence_table(report).rows), Some(self.row));
        area.take_top(1);
        if area.height > 6 {
            report.notes().iter().for_each(|note| paint.say(&mut area, note));
        }
    }
}

fn draw_traits(report: &Report, traits: &[&Trait], cursor: Option<usize>, paint: &mut Paint, mut area: Rect) {
    let theme = paint.theme;
    paint.rows(&mut area, &["", "Here", "Everyone", ""], traits.len(), cursor, |at| {
        let ([label, value, average], difference) = (report.show(traits[at]), traits[at].difference);
        let bar = theme.bar(difference.abs() / 2.0, 8);
        let (sign, tone) = if difference > 0.0 { ("▲", Tone::Up) } else { ("▼", Tone::Down) };
        row![
            label,
            value,
            Cell::Toned(average, Tone::Dim),
            (!bar.is_empty()).then(|| Cell::Toned(format!("{sign} {bar}"), tone))
        ]
    });
}
