//! Up or down, given that the price moves: a logistic regression and boosted trees across all series, and a small
//! correction for each series.
//!
//! The regression is fitted twice, to alternate stretches of time, and averaged. Each half's calls on the other's weeks
//! show how far the odds can be trusted, which sets their final scale.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::signals::{Signals, Theme};
use super::track::{level_off, sign};
use super::{Example, RECENT};
use crate::market::SeriesId;
use crate::methods::classify::{Boosting, FitError, Goal, Logistic, Rows, Scaler, Splits, Trees};

/// Trees are grown from this many independent outcomes on.
const TREES_FROM: f64 = 1000.0;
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

fn raw<'a>(signals: impl Iterator<Item = &'a Signals>) -> Rows {
    Rows::of(Signals::WIDTH, signals.map(|signals| &signals.row))
}

/// Signals as the regression takes them.
struct Table {
    scaled: Rows,
    instincts: Vec<f64>,
}

impl Table {
    fn new<'a>(scaler: &Scaler, signals: impl Iterator<Item = &'a Signals> + Clone) -> Table {
        // Bounded, so that something never seen in training is not extrapolated.
        let scaled = |signals: &Signals| {
            scaler.scale(&signals.row).into_iter().map(|value| value.clamp(-4.0, 4.0)).collect::<Vec<_>>()
        };
        Table {
            scaled: Rows::of(Signals::WIDTH, signals.clone().map(scaled)),
            instincts: signals.map(instinct).collect(),
        }
    }

    fn margins(&self, linear: &Logistic) -> Vec<f64> {
        self.scaled.iter().zip(&self.instincts).map(|(row, instinct)| instinct + linear.margin(row)).collect()
    }

    /// The first column of each group.
    fn leading(&self, at: usize, signals: &Signals) -> Vec<f64> {
        signals.groups.iter().map(|group| self.scaled.row(at)[group.columns.start]).collect()
    }
}

/// None with too few outcomes. Otherwise the trees, and their share of the average.
fn grow(examples: &[&Example], overlap: f64) -> Result<Option<(Trees, f64)>, FitError> {
    let outcomes = examples.len() as f64 / overlap;
    if outcomes < TREES_FROM {
        return Ok(None);
    }
    let boosting = Boosting {
        rounds: 130,
        depth: 6,
        rate: 0.08,
        min_leaf: 8.0 * overlap,
        penalty: 15.0 * overlap,
        row_share: 0.5,
        column_share: 0.3,
        splits: Splits::Bins(24),
    };
    let targets: Vec<f64> = examples.iter().map(|example| f64::from(example.rose())).collect();
    let trees = Trees::fit(&raw(examples.iter().map(|example| &example.signals)), &targets, Goal::Chance, &boosting)?;
    Ok(Some((trees, 0.5 * outcomes / (outcomes + 2.0 * TREES_FROM))))
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Direction {
    scaler: Scaler,
    linear: Logistic,
    trees: Option<(Trees, f64)>,
    trust: f64,
    own: BTreeMap<SeriesId, Logistic>,
}

impl Direction {
    /// `examples` all moved, and `overlap` of them share each outcome. Also gives each example's log odds of a rise,
    /// from the half that did not learn from it.
    pub fn fit(examples: &[&Example], overlap: f64) -> Result<(Direction, Vec<f64>), FitError> {
        let trees = grow(examples, overlap)?;
        let scaler = Scaler::fit(&raw(examples.iter().map(|example| &example.signals)));
        let side = |half| examples.iter().filter(move |example| example.half == half);
        let tables = [0, 1].map(|half| Table::new(&scaler, side(half).map(|example| &example.signals)));
        let fit = |half: usize| {
            let rose: Vec<bool> = side(half).map(|example| example.rose()).collect();
            let fitted = Logistic::beyond(&tables[half].scaled, &rose, &tables[half].instincts, 100.0 * overlap);
            (tables[1 - half].margins(&fitted), fitted)
        };
        let ((on_second, first), (on_first, second)) = rayon::join(|| fit(0), || fit(1));
        let weights = first.weights.iter().zip(second.weights).map(|(first, second)| first.midpoint(second));
        let linear = Logistic { weights: weights.collect(), intercept: first.intercept.midpoint(second.intercept) };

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
        Ok((Direction { scaler, linear, trees, trust, own: own.collect() }, margins))
    }

    /// The log odds of a rise at some of a series' origins.
    pub fn margins(&self, series: SeriesId, signals: &[Signals]) -> Vec<f64> {
        let table = Table::new(&self.scaler, signals.iter());
        let mut margins = table.margins(&self.linear);
        if let Some((trees, share)) = &self.trees {
            for (margin, chance) in margins.iter_mut().zip(trees.predict_all(&raw(signals.iter()))) {
                *margin += share * ((chance / (1.0 - chance)).ln() - *margin);
            }
        }
        let margin = |(at, signals)| {
            let own = self.own.get(&series).map_or(0.0, |own| own.margin(&table.leading(at, signals)));
            (self.trust * margins[at] + own).clamp(-4.0, 4.0)
        };
        signals.iter().enumerate().map(margin).collect()
    }

    /// The strongest first.
    pub fn drivers(&self, series: SeriesId, signals: &Signals) -> Result<Vec<Driver>, FitError> {
        let table = Table::new(&self.scaler, std::iter::once(signals));
        let scaled = table.scaled.row(0);
        let share = self.trees.as_ref().map_or(0.0, |(_, share)| *share);
        let (grown, linear) = (self.trust * share, self.trust * (1.0 - share));
        let mut pushes: Vec<f64> =
            self.linear.weights.iter().zip(scaled).map(|(weight, value)| linear * weight * value).collect();
        if let Some((trees, _)) = &self.trees {
            pushes.iter_mut().zip(trees.contributions(&signals.row)?).for_each(|(push, part)| *push += grown * part);
        }
        let mut loose = Vec::from(instincts(signals).map(|(theme, push)| (theme, linear * push)));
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
