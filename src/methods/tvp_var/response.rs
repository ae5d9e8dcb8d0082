//! Impulse responses at every date, with their credible bands.

use serde::{Deserialize, Serialize};

use super::Shape;
use super::sampler::add_product;
use crate::methods::stats::{mean, quantile};

/// Responses run from the period of the shock, horizon 0, to twelve periods after it.
pub const HORIZONS: usize = 13;

/// An estimate and its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Band {
    /// Reorders `draws`.
    pub fn around(mean: f64, draws: &mut [f64]) -> Band {
        Band { mean, low: quantile(draws, 0.025), high: quantile(draws, 0.975) }
    }

    /// 1 or -1 when the whole interval is on that side of zero, else 0.
    pub fn sign(self) -> i8 {
        i8::from(self.low > 0.0) - i8::from(self.high < 0.0)
    }

    /// With the interval `factor` times as far from the estimate.
    pub fn widened(self, factor: f64) -> Band {
        self.map(|value| self.mean + factor * (value - self.mean))
    }

    /// `change` is increasing.
    pub fn map(self, change: impl Fn(f64) -> f64) -> Band {
        Band { mean: change(self.mean), low: change(self.low), high: change(self.high) }
    }
}

/// What the data were divided by before they were modelled.
pub struct Units {
    pub series: Vec<f64>,
    /// Each with the variable that it is the level of.
    pub levels: Vec<(usize, f64)>,
}

/// Every state at every date, in several versions side by side: the posterior mean, and then some draws.
pub struct States {
    shape: Shape,
    dates: usize,
    versions: usize,
    values: Vec<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Responses {
    variables: usize,
    /// By date, shock, response and horizon.
    bands: Vec<Band>,
    /// Averaged over the dates; by shock, response and horizon.
    typical: Vec<Band>,
    totals: Vec<Band>,
    /// By shock and response.
    direct: Vec<Band>,
}

impl Responses {
    pub fn at(&self, date: usize, shock: usize, response: usize) -> &[Band] {
        &self.bands[((date * self.variables + shock) * self.variables + response) * HORIZONS..][..HORIZONS]
    }

    /// Averaged over the dates.
    pub fn typical(&self, shock: usize, response: usize, horizon: usize) -> Band {
        self.typical[(shock * self.variables + response) * HORIZONS + horizon]
    }

    /// The sum of the typical responses from one period later up to `horizon`.
    pub fn total(&self, shock: usize, response: usize, horizon: usize) -> Band {
        self.totals[(shock * self.variables + response) * HORIZONS + horizon]
    }

    /// The part of the typical response one period later that the other variables' moves in the period of the shock
    /// do not account for.
    pub fn direct(&self, shock: usize, response: usize) -> Band {
        self.direct[shock * self.variables + response]
    }

    pub fn widen(&mut self, factor: f64) {
        for bands in [&mut self.bands, &mut self.typical, &mut self.totals, &mut self.direct] {
            bands.iter_mut().for_each(|band| *band = band.widened(factor));
        }
    }
}

impl States {
    pub fn new(shape: Shape, dates: usize, versions: usize) -> States {
        States { shape, dates, versions, values: vec![0.0; shape.states() * dates * versions] }
    }

    pub fn set(&mut self, version: usize, state: usize, path: &[f64]) {
        for (date, &value) in path.iter().enumerate() {
            self.values[(date * self.shape.states() + state) * self.versions + version] = value;
        }
    }

    /// Held at the last date beyond it.
    fn at(&self, date: usize, state: usize) -> &[f64] {
        &self.values[(date.min(self.dates - 1) * self.shape.states() + state) * self.versions..][..self.versions]
    }

    /// The first version gives the estimate and all of them its band. Reorders `versions`.
    fn band(versions: &mut [f64], unit: f64) -> Band {
        Band::around(versions[0], versions).map(|value| value * unit)
    }

    /// The standard deviation of a variable's shock at each date.
    pub fn volatility(&self, variable: usize, unit: f64) -> Vec<Band> {
        let band = |date| States::band(&mut self.at(date, self.shape.h(variable)).to_vec(), 1.0);
        (0..self.dates).map(|date| band(date).map(|h| (h / 2.0).exp() * unit)).collect()
    }

    /// To shocks of the average size, in the data's own units.
    pub fn responses(&self, units: &Units) -> Responses {
        let variables = self.shape.variables;
        let sizes: Vec<Vec<f64>> = (0..variables).map(|variable| self.shock_size(variable)).collect();
        let blank = |count| vec![vec![0.0; self.versions]; count];
        let mut bands = Vec::with_capacity(self.dates * variables * variables * HORIZONS);
        let mut typical = blank(variables * variables * HORIZONS);
        let mut direct = blank(variables * variables);
        let mut paths = blank(HORIZONS * variables);
        let share = 1.0 / self.dates as f64;
        for date in 0..self.dates {
            for (shock, size) in sizes.iter().enumerate() {
                self.propagate(date, shock, size, units, &mut paths);
                for (response, &unit) in units.series.iter().enumerate() {
                    let pair = shock * variables + response;
                    let weight = share * unit;
                    add_product(&mut direct[pair], weight, self.at(date + 1, self.shape.b(response, 1, shock)), size);
                    if let Some(level) = units.levels.iter().position(|&(variable, _)| variable == shock) {
                        let coefficient = self.at(date + 1, self.shape.on_level(response, level));
                        add_product(&mut direct[pair], weight * units.step(level), coefficient, size);
                    }
                    for (path, sum) in
                        paths[response..].iter_mut().step_by(variables).zip(&mut typical[pair * HORIZONS..])
                    {
                        add(sum, weight, path);
                        bands.push(States::band(path, unit));
                    }
                }
            }
        }
        let mut totals = blank(typical.len());
        for index in (0..typical.len()).filter(|index| index % HORIZONS > 0) {
            totals[index] = totals[index - 1].clone();
            add(&mut totals[index], 1.0, &typical[index]);
        }
        let summed = |sums: Vec<Vec<f64>>| sums.into_iter().map(|mut sum| States::band(&mut sum, 1.0)).collect();
        Responses { variables, bands, typical: summed(typical), totals: summed(totals), direct: summed(direct) }
    }

    fn shock_size(&self, variable: usize) -> Vec<f64> {
        let path = |version| (0..self.dates).map(move |date| self.at(date, self.shape.h(variable))[version]);
        (0..self.versions).map(|version| (mean(&path(version).collect::<Vec<_>>()) / 2.0).exp()).collect()
    }

    /// Fills `paths`, which runs by horizon and then variable.
    fn propagate(&self, date: usize, shock: usize, size: &[f64], units: &Units, paths: &mut [Vec<f64>]) {
        let Shape { variables, lags, .. } = self.shape;
        let mut levels = vec![vec![0.0; self.versions]; units.levels.len()];
        for horizon in 0..HORIZONS {
            for variable in 0..variables {
                let (before, rest) = paths.split_at_mut(horizon * variables + variable);
                let path = &mut rest[0];
                path.fill(0.0);
                if horizon == 0 && variable == shock {
                    path.copy_from_slice(size);
                } else if horizon == 0 {
                    for (column, earlier) in before.iter().enumerate() {
                        add_product(path, -1.0, self.at(date, self.shape.a(variable, column)), earlier);
                    }
                }
                for lag in 1..=lags.min(horizon) {
                    for (other, earlier) in before[(horizon - lag) * variables..][..variables].iter().enumerate() {
                        add_product(path, 1.0, self.at(date + horizon, self.shape.b(variable, lag, other)), earlier);
                    }
                }
                for (level, reached) in levels.iter().enumerate() {
                    add_product(path, 1.0, self.at(date + horizon, self.shape.on_level(variable, level)), reached);
                }
            }
            for (level, reached) in levels.iter_mut().enumerate() {
                add(reached, units.step(level), &paths[horizon * variables + units.levels[level].0]);
            }
        }
    }
}

impl Units {
    /// How far a level moves, as the model sees it, when its series is 1.
    fn step(&self, level: usize) -> f64 {
        let (variable, unit) = self.levels[level];
        self.series[variable] / unit
    }
}

fn add(target: &mut [f64], factor: f64, values: &[f64]) {
    target.iter_mut().zip(values).for_each(|(target, value)| *target += factor * value);
}
