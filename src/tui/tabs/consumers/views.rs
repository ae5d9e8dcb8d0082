//! The segments, one segment's profile, the columns' roles, and the evidence.

use super::map::{self, Colouring};
use super::{ConsumersTab, View};
use crate::analysis::consumers::{Report, Segment, Study, Trait, Variable};
use crate::catalogue::{say, sentences};
use crate::export::consumers::{SPENDING, evidence_table, firmness, tone};
use crate::export::{Cell, Table, Tone, column};
use crate::market::words::percent;
use crate::row;
use crate::tui::paint::{Carve, Paint, Phrase, Rect};
use crate::wording::consumers as wording;

/// The rows that a segment's traits need to be worth showing under the list.
const FEWEST_TRAIT_ROWS: u16 = 3;
/// From this width on, the map stands beside the segments, which keep `LIST_WIDTH`.
const WIDE: u16 = 130;
const LIST_WIDTH: u16 = 84;

impl ConsumersTab {
    pub(super) fn draw_view(&self, paint: &mut Paint, mut area: Rect) {
        area.take_left(1);
        let report = self.study.get().map(|study| &study.report);
        let title = report.map(wording::title).or(self.wish.table.clone()).unwrap_or_default();
        let tables = self.tables.get().map_or(0, Vec::len);
        let remark = report.map(|report| say!(consumers_remark, consumers = report.consumers, tables));
        paint.heading(&mut area, &title, &remark.unwrap_or_default());
        match self.view {
            View::Roles => return self.draw_roles(paint, area),
            View::Members => return self.draw_members(paint, area),
            View::Predict => return self.draw_prediction(paint, area),
            View::Income => return self.draw_crosses(paint, area),
            View::Channels => return self.draw_channels(paint, area),
            View::Lapsed => return self.draw_lapsed(paint, area),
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
        paint.say(&mut area, wording::verdict(report));
        if usize::from(area.height) > report.segments.len() + 5 {
            let trust = sentences([wording::trust(report)].into_iter().chain(wording::codes(report)));
            paint.say_below(&mut area, (trust, Tone::Dim));
            area.take_bottom(1);
            area.take_top(1);
        }
        if area.width >= WIDE {
            map::draw(study, &Colouring::Segment, None, paint, area.take_right(area.width - LIST_WIDTH));
            area.take_right(2);
        }
        let table = Table::of(&report.segments)
            .column(column!("segment", consumers_column_segment), |own| Cell::Toned(wording::segment(own), tone(own)))
            .column(column!("size", consumers_column_size), |segment| segment.size)
            .column(column!(share), |segment| Cell::Percent(segment.share))
            .column_if(selected.spending_share.is_some(), SPENDING, |segment| segment.spending_share.map(Cell::Percent))
            .column_if(report.has_segments(), column!("firmness", consumers_column_firmness), |own| firmness(own))
            .done();
        paint.table(&mut area, &table, Some(self.segment.min(report.segments.len() - 1)));
        area.take_top(1);
        area.take_left(2);
        if area.height >= FEWEST_TRAIT_ROWS {
            let traits =
                if report.has_segments() { report.telling(selected) } else { selected.profile.iter().collect() };
            draw_traits(report, &traits[..traits.len().min(usize::from(area.height) - 1)], None, paint, area);
        }
    }

    fn draw_profile(&self, report: &Report, segment: &Segment, paint: &mut Paint, mut area: Rect) {
        let consumers = segment.size;
        let share = percent(segment.share);
        let size = match segment.spending_share {
            Some(spending) => say!(consumers_size_and_spending, consumers, share, spending = percent(spending)),
            None => say!(consumers_size, consumers, share),
        };
        paint.say(&mut area, Phrase::from((wording::segment(segment), tone(segment))).then(size, Tone::Plain));
        if report.has_segments() {
            let firmness = wording::firmness(segment).1;
            let trust = say!(consumers_firmness, firmness, stability = percent(segment.stability));
            paint.say_below(&mut area, (trust, Tone::Dim));
        }
        area.take_top(1);
        draw_traits(report, &segment.profile.iter().collect::<Vec<_>>(), Some(self.row), paint, area);
    }

    fn draw_roles(&self, paint: &mut Paint, mut area: Rect) {
        let Some(columns) = self.columns().or_else(|| self.variables.or_explain(paint, area)) else { return };
        let mapped = columns.iter().filter(|variable| variable.mapped).count();
        paint.say(&mut area, say!(consumers_roles, mapped, columns = columns.len()));
        if let Some(variable) = columns.get(self.row) {
            let meaning = say!(consumers_role_of, column = variable.name, meaning = wording::role(variable.role).1);
            paint.say(&mut area.take_bottom(2), (sentences([meaning, variable.answers()]), Tone::Dim));
        }
        area.take_top(1);
        let row = |variable: &Variable| {
            let tone = if variable.mapped { Tone::Plain } else { Tone::Dim };
            let role = Cell::Toned(wording::role(variable.role).0.text(), tone);
            let weight = (variable.mapped && variable.weight > 0.0).then_some(Cell::Percent(variable.weight));
            let chosen = variable.chosen.then(|| say!(consumers_chosen));
            row![&variable.name, wording::kind(variable.kind).1, role, weight, variable.blanks, chosen]
        };
        let headings = [
            say!(consumers_column_column),
            say!(column_kind),
            say!(consumers_column_role),
            say!(consumers_column_weight),
            say!(consumers_column_blanks),
            String::new(),
        ];
        paint.rows(&mut area, &headings, columns.len(), Some(self.row), |at| row(&columns[at]));
    }

    fn draw_evidence(&self, report: &Report, paint: &mut Paint, mut area: Rect) {
        paint.say(&mut area, wording::quality(report));
        paint.say_below(&mut area, (say!(consumers_evidence_key), Tone::Dim));
        area.take_top(1);
        paint.table(&mut area, &evidence_table(report), Some(self.row));
        area.take_top(1);
        if area.height > 6 {
            wording::notes(report).iter().for_each(|note| paint.say(&mut area, note));
        }
    }
}

fn draw_traits(report: &Report, traits: &[&Trait], cursor: Option<usize>, paint: &mut Paint, mut area: Rect) {
    let theme = paint.theme;
    let headings = [String::new(), say!(consumers_heading_here), say!(consumers_everyone), String::new()];
    paint.rows(&mut area, &headings, traits.len(), cursor, |at| {
        let [value, average] = report.figures(traits[at]);
        let difference = report.visible_difference(traits[at]);
        let bar = theme.bar(difference.abs() / 2.0, 8);
        let (arrow, tone) = if difference > 0.0 { ("▲", Tone::Up) } else { ("▼", Tone::Down) };
        let bar = (!bar.is_empty()).then(|| Cell::Toned(format!("{arrow} {bar}"), tone));
        row![wording::trait_label(report, traits[at]), value, Cell::Toned(average, Tone::Dim), bar]
    });
}
