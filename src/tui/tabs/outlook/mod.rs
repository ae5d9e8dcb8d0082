//! The Outlook tab: the forecast beside the list, and one key further its table, record and diagnostics.

mod diagnostics;
mod views;

use foldhash::HashMap;

use crate::analysis::Outcome;
use crate::analysis::outlook::{Diagnostics, Model, Outlook, Scored, Settings};
use crate::analysis::trend::Brief;
use crate::catalogue::{label, say};
use crate::export::Table;
use crate::export::outlook::*;
use crate::jobs::outlook::{self, Glances, Outlooks};
use crate::market::{Day, Every, SeriesId};
use crate::tui::paint::{Paint, Rect};
use crate::tui::{Binding, Desk, Slot, Step, Tab, bind};
use crate::wording::outlook as wording;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum View {
    #[default]
    List,
    Table,
    Scoreboard,
    Issued,
    Decomposition,
    Tests,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Table,
    Sooner,
    Later,
    PreviousPage,
    NextPage,
    Scoreboard,
    Issued,
    Diagnostics,
    Period,
    Model,
    Further,
    Nearer,
}

pub struct OutlookTab {
    view: View,
    horizon: usize,
    /// The horizon that the sentence speaks of; None is the leading one.
    cursor: Option<usize>,
    /// The row of the issued forecasts.
    row: usize,
    /// This user's own settings, while they differ from the store's.
    own: Option<Settings>,
    shared: Slot<(Settings, Glances)>,
    stored: Slot<Option<Outcome<Outlook>>>,
    computed: Slot<(Glances, Outlooks)>,
    calls: Slot<HashMap<SeriesId, Vec<Brief>>>,
    diagnostics: Slot<Diagnostics>,
    issued: Slot<Vec<Scored>>,
}

impl Default for OutlookTab {
    fn default() -> OutlookTab {
        OutlookTab {
            view: View::List,
            horizon: Settings::USUAL_HORIZON,
            cursor: None,
            row: 0,
            own: None,
            shared: Slot::default(),
            stored: Slot::default(),
            computed: Slot::default(),
            calls: Slot::default(),
            diagnostics: Slot::default(),
            issued: Slot::default(),
        }
    }
}

impl OutlookTab {
    fn shared_settings(&self) -> Settings {
        self.shared.get().map(|(settings, _)| *settings).unwrap_or_default()
    }

    fn settings(&self) -> Settings {
        self.own.unwrap_or(self.shared_settings())
    }

    fn choose(&mut self, settings: Settings) {
        self.own = Some(settings).filter(|&own| own != self.shared_settings());
        self.computed = Slot::default();
    }

    fn horizon(&self) -> usize {
        self.horizon.min(self.settings().longest_horizon())
    }

    fn glances(&self) -> Option<&Glances> {
        if self.own.is_some() { self.computed.get().map(|all| &all.0) } else { self.shared.get().map(|all| &all.1) }
    }

    fn outcome(&self, desk: &Desk) -> Option<&Outcome<Outlook>> {
        if self.own.is_some() { self.computed.get()?.1.get(&desk.selected()?.id) } else { self.stored.get()?.as_ref() }
    }

    fn outlook(&self, desk: &Desk) -> Option<&Outlook> {
        self.outcome(desk)?.as_ref().ok()
    }

    fn calls(&self, series: SeriesId) -> &[Brief] {
        self.calls.get().and_then(|calls| calls.get(&series)).map_or(&[], Vec::as_slice)
    }

    fn cursor(&self, origin: Day) -> usize {
        self.cursor.unwrap_or(self.settings().leading(origin)).min(self.horizon())
    }

    /// The horizon grows when the cursor passes it.
    fn move_cursor(&mut self, by: isize, desk: &Desk) {
        let Some(origin) = self.outlook(desk).map(|outlook| outlook.origin) else { return };
        let cursor = self.cursor(origin).saturating_add_signed(by).clamp(1, self.settings().longest_horizon());
        self.cursor = Some(cursor);
        self.horizon = self.horizon.max(cursor);
    }
}

impl Tab for OutlookTab {
    type Action = Action;
    const BINDINGS: &'static [Binding<Action>] = &[
        bind(Action::Table, "enter t", label!(outlook_key_table)),
        bind(Action::Sooner, "left h", label!(outlook_key_sooner)),
        bind(Action::Later, "right l", label!(outlook_key_later)),
        bind(Action::PreviousPage, "left h", label!(outlook_key_previous_page)),
        bind(Action::NextPage, "right l", label!(outlook_key_next_page)),
        bind(Action::Scoreboard, "b", label!(outlook_key_scoreboard)),
        bind(Action::Issued, "i", label!(outlook_key_issued)),
        bind(Action::Diagnostics, "d", label!(outlook_key_diagnostics)),
        bind(Action::Period, "p", label!(outlook_key_period)),
        bind(Action::Model, "m", label!(outlook_key_model)),
        bind(Action::Further, "+ =", label!(outlook_key_further)),
        bind(Action::Nearer, "-", label!(outlook_key_nearer)),
    ];

    fn offers(&self, action: Action, desk: &Desk) -> bool {
        let forecast = matches!(self.view, View::List | View::Table);
        desk.selected().is_some()
            && match action {
                Action::Table => self.view != View::Table,
                Action::Sooner | Action::Later => forecast,
                Action::PreviousPage | Action::NextPage => !forecast,
                Action::Scoreboard => self.view != View::Scoreboard,
                Action::Issued => self.view != View::Issued,
                Action::Diagnostics => !matches!(self.view, View::Decomposition | View::Tests),
                Action::Period => true,
                Action::Model | Action::Further | Action::Nearer => forecast || self.view == View::Scoreboard,
            }
    }

    fn act(&mut self, action: Action, desk: &mut Desk) {
        let settings = self.settings();
        self.row = 0;
        match action {
            Action::Table => self.view = View::Table,
            Action::Scoreboard => self.view = View::Scoreboard,
            Action::Issued => self.view = View::Issued,
            Action::Diagnostics => self.view = View::Decomposition,
            Action::Sooner => self.move_cursor(-1, desk),
            Action::Later => self.move_cursor(1, desk),
            Action::PreviousPage | Action::NextPage => {
                self.view = match self.view {
                    View::Scoreboard => View::Issued,
                    View::Issued => View::Scoreboard,
                    View::Decomposition => View::Tests,
                    _ => View::Decomposition,
                }
            }
            Action::Period => {
                let every = if settings.every == Every::Month { Every::Week } else { Every::Month };
                self.cursor = None;
                self.choose(Settings { every, ..settings });
            }
            Action::Model => {
                let models = Model::ALL.map(|model| (wording::model(model, settings.every), model));
                desk.choose(&say!(outlook_choose_model), models, |tab: &mut OutlookTab, model, _| {
                    tab.choose(Settings { model, ..tab.settings() });
                });
            }
            Action::Further => self.horizon = (self.horizon() + 1).min(settings.longest_horizon()),
            Action::Nearer => self.horizon = (self.horizon() - 1).max(1),
        }
    }

    fn refresh(&mut self, desk: &mut Desk) {
        self.shared.read(desk, (), |work| Ok((outlook::settings(work.store)?, outlook::glances(work, None)?)));
        self.calls.read(desk, (), outlook::calls);
        let Some(series) = desk.selected().cloned() else { return };
        let id = series.id;
        let every = self.settings().every;
        match self.own {
            None => self.stored.read(desk, id, move |work| outlook::stored(work, id)),
            Some(settings) => self.computed.compute(desk, settings, move |work| {
                let all = outlook::all_current(work, settings, None)?;
                Ok((outlook::glances_of(&all), all))
            }),
        }
        match (self.view, self.outlook(desk)) {
            (View::Issued, _) => {
                self.issued
                    .read(desk, (id, every), move |work| outlook::scored(work, &work.quick_series(&series)?, every));
            }
            (View::Scoreboard | View::Decomposition | View::Tests, Some(outlook)) => {
                let outlook = outlook.clone();
                self.diagnostics.compute(desk, (id, outlook.settings, outlook.origin), move |work| {
                    Ok(Diagnostics::new(&work.quick_series(&series)?, &outlook, work.progress))
                });
            }
            _ => {}
        }
    }

    fn draw(&self, paint: &mut Paint, area: Rect, desk: &Desk) {
        if !desk.lacks_prices(paint, area) {
            self.draw_view(paint, area, desk);
        }
    }

    fn table(&self, desk: &Desk) -> Option<Table> {
        let series = desk.selected()?;
        let every = self.settings().every;
        Some(match self.view {
            View::List | View::Table => forecasts_table(Row::all(series, self.outlook(desk)?, self.horizon()), false),
            View::Issued => forecasts_table(self.issued.get()?.iter().map(|scored| Row::issued(series, scored)), true),
            View::Scoreboard => models_table(self.diagnostics.get()?, every, self.horizon()),
            View::Decomposition => decomposition_table([(series, self.diagnostics.get()?)], every),
            View::Tests => correlations_table(self.diagnostics.get()?),
        })
    }

    fn step(&mut self, step: Step, desk: &mut Desk) {
        match self.issued.get().filter(|scored| self.view == View::Issued && !scored.is_empty()) {
            Some(scored) => self.row = step.from(self.row, scored.len()),
            None => desk.step(step),
        }
    }

    fn back(&mut self, _desk: &mut Desk) -> bool {
        std::mem::take(&mut self.view) != View::List
    }

    fn place(&self) -> String {
        format!("{:?}", self.view).to_lowercase()
    }

    fn resume(&mut self, place: &str, _desk: &mut Desk) {
        let views = [View::Table, View::Scoreboard, View::Issued, View::Decomposition, View::Tests];
        self.view = views.into_iter().find(|view| format!("{view:?}").eq_ignore_ascii_case(place)).unwrap_or_default();
    }
}
