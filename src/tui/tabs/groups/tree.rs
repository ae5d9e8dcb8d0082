//! The dendrogram. It shows as many branches as there are rows, and any branch can be opened, so that it serves
//! for thousands of series as for ten.

use super::overview::{title, tone};
use super::{GroupsTab, View};
use crate::analysis::groups::{Branch, Outline, Panel};
use crate::catalogue::say;
use crate::export::Tone;
use crate::market::words;
use crate::tui::paint::{Carve, Paint, Phrase, Rect};
use crate::tui::{Desk, Step};
use crate::wording::groups as wording;

/// For the heading, the scale and the key.
const OTHER_ROWS: u16 = 4;
const LEFT: usize = 1;
const RIGHT: usize = 2;
const UP: usize = 4;
const DOWN: usize = 8;
/// By the sides of a cell that a line leaves through.
const STROKES: [char; 16] = [' ', '─', '─', '─', '│', '┘', '└', '┴', '│', '┐', '┌', '┬', '│', '┤', '├', '┼'];

impl GroupsTab {
    /// What is in view, and the branch of the selected series.
    fn outline(&self, desk: &Desk) -> Option<(&Panel, Outline, Option<usize>)> {
        let panel = self.panel(desk)?;
        let rows = desk.area.height.saturating_sub(OTHER_ROWS).max(2);
        let outline = panel.grouping(self.basis).outline(self.opened.last().copied(), rows.into());
        let holding = |(_, at)| outline.branches.iter().position(|branch| branch.members.contains(&at));
        let cursor = self.selected(desk).and_then(holding);
        Some((panel, outline, cursor))
    }

    /// Closes the opened branches if the selected series is not in them.
    pub(super) fn follow_selection(&mut self, desk: &Desk) {
        if !self.opened.is_empty() && matches!(self.outline(desk), Some((.., None))) {
            self.opened.clear();
        }
    }

    pub(super) fn step_branch(&self, step: Step, desk: &mut Desk) {
        let Some((panel, outline, cursor)) = self.outline(desk) else { return };
        let stops: Vec<_> = outline.branches.iter().map(|branch| (panel, branch.members[0])).collect();
        GroupsTab::step_along(&stops, cursor, step, desk);
    }

    /// A branch of one series opens as that series' epochs.
    pub(super) fn open_branch(&mut self, desk: &Desk) {
        let Some((_, outline, Some(cursor))) = self.outline(desk) else { return };
        let Branch { node, members } = &outline.branches[cursor];
        if members.len() > 1 && outline.branches.len() > 1 {
            self.opened.push(*node);
        } else {
            self.go(View::Epochs);
        }
    }

    pub(super) fn draw_tree(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let Some((panel, outline, cursor)) = self.outline(desk) else { return };
        let grouping = panel.grouping(self.basis);
        self.head_panel(panel, &wording::basis(self.basis).text(), paint, &mut area, desk);
        paint.line(&mut area.take_bottom(1), (say!(groups_tree_key, opened = !self.opened.is_empty()), Tone::Dim));
        area.take_top(1);
        let mut labels = area.take_left((area.width * 3 / 5).min(56));
        area.take_left(1);
        let selected = self.selected(desk).map(|(_, at)| at);
        let titles = grouping.groups.iter().map(title).chain([say!(groups_mixed)]);
        let title_width = titles.map(|title| Phrase::from(title).width()).max().unwrap_or(0) as u16 + 1;
        for (row, Branch { members, .. }) in outline.branches.iter().enumerate() {
            let named = selected.filter(|_| cursor == Some(row)).unwrap_or(members[0]);
            let [first, last] = [0, members.len() - 1].map(|end| grouping.group_of(members[end]));
            let group = first.filter(|_| first.map(|group| group.number) == last.map(|group| group.number));
            let label = group.map_or_else(|| say!(groups_mixed), title);
            let mut line = labels.take_top(1);
            if members.len() > 1 {
                let more = format!(" +{}", words::count(members.len() - 1));
                paint.line(&mut line.take_right(more.len() as u16), more);
            }
            paint.line(&mut line.take_left(2), if cursor == Some(row) { ">" } else { "" });
            paint.line(&mut line.take_left(title_width), (label, group.map_or(Tone::Dim, tone)));
            paint.line(&mut line, &panel.members[named].name);
        }
        draw_joins(&outline, grouping.height, paint, Rect { width: area.width.saturating_sub(1), ..area });
    }
}

/// Heights run to the right, with a scale under the last branch.
fn draw_joins(outline: &Outline, cut: f64, paint: &mut Paint, area: Rect) {
    let rows = outline.branches.len();
    let width = usize::from(area.width);
    let Some(&(.., top)) = outline.joins.last().filter(|_| width > 1) else { return };
    let column = |height: f64| (height / top * (width - 1) as f64).round() as usize;
    let mut cells = vec![vec![0; width]; rows];
    // The row and column where each branch, and then each join, ends.
    let mut ends: Vec<(usize, usize)> = (0..rows).map(|row| (row, 0)).collect();
    for &(upper, lower, height) in &outline.joins {
        let [upper, lower] = [upper, lower].map(|end| ends[end]);
        let x = column(height).max(upper.1.max(lower.1) + 1).min(width - 1);
        for (row, from) in [upper, lower] {
            for x in from..x {
                cells[row][x] |= RIGHT;
                cells[row][x + 1] |= LEFT;
            }
        }
        for row in upper.0..lower.0 {
            cells[row][x] |= DOWN;
            cells[row + 1][x] |= UP;
        }
        ends.push((upper.0.midpoint(lower.0), x));
    }
    // Joins are nudged apart to stay legible, so the cut is kept beyond those that lie below it.
    let kept = outline.joins.iter().zip(&ends[rows..]).filter(|(join, _)| join.2 <= cut);
    let at = kept.map(|(_, end)| end.1 + 1).fold(column(cut), usize::max);
    let at = Some(at).filter(|_| cut < top);
    for (row, cells) in cells.iter().enumerate() {
        let symbol =
            |(x, &cell): (usize, &usize)| if Some(x) == at && cell & (UP | DOWN) == 0 { ':' } else { STROKES[cell] };
        paint.put(area, 0, row, &cells.iter().enumerate().map(symbol).collect::<String>(), Tone::Plain);
    }
    let highest = words::number(top, 2);
    paint.put(area, 0, rows, "0", Tone::Dim);
    paint.put(area, width.saturating_sub(highest.len()), rows, &highest, Tone::Dim);
    if let Some(at) = at {
        paint.put(
            area,
            at.min(width.saturating_sub(highest.len() + 10)),
            rows,
            &say!(groups_tree_cut, height = words::number(cut, 2)),
            Tone::Dim,
        );
    }
}
