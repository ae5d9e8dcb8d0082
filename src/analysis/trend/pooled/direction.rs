//! Up or down, given that the price moves: a logistic regression and boosted trees across all series, and a small
//! correction for each series.
//!
//! They are fitted twice, to alternate stretches of time, and averaged. Each half's calls on the other's weeks show
//! how far the odds can be trusted, which sets their final scale.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::signals::{Signals, Theme};
use super::track::{level_off, sign};
use super::{Example, RECENT};
use crate::market::SeriesId;
use crate::methods::classify::{Boosting, FitError, Goal, Logistic, Rows, Scaler, Splits, Trees};

/// Trees are grown from this many independent outcomes on.
const TREES_FROM: f64 = 500.0;
/// Markets change, so a model does a little worse after its refit than on weeks held out before it.
const CAUTION: f64 = 0.86;

/// One theme's part in a call.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Driver {
    pub theme: Theme,
    /// What it adds to the log odds of a rise.
    pub push: f64,
    /// The figure behind it, as a difference of logarithms.
    pub figure: f64,
}

/// The log odds before anything is learnt: the last quote persists, the last change runs on a little, as it does in
/// the means of any random walk, and the season repeats.
fn instincts(Signals { state, season, .. }: &Signals) -> [(Theme, f64); 3] {
    let last_quote = state.measure(state.gap) + 0.4 * sign(state.gap);
    let momentum = if state.gap == 0.0 && !state.change.is_nan() { level_off(state.change / state.scale) } else { 0.0 };
    [(Theme::LastQuote, last_quote), (Theme::Momentum, 0.4 * momentum), (Theme::Season, 0.6 * season)]
}

fn instinct(signals: &Signals) -> f64 {
    instincts(signals).iter().map(|(_, push)| push).sum()
}

/// Signals as the trees and the regression each take them.
struct Table {
    raw: Rows,
    scaled: Rows,
    instincts: Vec<f64>,
}

impl Table {
    fn raw<'a>(signals: impl Iterator<Item = &'a Signals>) -> Rows {
        Rows::of(Signals::WIDTH, signals.map(|signals| &signals.row))
    }

    fn new<'a>(scaler: &Scaler, signals: impl Iterator<Item = &'a Signals> + Clone) -> Table {
        // Bounded, so that something never seen in training is not extrapolated.
        let scaled = |row| scaler.scale(row).into_iter().map(|value| value.clamp(-4.0, 4.0)).collect::<Vec<_>>();
        let raw = Table::raw(signals.clone());
        Table { scaled: Rows::of(raw.width(), raw.iter().map(scaled)), instincts: signals.map(instinct).collect(), raw }
    }

    /// The first column of each group.
    fn leading(&self, at: usize, signals: &Signals) -> Vec<f64> {
        signals.groups.iter().map(|group| self.scaled.row(at)[group.columns.start]).collect()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Half {
    linear: Logistic,
    trees: Option<Trees>,
    /// The trees' share of the average.
    share: f64,
}

impl Half {
    fn fit(table: &Table, rose: &[bool], overlap: f64) -> Result<Half, FitError> {
        let linear = Logistic::beyond(&table.scaled, rose, &table.instincts, 100.0 * overlap);
        let outcomes = rose.len() as f64 / overlap;
        if outcomes < TREES_FROM {
            return Ok(Half { linear, trees: None, share: 0.0 });
        }
        let boosting = Boosting {
            rounds: 90,
            depth: 6,
            rate: 0.08,
            min_leaf: 8.0 * overlap,
            penalty: 15.0 * overlap,
            row_share: 0.5,
            column_share: 0.3,
            splits: Splits::Bins(24),
        };
        let targets: Vec<f64> = rose.iter().map(|&rose| f64::from(rose)).collect();
        let trees = Trees::fit(&table.raw, &targets, Goal::Chance, &boosting)?;
        Ok(Half { linear, trees: Some(trees), share: 0.5 * outcomes / (outcomes + 2.0 * TREES_FROM) })
    }

    fn margins(&self, table: &Table) -> Vec<f64> {
        let chances = self.trees.as_ref().map_or(vec![0.5; table.raw.len()], |trees| trees.predict_all(&table.raw));
        let each = table.scaled.iter().zip(&table.instincts).zip(chances);
        each.map(|((row, instinct), chance)| {
            (1.0 - self.share) * (instinct + self.linear.margin(row)) + self.share * (chance / (1.0 - chance)).ln()
        })
        .collect()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Direction {
    scaler: Scaler,
    halves: [Half; 2],
    trust: f64,
    own: BTreeMap<SeriesId, Logistic>,
}

impl Direction {
    /// `examples` all moved, and `overlap` of them share each outcome. Also gives each example's log odds of a rise,
    /// from the half that did not learn from it.
    pub fn fit(examples: &[&Example], overlap: f64) -> Result<(Direction, Vec<f64>), FitError> {
        let scaler = Scaler::fit(&Table::raw(examples.iter().map(|example| &example.signals)));
        let side = |half| examples.iter().filter(move |example| example.half == half);
        let tables = [0, 1].map(|half| Table::new(&scaler, side(half).map(|example| &example.signals)));
        let fit = |half: usize| {
            let rose: Vec<bool> = side(half).map(|example| example.rose()).collect();
            Half::fit(&tables[half], &rose, overlap).map(|fitted| (fitted.margins(&tables[1 - half]), fitted))
        };
        let (first, second) = rayon::join(|| fit(0), || fit(1));
        let ((on_second, first), (on_first, second)) = (first?, second?);

        let mut unseen = [on_first, on_second].map(|margins| margins.into_iter().enumerate());
        let (leading, margins): (Vec<_>, Vec<_>) = (examples.iter())
            .filter_map(|example| {
                let (at, margin) = unseen[example.half].next()?;
                Some((tables[example.half].leading(at, &example.signals), margin))
            })
            .unzip();
        let rose: Vec<bool> = examples.iter().map(|example| example.rose()).collect();
        let recent = examples.iter().zip(&margins).filter(|(example, _)| example.age <= RECENT);
        let (came, said): (Vec<bool>, Vec<f64>) = recent.map(|(example, &margin)| (example.rose(), margin)).unzip();
        let rescaled = Logistic::beyond(&Rows::of(1, said.chunks(1)), &came, &said, 15.0 * overlap);
        let trust = (1.0 + rescaled.weights[0]).clamp(0.1, 1.4) * CAUTION;
        let margins: Vec<f64> = margins.iter().map(|margin| margin * trust).collect();

        let places: Vec<usize> = (0..examples.len()).collect();
        let own = places.par_chunk_by(|&a, &b| examples[a].series == examples[b].series).map(|run| {
            let run = run[0]..run[0] + run.len();
            let rows = Rows::of(leading[0].len(), &leading[run.clone()]);
            let own = Logistic::beyond(&rows, &rose[run.clone()], &margins[run.clone()], 130.0 * overlap);
            (examples[run.start].series, own)
        });
        Ok((Direction { scaler, halves: [first, second], trust, own: own.collect() }, margins))
    }

    /// The log odds of a rise at some of a series' origins.
    pub fn margins(&self, series: SeriesId, signals: &[Signals]) -> Vec<f64> {
        let table = Table::new(&self.scaler, signals.iter());
        let [first, second] = self.halves.each_ref().map(|half| half.margins(&table));
        let margin = |(at, signals)| {
            let own = self.own.get(&series).map_or(0.0, |own| own.margin(&table.leading(at, signals)));
            (self.trust * (first[at] + second[at]) / 2.0 + own).clamp(-4.0, 4.0)
        };
        signals.iter().enumerate().map(margin).collect()
    }

    /// The strongest first.
    pub fn drivers(&self, series: SeriesId, signals: &Signals) -> Result<Vec<Driver>, FitError> {
        let table = Table::new(&self.scaler, std::iter::once(signals));
        let scaled = table.scaled.row(0);
        let mut pushes = vec![0.0; Signals::WIDTH];
        let mut loose = Vec::new();
        for half in &self.halves {
            let (trees, linear) = (self.trust * half.share / 2.0, self.trust * (1.0 - half.share) / 2.0);
            let shares = half.trees.as_ref().map(|trees| trees.contributions(&signals.row)).transpose()?;
            for (column, push) in pushes.iter_mut().enumerate() {
                *push += linear * half.linear.weights[column] * scaled[column];
                *push += trees * shares.as_ref().map_or(0.0, |shares| shares[column]);
            }
            loose.extend(instincts(signals).map(|(theme, push)| (theme, linear * push)));
        }
        if let Some(own) = self.own.get(&series) {
            for (group, weight) in signals.groups.iter().zip(&own.weights) {
                pushes[group.columns.start] += weight * scaled[group.columns.start];
            }
            loose.push((Theme::Habit, own.intercept));
        }
        let themes = signals.groups.chunk_by(|a, b| a.theme == b.theme).map(|groups| {
            let (theme, figure) = (groups[0].theme, groups[0].figure);
            let columns = groups.iter().flat_map(|group| &pushes[group.columns.clone()]);
            let rest = loose.iter().filter(|(other, _)| *other == theme).map(|(_, push)| push);
            Driver { theme, push: columns.chain(rest).sum(), figure }
        });
        let mut drivers: Vec<Driver> = themes.filter(|driver| driver.figure.is_finite()).collect();
        drivers.sort_by(|a, b| b.push.abs().total_cmp(&a.push.abs()));
        Ok(drivers)
    }
}
