//! Makes the calls of any model at any origins.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::paper::{Learner, Recipe};
use super::pooled::{Crowd, Driver, Pooled, Reader};
use super::steps::{Ruler, called};
use super::{Class, Cuts, Model, Pool, Window, baselines};
use crate::analysis::{Outcome, Progress, Reason};
use crate::market::{Day, Every, Series, words};
use crate::methods::classify::likeliest;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub origin: Day,
    pub class: Class,
    /// For each class, from falling to rising.
    pub odds: Vec<f64>,
    pub cuts: Cuts,
}

impl Call {
    pub(super) fn likeliest(origin: Day, odds: Vec<f64>, cuts: Cuts) -> Call {
        Call { origin, class: cuts.classes().all()[likeliest(&odds)], odds, cuts }
    }

    /// The odds of the class that is called.
    pub fn probability(&self) -> f64 {
        self.odds[self.cuts.classes().place(self.class)]
    }

    pub fn each_class(&self) -> impl DoubleEndedIterator<Item = (Class, f64)> {
        self.cuts.classes().all().iter().copied().zip(self.odds.iter().copied())
    }

    pub fn p_up(&self) -> f64 {
        self.each_class().filter(|(class, _)| class.direction() > 0.0).map(|(_, odds)| odds).sum()
    }
}

/// A pool with the default model for each refit date that has been asked for.
pub struct Caller<'a> {
    pub pool: Pool<'a>,
    crowd: Crowd,
    models: BTreeMap<Day, Pooled>,
}

impl<'a> Caller<'a> {
    pub fn new(pool: Pool<'a>) -> Caller<'a> {
        Caller { crowd: Crowd::new(&pool), pool, models: BTreeMap::new() }
    }

    /// The refit dates that serve a window's origins, newest first.
    pub fn refits(&self, window: Window) -> Vec<Day> {
        let earlier = |&refit: &Day| (refit > window.from).then(|| self.pool.refit(refit - 1));
        std::iter::successors(Some(self.pool.refit(window.to)), earlier).collect()
    }

    pub fn fit(&self, refit: Day, progress: &Progress) -> Outcome<Pooled> {
        Pooled::fit(&self.pool, &self.crowd, refit, progress)
    }

    /// Takes a model that `fit` has given, now or earlier.
    pub fn hold(&mut self, refit: Day, model: Pooled) {
        self.models.insert(refit, model);
    }

    /// The step of a series' live call: its newest quote, or the `as_of` day itself while that week has one.
    pub(super) fn live_step(&self, ruler: &Ruler) -> Outcome<usize> {
        let (pool, steps) = (&self.pool, &ruler.steps);
        let (newest, _) = steps.quotes.last().ok_or_else(|| Reason::new("no quotes by that date"))?;
        let today = pool.as_of.unwrap_or(pool.last);
        if pool.every.period(today) - pool.every.period(newest) > pool.patience() {
            return Err(Reason::Prose(format!("no quote for {}", wait(today - newest, pool.every))));
        }
        let origin = pool.as_of.filter(|_| pool.every == Every::Day).unwrap_or(newest);
        steps.find(origin).ok_or_else(|| Reason::Prose(format!("no quote in that {}", called(pool.every))))
    }

    /// For each model, its call at each of `origins`, which are steps in rising order with their boundaries.
    pub(super) fn calls(
        &self,
        series: &Series,
        ruler: &Ruler,
        models: &[Model],
        origins: &[(usize, Cuts)],
    ) -> Vec<Vec<Outcome<Call>>> {
        let recipe = std::cell::LazyCell::new(|| Recipe::new(ruler));
        let calls = |&model: &Model| match Learner::of(model) {
            Some(learner) => recipe.calls(learner, origins),
            None if model.is_baseline() => baselines::calls(model, ruler, origins).into_iter().map(Ok).collect(),
            None => self.default_calls(series, ruler, origins),
        };
        models.iter().map(calls).collect()
    }

    fn default_calls(&self, series: &Series, ruler: &Ruler, origins: &[(usize, Cuts)]) -> Vec<Outcome<Call>> {
        let steps = &ruler.steps;
        let reader = Reader::new(&self.pool, &self.crowd, series, steps);
        let refit = |step| self.pool.refit(steps.origin(step));
        let runs = origins.chunk_by(|a, b| refit(a.0) == refit(b.0));
        runs.flat_map(|run| match self.model(steps.origin(run[0].0)) {
            Ok(model) => {
                let signals: Vec<_> = run.iter().map(|&(step, _)| reader.signals(step)).collect();
                let odds = model.odds(series.id, &signals, run.iter().map(|origin| origin.1)).into_iter().zip(run);
                odds.map(|(odds, &(step, cuts))| Ok(Call::likeliest(steps.origin(step), odds, cuts))).collect()
            }
            Err(reason) => vec![Err(reason); run.len()],
        })
        .collect()
    }

    /// What moves the default model's odds of a rise, the strongest first.
    pub(super) fn drivers(&self, series: &Series, ruler: &Ruler, step: usize) -> Outcome<Vec<Driver>> {
        let signals = Reader::new(&self.pool, &self.crowd, series, &ruler.steps).signals(step);
        self.model(ruler.steps.origin(step))?.drivers(series.id, &signals)
    }

    fn model(&self, origin: Day) -> Outcome<&Pooled> {
        let refit = self.pool.refit(origin);
        self.models.get(&refit).ok_or_else(|| Reason::Prose(format!("the model of {refit} has not been fitted")))
    }
}

/// "19 days", "7 months", "3 years".
fn wait(days: i32, every: Every) -> String {
    let (length, noun) = match (days, every) {
        (730.., _) => (365, "year"),
        (90.., _) | (_, Every::Month) => (30, "month"),
        _ => (every.days(), every.name()),
    };
    words::counted((days / length) as usize, noun)
}
