//! What a user can choose.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::market::Every;
use crate::methods::arima::Order;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Model {
    #[default]
    Default,
    Pooled,
    Structural,
    Arima,
    Svr,
    ArimaSvr,
    Ets,
    Last,
    LastYear,
}

impl Model {
    pub const ALL: [Model; 9] = {
        use Model::*;
        [Default, Pooled, Structural, Arima, Svr, ArimaSvr, Ets, Last, LastYear]
    };
    /// What the default combines.
    pub const MEMBERS: [Model; 5] = [Model::Pooled, Model::Arima, Model::Svr, Model::ArimaSvr, Model::Ets];
    pub const BASELINES: [Model; 2] = [Model::Last, Model::LastYear];

    /// As typed after `--model`.
    pub fn name(self) -> &'static str {
        ["default", "pooled", "structural", "arima", "svr", "arima-svr", "ets", "last", "last-year"][self as usize]
    }

    /// In the desk's words.
    pub fn label(self, every: Every) -> String {
        match self {
            Model::Last => format!("last {every}"),
            Model::LastYear => format!("same {every} last year"),
            _ => self.name().into(),
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Model {
    type Err = String;
    fn from_str(text: &str) -> Result<Model, String> {
        crate::market::words::one_of(text, &Model::ALL, Model::name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Settings {
    /// Weeks or months.
    pub every: Every,
    pub model: Model,
    /// For ARIMA, in place of the automatic choice.
    pub order: Option<Order>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { every: Every::Month, model: Model::Default, order: None }
    }
}

impl Settings {
    pub const USUAL_HORIZON: usize = 6;

    pub fn longest_horizon(&self) -> usize {
        if self.every == Every::Month { 12 } else { 13 }
    }

    /// The periods in a year.
    pub(super) fn year(&self) -> f64 {
        if self.every == Every::Month { 12.0 } else { 365.2425 / 7.0 }
    }

    /// The whole periods in `count` years.
    pub(super) fn years(&self, count: usize) -> usize {
        (self.year() * count as f64).round() as usize
    }

    /// The periods with a price that a forecast needs.
    pub(super) fn fewest(&self) -> usize {
        if self.every == Every::Month { 6 } else { 8 }
    }
}
