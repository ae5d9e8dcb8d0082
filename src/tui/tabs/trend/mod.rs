//! The Trend tab: each series' call, why it was made, and how far to trust it.

mod call;
mod record;

use crate::analysis::Outcome;
use crate::analysis::trend::paper::{Experiment, Study};
use crate::analysis::trend::{Classes, IssuedRecord, Model, Report, Score, Settings};
use crate::catalogue::label;
use crate::export::Table;
use crate::export::trend::{CALL_FIELDS, call_cells, experiments_table, issued_table, scores_table};
use crate::jobs::trend::{self, Each, Request};
use crate::market::SeriesId;
use crate::tui::paint::{Paint, Rect};
use crate::tui::{Binding, Desk, Slot, Step, Tab, bind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum View {
    #[default]
    List,
    Why,
    Scoreboard,
    Issued,
    Experiments,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Why,
    AllSeries,
    Classes,
    Model,
    Scoreboard,
    Issued,
    Experiments,
}

#[derive(Default)]
pub struct TrendTab {
    view: View,
    /// This user's choices, which leave the shared settings alone.
    classes: Option<Classes>,
    model: Option<Model>,
    /// Whether the scoreboard adds up every series shown.
    all_series: bool,
    /// The row of the issued calls or the experiments.
    row: usize,
    shared: Slot<(Settings, Each<Report>)>,
    /// The reports under this user's choices, and the selected series' while a slow model works through the rest.
    own: Slot<Each<Report>>,
    first: Slot<Each<Report>>,
    scores: Slot<Vec<Score>>,
    issued: Slot<Vec<IssuedRecord>>,
    experiments: Slot<Vec<Experiment>>,
}

impl TrendTab {
    fn settings(&self) -> Option<Settings> {
        let (shared, _) = self.shared.get()?;
        Some(Settings {
            classes: self.classes.unwrap_or(shared.classes),
            model: self.model.unwrap_or(shared.model),
            ..*shared
        })
    }

    fn has_own_settings(&self) -> bool {
        self.settings() != self.shared.get().map(|(shared, _)| *shared)
    }

    fn report(&self, id: SeriesId) -> Option<&Outcome<Report>> {
        if self.has_own_settings() {
            self.own.get().or(self.first.get())?.get(&id)
        } else {
            self.shared.get()?.1.get(&id)
        }
    }

    fn refresh_own(&mut self, desk: &Desk, selected: Request) {
        if !self.has_own_settings() {
            (self.own, self.first) = Default::default();
            return;
        }
        let all = Request { series: desk.series().iter().map(|series| series.id).collect(), ..selected.clone() };
        // The selected series goes first, since both would share the same threads.
        let slow = selected.settings.model != Model::Default && !selected.settings.model.is_baseline();
        let known = self.own.get().and_then(|each| each.values().flatten().next());
        let current = known.is_some_and(|known| {
            (known.model, known.call.cuts.classes()) == (all.settings.model, all.settings.classes)
        });
        if slow && !current {
            self.first.compute(desk, selected.clone(), move |work| selected.reports(work));
        } else {
            self.first = Slot::default();
        }
        self.own.compute(desk, all.clone(), move |work| all.reports(work));
    }
}

impl Tab for TrendTab {
    type Action = Action;
    const BINDINGS: &'static [Binding<Action>] = &[
        bind(Action::Why, "enter", label!(trend_key_why)),
        bind(Action::AllSeries, "a", label!(trend_key_all_series)),
        bind(Action::Classes, "c", label!(trend_key_classes)),
        bind(Action::Model, "m", label!(trend_key_model)),
        bind(Action::Scoreboard, "b", label!(trend_key_scoreboard)),
        bind(Action::Issued, "i", label!(trend_key_issued)),
        bind(Action::Experiments, "x", label!(trend_key_experiments)),
    ];

    fn offers(&self, action: Action, desk: &Desk) -> bool {
        desk.selected().is_some()
            && match action {
                Action::Why => self.view != View::Why,
                Action::AllSeries => self.view == View::Scoreboard,
                Action::Classes => self.view != View::Issued,
                Action::Model => !matches!(self.view, View::Issued | View::Experiments),
                Action::Scoreboard => self.view != View::Scoreboard,
                Action::Issued => self.view != View::Issued,
                Action::Experiments => self.view != View::Experiments,
            }
    }

    fn act(&mut self, action: Action, desk: &mut Desk) {
        match action {
            Action::Why => self.view = View::Why,
            Action::Scoreboard => self.view = View::Scoreboard,
            Action::Issued => (self.view, self.row) = (View::Issued, 0),
            Action::Experiments => (self.view, self.row) = (View::Experiments, 0),
            Action::AllSeries => self.all_series ^= true,
            Action::Model => desk.choose_text("Model", Model::ALL.map(Model::name)),
            Action::Classes => {
                let count = self.settings().unwrap_or_default().classes.count();
                self.classes =
                    Some(Classes::ALL.into_iter().find(|next| next.count() > count).unwrap_or(Classes::ALL[0]));
            }
        }
    }

    fn answer(&mut self, text: &str, _desk: &mut Desk) {
        self.model = text.parse().ok().or(self.model);
    }

    fn refresh(&mut self, desk: &mut Desk) {
        self.shared.read(desk, (), |work| Ok((trend::settings(work.store)?, trend::stored_reports(work)?)));
        let (Some(settings), Some(id)) = (self.settings(), desk.selected().map(|series| series.id)) else { return };
        let mut request = Request { series: vec![id], settings, as_of: None };
        if self.view != View::Scoreboard {
            self.scores = Slot::default();
        }
        match self.view {
            View::List | View::Why => self.refresh_own(desk, request),
            View::Scoreboard => {
                if self.all_series {
                    request.series = desk.shown().map(|series| series.id).collect();
                }
                self.scores.compute(desk, request.clone(), move |work| request.scoreboard(work));
            }
            // A call is issued after its batch, when the job ends.
            View::Issued => {
                self.issued.compute(desk, (id, desk.is_stale(&trend::JOB)), move |work| trend::issued(work, &[id]))
            }
            View::Experiments => self.experiments.compute(desk, request.clone(), move |work| {
                let trials: Vec<_> = Study::VARIED.iter().flat_map(|study| study.trials(settings.classes)).collect();
                Ok(request.experiments(work, &trials)?.remove(&id).transpose()?.unwrap_or_default())
            }),
        }
    }

    fn draw(&self, paint: &mut Paint, area: Rect, desk: &Desk) {
        if desk.lacks_prices(paint, area) {
            return;
        }
        match (self.view, desk.selected()) {
            (View::List, _) | (_, None) => self.draw_list(paint, area, desk),
            (View::Why, Some(series)) => self.draw_why(series, paint, inset(area), desk),
            (View::Scoreboard, Some(series)) => self.draw_scoreboard(series, paint, inset(area), desk),
            (View::Issued, Some(series)) => self.draw_issued(series, paint, inset(area)),
            (View::Experiments, Some(series)) => self.draw_experiments(series, paint, inset(area)),
        }
    }

    fn table(&self, desk: &Desk) -> Option<Table> {
        Some(match self.view {
            View::List | View::Why => {
                let rows = desk.shown().filter_map(|series| {
                    let report = self.report(series.id)?.as_ref().ok()?;
                    Some(call_cells(series, report.model, &report.call))
                });
                Table::new(CALL_FIELDS, rows)
            }
            View::Scoreboard => scores_table(self.scores.get()?, false),
            View::Issued => issued_table(self.issued.get()?.iter()),
            View::Experiments => experiments_table(self.experiments.get()?),
        })
    }

    fn step(&mut self, step: Step, desk: &mut Desk) {
        match self.view {
            View::Issued => self.row = step.from(self.row, self.issued.get().map_or(0, Vec::len)),
            View::Experiments => self.row = step.from(self.row, self.experiments.get().map_or(0, Vec::len)),
            _ => desk.step(step),
        }
    }

    fn back(&mut self, _desk: &mut Desk) -> bool {
        std::mem::take(&mut self.view) != View::List
    }

    fn place(&self) -> String {
        format!("{:?}", self.view).to_lowercase()
    }

    fn resume(&mut self, place: &str, _desk: &mut Desk) {
        self.view = match place {
            "why" => View::Why,
            "scoreboard" => View::Scoreboard,
            "issued" => View::Issued,
            _ => View::List,
        };
    }
}

fn inset(area: Rect) -> Rect {
    Rect { x: area.x + 1, width: area.width.saturating_sub(1), ..area }
}
