//! How well a model's calls came out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::timeline::called;
use super::{Call, Class, Classes, Forecast, Lean, Model, SURGE};
use crate::market::Every;
use crate::methods::stats::{mean, share_interval};

/// The calls made with odds in one tenth of the scale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Decile {
    pub calls: usize,
    pub right: usize,
    total_odds: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub model: Model,
    pub classes: Classes,
    pub calls: usize,
    pub right: usize,
    /// Calls left out because the price did not move and there is no steady class.
    pub unmoved: usize,
    /// How many of these same calls the chosen model got right.
    pub chosen_right: usize,
    /// A row for each class that came true, and a column for each class that was called.
    pub confusion: Vec<Vec<usize>>,
    pub deciles: [Decile; 10],
    squared_error: f64,
    /// Empty for a model that gives no prices.
    pub prices: PriceScore,
    /// Calls and right calls in each run of origins whose outcomes overlap, for the interval.
    clusters: BTreeMap<i32, (u32, u32)>,
}

impl Score {
    pub fn new(model: Model, classes: Classes) -> Score {
        Score {
            model,
            classes,
            calls: 0,
            right: 0,
            unmoved: 0,
            chosen_right: 0,
            confusion: vec![vec![0; classes.count()]; classes.count()],
            deciles: Default::default(),
            squared_error: 0.0,
            prices: PriceScore::default(),
            clusters: BTreeMap::new(),
        }
    }

    /// `actual` is None when the price did not move; `chosen` is the chosen model's call for the same week.
    pub fn add(&mut self, call: &Call, every: Every, actual: Option<Class>, chosen: Class) {
        let Some(actual) = actual else {
            self.unmoved += 1;
            return;
        };
        let right = call.class == actual;
        self.calls += 1;
        self.right += usize::from(right);
        self.chosen_right += usize::from(chosen == actual);
        self.confusion[self.classes.place(actual)][self.classes.place(call.class)] += 1;
        self.squared_error +=
            call.each_class().map(|(class, odds)| (odds - f64::from(class == actual)).powi(2)).sum::<f64>();
        let decile = &mut self.deciles[((call.probability() * 10.0) as usize).min(9)];
        decile.absorb(Decile { calls: 1, right: usize::from(right), total_odds: call.probability() });
        let cluster = called(every).period(call.origin).div_euclid(call.question.ahead.count() as i32);
        self.count_cluster(cluster, (1, u32::from(right)));
    }

    fn absorb(&mut self, other: &Score) {
        self.calls += other.calls;
        self.right += other.right;
        self.unmoved += other.unmoved;
        self.chosen_right += other.chosen_right;
        self.squared_error += other.squared_error;
        let cells = self.confusion.iter_mut().flatten().zip(other.confusion.iter().flatten());
        cells.for_each(|(cell, other)| *cell += other);
        self.deciles.iter_mut().zip(other.deciles).for_each(|(decile, other)| decile.absorb(other));
        self.prices.absorb(&other.prices);
        other.clusters.iter().for_each(|(&cluster, &counts)| self.count_cluster(cluster, counts));
    }

    fn count_cluster(&mut self, cluster: i32, (calls, right): (u32, u32)) {
        let counts = self.clusters.entry(cluster).or_default();
        *counts = (counts.0 + calls, counts.1 + right);
    }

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

    /// The baseline among `rivals` that was right most often.
    pub fn best_baseline(rivals: &[Score]) -> Option<&Score> {
        rivals.iter().filter(|score| score.model.is_baseline()).rev().max_by_key(|score| score.right)
    }

    pub fn accuracy(&self) -> f64 {
        self.right as f64 / self.calls as f64
    }

    /// The 95% interval of the accuracy. Series move together, so the calls of one time count for only as much
    /// as their spread from time to time shows.
    pub fn interval(&self) -> (f64, f64) {
        let share = self.accuracy();
        let calls = self.calls as f64;
        let spread = |&(calls, right): &(u32, u32)| (f64::from(right) - share * f64::from(calls)).powi(2);
        let inflation = self.clusters.values().map(spread).sum::<f64>() / (calls * share * (1.0 - share));
        let effective = calls / inflation.max(1.0);
        share_interval(share * effective, effective)
    }

    /// Half the squared error summed over the classes, which for two classes is the usual Brier score.
    pub fn brier(&self) -> f64 {
        self.squared_error / 2.0 / self.calls as f64
    }

    pub fn precision(&self) -> f64 {
        self.class_mean(|right, _, called| right / called.max(1.0))
    }

    pub fn recall(&self) -> f64 {
        self.class_mean(|right, happened, _| right / happened.max(1.0))
    }

    pub fn f1(&self) -> f64 {
        self.class_mean(|right, happened, called| 2.0 * right / (happened + called))
    }

    /// The plain mean over the classes that were called or came true.
    fn class_mean(&self, measure: impl Fn(f64, f64, f64) -> f64) -> f64 {
        let each = self.confusion.iter().enumerate().filter_map(|(class, row)| {
            let happened: usize = row.iter().sum();
            let called: usize = self.confusion.iter().map(|row| row[class]).sum();
            (happened + called > 0).then(|| measure(row[class] as f64, happened as f64, called as f64))
        });
        mean(&each.collect::<Vec<_>>())
    }
}

impl Decile {
    fn absorb(&mut self, other: Decile) {
        self.calls += other.calls;
        self.right += other.right;
        self.total_odds += other.total_odds;
    }

    /// The mean odds that were stated.
    pub fn stated(&self) -> f64 {
        self.total_odds / self.calls as f64
    }

    pub fn came_true(&self) -> f64 {
        self.right as f64 / self.calls as f64
    }
}

/// The times that one piece of advice was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub times: usize,
    total_saved: f64,
}

impl Advice {
    fn absorb(&mut self, other: Advice) {
        self.times += other.times;
        self.total_saved += other.total_saved;
    }

    /// The mean share of the price that following it saved; below zero if it cost.
    pub fn saved(&self) -> Option<f64> {
        (self.times > 0).then(|| self.total_saved / self.times as f64)
    }
}

/// Counted by origin: a warning that stands for three weeks is three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SurgeRecord {
    pub warnings: usize,
    pub came_true: usize,
    pub surges: usize,
    pub missed: usize,
}

/// How the expected prices, the bands and the advice came out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PriceScore {
    pub forecasts: usize,
    in_band: usize,
    /// Absolute errors in the logarithm.
    error: f64,
    error_of_no_change: f64,
    /// Waiting when it said cheaper, against buying at once; and buying when it said dearer, against waiting.
    pub waiting: Advice,
    pub buying: Advice,
    pub surges: SurgeRecord,
}

impl PriceScore {
    pub(super) fn add(&mut self, base: f64, forecast: &Forecast, actual: f64) {
        let advice = |lean, paid: f64, instead: f64| {
            if forecast.lean() == lean {
                Advice { times: 1, total_saved: 1.0 - paid / instead }
            } else {
                Advice::default()
            }
        };
        let warned = forecast.warns_of_surge();
        let surged = actual >= base * (1.0 + SURGE);
        self.absorb(&PriceScore {
            forecasts: 1,
            in_band: usize::from((forecast.low80..=forecast.high80).contains(&actual)),
            error: (actual / forecast.expected).ln().abs(),
            error_of_no_change: (actual / base).ln().abs(),
            waiting: advice(Lean::Cheaper, actual, base),
            buying: advice(Lean::Dearer, base, actual),
            surges: SurgeRecord {
                warnings: warned.into(),
                came_true: (warned && surged).into(),
                surges: surged.into(),
                missed: (surged && !warned).into(),
            },
        });
    }

    fn absorb(&mut self, other: &PriceScore) {
        self.forecasts += other.forecasts;
        self.in_band += other.in_band;
        self.error += other.error;
        self.error_of_no_change += other.error_of_no_change;
        self.waiting.absorb(other.waiting);
        self.buying.absorb(other.buying);
        self.surges.warnings += other.surges.warnings;
        self.surges.came_true += other.surges.came_true;
        self.surges.surges += other.surges.surges;
        self.surges.missed += other.surges.missed;
    }

    pub fn all_advice(&self) -> Advice {
        let mut all = self.waiting;
        all.absorb(self.buying);
        all
    }

    /// Below 1 if the expected price was nearer than the base.
    pub fn error_to_no_change(&self) -> f64 {
        self.error / self.error_of_no_change
    }

    pub fn share_in_band(&self) -> f64 {
        self.in_band as f64 / self.forecasts as f64
    }
}
