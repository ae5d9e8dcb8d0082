//! The series of the selected one's market that rise and fall with it.

use super::GroupsTab;
use super::overview::say_names;
use crate::analysis::groups::together::{FEWEST_CHANGES, Mover, Together};
use crate::catalogue::say;
use crate::export::groups::together_table;
use crate::export::{Cell, Table, Tone};
use crate::jobs::groups as job;
use crate::row;
use crate::tui::Desk;
use crate::tui::paint::{Carve, Paint, Rect};
use crate::wording::groups as wording;

/// The rows kept for the names of a set's members.
const SET_ROWS: u16 = 3;

impl GroupsTab {
    pub(super) fn request_together(&mut self, desk: &Desk) {
        let Some(series) = desk.selected() else { return };
        let own = series.clone();
        self.together.compute(desk, job::place(series), move |work| job::together_with(work, &own));
    }

    pub(super) fn together_table(&self, desk: &Desk) -> Option<Table> {
        let together = self.together.get()?;
        let place = desk.selected()?;
        Some(together_table(together.movers.iter().map(|mover| (place, together, mover)), usize::MAX))
    }

    pub(super) fn draw_together(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let heading = say!(groups_heading_set);
        paint.series_list(&mut area, desk, &say!(groups_heading_series), &[(&heading, 3)], |series| {
            let set = self.together.get().and_then(|together| together.find(series.id)?.set);
            row![set.map(|set| Cell::Toned((set + 1).to_string(), Tone::Series(set)))]
        });
        let Some(series) = desk.selected() else { return };
        paint.heading(&mut area, &say!(groups_together_title), &series.key.market);
        let Some(together) = self.together.or_explain(paint, area) else { return };
        match together.find(series.id) {
            _ if together.movers.len() < 2 => paint.say(&mut area, wording::sets(together)),
            None => {
                paint.say(&mut area, say!(groups_too_few_changes, changes = FEWEST_CHANGES, every = together.every))
            }
            Some(mover) => draw_mover(together, mover, paint, area),
        }
    }
}

fn draw_mover(together: &Together, mover: &Mover, paint: &mut Paint, mut area: Rect) {
    paint.say(&mut area, wording::partners(together, mover));
    area.take_top(1);
    paint.say_below(&mut area, (wording::together_basis(together), Tone::Dim));
    paint.say_below(&mut area, wording::sets(together));
    if let Some(set) = mover.set {
        let names: Vec<&str> =
            together.sets[set].members.iter().map(|&at| together.movers[at].label.as_str()).collect();
        let mut strip = area.take_bottom(SET_ROWS);
        say_names(paint, &mut strip, &names, |names| say!(groups_set_members, set = set + 1, names));
    }
    area.take_bottom(1);
    let count = mover.partners.len().min(usize::from(area.height).saturating_sub(1));
    if count == 0 {
        return;
    }
    let theme = paint.theme;
    let bar_width = usize::from(area.width / 4);
    let columns = [say!(groups_heading_partner), say!(groups_heading_correlation), String::new()];
    paint.rows(&mut area, &columns, count, None, |index| {
        let partner = mover.partners[index];
        let other = &together.movers[partner.mover];
        let bar = Cell::Toned(theme.bar(partner.correlation, bar_width), other.set.map_or(Tone::Dim, Tone::Series));
        row![&other.label, Cell::Number(partner.correlation, 2), bar]
    });
}
