//! The Groups tab: which prices behave alike, which move together, and which market leads.

mod curves;
mod keys;
mod leaders;
mod overview;
mod plots;
mod questions;
mod together;
mod tree;

use foldhash::HashSet;

use self::keys::{Action, View};
use crate::analysis::groups::together::Together;
use crate::analysis::groups::{Basis, Curves, Cut, Epoch, Member, Panel, Plot, Report, Window};
use crate::catalogue::say;
use crate::export::Table;
use crate::export::groups as tables;
use crate::jobs::groups::leaders::Leaders;
use crate::jobs::groups::{self as job, JOB};
use crate::market::{Day, Series, Summary};
use crate::tui::paint::{Carve, Paint, Rect};
use crate::tui::{Binding, Desk, Destination, Slot, Step, Tab};

/// A plot zooms in until it shows about this many quotes.
const FEWEST_PLOTTED: f64 = 30.0;

/// Few enough that each stretch of stillness shows on the list's chart.
const RECENT_QUOTES: usize = 90;

/// What a view needs of a series beyond its study.
enum Detail {
    Recent(Vec<(Day, f64)>),
    Plot(Plot),
    Epochs { prices: Vec<(Day, f64)>, epochs: Vec<Epoch> },
    Curves(Curves),
}

/// From this height on, the list shows the epoch curves too.
const TALL: u16 = 38;

#[derive(Default)]
pub struct GroupsTab {
    view: View,
    /// The views that led here, for Esc.
    trail: Vec<View>,
    basis: Basis,
    /// This user's own cut of each tree, in the order of `Basis`. The inner None is the knee.
    cuts: [Option<Option<Cut>>; 2],
    /// The branches of the tree that have been opened.
    opened: Vec<usize>,
    window: Window,
    /// The cursor, in epochs before the newest.
    epochs_back: usize,
    measure: usize,
    report: Slot<Option<Report>>,
    /// Of the selected series, or of each on the gallery's page.
    details: Slot<Vec<Detail>>,
    /// Brings the stored report up to the newest quotes.
    catching_up: Slot<()>,
    together: Slot<Together>,
    /// The series whose product `leaders` is about.
    led: Option<Summary>,
    leaders: Slot<(Leaders, Vec<Series>)>,
}

impl GroupsTab {
    fn report(&self) -> Option<&Report> {
        self.report.get()?.as_ref()
    }

    /// The selected series' panel, and its place there.
    fn selected(&self, desk: &Desk) -> Option<(&Panel, usize)> {
        self.report()?.find(desk.selected()?.id)
    }

    fn member(&self, desk: &Desk) -> Option<&Member> {
        self.selected(desk).map(|(panel, at)| &panel.members[at])
    }

    /// The selected series' panel, or the first if it is in none.
    fn panel(&self, desk: &Desk) -> Option<&Panel> {
        self.selected(desk).map(|(panel, _)| panel).or(self.report()?.panels.first())
    }

    /// The series that pass the filter, group by group, and the place of the selected one among them.
    fn ordered(&self, desk: &Desk) -> (Vec<(&Panel, usize)>, Option<usize>) {
        let shown: HashSet<_> = desk.shown().map(|series| series.id).collect();
        let all = self.report().into_iter().flat_map(|report| report.in_order(self.basis));
        let places: Vec<_> = all.filter(|&(panel, at)| shown.contains(&panel.members[at].id)).collect();
        let selected = desk.selected().map(|series| series.id);
        let cursor = places.iter().position(|&(panel, at)| Some(panel.members[at].id) == selected);
        (places, cursor)
    }

    /// Selects the series that a step along `stops` comes to.
    fn step_along(stops: &[(&Panel, usize)], cursor: Option<usize>, step: Step, desk: &mut Desk) {
        if let Some(&(panel, at)) = stops.get(cursor.map_or(0, |cursor| step.from(cursor, stops.len()))) {
            desk.select(panel.members[at].id);
        }
    }

    fn step_in_order(&self, step: Step, desk: &mut Desk) {
        let (places, cursor) = self.ordered(desk);
        GroupsTab::step_along(&places, cursor, step, desk);
    }

    fn step_group(&self, step: Step, desk: &mut Desk) {
        let panels = self.report().into_iter().flat_map(|report| &report.panels);
        let groups = panels.flat_map(|panel| panel.grouping(self.basis).groups.iter().map(move |group| (panel, group)));
        let stops: Vec<_> = groups.map(|(panel, group)| (panel, group.members[0])).collect();
        let own = self.selected(desk).and_then(|(panel, at)| panel.grouping(self.basis).group_of(at));
        GroupsTab::step_along(&stops, own.map(|group| group.number - 1), step, desk);
    }

    fn go(&mut self, view: View) {
        self.trail.push(self.view);
        self.trail.truncate(self.trail.iter().position(|&earlier| earlier == view).unwrap_or(usize::MAX));
        self.view = view;
    }

    fn move_sideways(&mut self, by: isize, desk: &mut Desk) {
        match (self.view, self.details.get().and_then(|details| details.first())) {
            (View::Gallery, _) => self.step_in_order(Step::By(by), desk),
            (View::Plot, _) => self.window = self.window.moved(0.0, by as f64 / 4.0),
            (_, Some(Detail::Epochs { epochs, .. })) => {
                let stride = (epochs.len() / usize::from(desk.area.width).max(1)).max(1) as isize;
                self.epochs_back = Step::By(-by * stride).from(self.epochs_back, epochs.len());
            }
            _ => {}
        }
    }

    fn next_changed(&self, desk: &mut Desk) {
        let Some(report) = self.report() else { return };
        let members = report.in_order(self.basis).filter(|&(panel, at)| panel.news(at).is_some());
        let changed: HashSet<_> = members.map(|(panel, at)| panel.members[at].id).collect();
        let after = desk.shown().skip(desk.cursor() + 1).chain(desk.shown());
        let next = after.map(|series| series.id).find(|id| changed.contains(id));
        match next {
            Some(id) => desk.select(id),
            None => desk.tell(say!(groups_none_changed)),
        }
    }

    fn request_details(&mut self, desk: &Desk) {
        let window = if self.view == View::Plot { self.window } else { Window::default() };
        let view = if self.view == View::List && desk.area.height >= TALL { View::Epochs } else { self.view };
        let (members, size): (Vec<Member>, _) = match view {
            View::Gallery => {
                let (page, _) = self.gallery_page(desk);
                (page.iter().map(|&(panel, at)| panel.members[at].clone()).collect(), plots::tile_rows(desk.area))
            }
            _ if view.compares() && view != View::List => return,
            _ => (self.member(desk).into_iter().cloned().collect(), plots::plot_rows(desk.area)),
        };
        let Some(settings) = self.report().map(|report| report.settings) else { return };
        let key = (view, size, format!("{window:?}{settings:?}{members:?}"));
        self.details.read(desk, key, move |work| {
            job::close_ups(work, &settings, &members, |close_up| match view {
                View::Epochs => Detail::Epochs { prices: close_up.prices().collect(), epochs: close_up.epochs() },
                View::List => Detail::Recent(close_up.recent(RECENT_QUOTES)),
                View::Diagnostics => Detail::Curves(close_up.curves()),
                _ => Detail::Plot(close_up.plot(window, usize::from(size) * plots::DOTS_IN_A_ROW)),
            })
        });
    }

    /// What stands at the right of a heading.
    fn remark(&self, usual: &str, desk: &Desk) -> String {
        let behind = self.report().is_some_and(|report| report.behind > 0);
        if behind || desk.is_stale(&JOB) { say!(groups_updating) } else { usual.into() }
    }

    /// Draws the heading of a view of the selected series, and gives its study or draws why it has none.
    fn introduce<'a>(
        &self,
        report: &'a Report,
        remark: &str,
        paint: &mut Paint,
        area: &mut Rect,
        desk: &Desk,
    ) -> Option<(&'a Panel, usize)> {
        let series = desk.selected()?;
        paint.heading(area, &series.name, &self.remark(remark, desk));
        let found = report.find(series.id);
        match report.skipped.iter().find(|skipped| skipped.id == series.id) {
            Some(skipped) => paint.say(area, say!(groups_not_grouped, reason = skipped.reason.to_string())),
            None if found.is_none() => desk.explain_missing(&JOB, paint, area.take_top(1)),
            None => {}
        }
        found
    }
}

impl Tab for GroupsTab {
    type Action = Action;
    const BINDINGS: &'static [Binding<Action>] = keys::BINDINGS;

    fn offers(&self, action: Action, desk: &Desk) -> bool {
        let needs_groups = !matches!(action, Action::Settings | Action::Together | Action::Leaders);
        desk.selected().is_some() && (!needs_groups || self.panel(desk).is_some()) && action.belongs_to(self.view)
    }

    fn act(&mut self, action: Action, desk: &mut Desk) {
        let count = self.panel(desk).map_or(1, |panel| panel.grouping(self.basis).groups.len());
        let quotes = self.member(desk).map_or(0.0, |member| member.study.quotes as f64);
        match action {
            Action::Open => self.open_branch(desk),
            Action::ZoomIn if self.window.side * quotes < 2.0 * FEWEST_PLOTTED => {}
            Action::ZoomIn => self.window = self.window.zoomed(2.0),
            Action::ZoomOut => self.window = self.window.zoomed(0.5),
            Action::Earlier => self.move_sideways(-1, desk),
            Action::Later => self.move_sideways(1, desk),
            Action::Measure => self.measure += 1,
            Action::More => self.cuts[self.basis as usize] = Some(Some(Cut::Count(count + 1))),
            Action::Fewer => self.cuts[self.basis as usize] = Some(Some(Cut::Count(count.saturating_sub(1)))),
            Action::Basis => {
                self.basis = self.basis.other();
                self.opened.clear();
            }
            Action::Cut => questions::ask_height(desk),
            Action::Settings => questions::ask_setting(desk),
            Action::NextChanged => self.next_changed(desk),
            _ => action.view().into_iter().for_each(|view| self.go(view)),
        }
    }

    fn refresh(&mut self, desk: &mut Desk) {
        let cuts = self.cuts;
        self.report.read(desk, format!("{cuts:?}"), move |work| {
            let mut report = job::stored(work)?;
            for (basis, cut) in [Basis::Measures, Basis::Epochs].into_iter().zip(cuts) {
                report.iter_mut().zip(cut).for_each(|(report, cut)| report.cut(basis, cut));
            }
            Ok(report)
        });
        match self.view {
            View::Together => return self.request_together(desk),
            View::Leaders => return self.request_leaders(desk),
            View::Tree => self.follow_selection(desk),
            _ => {}
        }
        if self.report().is_some_and(|report| report.behind > 0) {
            self.catching_up.compute(desk, (), job::catch_up);
        }
        self.request_details(desk);
    }

    fn draw(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        if desk.lacks_prices(paint, area) {
            return;
        }
        if self.view == View::Together {
            return self.draw_together(paint, area, desk);
        }
        if self.view == View::Leaders && desk.selected().is_some() {
            area.take_left(1);
            return self.draw_leaders(paint, area, desk);
        }
        let listed = self.view == View::List || desk.selected().is_none() || self.panel(desk).is_none();
        if listed {
            self.draw_list(paint, &mut area, desk);
        } else {
            area.take_left(1);
        }
        let Some(stored) = self.report.or_explain(paint, area) else { return };
        let Some(report) = stored else { return desk.explain_missing(&JOB, paint, area) };
        match self.view {
            _ if listed => self.draw_series(report, paint, area, desk),
            View::Groups => self.draw_groups(paint, area, desk),
            View::Tree => self.draw_tree(paint, area, desk),
            View::Table => self.draw_table(paint, area, desk),
            View::Gallery => self.draw_gallery(paint, area, desk),
            _ => self.draw_detail(report, paint, area, desk),
        }
    }

    fn table(&self, desk: &Desk) -> Option<Table> {
        let detail = self.details.get().and_then(|details| details.first());
        Some(match (self.view, detail) {
            (View::Together, _) => self.together_table(desk)?,
            (View::Leaders, _) => crate::export::leaders::table(&self.leaders.get()?.0.report),
            (View::Groups, _) => tables::groups_table(&self.report()?.panels),
            (View::Epochs, Some(Detail::Epochs { epochs, .. })) => {
                let member = self.member(desk)?;
                tables::epochs_table(epochs.iter().map(|&epoch| (member, epoch)))
            }
            (View::Diagnostics, Some(Detail::Curves(curves))) => {
                tables::curves_table(Some((self.member(desk)?, curves)))
            }
            _ => tables::series_table(self.report()?, self.ordered(desk).0),
        })
    }

    fn step(&mut self, step: Step, desk: &mut Desk) {
        match (self.view, step) {
            (View::Leaders, _) => self.step_market(step, desk),
            _ if self.panel(desk).is_none() => desk.step(step),
            (View::Groups, _) => self.step_group(step, desk),
            (View::Tree, _) => self.step_branch(step, desk),
            (View::Gallery, Step::By(rows)) => self.step_in_order(Step::By(plots::tiles_in(rows, desk.area)), desk),
            (View::Gallery | View::Table, _) => self.step_in_order(step, desk),
            (View::Plot, Step::By(rows)) if self.window.side < 1.0 => {
                self.window = self.window.moved(-rows.clamp(-4, 4) as f64 / 4.0, 0.0);
            }
            _ => desk.step(step),
        }
    }

    fn back(&mut self, _desk: &mut Desk) -> bool {
        if self.view == View::Tree && self.opened.pop().is_some() {
            return true;
        }
        self.window = Window::default();
        std::mem::replace(&mut self.view, self.trail.pop().unwrap_or_default()) != View::List
    }

    fn place(&self) -> String {
        self.view.name()
    }

    fn resume(&mut self, place: &str, _desk: &mut Desk) {
        self.view = View::ALL.into_iter().find(|view| view.name() == place).unwrap_or_default();
        self.trail.clear();
    }

    fn arrive(&mut self, destination: Destination, _desk: &mut Desk) {
        self.view = if destination == Destination::Epochs { View::Epochs } else { View::default() };
        self.trail.clear();
    }
}
