//! How the queue and the watchlist look.

use super::{TodayTab, WIDE};
use crate::export::review::{COMPARISONS, comparison_cells, heading, tone};
use crate::export::{Cell, Tone};
use crate::jobs::review::{JOB, PRICES_JOB};
use crate::row;
use crate::tui::Desk;
use crate::tui::paint::{Carve, Paint, Rect};

impl TodayTab {
    pub(super) fn draw_queue(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let list = &self.list;
        let Some(today) = list.today().filter(|today| !today.review.standings.is_empty()) else {
            area.take_left(1);
            if list.loaded.or_explain(paint, area).is_some() {
                desk.explain_missing(&PRICES_JOB, paint, area);
            }
            return;
        };
        let wide = area.width >= WIDE;
        if wide {
            self.draw_evidence(paint, area.take_right(area.width - 84), desk);
        }
        let mut top = indented(area.take_top(1));
        let remark = match list.older {
            _ if desk.is_stale(&PRICES_JOB) => "updating".into(),
            _ if desk.is_stale(&JOB) => "models updating".into(),
            0 => String::new(),
            older if list.show_older => format!("then {older} older"),
            older => format!("a shows {older} older"),
        };
        let filter = if desk.filter().is_empty() { String::new() } else { format!(" for /{}", desk.filter()) };
        paint.heading(&mut top, &(heading(today, list.new) + &filter), &remark);

        let (alerts, standings) = (list.alerts(), list.standings());
        let grounds = if wide || alerts.is_empty() { 1 } else { 4 };
        let room = usize::from(area.height.saturating_sub(grounds));
        let wanted = alerts.len().max(1) + 1;
        let lower = (standings.len() + 1).min((room * 2 / 5).max(room.saturating_sub(wanted)));
        // The watchlist keeps its place as the queue empties, so that it is not sent again.
        let mut below = area.take_bottom(lower as u16);
        let mut detail = indented(area.take_bottom(grounds));
        if alerts.is_empty() {
            let mut area = indented(area);
            area.take_top(1);
            paint.say(&mut area, "You are up to date. An alert that you have seen returns only if it gets worse.");
        } else {
            let since = if alerts.iter().any(|alert| alert.day != today.review.day) { "Date" } else { "" };
            paint.rows(&mut area, &["Series", "What", since], alerts.len(), Some(list.cursor), |place| {
                let (alert, new) = (alerts[place], place < list.new);
                let name = Cell::Toned(alert.name.clone(), if new { Tone::Plain } else { Tone::Dim });
                let what = Cell::Toned(alert.headline.clone(), if new { tone(alert) } else { Tone::Dim });
                row![name, what, (alert.day != today.review.day).then(|| alert.day.format("%-d %b"))]
            });
            detail.take_top(1);
            if let Some(alert) = list.alert() {
                paint.say(&mut detail, &alert.detail);
            }
        }
        if standings.is_empty() {
            let hint = if desk.filter().is_empty() {
                "Your watchlist is empty: w adds a series, / finds one."
            } else {
                "No match. Esc shows all."
            };
            return paint.line(&mut indented(below), (hint, Tone::Dim));
        }
        let mut columns = COMPARISONS.to_vec();
        columns[0] = match (desk.filter(), today.reader.watchlist.is_empty()) {
            ("", false) => "Watchlist",
            ("", true) => "All; w watches one",
            _ => "Matches",
        };
        columns.push("");
        let cursor = list.cursor.checked_sub(alerts.len());
        if cursor.is_none() {
            below.take_left(2);
        }
        paint.rows(&mut below, &columns, standings.len(), cursor, |place| {
            let standing = standings[place];
            let (every, date) = (standing.every, standing.figures.date);
            let old = (date != today.review.day).then(|| Cell::Toned(every.label(date), Tone::Dim));
            [comparison_cells(standing), row![old]].concat()
        });
    }
}

pub(super) fn indented(mut area: Rect) -> Rect {
    area.take_left(1);
    area
}
