//! Everything that the model found, from the tests before it to the check after it.

use serde::{Deserialize, Serialize};

use super::{Band, Finding, LagScore, Prior, RecursiveResidual, Season, Variable};
use crate::market::{Day, Every};
use crate::methods::timeseries::Adf;
use crate::methods::tvp_var::{Responses, Summary};

/// The paper's lags for responses through time.
pub const SHOWN_HORIZONS: [usize; 3] = [1, 3, 5];

/// Two places in a report's variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pair {
    pub shock: usize,
    pub response: usize,
}

/// A state of the model, by the places of its variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Drifting {
    Lagged { of: usize, on: usize, lag: usize },
    OnLevel { of: usize, on: usize },
    Simultaneous { of: usize, with: usize },
    Volatility { of: usize },
}

/// The standard deviation of one state's steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    /// As the paper numbers them: sb1, sa1, sh1.
    pub name: String,
    pub state: Drifting,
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
    pub pair: Pair,
    pub band: Band,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Impulse {
    pub series: String,
    pub topic: Option<String>,
    pub every: Every,
    pub variables: Vec<Variable>,
    /// The variable whose responses are the answer.
    pub target: usize,
    pub findings: Vec<Finding>,
    pub prior: Prior,
    pub season: Season,
    /// The prices return to a level, which the model allows for.
    pub with_levels: bool,
    pub lags: usize,
    /// The first day of each modelled period.
    pub dates: Vec<Day>,
    /// How many of the dates are not gaps.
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
    /// The shocks and responses that the findings are about.
    pub fn pairs(&self) -> Vec<Pair> {
        self.findings.iter().map(|finding| finding.pair).collect()
    }

    /// The place in `dates` of the period that holds `day`.
    pub fn place(&self, day: Day) -> Option<usize> {
        self.dates.binary_search(&self.every.start(self.every.period(day))).ok()
    }

    /// Every horizon of a response to a shock at one place in `dates`.
    pub fn after(&self, date: usize, pair: Pair) -> &[Band] {
        self.responses.at(date, pair.shock, pair.response)
    }

    pub fn through_time(&self, pair: Pair, horizon: usize) -> impl Iterator<Item = (Day, Band)> {
        self.dates.iter().enumerate().map(move |(date, &day)| (day, self.after(date, pair)[horizon]))
    }

    /// The size of a typical shock to a variable, in its own units.
    pub fn typical_rise(&self, variable: usize) -> f64 {
        self.responses.typical(variable, variable, 0).mean
    }

    pub fn worst_inefficiency(&self) -> f64 {
        self.parameters.iter().map(|parameter| parameter.posterior.inefficiency).fold(0.0, f64::max)
    }

    /// The variables in which a unit root is not rejected even at 10%.
    pub fn wandering(&self) -> impl Iterator<Item = usize> {
        (0..self.variables.len()).filter(|&variable| self.unit_roots[variable].is_some_and(|test| test.p_value > 0.1))
    }

    /// How many of a variable's recursive residuals lie beyond two standard errors.
    pub fn breaks(&self, variable: usize) -> usize {
        self.recursive_residuals[variable].iter().filter(|point| point.residual.abs() > 2.0 * point.error).count()
    }
}
