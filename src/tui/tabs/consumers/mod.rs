//! The Consumers tab: segments first, then their map, their members and their behaviour.

mod behaviour;
mod map;
mod members;
mod questions;
mod views;

use self::map::Colouring;
use self::members::Roll;
use crate::analysis::consumers::lapsed::Lapsed;
use crate::analysis::consumers::{
    self as analysis, Channels, Cross, Prediction, Scale, Segment, Settings, Study, Variable,
};
use crate::catalogue::{label, say};
use crate::export::Table;
use crate::export::consumers::{self as tables, behaviour as behaviour_tables};
use crate::jobs::Work;
use crate::jobs::consumers::{self as job, Listed, Request};
use crate::market::consumers::Summed;
use crate::tui::paint::{Paint, Rect};
use crate::tui::{Binding, Desk, Slot, Step, Tab, bind};

const SPREADS: [f64; 7] = [0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum View {
    #[default]
    Segments,
    Profile,
    Map,
    Members,
    Roles,
    Predict,
    Income,
    Channels,
    Evidence,
    Lapsed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Profile,
    SetRole,
    Colour,
    Left,
    Right,
    CrossBy,
    ChannelColumn,
    Map,
    Open,
    Members,
    Lapsed,
    Predict,
    Income,
    Channels,
    Roles,
    Table,
    Evidence,
    Place,
    Rename,
    Count,
    Spread,
    Scale,
}

/// Which rows to map and how: this user's own choices, which change nobody else's results.
#[derive(Clone, Debug, Default, Hash)]
struct Wish {
    table: Option<String>,
    open: Vec<String>,
    scale: Scale,
    /// A place in `SPREADS`.
    spread: Option<usize>,
    segments: Option<usize>,
}

impl Wish {
    fn request(&self, work: &Work) -> anyhow::Result<Request> {
        let shared = Request::new(work, job::find(work, self.table.as_deref())?)?;
        let spread = self.spread.map(|at| SPREADS[at]);
        let settings = Settings { scale: self.scale, spread, segments: self.segments, ..shared.settings };
        Ok(Request { settings, open: self.open.clone(), ..shared })
    }
}

#[derive(Default)]
pub struct ConsumersTab {
    view: View,
    wish: Wish,
    /// A place in the report's segments.
    segment: usize,
    /// The cursor in the view's own list.
    row: usize,
    node: usize,
    colouring: Colouring,
    target: String,
    by: Option<String>,
    channel: Option<String>,
    /// The file whose rows the Members view shows, in place of the table's.
    newcomers: Option<String>,
    tables: Slot<Vec<Listed>>,
    study: Slot<Study>,
    variables: Slot<Vec<Variable>>,
    roll: Slot<Roll>,
    prediction: Slot<Prediction>,
    crosses: Slot<Vec<Cross>>,
    channels: Slot<Channels>,
    lapsed: Slot<(Lapsed, Table)>,
}

impl ConsumersTab {
    fn selected(&self) -> Option<&Segment> {
        let segments = &self.study.get()?.report.segments;
        segments.get(self.segment).or(segments.last())
    }

    /// With their weights, unless the roles give no map.
    fn columns(&self) -> Option<&Vec<Variable>> {
        self.study.get().map(|study| &study.report.columns).or(self.variables.get())
    }

    fn may_have_visits(&self) -> bool {
        self.columns().is_none_or(|columns| columns.iter().any(|variable| variable.summed == Some(Summed::Visits)))
    }

    fn show(&mut self, view: View) {
        self.view = view;
        self.row = 0;
    }

    fn rows(&self) -> usize {
        match self.view {
            View::Profile => self.selected().map(|segment| segment.profile.len()),
            View::Members => self.roll.get().map(|roll| roll.shown(self.segment).len()),
            View::Roles => self.columns().map(Vec::len),
            View::Income => self.crosses.get().map(Vec::len),
            View::Channels => self.channels.get().map(|channels| channels.factors.len() + 1),
            View::Lapsed => self.lapsed.get().map(|(lapsed, _)| lapsed.customers.len()),
            View::Evidence => self.study.get().map(|study| study.report.trials.len()),
            _ => None,
        }
        .unwrap_or(0)
    }

    fn step_segment(&mut self, step: Step) {
        let count = self.study.get().map_or(0, |study| study.report.segments.len());
        self.segment = step.from(self.segment, count);
        self.row = 0;
    }
}

impl Tab for ConsumersTab {
    type Action = Action;
    const BINDINGS: &'static [Binding<Action>] = &[
        bind(Action::Profile, "enter", label!(consumers_key_profile)),
        bind(Action::SetRole, "enter", label!(consumers_key_set_role)),
        bind(Action::Colour, "c", label!(consumers_key_colour)),
        bind(Action::Left, "left h", label!(consumers_key_left)),
        bind(Action::Right, "right l", label!(consumers_key_right)),
        bind(Action::CrossBy, "b", label!(consumers_key_cross_by)),
        bind(Action::ChannelColumn, "b", label!(consumers_key_channel_column)),
        bind(Action::Map, "m", label!(consumers_key_map)),
        bind(Action::Open, "o", label!(consumers_key_open)),
        bind(Action::Members, "v", label!(consumers_key_members)),
        bind(Action::Lapsed, "g", label!(consumers_key_lapsed)),
        bind(Action::Roles, "r", label!(consumers_key_roles)),
        bind(Action::Predict, "p", label!(consumers_key_predict)),
        bind(Action::Income, "i", label!(consumers_key_income)),
        bind(Action::Channels, "x", label!(consumers_key_channels)),
        bind(Action::Table, "t", label!(consumers_key_table)),
        bind(Action::Evidence, "d", label!(consumers_key_evidence)),
        bind(Action::Place, "a", label!(consumers_key_place)),
        bind(Action::Rename, "n", label!(consumers_key_rename)),
        bind(Action::Count, "#", label!(consumers_key_count)),
        bind(Action::Spread, "s", label!(consumers_key_spread)),
        bind(Action::Scale, "z", label!(consumers_key_scale)),
    ];

    fn offers(&self, action: Action, _desk: &Desk) -> bool {
        let about_one = matches!(self.view, View::Segments | View::Profile | View::Map | View::Members);
        let segmented = self.study.get().is_some_and(|study| study.report.has_segments());
        match action {
            _ if self.wish.table.is_none() => false,
            Action::Table => self.tables.get().is_some_and(|tables| tables.len() > 1),
            Action::Roles => self.view != View::Roles,
            Action::SetRole => self.view == View::Roles && self.rows() > 0,
            Action::Count | Action::Spread | Action::Scale => true,
            Action::Lapsed => self.view != View::Lapsed && self.may_have_visits(),
            _ if self.study.get().is_none() => false,
            Action::Profile => matches!(self.view, View::Segments | View::Map),
            Action::Colour => self.view == View::Map,
            Action::Left | Action::Right => about_one && self.view != View::Segments,
            Action::CrossBy => self.view == View::Income,
            Action::ChannelColumn => self.view == View::Channels,
            Action::Open | Action::Rename => about_one && segmented,
            Action::Map => self.view != View::Map,
            Action::Members => self.view != View::Members,
            Action::Income => self.view != View::Income,
            Action::Channels => self.view != View::Channels,
            Action::Evidence => self.view != View::Evidence,
            Action::Predict | Action::Place => true,
        }
    }

    fn act(&mut self, action: Action, desk: &mut Desk) {
        match action {
            Action::Profile => self.show(View::Profile),
            Action::Roles => self.show(View::Roles),
            Action::Lapsed => self.show(View::Lapsed),
            Action::Income => self.show(View::Income),
            Action::Channels => self.show(View::Channels),
            Action::Evidence => self.show(View::Evidence),
            Action::Map => {
                self.show(View::Map);
                self.enter_map();
            }
            Action::Members => {
                self.show(View::Members);
                self.newcomers = None;
            }
            Action::Left | Action::Right => match (self.view, if action == Action::Left { -1 } else { 1 }) {
                (View::Map, across) => self.move_on_map(across, 0),
                (_, by) => self.step_segment(Step::By(by)),
            },
            Action::Open => {
                let number = self.selected().map(|segment| segment.number.to_string());
                self.wish.open.extend(number);
                self.view = View::Segments;
                self.segment = 0;
            }
            _ => self.ask(action, desk),
        }
    }

    fn refresh(&mut self, desk: &mut Desk) {
        self.tables.read(desk, (), |work| work.store.consumer_tables());
        let Some(tables) = self.tables.get() else { return };
        let kept = tables.iter().find(|table| self.wish.table.as_ref() == Some(&table.name));
        if kept.is_none() {
            self.wish.open.clear();
        }
        self.wish.table = kept.or(tables.first()).map(|table| table.name.clone());
        if self.wish.table.is_none() {
            return;
        }
        let key = &self.wish;
        let wish = self.wish.clone();
        let request = move |work: &Work| wish.request(work);
        let own = request.clone();
        self.study.compute(desk, key, move |work| own(work)?.study(work));
        let target = self.target.clone();
        let by = self.by.clone();
        let channel = self.channel.clone();
        let file = self.newcomers.clone();
        match self.view {
            View::Lapsed => self.lapsed.compute(desk, key, move |work| request(work)?.lapsed(work)),
            View::Roles => self.variables.compute(desk, key, move |work| Ok(request(work)?.people(work)?.variables)),
            View::Members => {
                self.roll.compute(desk, (key, &self.newcomers), move |work| Roll::new(work, &request(work)?, file))
            }
            View::Predict => self.prediction.compute(desk, (key, &self.target), move |work| {
                Ok(request(work)?.people(work)?.predict(work, &target)?)
            }),
            View::Income => self.crosses.compute(desk, (key, &self.by), move |work| {
                let people = request(work)?.people(work)?;
                Ok(analysis::cross(&people.table, &people.variables, &[], by.map(|by| people.find(&by)).transpose()?)?)
            }),
            View::Channels => self.channels.compute(desk, (key, &self.channel), move |work| {
                let people = request(work)?.people(work)?;
                let chosen = channel.map(|channel| people.find(&channel)).transpose()?;
                Ok(Channels::compare(&people.table, &people.variables, chosen.as_slice())?)
            }),
            _ => {}
        }
        if self.view != View::Members {
            // It holds every row.
            self.roll = Slot::default();
        }
    }

    fn draw(&self, paint: &mut Paint, area: Rect, _desk: &Desk) {
        match self.tables.or_explain(paint, area) {
            Some(tables) if tables.is_empty() => {
                paint.empty(area, &say!(consumers_empty), &["cropdesk import consumers FILE", "cropdesk demo"]);
            }
            Some(_) => self.draw_view(paint, area),
            None => {}
        }
    }

    fn table(&self, _desk: &Desk) -> Option<Table> {
        Some(match self.view {
            View::Segments => tables::segments_table(&self.study.get()?.report),
            View::Profile => tables::profile_table(&self.study.get()?.report),
            View::Map => tables::nodes_table(self.study.get()?),
            View::Members => self.roll.get()?.table(),
            View::Roles => tables::roles_table(self.columns()?),
            View::Predict => behaviour_tables::scores_table(self.prediction.get()?),
            View::Income => behaviour_tables::crosses_table(self.crosses.get()?),
            View::Channels => behaviour_tables::channels_table(self.channels.get()?),
            View::Lapsed => self.lapsed.get()?.1.clone(),
            View::Evidence => tables::evidence_table(&self.study.get()?.report),
        })
    }

    fn step(&mut self, step: Step, _desk: &mut Desk) {
        match (self.view, step) {
            (View::Segments, _) => self.step_segment(step),
            (View::Map, Step::By(down)) => self.move_on_map(0, down.signum()),
            _ => self.row = step.from(self.row, self.rows()),
        }
    }

    fn back(&mut self, _desk: &mut Desk) -> bool {
        std::mem::take(&mut self.view) != View::Segments || self.wish.open.pop().inspect(|_| self.segment = 0).is_some()
    }

    fn place(&self) -> String {
        self.wish.table.clone().unwrap_or_default()
    }

    /// A table's name.
    fn resume(&mut self, place: &str, _desk: &mut Desk) {
        let wish = Wish { table: Some(place.into()), ..Wish::default() };
        *self = ConsumersTab { wish, tables: std::mem::take(&mut self.tables), ..ConsumersTab::default() };
    }
}
