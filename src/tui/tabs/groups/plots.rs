//! The recurrence plot, and the gallery of small ones.

use super::overview::{title, tone};
use super::{Detail, GroupsTab};
use crate::analysis::groups::{Member, Panel, Plot};
use crate::catalogue::say;
use crate::export::Tone;
use crate::market::{Day, words};
use crate::tui::Desk;
use crate::tui::paint::{Carve, Paint, Phrase, Rect};
use crate::wording::calendar;

/// The most that any kind of chart has. A cell is twice as tall as it is wide, so a square is two columns a row.
pub(super) const DOTS_IN_A_ROW: usize = 4;
const DATE_WIDTH: u16 = 12;
const NARROWEST_KEY: u16 = 22;

pub(super) fn plot_rows(area: Rect) -> u16 {
    area.height.saturating_sub(2).min(area.width.saturating_sub(DATE_WIDTH + NARROWEST_KEY + 3) / 2).clamp(1, 100)
}

pub(super) fn tile_rows(area: Rect) -> u16 {
    (area.height.saturating_sub(2) / if area.height >= 36 { 3 } else { 2 }).saturating_sub(2).clamp(2, 14)
}

/// Tiles across and down. Each has two rows of caption, and a margin.
fn tiles(area: Rect) -> (usize, usize) {
    let rows = tile_rows(area);
    ((area.width / (2 * rows + 3)).max(1).into(), (area.height.saturating_sub(2) / (rows + 2)).max(1).into())
}

/// The tiles that a move of so many rows passes. More than one row is a page.
pub(super) fn tiles_in(rows: isize, area: Rect) -> isize {
    let (across, down) = tiles(area);
    rows.signum() * (across * if rows.abs() > 1 { down } else { 1 }) as isize
}

/// Time runs to the right and upward.
fn draw_dots(plot: &Plot, tone: Tone, paint: &mut Paint, area: Rect) {
    let mut dots = paint.dots(area);
    let (across, down) = dots.size();
    plot.dots(across, down).into_iter().for_each(|(x, y)| dots.set(x, down - 1 - y, tone));
    paint.show_dots(&dots);
}

impl GroupsTab {
    pub(super) fn draw_plot(&self, member: &Member, plot: &Plot, paint: &mut Paint, mut area: Rect) {
        let (Some(&first), Some(&last)) = (plot.columns.first(), plot.columns.last()) else { return };
        let rows = plot.rows.len() / DOTS_IN_A_ROW;
        let label = |day: Day| if last - first > 500 { calendar::month(day) } else { calendar::date(day) };
        let dates = area.take_left(DATE_WIDTH);
        let mut square = area.take_left(2 * rows as u16);
        area.take_left(2);
        draw_dots(plot, Tone::Plain, paint, square.take_top(rows as u16));
        for row in (0..rows).step_by(rows.div_ceil(5)) {
            paint.put(dates, 0, rows - 1 - row, &label(plot.rows[row * DOTS_IN_A_ROW]), Tone::Dim);
        }
        for column in (0..(2 * rows).saturating_sub(11)).step_by((rows / 3).max(15)) {
            paint.put(square, column, 0, &format!("^{}", label(plot.columns[column * DOTS_IN_A_ROW / 2])), Tone::Dim);
        }
        let zoom = match self.window.side {
            1.0 => say!(groups_plot_whole),
            side => say!(groups_plot_zoomed, times = words::number(1.0 / side, 0)),
        };
        paint.say_below(&mut area, (zoom, Tone::Dim));
        paint.say(&mut area, say!(groups_plot_dot, quotes = member.study.embedding.span() + 1));
        area.take_top(1);
        for line in [say!(groups_plot_blocks), say!(groups_plot_diagonals), say!(groups_plot_bands)] {
            paint.say(&mut area, line);
        }
        area.take_top(1);
        let measures = member.study.measures;
        let rate = words::number(measures.rr * 100.0, 1);
        let figures = say!(groups_plot_figures, rate, repeats = words::percent(measures.det));
        if Phrase::from(&figures).wrap(area.width.into()).len() < area.height.into() {
            paint.say(&mut area, figures);
        }
    }

    /// The series on the gallery's page, and the words for its place among all.
    pub(super) fn gallery_page(&self, desk: &Desk) -> (Vec<(&Panel, usize)>, String) {
        let (places, cursor) = self.ordered(desk);
        let (across, down) = tiles(desk.area);
        let first = cursor.unwrap_or(0) / (across * down) * (across * down);
        let page = first..places.len().min(first + across * down);
        let place = say!(groups_gallery_page, first = first + 1, last = page.end, count = places.len());
        (places[page].to_vec(), place)
    }

    pub(super) fn draw_gallery(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let (page, place) = self.gallery_page(desk);
        paint.heading(&mut area, &say!(groups_gallery_title), &place);
        paint.line(&mut area.take_bottom(1), (say!(groups_gallery_key), Tone::Dim));
        let Some(details) = self.details.or_explain(paint, area) else { return };
        let rows = tile_rows(desk.area);
        let (across, _) = tiles(desk.area);
        let mut strip = area;
        for (index, (&(panel, at), detail)) in page.iter().zip(details).enumerate() {
            let Detail::Plot(plot) = detail else { continue };
            if index % across == 0 {
                strip = area.take_top(rows + 2);
            }
            let member = &panel.members[at];
            let group = panel.grouping(self.basis).group_of(at);
            let mut tile = strip.take_left(2 * rows + 2);
            strip.take_left(1);
            let selected = desk.selected().is_some_and(|series| series.id == member.id);
            paint.line(&mut tile.take_left(2), if selected { ">" } else { "" });
            paint.line(&mut tile, (&member.name, if selected { Tone::Heading } else { Tone::Plain }));
            let caption = group.map(|group| (title(group), tone(group)));
            paint.line(&mut tile, caption.map(Phrase::from).unwrap_or_default());
            draw_dots(plot, Tone::Plain, paint, tile);
        }
    }
}
