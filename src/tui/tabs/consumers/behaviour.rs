//! Predictions, answers against income, and channels against each other.

use super::ConsumersTab;
use crate::analysis::consumers::Cross;
use crate::export::consumers::{channels_grid, scores_table};
use crate::export::{Cell, Table, Tone};
use crate::market::words::percent;
use crate::row;
use crate::tui::paint::{Carve, Paint, Phrase, Rect};

impl ConsumersTab {
    pub(super) fn draw_prediction(&self, paint: &mut Paint, mut area: Rect) {
        let Some(prediction) = self.prediction.or_explain(paint, area) else { return };
        let sentences = prediction.sentences();
        paint.say(&mut area, &sentences[0]);
        let how = format!(
            "{} Skill is the share of the plain guess's squared error that a model removes.",
            sentences[sentences.len() - 1]
        );
        paint.say_below(&mut area, (how, Tone::Dim));
        area.take_top(1);
        let errors: &[&str] =
            if prediction.answers.is_empty() { &["Mean error", "RMS error"] } else { &["Right", "AUC", "Brier"] };
        let scores = Table::new([&["Model"], errors, &["Skill", ""]].concat(), scores_table(prediction).rows);
        paint.table(&mut area, &scores.without(if prediction.answers.len() == 2 { &[][..] } else { &["AUC"] }), None);
        area.take_top(1);
        let drivers = prediction.drivers.iter().take(usize::from(area.height).saturating_sub(2));
        let rows: Vec<_> = drivers
            .map(|(name, share)| {
                row![name, Cell::Percent(*share), Cell::Toned(paint.theme.bar(*share, 24), Tone::Accent)]
            })
            .collect();
        if !rows.is_empty() {
            paint.table(&mut area, &Table::new(["It leans on", "", ""], rows), None);
        }
    }

    pub(super) fn draw_crosses(&self, paint: &mut Paint, mut area: Rect) {
        let Some(crosses) = self.crosses.or_explain(paint, area) else { return };
        let Some(cross) = crosses.get(self.row).or(crosses.last()) else {
            return paint.say(&mut area, "The table has no other column to cross.");
        };
        let mut list = area.take_left((area.width / 3).min(40));
        area.take_left(2);
        paint.rows(&mut list, &["Answer", "Link"], crosses.len(), Some(self.row), |at| {
            let link = crosses[at].link();
            row![&crosses[at].column, Cell::Toned(link.into(), if link == "none" { Tone::Dim } else { Tone::Plain })]
        });
        paint.say(&mut area.take_top(4), cross.sentence());
        let test = format!("{}. A link is not a cause.", cross.test());
        paint.say_below(&mut area, (test, Tone::Dim));
        draw_stacks(cross, paint, area);
    }

    pub(super) fn draw_channels(&self, paint: &mut Paint, mut area: Rect) {
        let Some(channels) = self.channels.or_explain(paint, area) else { return };
        let mut words = area.take_top(area.height / 3);
        channels.sentences().iter().for_each(|sentence| paint.line(&mut words, sentence));
        (area.y, area.height) = (area.y - words.height, area.height + words.height);
        area.take_top(1);
        paint.say_below(&mut area, (channels.key(), Tone::Dim));
        let mut grid = channels_grid(channels);
        grid.columns[0] = "".into();
        paint.table(&mut area, &grid, Some(self.row));
    }
}

/// A bar for each band, split among the answers, and under them each answer's share from the first band to the last.
fn draw_stacks(cross: &Cross, paint: &mut Paint, mut area: Rect) {
    let symbol = |answer: usize| char::from_digit(((answer + 10) % 36) as u32, 36).unwrap_or('?');
    let label = cross
        .bands
        .iter()
        .map(|band| unicode_width::UnicodeWidthStr::width(band.as_str()))
        .max()
        .unwrap_or(0)
        .min(usize::from(area.width) * 2 / 5);
    let width = usize::from(area.width).saturating_sub(label + 1).min(70);
    paint.line(&mut area, (&cross.by, Tone::Dim));
    let bands: Vec<usize> = (0..cross.bands.len())
        .filter(|&band| cross.consumers(band) > 0)
        .take(usize::from(area.height) * 3 / 5)
        .collect();
    for &band in &bands {
        let mut line = area.take_top(1);
        paint.line(&mut line.take_left(label as u16), &cross.bands[band]);
        let (mut x, mut share) = (1, 0.0);
        for answer in 0..cross.answers.len() {
            share += cross.share(band, answer);
            let cells = (1 + (share * width as f64).round() as usize).saturating_sub(x);
            x = paint.put(line, x, 0, &symbol(answer).to_string().repeat(cells), Tone::Series(answer));
        }
    }
    area.take_top(1);
    for (answer, name) in cross.answers.iter().enumerate() {
        let shares: Vec<String> =
            bands.iter().map(|&band| format!("{:>4}", percent(cross.share(band, answer)))).collect();
        let entry = Phrase::from((format!("{} ", symbol(answer)), Tone::Series(answer)));
        paint.line(&mut area, entry.then(shares.join(" "), Tone::Dim).then(format!("  {name}"), Tone::Plain));
    }
}
