//! Everything that the model found, from the tests before it to the check after it.

use serde::{Deserialize, Serialize};

use super::{Band, LagScore, Prior, RecursiveResidual};
use crate::market::{Day, Every};
use crate::methods::timeseries::Adf;
use crate::methods::tvp_var::{Responses, Summary};

/// The paper's lags for responses through time.
pub const SHOWN_HORIZONS: [usize; 3] = [1, 3, 5];

/// The standard deviation of one state's steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    /// As the paper numbers them: sb1, sa1, sh1.
    pub name: String,
    pub meaning: String,
    pub posterior: Summary,
    pub prior: Band,
    /// Evenly spaced draws.
    pub trace: Vec<f32>,
}

/// The constant VAR's response one period after a shock, on part of the data or all of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub first: Day,
    pub last: Day,
    pub shock: usize,
    pub response: usize,
    pub band: Band,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Impulse {
    pub series: String,
    pub topic: Option<String>,
    pub every: Every,
    pub variables: Vec<String>,
    /// The variable whose responses are the answer.
    pub target: usize,
    pub prior: Prior,
    pub lags: usize,
    /// The first day of each modelled period, and how many of them are not gaps.
    pub dates: Vec<Day>,
    pub observed: usize,
    pub unit_roots: Vec<Option<Adf>>,
    pub lag_table: Vec<LagScore>,
    /// By variable; a row is a place in `dates`.
    pub recursive_residuals: Vec<Vec<RecursiveResidual>>,
    pub draws: usize,
    pub converged: bool,
    pub parameters: Vec<Parameter>,
    /// By variable and date.
    pub volatility: Vec<Vec<Band>>,
    pub responses: Responses,
    /// The places in `dates` of the three largest price rises, in date order.
    pub largest_rises: Vec<usize>,
    pub checks: Vec<Check>,
}

impl Impulse {
    /// The shocks and responses that the answer speaks of.
    pub fn pairs(&self) -> Vec<(usize, usize)> {
        pairs(self.variables.len(), self.target, self.topic.is_none())
    }

    /// The place in `dates` of the period that holds `day`.
    pub fn place(&self, day: Day) -> Option<usize> {
        self.dates.binary_search(&self.every.start(self.every.period(day))).ok()
    }

    pub fn through_time(&self, (shock, response): (usize, usize), horizon: usize) -> Vec<Band> {
        (0..self.dates.len()).map(|date| self.responses.at(date, shock, response)[horizon]).collect()
    }

    pub fn worst_inefficiency(&self) -> f64 {
        self.parameters.iter().map(|parameter| parameter.posterior.inefficiency).fold(0.0, f64::max)
    }

    /// How many of a variable's recursive residuals lie beyond two standard errors, and how many there are.
    pub fn breaks(&self, variable: usize) -> (usize, usize) {
        let all = &self.recursive_residuals[variable];
        (all.iter().filter(|point| point.residual.abs() > 2.0 * point.error).count(), all.len())
    }
}

pub(super) fn pairs(variables: usize, target: usize, both_ways: bool) -> Vec<(usize, usize)> {
    let others = (0..variables).filter(|&other| other != target);
    others.flat_map(|other| [(other, target), (target, other)].into_iter().take(1 + usize::from(both_ways))).collect()
}
