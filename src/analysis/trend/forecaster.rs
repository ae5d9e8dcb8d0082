//! Makes the calls of any model at any origins.

use std::cell::{LazyCell, OnceCell, RefCell};
use std::collections::BTreeMap;

use super::features::{Extractor, Indicators, PriceIndices};
use super::labels::{Labels, Origin};
use super::learned::{Distribution, Examples, LearnedModel, Query};
use super::paper::{Learner, Recipe};
use super::timeline::Timeline;
use super::{Ahead, Call, Model, NoCall, Panel, Settings, Window, baselines};
use crate::analysis::{Outcome, Progress};
use crate::market::{Day, Every, Series};

/// A panel with the default model for each refit date that has been asked for.
pub struct Forecaster<'a> {
    pub panel: Panel<'a>,
    indices: PriceIndices,
    pub(super) indicators: Indicators<'a>,
    models: BTreeMap<Day, LearnedModel>,
}

impl<'a> Forecaster<'a> {
    pub fn new(panel: Panel<'a>) -> Forecaster<'a> {
        let indices = PriceIndices::new(&panel);
        Forecaster { indices, indicators: Indicators::new(panel.indicators), panel, models: BTreeMap::new() }
    }

    /// The refit dates whose models a window's origins still need, newest first.
    pub fn missing_refits(&self, window: Window) -> Vec<Day> {
        let earlier = |&refit: &Day| (refit > window.from).then(|| self.panel.refit(refit - 1));
        let refits = std::iter::successors(Some(self.panel.refit(window.to)), earlier);
        refits.filter(|refit| !self.models.contains_key(refit)).collect()
    }

    /// Learns from the outcomes that were complete before `refit`.
    pub fn fit(&self, refit: Day, progress: &Progress) -> Outcome<LearnedModel> {
        let examples = Examples::gather(&self.panel, &self.indices, refit, progress);
        LearnedModel::fit(&examples, &self.indicators, refit, progress)
    }

    /// What `fit` learns from, so that a peer can be timed on the same: each row's three moves, then its features.
    pub fn training_rows(&self, refit: Day, progress: &Progress) -> Vec<Vec<f32>> {
        let examples = Examples::gather(&self.panel, &self.indices, refit, progress).each.into_iter();
        examples.map(|example| [&example.moves.map(|moved| moved as f32)[..], &example.values].concat()).collect()
    }

    /// Takes a model that `fit` has given, now or earlier.
    pub fn hold(&mut self, refit: Day, model: LearnedModel) {
        self.models.insert(refit, model);
    }

    /// The live call alone, which needs only the models of `Window::live`.
    pub fn call(&self, series: &Series, settings: Settings, ahead: Ahead) -> Outcome<Call> {
        let timeline = self.live_timeline(series)?;
        Subject::new(self, series, &timeline).live_call(settings, ahead)
    }

    pub(super) fn live_timeline<'s>(&self, series: &'s Series) -> Outcome<Timeline<'s>> {
        let panel = &self.panel;
        let (newest, _) = panel.known(series).last().ok_or(NoCall::NoQuotes)?;
        if !panel.is_live(series) {
            return Err(NoCall::Quiet { days: panel.today() - newest, every: panel.every }.into());
        }
        Ok(panel.timeline(series))
    }
}

/// One series before a forecaster. It keeps the default model's predictions, which serve every question.
pub(super) struct Subject<'a> {
    pub forecaster: &'a Forecaster<'a>,
    pub series: &'a Series,
    pub timeline: &'a Timeline<'a>,
    extractor: OnceCell<Extractor<'a>>,
    predictions: RefCell<BTreeMap<usize, [Distribution; 3]>>,
}

impl<'a> Subject<'a> {
    pub fn new(forecaster: &'a Forecaster<'a>, series: &'a Series, timeline: &'a Timeline<'a>) -> Subject<'a> {
        Subject { forecaster, series, timeline, extractor: OnceCell::new(), predictions: RefCell::default() }
    }

    /// That of the newest quote, or the `as_of` day itself while its week has one.
    pub fn live_step(&self) -> usize {
        let panel = &self.forecaster.panel;
        let asked = panel.as_of.filter(|_| panel.every == Every::Day).and_then(|day| self.timeline.find(day));
        asked.unwrap_or(self.timeline.len() - self.timeline.span)
    }

    pub fn live_call(&self, settings: Settings, ahead: Ahead) -> Outcome<Call> {
        let labels = Labels::new(self.timeline, settings, ahead);
        let origin = labels.origin(self.live_step())?;
        self.calls(&labels, &[settings.model], &[origin]).remove(0).remove(0)
    }

    /// For each model, its call at each of `origins`, which are in rising order.
    pub fn calls(&self, labels: &Labels, models: &[Model], origins: &[Origin]) -> Vec<Vec<Outcome<Call>>> {
        let recipe = LazyCell::new(|| Recipe::new(labels));
        let of_model = |&model: &Model| {
            let calls = match Learner::of(model) {
                Some(learner) => recipe.calls(learner, origins),
                None if model.is_baseline() => baselines::calls(model, labels, origins).into_iter().map(Ok).collect(),
                None => origins.iter().map(|&origin| self.default_call(labels, origin)).collect(),
            };
            calls.into_iter().map(|call| call.map(|call| self.in_currency_of_origin(call))).collect()
        };
        models.iter().map(of_model).collect()
    }

    fn in_currency_of_origin(&self, call: Call) -> Call {
        let factor = self.series.scale_on(call.origin);
        call.scaled(factor)
    }

    fn default_call(&self, labels: &Labels, origin: Origin) -> Outcome<Call> {
        let known = self.predictions.borrow().get(&origin.step).copied();
        let distributions = match known {
            Some(distributions) => distributions,
            None => self.model(origin.step)?.predict(&self.query(origin.step)),
        };
        self.predictions.borrow_mut().insert(origin.step, distributions);
        Ok(Call::from_distribution(labels, origin, &distributions[labels.question.ahead.place()]))
    }

    pub fn model(&self, step: usize) -> Outcome<&'a LearnedModel> {
        let refit = self.forecaster.panel.refit(self.timeline.origin(step));
        Ok(self.forecaster.models.get(&refit).ok_or(NoCall::NotFitted { refit })?)
    }

    pub fn query(&self, step: usize) -> Query<'a> {
        let Forecaster { panel, indices, indicators, .. } = self.forecaster;
        let series = self.series;
        let extractor =
            self.extractor.get_or_init(|| Extractor::new(series, self.timeline, indices, panel.posts(series)));
        Query { series, origin: self.timeline.origin(step), features: extractor.features(step), indicators }
    }
}
