//! Walks forward through past origins, and scores what each model would have said.

use serde::{Deserialize, Serialize};

use super::steps::Ruler;
use super::{Call, Caller, Class, Cuts, Model, Pool, Score, Settings};
use crate::analysis::{Outcome, Reason};
use crate::market::{Day, Every, Series};

/// The origins to score, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Window {
    pub from: Day,
    pub to: Day,
}

impl Window {
    /// Where no start is given: the 104 weeks, or 60 months, that had ended by `to`.
    pub fn new(pool: &Pool, from: Option<Day>, to: Option<Day>) -> Window {
        let until = |last: Day| pool.as_of.unwrap_or(last).min(last + 6).min(to.unwrap_or(Day(i32::MAX)));
        let (ended, to) = (until(pool.last), until(pool.newest));
        let usual = match pool.every {
            Every::Day => ended - (105 * 7 - 1),
            Every::Week => Every::Week.start(Every::Week.period(ended) - 104),
            Every::Month => Every::Month.start(Every::Month.period(ended) - 60),
        };
        Window { from: from.unwrap_or(usual).max(pool.first).min(to + 1), to }
    }

    /// The origins of the record beside each call.
    pub fn record(pool: &Pool) -> Window {
        Window::new(pool, None, None)
    }

    /// The origins that a live call can have, and those of the `days` before it.
    pub fn live(pool: &Pool, days: i32) -> Window {
        let Window { to, .. } = Window::record(pool);
        Window {
            from: pool.every.start(pool.every.period(to.min(pool.last)) - pool.patience() - pool.periods_in(days)),
            to,
        }
    }
}

/// A past call with what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checked {
    pub call: Call,
    /// None when the price did not move and there is no steady class.
    pub actual: Option<Class>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backtest {
    /// The chosen model's calls.
    pub calls: Vec<Checked>,
    /// The chosen model first. The others are scored on those of its weeks for which they had a call.
    pub scores: Vec<Score>,
}

impl Caller<'_> {
    /// Scores the model of `settings` beside `rivals`.
    pub fn backtest(&self, series: &Series, settings: Settings, rivals: &[Model], window: Window) -> Outcome<Backtest> {
        let ruler = Ruler::new(self.pool.steps(series), settings);
        let origins = self.finished(&ruler, window)?;
        let models = self.field(settings.model, rivals);
        let calls = self.calls(series, &ruler, &models, &origins);
        if let Some(Err(reason)) = calls[0].last().filter(|_| calls[0].iter().all(Result::is_err)) {
            return Err(reason.clone());
        }
        Ok(Backtest::score(&ruler, &models, &origins, &calls))
    }

    pub(super) fn field(&self, chosen: Model, rivals: &[Model]) -> Vec<Model> {
        let rivals = rivals.iter().filter(|&&rival| rival != chosen && rival.applies_to(self.pool.every));
        [chosen].into_iter().chain(rivals.copied()).collect()
    }

    /// The origins in the window whose outcome is known, or why there are none.
    pub(super) fn finished(&self, ruler: &Ruler, window: Window) -> Outcome<Vec<(usize, Cuts)>> {
        let steps = &ruler.steps;
        let mut reason = Reason::Prose(format!("nothing to score from {} to {}", window.from, window.to));
        let inside = steps.reviews().filter(|&step| (window.from..=window.to).contains(&steps.origin(step)));
        let ended = inside.filter(|&step| steps.outcome(step, self.pool.last).is_some());
        let origins: Vec<_> =
            ended.filter_map(|step| Some((step, ruler.cuts(step).map_err(|why| reason = why).ok()?))).collect();
        if origins.is_empty() { Err(reason) } else { Ok(origins) }
    }
}

impl Backtest {
    /// `calls` has a list for each model, which begins with its calls at `origins`.
    pub(super) fn score(
        ruler: &Ruler,
        models: &[Model],
        origins: &[(usize, Cuts)],
        calls: &[Vec<Outcome<Call>>],
    ) -> Backtest {
        let mut scores: Vec<_> = models.iter().map(|&model| Score::new(model, ruler.settings.classes)).collect();
        let mut checked = Vec::new();
        for (at, &(step, _)) in origins.iter().enumerate() {
            let Ok(chosen) = &calls[0][at] else { continue };
            let actual = ruler.label(step);
            for (score, calls) in scores.iter_mut().zip(calls) {
                calls[at].iter().for_each(|call| score.add(call, actual, chosen.class));
            }
            checked.push(Checked { call: chosen.clone(), actual });
        }
        Backtest { calls: checked, scores }
    }
}

impl Score {
    /// Each model's scores added up, in the order that the models first appear.
    pub fn totals<'a>(scores: impl IntoIterator<Item = &'a Score>) -> Vec<Score> {
        let mut totals: Vec<Score> = Vec::new();
        for score in scores {
            match totals.iter_mut().find(|total| (total.model, total.classes) == (score.model, score.classes)) {
                Some(total) => total.absorb(score),
                None => totals.push(score.clone()),
            }
        }
        totals
    }
}
