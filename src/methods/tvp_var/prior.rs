//! What is assumed before the data: where each state starts, and how fast it may drift.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Gamma};
use statrs::function::gamma::ln_gamma;

use super::Block;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Prior {
    /// Standardises the series and lets the data say how fast each state drifts.
    #[default]
    Learned,
    /// Nakajima's defaults, which all but forbid drift.
    Paper,
}

#[derive(Clone, Copy, Debug)]
pub struct UnknownPrior;

/// The prior of the standard deviation of a state's steps.
#[derive(Clone, Copy, Debug)]
pub enum Drift {
    /// The Bayesian lasso on the non-centred form: its mode is no drift, and its tail allows much.
    Exponential { mean: f64 },
    /// The steps' precision is Gamma.
    Precision { shape: f64, rate: f64 },
}

impl Prior {
    pub fn name(self) -> &'static str {
        match self {
            Prior::Learned => "learned",
            Prior::Paper => "paper",
        }
    }

    pub fn drift(self, block: Block, dates: usize) -> Drift {
        match (self, block) {
            (Prior::Learned, Block::Volatility) => Drift::Exponential { mean: 0.15 },
            // Stated for the whole span, so that weeks are allowed no more change than months.
            (Prior::Learned, _) => Drift::Exponential { mean: 0.25 / (dates as f64).sqrt() },
            (Prior::Paper, Block::Lagged) => Drift::Precision { shape: 20.0, rate: 1e-4 },
            (Prior::Paper, _) => Drift::Precision { shape: 4.0, rate: 1e-4 },
        }
    }

    /// The variance of a state at the first date, around zero.
    pub(super) fn first_variance(self, block: Block) -> f64 {
        match (self, block) {
            (Prior::Learned, Block::Volatility) => 4.0,
            (Prior::Learned, _) => 1.0,
            (Prior::Paper, Block::Volatility) => 50.0,
            (Prior::Paper, _) => 10.0,
        }
    }

    /// Added to a squared shock before its log is taken, as a share of the series' variance. Without it a price
    /// that stands still for months would be given no volatility at all, and those months all the weight.
    pub(super) fn floor(self) -> f64 {
        match self {
            Prior::Learned => 1e-3,
            Prior::Paper => 1e-8,
        }
    }
}

impl std::str::FromStr for Prior {
    type Err = UnknownPrior;
    fn from_str(name: &str) -> Result<Prior, UnknownPrior> {
        [Prior::Learned, Prior::Paper].into_iter().find(|prior| prior.name() == name).ok_or(UnknownPrior)
    }
}

impl Drift {
    /// Of the log of `deviation`, up to a constant.
    pub(super) fn log_density(self, log: f64, deviation: f64) -> f64 {
        match self {
            Drift::Exponential { mean } => log - deviation / mean,
            Drift::Precision { shape, rate } => -2.0 * shape * log - rate / (deviation * deviation),
        }
    }

    /// The standard deviation of the log, roughly.
    pub(super) fn spread(self) -> f64 {
        match self {
            Drift::Exponential { .. } => 0.8,
            Drift::Precision { shape, .. } => 0.5 / shape.sqrt(),
        }
    }

    pub fn mean(self) -> f64 {
        match self {
            Drift::Exponential { mean } => mean,
            Drift::Precision { shape, rate } => rate.sqrt() * (ln_gamma(shape - 0.5) - ln_gamma(shape)).exp(),
        }
    }

    pub fn quantile(self, share: f64) -> f64 {
        match self {
            Drift::Exponential { mean } => -mean * (1.0 - share).ln(),
            Drift::Precision { shape, rate } => {
                Gamma::new(shape, 1.0).map_or(f64::NAN, |gamma| (rate / gamma.inverse_cdf(1.0 - share)).sqrt())
            }
        }
    }
}
