//! Predictions, answers against income, channels against each other, and lapsed customers.

use super::ConsumersTab;
use crate::analysis::consumers::{Cross, Link};
use crate::catalogue::{say, sentences};
use crate::export::consumers::behaviour::{AUC, LAPSED_DETAILS, channels_grid, scores_table};
use crate::export::{Cell, Tone};
use crate::market::words::percent;
use crate::row;
use crate::tui::paint::{Carve, Paint, Phrase, Rect};
use crate::tui::theme::Charts;
use crate::wording::consumers::behaviour as wording;

const DRIVER_BAR: usize = 24;
/// From this width on, the lapsed customers show every column.
const WIDE: u16 = 120;

impl ConsumersTab {
    pub(super) fn draw_prediction(&self, paint: &mut Paint, mut area: Rect) {
        let Some(prediction) = self.prediction.or_explain(paint, area) else { return };
        paint.say(&mut area, wording::prediction(prediction));
        paint.say_below(&mut area, (sentences([wording::scoring(prediction), say!(consumers_skill)]), Tone::Dim));
        area.take_top(1);
        let unscored = (prediction.answers.len() > 2).then_some(AUC);
        paint.table(&mut area, &scores_table(prediction).without(unscored.as_slice()), None);
        area.take_top(1);
        let count = prediction.drivers.len().min(usize::from(area.height).saturating_sub(2));
        let theme = paint.theme;
        if count > 0 {
            paint.rows(&mut area, &[&say!(consumers_heading_drivers), "", ""], count, None, |at| {
                let (name, share) = &prediction.drivers[at];
                row![name, Cell::Percent(*share), Cell::Toned(theme.bar(*share, DRIVER_BAR), Tone::Accent)]
            });
        }
    }

    pub(super) fn draw_crosses(&self, paint: &mut Paint, mut area: Rect) {
        let Some(crosses) = self.crosses.or_explain(paint, area) else { return };
        let Some(cross) = crosses.get(self.row).or(crosses.last()) else {
            return paint.say(&mut area, say!(consumers_nothing_to_cross));
        };
        let width = (area.width / 3).min(40);
        let mut list = paint.pane_left(&mut area, width);
        let columns = [say!(consumers_heading_answer), say!(consumers_heading_link)];
        paint.rows(&mut list, &columns, crosses.len(), Some(self.row), |at| {
            let tone = if crosses[at].link() == Link::None { Tone::Dim } else { Tone::Plain };
            row![&crosses[at].column, Cell::Toned(wording::link(&crosses[at]).text(), tone)]
        });
        paint.say(&mut area.take_top(4), wording::cross(cross));
        paint.say_below(&mut area, (say!(consumers_cross_caution, test = wording::cross_test(cross)), Tone::Dim));
        draw_stacks(cross, paint, area);
    }

    pub(super) fn draw_channels(&self, paint: &mut Paint, mut area: Rect) {
        let Some(channels) = self.channels.or_explain(paint, area) else { return };
        for sentence in wording::channels(channels).into_iter().take(usize::from(area.height / 4)) {
            paint.say(&mut area, sentence);
        }
        area.take_top(1);
        paint.say_below(&mut area, (wording::channels_key(channels), Tone::Dim));
        paint.table(&mut area, &channels_grid(channels), Some(self.row));
    }

    pub(super) fn draw_lapsed(&self, paint: &mut Paint, mut area: Rect) {
        let Some((lapsed, table)) = self.lapsed.or_explain(paint, area) else { return };
        paint.say(&mut area, wording::lapsed(lapsed));
        paint.say_below(&mut area, (wording::lapsed_rule(lapsed), Tone::Dim));
        area.take_top(1);
        let shown = |at: &usize| area.width >= WIDE || !LAPSED_DETAILS.contains(&table.columns[*at]);
        let shown: Vec<usize> = (0..table.columns.len()).filter(shown).collect();
        let headings: Vec<String> = shown.iter().map(|&at| table.columns[at].heading()).collect();
        if !table.rows.is_empty() {
            paint.list(&mut area, &headings, table.rows.len(), Some(self.row), |row| {
                shown.iter().map(|&at| table.rows[row][at].clone()).collect()
            });
        }
    }
}

/// A bar for each band, split among the answers, and beside it the share of the answer that differs most.
fn draw_stacks(cross: &Cross, paint: &mut Paint, mut area: Rect) {
    let shades = if paint.theme.charts == Charts::Ascii { ["-", "=", "*", "#"] } else { ["░", "▒", "▓", "█"] };
    let last = cross.answers.len().saturating_sub(1);
    let shade =
        |answer: usize| shades[if last < shades.len() { answer * 3 / last.max(1) } else { answer % shades.len() }];
    let told = cross.contrast().map_or(last, |contrast| contrast.answer);
    let widest = cross.bands.iter().map(|band| Phrase::from(band.to_string()).width()).max().unwrap_or(0);
    let label_width = (widest as u16).min(area.width * 2 / 5);
    paint.line(&mut area, (&cross.by, Tone::Dim));
    let bands = (0..cross.bands.len()).filter(|&band| cross.consumers(band) > 0);
    for band in bands.take(usize::from(area.height) * 3 / 5) {
        let mut line = area.take_top(1);
        paint.line(&mut line.take_left(label_width), cross.bands[band].to_string());
        paint.line(&mut line.take_right(5), (format!("{:>5}", percent(cross.share(band, told))), Tone::Series(told)));
        line.take_left(1);
        let mut x = 0;
        let mut share = 0.0;
        for answer in 0..cross.answers.len() {
            share += cross.share(band, answer);
            let cells = ((share * f64::from(line.width)).round() as usize).saturating_sub(x);
            x = paint.put(line, x, 0, &shade(answer).repeat(cells), Tone::Series(answer));
        }
    }
    area.take_top(1);
    for (at, answer) in cross.answers.iter().enumerate() {
        let name =
            if at == told { say!(consumers_told_answer, answer = answer.to_string()) } else { answer.to_string() };
        paint.line(
            &mut area,
            Phrase::from((shade(at).repeat(2), Tone::Series(at))).then(format!(" {name}"), Tone::Plain),
        );
    }
}
