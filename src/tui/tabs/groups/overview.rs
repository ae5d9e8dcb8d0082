//! The list with the selected series' group, both groupings one above the other, and the table of measures.

use super::GroupsTab;
use crate::analysis::groups::{Basis, Group, Panel, Report};
use crate::catalogue::{list, say, sentences};
use crate::export::groups::measures_table;
use crate::export::{Cell, Tone};
use crate::row;
use crate::tui::Desk;
use crate::tui::paint::{Carve, Paint, Phrase, Rect};
use crate::wording::groups as wording;

/// Beside a series whose behaviour has just changed.
const MARK: &str = "!";
const MOST_ALIKE: usize = 3;
/// More names than this fill any screen.
const MOST_NAMED: usize = 400;
const WIDEST_BAR: usize = 30;
/// What the list may take of a narrow window before it gives groups by number alone.
const NARROW_LIST: usize = 26;
const SMALLEST_CHART: u16 = 5;

pub(super) fn tone(group: &Group) -> Tone {
    Tone::Series(group.number - 1)
}

/// "2 calm"
pub(super) fn title(group: &Group) -> String {
    format!("{} {}", group.number, wording::temper(group))
}

/// As many names as fit the area, and how many more there are, in the sentence that `around` makes of them.
pub(super) fn say_names(paint: &mut Paint, area: &mut Rect, names: &[&str], around: impl Fn(String) -> String) {
    let text = |count: usize| {
        let more = (count < names.len()).then(|| say!(groups_more, count = names.len() - count));
        Phrase::from(around(list(names[..count].iter().map(|&name| name.to_owned()).chain(more))))
    };
    let counts: Vec<usize> = (1..=names.len().min(MOST_NAMED)).collect();
    let fitting = counts.partition_point(|&count| text(count).height(area.width) <= area.height);
    if fitting > 0 {
        paint.say(area, text(fitting));
    }
}

/// One grouping, with a bar for the size of each group. It takes at most `most` rows.
fn draw_grouping(panel: &Panel, basis: Basis, own: Option<&Group>, most: u16, paint: &mut Paint, area: &mut Rect) {
    let groups = &panel.grouping(basis).groups;
    let Some(first) = groups.first().map(|group| group.number) else { return };
    let mut strip = area.take_top(most.min(groups.len() as u16 + 1));
    area.take_top(1);
    let largest = groups.iter().map(|group| group.members.len()).max().unwrap_or(1);
    let bar_width = usize::from(area.width).saturating_sub(56).min(WIDEST_BAR);
    let theme = paint.theme;
    let columns = [wording::basis(basis).text(), say!(groups_heading_holds), say!(groups_heading_size), String::new()];
    // The cursor's margin stays while the cursor is elsewhere.
    strip.take_left(if own.is_some() { 0 } else { 2 });
    paint.rows(&mut strip, &columns, groups.len(), own.map(|group| group.number - first), |index| {
        let group = &groups[index];
        let bar = theme.bar(group.members.len() as f64 / largest as f64, bar_width);
        let name = Cell::Toned(title(group), tone(group));
        row![name, wording::hold(group, panel.every), group.members.len(), Cell::Toned(bar, tone(group))]
    });
}

impl GroupsTab {
    pub(super) fn draw_list(&self, paint: &mut Paint, area: &mut Rect, desk: &Desk) {
        let groups = self.report().into_iter().flat_map(|report| &report.panels);
        let groups = groups.flat_map(|panel| &panel.grouping(self.basis).groups);
        let titles = groups.map(|group| Phrase::from(title(group)).width() + 1 + MARK.len()).max().unwrap_or(0);
        let names = desk.series().iter().map(|series| series.name.len()).max().unwrap_or(0);
        let wide = area.width >= 100 || names + titles <= NARROW_LIST;
        let heading = say!(groups_heading_group);
        let columns = [(heading.as_str(), if wide { titles.max(5) } else { 5 })];
        paint.series_list(area, desk, &say!(groups_heading_series), &columns, |series| {
            let Some((panel, at)) = self.report().and_then(|report| report.find(series.id)) else { return Vec::new() };
            let Some(group) = panel.grouping(self.basis).group_of(at) else { return Vec::new() };
            let name = if wide { title(group) } else { group.number.to_string() };
            match panel.news(at) {
                Some(_) => row![Cell::Toned(format!("{} {MARK}", name.trim_end()), Tone::Warning)],
                None => row![Cell::Toned(name, tone(group))],
            }
        });
    }

    pub(super) fn draw_series(&self, report: &Report, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let Some((panel, at)) = self.introduce(report, "", paint, &mut area, desk) else {
            if desk.selected().is_some() && report.panels.is_empty() {
                paint.empty(area, &say!(groups_none_yet), &["cropdesk import prices FILE"]);
            }
            return;
        };
        let study = &panel.members[at].study;
        paint.say_below(&mut area, (sentences([wording::record(study), wording::cautions(report, study)]), Tone::Dim));
        let alike = panel.alike(at, self.basis, report.clustering.recipe).take(MOST_ALIKE);
        let alike: Vec<&str> = alike.map(|member| member.name.as_str()).collect();
        // A fixed height, so that the groups below are not sent again for every series.
        let mut answer = area.take_top(if area.width >= 90 { 3 } else { 4 });
        paint.say(&mut answer, wording::behaviour(study));
        if let Some(change) = panel.news(at) {
            let said = wording::change(&say!(groups_it), change);
            paint.say(&mut answer, Phrase::from((format!("{MARK} "), Tone::Warning)).then(said, Tone::Plain));
        }
        say_names(paint, &mut answer, &alike, |names| say!(groups_alike, names));
        paint.say(&mut area, wording::panel(panel, self.basis));
        let own = panel.grouping(self.basis).group_of(at);
        draw_grouping(panel, self.basis, own, area.height, paint, &mut area);
        if area.height >= SMALLEST_CHART {
            self.draw_close_up(report, (panel, at), paint, area);
        }
    }

    /// The heading of a view of a whole panel.
    pub(super) fn head_panel(&self, panel: &Panel, remark: &str, paint: &mut Paint, area: &mut Rect, desk: &Desk) {
        paint.heading(area, &wording::panel(panel, self.basis), &self.remark(remark, desk));
    }

    pub(super) fn draw_groups(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let Some(panel) = self.panel(desk) else { return };
        self.head_panel(panel, "", paint, &mut area, desk);
        paint.say_below(&mut area, (say!(groups_keys_to_cut), Tone::Dim));
        if let Some(agreement) = panel.agreement() {
            paint.say_below(&mut area, wording::agreement(agreement));
        }
        let own = self.selected(desk).and_then(|(panel, at)| panel.grouping(self.basis).group_of(at));
        let most = (area.height / 2).saturating_sub(1);
        for basis in [Basis::Measures, Basis::Epochs] {
            draw_grouping(panel, basis, own.filter(|_| basis == self.basis), most, paint, &mut area);
        }
        if let Some(group) = own {
            area.take_bottom(1);
            let names: Vec<&str> = group.members.iter().map(|&at| panel.members[at].name.as_str()).collect();
            say_names(paint, &mut area, &names, |names| say!(groups_members, group = group.number, names));
        }
    }

    pub(super) fn draw_table(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let (places, cursor) = self.ordered(desk);
        paint.say_below(&mut area, (say!(groups_table_key), Tone::Dim));
        let mut columns = measures_table([], self.basis).headings();
        // Columns that would squeeze the names are left to wider windows.
        columns.truncate(match area.width {
            100.. => 12,
            76.. => 9,
            _ => 7,
        });
        area.take_left(if cursor.is_some() { 0 } else { 2 });
        paint.list(&mut area, &columns, places.len(), cursor, |index| {
            measures_table([places[index]], self.basis).rows.swap_remove(0)
        });
    }
}
