//! Walks forward through past origins, and scores what each model would have said.

use serde::{Deserialize, Serialize};

use super::forecaster::Subject;
use super::labels::{Labels, Origin};
use super::timeline::called;
use super::{Ahead, Call, Class, Forecaster, Model, NoCall, Panel, Score, Settings};
use crate::analysis::{Outcome, Reason};
use crate::market::{Day, Every, Series};

/// The weeks or months before a live call in which a run of surge warnings is sure to be followed to its start.
pub(super) const SPANS_OF_WARNINGS: i32 = 8;

/// The origins to score, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Window {
    pub from: Day,
    pub to: Day,
}

impl Window {
    /// Where no start is given: the 104 weeks, or 60 months, that had ended by `to`.
    pub fn new(panel: &Panel, from: Option<Day>, to: Option<Day>) -> Window {
        // A quote stands in its week's mean for six days more.
        let until = |last: Day| panel.as_of.unwrap_or(last).min(last + 6).min(to.unwrap_or(Day(i32::MAX)));
        let ended = until(panel.reached);
        let to = until(panel.newest);
        let usual = match panel.every {
            Every::Day => ended - (105 * 7 - 1),
            Every::Week => Every::Week.start(Every::Week.period(ended) - 104),
            Every::Month => Every::Month.start(Every::Month.period(ended) - 60),
        };
        Window { from: from.unwrap_or(usual).max(panel.first).min(to + 1), to }
    }

    /// The origins and outcomes of the record beside each call. It moves on once a week, or once a month.
    pub fn record(panel: &Panel) -> Window {
        let to = match panel.every {
            Every::Day => Every::Week.start(Every::Week.period(panel.reached + 1)) - 1,
            every => every.end(every.period(panel.reached)),
        };
        Window { to, ..Window::new(panel, None, Some(to)) }
    }

    /// The origins that a live call can have.
    pub fn live(panel: &Panel) -> Window {
        let to = Window::new(panel, None, None).to;
        let live = panel.series.iter().filter(|series| panel.is_live(series));
        let oldest = live.filter_map(|series| panel.known(series).days.last().copied()).min();
        Window { from: oldest.unwrap_or(to).min(to), to }
    }

    /// Those, and the ones through which a report follows a surge warning back.
    pub fn reported(panel: &Panel) -> Window {
        let live = Window::live(panel);
        Window { from: (live.from - SPANS_OF_WARNINGS * called(panel.every).days()).max(panel.first), ..live }
    }
}

/// A past call with what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoredCall {
    pub call: Call,
    /// None when the price did not move and there is no steady class.
    pub actual: Option<Class>,
    /// The mean that answered it, in the call's currency.
    pub actual_price: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backtest {
    /// The chosen model's calls.
    pub calls: Vec<ScoredCall>,
    /// The chosen model first. The others are scored on those of its weeks for which they had a call.
    pub scores: Vec<Score>,
}

impl Forecaster<'_> {
    /// Scores the model of `settings` beside `rivals`.
    pub fn backtest(
        &self,
        series: &Series,
        settings: Settings,
        ahead: Ahead,
        rivals: &[Model],
        window: Window,
    ) -> Outcome<Backtest> {
        let timeline = self.panel.timeline(series);
        let labels = Labels::new(&timeline, settings, ahead);
        let origins = finished(&labels, window, self.panel.settled(series))?;
        Subject::new(self, series, &timeline).backtest(&labels, settings.model, rivals, &origins)
    }
}

/// The origins in the window whose outcome was known by `settled`, or why there are none.
pub(super) fn finished(labels: &Labels, window: Window, settled: Day) -> Outcome<Vec<Origin>> {
    let timeline = labels.timeline;
    let mut reason = Reason::from(NoCall::NothingToScore { from: window.from, to: window.to });
    let inside = timeline.reviews().filter(|&step| (window.from..=window.to).contains(&timeline.origin(step)));
    let ended = inside.filter(|&step| timeline.outcome(step, labels.question, settled).is_some());
    let origins: Vec<_> = ended.filter_map(|step| labels.origin(step).map_err(|why| reason = why).ok()).collect();
    if origins.is_empty() { Err(reason) } else { Ok(origins) }
}

impl Subject<'_> {
    pub fn backtest(&self, labels: &Labels, chosen: Model, rivals: &[Model], origins: &[Origin]) -> Outcome<Backtest> {
        let every = self.timeline.every;
        let rivals = rivals.iter().copied().filter(|&rival| rival != chosen && rival.applies_to(every));
        let models: Vec<Model> = [chosen].into_iter().chain(rivals).collect();
        let calls = self.calls(labels, &models, origins);
        if let Some(Err(reason)) = calls[0].last().filter(|_| calls[0].iter().all(Result::is_err)) {
            return Err(reason.clone());
        }
        let mut scores: Vec<_> = models.iter().map(|&model| Score::new(model, labels.classes)).collect();
        let mut scored = Vec::new();
        for (at, &origin) in origins.iter().enumerate() {
            let Ok(chosen) = &calls[0][at] else { continue };
            let actual = labels.class(origin);
            let actual_price =
                chosen.base * (1.0 + self.timeline.change(origin.step, labels.question).unwrap_or(f64::NAN));
            for (score, calls) in scores.iter_mut().zip(&calls) {
                let Ok(call) = &calls[at] else { continue };
                score.add(call, every, actual, chosen.class);
                if let Some(forecast) = &call.forecast {
                    score.prices.add(call.base, forecast, actual_price);
                }
            }
            scored.push(ScoredCall { call: chosen.clone(), actual, actual_price });
        }
        Ok(Backtest { calls: scored, scores })
    }
}
