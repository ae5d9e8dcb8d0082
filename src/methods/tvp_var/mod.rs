//! A vector autoregression whose coefficients and volatilities drift, estimated by MCMC.
//!
//! After Nakajima: `y_t = X_t b_t + A_t^-1 diag(exp(h_t / 2)) e_t` on demeaned data, where every element of
//! b, a and h is a random walk.

mod chain;
pub mod constant;
mod data;
mod diagnostics;
mod mixture;
mod prior;
mod response;
mod sampler;
mod walk;

pub use chain::{Failure, Posterior, estimate};
pub use data::{Data, Level, residuals};
pub use diagnostics::Summary;
pub use prior::{Drift, Prior, UnknownPrior};
pub use response::{Band, HORIZONS, Responses, States, Units};

/// The three kinds of drifting state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    /// b: how each variable follows the earlier values of all.
    Lagged,
    /// a: how the variables move together within a period.
    Simultaneous,
    /// h: the log variance of each shock.
    Volatility,
}

/// The size of a model. Its states are numbered b (by equation, then lag and variable, then level), then a (by row), then h.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub variables: usize,
    pub lags: usize,
    /// How many of the variables have their level among the regressors.
    pub levels: usize,
}

impl Shape {
    /// In each equation.
    pub fn regressors(self) -> usize {
        self.variables * self.lags + self.levels
    }

    /// `lag` counts from 1.
    pub fn b(self, equation: usize, lag: usize, variable: usize) -> usize {
        equation * self.regressors() + (lag - 1) * self.variables + variable
    }

    /// The coefficient of last period's value of a level.
    pub fn on_level(self, equation: usize, level: usize) -> usize {
        equation * self.regressors() + self.variables * self.lags + level
    }

    /// `column` is less than `row`.
    pub fn a(self, row: usize, column: usize) -> usize {
        self.variables * self.regressors() + row * row.saturating_sub(1) / 2 + column
    }

    pub fn h(self, variable: usize) -> usize {
        self.a(self.variables, 0) + variable
    }

    pub fn states(self) -> usize {
        self.h(self.variables)
    }

    pub fn block(self, state: usize) -> Block {
        match state {
            _ if state < self.a(0, 0) => Block::Lagged,
            _ if state < self.h(0) => Block::Simultaneous,
            _ => Block::Volatility,
        }
    }
}
