//! The Trend tab: whether to buy now or wait, why, and how far to trust it.

mod call;
mod charts;
mod evidence;
mod indicators;

use crate::analysis::Outcome;
use crate::analysis::trend::paper::{Experiment, Study};
use crate::analysis::trend::{Against, Ahead, Classes, JudgedCall, Model, Picture, Report, Score, Settings};
use crate::catalogue::{label, say};
use crate::export::{Table, trend as tables};
use crate::jobs::trend::{self, Each, Request};
use crate::market::{Indicator, Series, SeriesId, Summary};
use crate::tui::paint::{Carve, Paint, Rect};
use crate::tui::{Binding, Desk, Slot, Step, Tab, bind};
use crate::wording::trend::model_title;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum View {
    #[default]
    List,
    Why,
    Indicators,
    Scoreboard,
    Issued,
    Experiments,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Why,
    Horizon,
    AllSeries,
    Scoreboard,
    Issued,
    Indicators,
    Classes,
    Model,
    Experiments,
}

#[derive(Default)]
pub struct TrendTab {
    view: View,
    /// This user's choices, which leave the shared settings alone.
    ahead: Option<Ahead>,
    classes: Option<Classes>,
    model: Option<(Model, Against)>,
    /// Whether the scoreboard adds up every series shown.
    all_series: bool,
    /// The row of the indicators, the issued calls or the experiments.
    row: usize,
    shared: Slot<(Settings, Each<Report>)>,
    /// The reports under this user's choices, and the selected series' while a slow model works through the rest.
    own: Slot<Each<Report>>,
    first: Slot<Each<Report>>,
    picture: Slot<Picture>,
    indicators: Slot<(Series, Vec<Indicator>)>,
    scores: Slot<Vec<Score>>,
    issued: Slot<Vec<JudgedCall>>,
    experiments: Slot<Vec<Experiment>>,
}

impl TrendTab {
    fn ahead(&self) -> Ahead {
        self.ahead.unwrap_or(Ahead::HEADLINE)
    }

    fn settings(&self) -> Option<Settings> {
        let (shared, _) = self.shared.get()?;
        let (model, against) = self.model.unwrap_or((shared.model, shared.against));
        Some(Settings { classes: self.classes.unwrap_or(shared.classes), model, against, cuts: shared.cuts })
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

    fn show(&mut self, view: View) {
        self.view = view;
        self.row = 0;
    }

    fn choose_model(desk: &mut Desk) {
        let pairs =
            [Against::Price, Against::Mean].map(|against| Model::field(against).map(move |model| (model, against)));
        let choices = pairs.into_iter().flatten().map(|(model, against)| {
            let mean = against == Against::Mean;
            (say!(trend_model_against, name = model.name(), model = model_title(model), mean), (model, against))
        });
        desk.choose(&say!(trend_choose_model), choices, |tab: &mut TrendTab, chosen, _| tab.model = Some(chosen));
    }

    fn refresh_own(&mut self, desk: &Desk, selected: Request) {
        if !self.has_own_settings() {
            self.own = Slot::default();
            self.first = Slot::default();
            return;
        }
        // A report holds every horizon.
        let selected = Request { ahead: Ahead::default(), ..selected };
        let all = Request { series: desk.series().iter().map(|series| series.id).collect(), ..selected.clone() };
        self.own.compute(desk, all.clone(), move |work| all.reports(work));
        if selected.settings.model.is_papers() && self.own.get().is_none() {
            self.first.compute(desk, selected.clone(), move |work| selected.reports(work));
        } else {
            self.first = Slot::default();
        }
    }

    fn refresh_view(&mut self, desk: &Desk, series: Summary, settings: Settings) {
        let id = series.id;
        let mut request = Request { series: vec![id], settings, ahead: self.ahead(), as_of: None };
        match self.view {
            View::List | View::Why => {
                self.refresh_own(desk, request);
                self.picture.read(desk, id, move |work| trend::picture(work, &series));
            }
            View::Indicators => self.indicators.read(desk, id, move |work| trend::indicators_beside(work, &series)),
            View::Scoreboard => {
                if self.all_series {
                    request.series = evidence::scored_together(desk).map(|series| series.id).collect();
                }
                self.scores.compute(desk, request.clone(), move |work| request.scoreboard(work));
            }
            // A call is issued after its batch, when the job ends.
            View::Issued => self.issued.compute(desk, (id, desk.is_stale(&trend::JOB)), move |work| {
                Ok(trend::issued(work, &[series])?.concat())
            }),
            View::Experiments => self.experiments.compute(desk, (id, settings), move |work| {
                let trials: Vec<_> = Study::VARIED.iter().flat_map(|study| study.trials(settings.classes)).collect();
                Ok(request.experiments(work, &trials)?.remove(&id).transpose()?.unwrap_or_default())
            }),
        }
    }
}

impl Tab for TrendTab {
    type Action = Action;
    const BINDINGS: &'static [Binding<Action>] = &[
        bind(Action::Why, "enter", label!(trend_key_why)),
        bind(Action::Horizon, "h", label!(trend_key_horizon)),
        bind(Action::AllSeries, "a", label!(trend_key_all_series)),
        bind(Action::Scoreboard, "b", label!(trend_key_scoreboard)),
        bind(Action::Issued, "i", label!(trend_key_issued)),
        bind(Action::Indicators, "n", label!(trend_key_indicators)),
        bind(Action::Classes, "c", label!(trend_key_classes)),
        bind(Action::Model, "m", label!(trend_key_model)),
        bind(Action::Experiments, "x", label!(trend_key_experiments)),
    ];

    fn offers(&self, action: Action, desk: &Desk) -> bool {
        desk.selected().is_some()
            && match action {
                Action::Why => self.view != View::Why,
                Action::Horizon => !matches!(self.view, View::Issued | View::Experiments),
                Action::AllSeries => self.view == View::Scoreboard,
                Action::Scoreboard => self.view != View::Scoreboard,
                Action::Issued => self.view != View::Issued,
                Action::Indicators => self.view != View::Indicators,
                Action::Classes => !matches!(self.view, View::Issued | View::Indicators),
                Action::Model => matches!(self.view, View::List | View::Why | View::Scoreboard),
                Action::Experiments => self.view != View::Experiments,
            }
    }

    fn act(&mut self, action: Action, desk: &mut Desk) {
        match action {
            Action::Why => self.show(View::Why),
            Action::Indicators => self.show(View::Indicators),
            Action::Scoreboard => self.show(View::Scoreboard),
            Action::Issued => self.show(View::Issued),
            Action::Experiments => self.show(View::Experiments),
            Action::AllSeries => self.all_series ^= true,
            Action::Horizon => self.ahead = Some(Ahead::ALL[(self.ahead().place() + 1) % Ahead::ALL.len()]),
            Action::Model => TrendTab::choose_model(desk),
            Action::Classes => {
                let count = self.settings().unwrap_or_default().classes.count();
                self.classes = Some(Classes::new(count + 1).unwrap_or(Classes::DIRECTIONS));
            }
        }
    }

    fn refresh(&mut self, desk: &mut Desk) {
        self.shared.read(desk, (), |work| Ok((trend::settings(work.store)?, trend::stored_reports(work)?)));
        if self.view != View::Scoreboard {
            self.scores = Slot::default();
        }
        if let (Some(settings), Some(series)) = (self.settings(), desk.selected()) {
            self.refresh_view(desk, series.clone(), settings);
        }
    }

    fn draw(&self, paint: &mut Paint, mut area: Rect, desk: &Desk) {
        if desk.lacks_prices(paint, area) {
            return;
        }
        let Some(series) = desk.selected().filter(|_| self.view != View::List) else {
            return self.draw_list(paint, area, desk);
        };
        area.take_left(1);
        match self.view {
            View::List | View::Why => self.draw_why(series, paint, area, desk),
            View::Indicators => self.draw_indicators(series, paint, area),
            View::Scoreboard => self.draw_scoreboard(series, paint, area, desk),
            View::Issued => self.draw_issued(series, paint, area),
            View::Experiments => self.draw_experiments(series, paint, area),
        }
    }

    fn table(&self, desk: &Desk) -> Option<Table> {
        Some(match self.view {
            View::List | View::Why => {
                let rows = desk.shown().filter_map(|series| {
                    let report = self.report(series.id)?.as_ref().ok()?;
                    Some(tables::call_cells(series, report.settings.model, &report.at(self.ahead()).call))
                });
                Table::new(tables::call_columns(), rows)
            }
            View::Indicators => tables::figures_table(&self.indicators.get()?.1.iter().collect::<Vec<_>>()),
            View::Scoreboard => tables::scores_table(self.scores.get()?, false),
            View::Issued => {
                let series = desk.selected()?;
                tables::issued_table(self.issued.get()?.iter().map(|record| (series, record)), false)
            }
            View::Experiments => tables::experiments_table(self.experiments.get()?),
        })
    }

    fn step(&mut self, step: Step, desk: &mut Desk) {
        let rows = match self.view {
            View::Indicators => self.indicators.get().map(|(_, indicators)| indicators.len()),
            View::Issued => self.issued.get().map(Vec::len),
            View::Experiments => self.experiments.get().map(Vec::len),
            View::List | View::Why | View::Scoreboard => return desk.step(step),
        };
        self.row = step.from(self.row, rows.unwrap_or(0));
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
            "indicators" => View::Indicators,
            "scoreboard" => View::Scoreboard,
            "issued" => View::Issued,
            _ => View::List,
        };
    }
}
