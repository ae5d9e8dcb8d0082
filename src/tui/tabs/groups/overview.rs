//! The list with the selected series' group, both groupings side by side, and the table of measures.

use super::{GroupsTab, JOB, TALL};
use crate::analysis::groups::{Basis, Group, Member, Panel, Report};
use crate::export::groups::measure_cells;
use crate::export::{Cell, Tone};
use crate::market::words;
use crate::row;
use crate::tui::Desk;
use crate::tui::paint::{Carve, Paint, Phrase, Rect};

/// Beside a series whose behaviour has just changed.
const MARK: &str = "!";
const MOST_ALIKE: usize = 3;
/// More names than this fill any screen.
const MOST_NAMED: usize = 400;

pub(super) fn tone(group: &Group) -> Tone {
    Tone::Series(group.number - 1)
}

pub(super) fn by(basis: Basis) -> &'static str {
    if basis == Basis::Measures { "by measures" } else { "by epochs" }
}

fn label(panel: &Panel, at: usize, basis: Basis) -> Cell {
    panel.grouping(basis).group_of(at).map(|group| basis.label(group)).into()
}

fn mark(panel: &Panel, at: usize) -> Cell {
    panel.news(at).map(|_| Cell::Toned(MARK.into(), Tone::Warning)).into()
}

/// A table that keeps the cursor's margin even while the cursor is elsewhere.
fn list(
    paint: &mut Paint,
    mut area: Rect,
    columns: &[impl AsRef<str>],
    count: usize,
    cursor: Option<usize>,
    row: impl Fn(usize) -> Vec<Cell>,
) {
    area.take_left(if cursor.is_some() { 0 } else { 2 });
    paint.rows(&mut area, columns, count, cursor, row);
}

/// As many names as fit the area, and how many more there are.
fn say_names(paint: &mut Paint, area: &mut Rect, lead: &str, names: &[&str]) {
    let text = |count: usize| {
        let more =
            if count < names.len() { format!(" and {} more", words::count(names.len() - count)) } else { "".into() };
        Phrase::from(format!("{lead}{}{more}.", names[..count].join(", ")))
    };
    let counts: Vec<usize> = (1..=names.len().min(MOST_NAMED)).collect();
    let fitting =
        counts.partition_point(|&count| text(count).wrap(usize::from(area.width).min(110)).len() <= area.height.into());
    if fitting > 0 {
        paint.say(area, text(fitting));
    }
}

impl GroupsTab {
    pub(super) fn draw_list(&self, paint: &mut Paint, area: &mut Rect, desk: &Desk) {
        let wide = area.width >= 100;
        paint.series_list(area, desk, "Series", &[("Group", if wide { 16 } else { 5 })], |series| {
            let Some((panel, at)) = self.report().and_then(|report| report.find(series.id)) else { return Vec::new() };
            let name =
                |group: &Group| format!("{} {}", self.basis.label(group), if wide { group.temper() } else { "" });
            let name = panel.grouping(self.basis).group_of(at).map(name).unwrap_or_default();
            match panel.news(at) {
                Some(_) => row![Cell::Toned(format!("{} {MARK}", name.trim_end()), Tone::Warning)],
                None => row![name],
            }
        });
    }

    pub(super) fn draw_series(&self, report: &Report, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let Some((panel, at)) = GroupsTab::introduce(report, "", paint, &mut area, desk) else {
            if desk.selected().is_some() && report.panels.is_empty() {
                let needs =
                    "No series can be grouped yet. Import earlier prices on the Data tab (8) or from the shell:";
                paint.empty(area, needs, &["cropdesk import prices FILE"]);
            }
            return;
        };
        let (study, grouping) = (&panel.members[at].study, panel.grouping(self.basis));
        // A fixed height, so that the groups below are not sent again for every series.
        let mut answer = area.take_top(if area.width >= 50 { 4 } else { 5 });
        paint.say(&mut answer, study.sentence());
        if let Some(change) = panel.news(at) {
            paint.say(
                &mut answer,
                Phrase::from((format!("{MARK} Just changed: "), Tone::Warning))
                    .then(format!("it {}.", change.dated()), Tone::Plain),
            );
        }
        paint.say(&mut area, panel.sentence(self.basis));
        let own = grouping.group_of(at);
        let largest = grouping.groups.iter().map(|group| group.members.len()).max().unwrap_or(1);
        let longest = grouping.groups.iter().map(|group| group.name.len()).max().unwrap_or(0);
        let room = usize::from(area.width).saturating_sub(longest + 16).min(30);
        let narrow = usize::from(area.width) < longest + 10;
        let first = grouping.groups.first().map_or(0, |group| group.number);
        let groups = Rect { height: area.height.saturating_sub(3).min(grouping.groups.len() as u16 + 1), ..area };
        area.take_top(groups.height + 1);
        let theme = paint.theme;
        let cursor = own.map(|group| group.number - first);
        let columns = [format!("Group, {}", by(self.basis)), "Size".into(), String::new()];
        list(paint, groups, &columns, grouping.groups.len(), cursor, |index| {
            let (group, size) = (&grouping.groups[index], grouping.groups[index].members.len());
            let bar = theme.bar(size as f64 / largest as f64, if room >= 8 { room } else { 0 });
            // Cutting the middle out of a name would lose its number.
            let name =
                if narrow { group.name.replace("for about ", "").replace("market ", "") } else { group.name.clone() };
            row![format!("{} {name}", self.basis.label(group)), size, Cell::Toned(bar, tone(group))]
        });

        let record = report.cautions(study).iter().fold(study.record(), |text, caution| text + " " + caution);
        paint.say_below(&mut area, (record, Tone::Dim));
        let other = if self.basis == Basis::Measures { Basis::Epochs } else { Basis::Measures };
        if let Some(group) = panel.grouping(other).group_of(at) {
            let lead = if other == Basis::Epochs { "By its epochs" } else { "By its measures" };
            paint.say(&mut area, format!("{lead} it is {}.", group.name));
        }
        let alike = panel.alike(at, self.basis, report.clustering.recipe).take(MOST_ALIKE);
        let alike: Vec<&str> = alike.map(|member| member.name.as_str()).collect();
        say_names(paint, &mut area, "Most like it: ", &alike);
        if desk.area.height >= TALL {
            area.take_top(1);
            self.draw_close_up(report, (panel, at), paint, area);
        }
    }

    /// The heading of a view of a whole panel.
    pub(super) fn head_panel(&self, panel: &Panel, remark: &str, paint: &mut Paint, area: &mut Rect, desk: &Desk) {
        paint.heading(area, &panel.sentence(self.basis), if desk.is_stale(&JOB) { "updating" } else { remark });
    }

    pub(super) fn draw_groups(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let Some(panel) = self.panel(desk) else { return };
        self.head_panel(panel, "", paint, &mut area, desk);
        paint.say_below(&mut area, ("+ and - cut into more or fewer; m turns to the other grouping.", Tone::Dim));
        panel.agreement().into_iter().for_each(|agreement| paint.say_below(&mut area, agreement));
        let own = self.selected(desk).and_then(|(panel, at)| panel.grouping(self.basis).group_of(at));
        let (overlap, most) = (panel.overlap(), area.height / 2);
        for basis in [Basis::Measures, Basis::Epochs] {
            let groups = &panel.grouping(basis).groups;
            let Some(first) = groups.first().map(|group| group.number) else { continue };
            let across = if basis == Basis::Measures { &panel.by_epochs.groups[..] } else { &[] };
            let mut columns = vec![format!("Group, {}", by(basis)), "Size".into()];
            columns.extend(
                across
                    .iter()
                    .take(usize::from(area.width).saturating_sub(52) / 4)
                    .map(|group| Basis::Epochs.label(group)),
            );
            let rows = area.take_top(most.saturating_sub(1).min(groups.len() as u16 + 1));
            area.take_top(1);
            let cursor = own.filter(|_| basis == self.basis).map(|group| group.number - first);
            list(paint, rows, &columns, groups.len(), cursor, |index| {
                let group = &groups[index];
                let name = Cell::Toned(format!("{} {}", basis.label(group), group.name), tone(group));
                let shared =
                    (0..across.len()).map(|other| Cell::from(Some(overlap[index][other]).filter(|&count| count > 0)));
                row![name, group.members.len()].into_iter().chain(shared).collect()
            });
        }
        if let Some(group) = own {
            area.take_bottom(1);
            let names: Vec<&str> = group.members.iter().map(|&at| panel.members[at].name.as_str()).collect();
            say_names(paint, &mut area, &format!("In {}: ", self.basis.label(group)), &names);
        }
    }

    pub(super) fn draw_table(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        let (places, cursor) = self.ordered(desk);
        let key = "TT: how long a price holds. DET: how far its paths repeat. !: just changed.";
        paint.say_below(&mut area, (key, Tone::Dim));
        let columns =
            ["Series", "Group", "", "RR", "DET", "L", "LAM", "TT", "Lmax", "Entr", "Delay", "Dim", "Threshold"];
        // Columns that would squeeze the names are left to wider windows.
        let shown = match area.width {
            100.. => 13,
            76.. => 10,
            _ => 8,
        };
        list(paint, area, &columns[..shown], places.len(), cursor, |index| {
            let (panel, at) = places[index];
            let Member { name, study, .. } = &panel.members[at];
            let groups = [Basis::Measures, Basis::Epochs].map(|basis| label(panel, at, basis).shown().into_owned());
            let choices = row![study.embedding.delay, study.embedding.dimension, Cell::Price(study.threshold)];
            [row![name, groups.join(" "), mark(panel, at)], measure_cells(&study.measures), choices].concat()
        });
    }
}
