//! What a user can choose.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::market::words::{Expected, one_of};
use crate::market::{Day, Every};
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
    Latest,
}

impl Model {
    pub const ALL: [Model; 10] = {
        use Model::*;
        [Default, Pooled, Structural, Arima, Svr, ArimaSvr, Ets, Last, LastYear, Latest]
    };
    /// Those that are fitted to each series, which is slow.
    pub const FITTED: [Model; 4] = [Model::Arima, Model::Svr, Model::ArimaSvr, Model::Ets];
    pub const BASELINES: [Model; 3] = [Model::Latest, Model::Last, Model::LastYear];

    /// As typed after `--model`.
    pub fn name(self) -> &'static str {
        ["default", "pooled", "structural", "arima", "svr", "arima-svr", "ets", "last", "last-year", "latest"]
            [self as usize]
    }

    pub fn is_fitted(self) -> bool {
        Model::FITTED.contains(&self)
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Model {
    type Err = Expected;
    fn from_str(text: &str) -> Result<Model, Expected> {
        one_of(text, &Model::ALL, Model::name)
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

    /// The whole periods in `count` months.
    pub(super) fn months(&self, count: usize) -> usize {
        (self.year() * count as f64 / 12.0).round() as usize
    }

    /// The length of `count` periods.
    pub(super) fn in_months(&self, count: usize) -> f64 {
        count as f64 * 12.0 / self.year()
    }

    /// What is left, after one period, of evidence that fades by 1/e in `months`.
    pub(super) fn decay(&self, months: f64) -> f64 {
        (-self.in_months(1) / months).exp()
    }

    /// The last period that is over at the end of `day`.
    pub(super) fn complete_by(&self, day: Day) -> i32 {
        self.every.period(day + 1) - 1
    }

    /// The first day of the period at `horizon` from `origin`.
    pub fn period(&self, origin: Day, horizon: usize) -> Day {
        self.every.start(self.complete_by(origin) + horizon as i32)
    }

    /// The horizon to speak of first: the period under way at `origin`, until a quarter of it is past.
    pub fn leading(&self, origin: Day) -> usize {
        let elapsed = origin + 1 - self.period(origin, 1);
        1 + usize::from(4 * elapsed > self.every.days())
    }

    /// The periods with a price that a forecast needs.
    pub(super) fn fewest(&self) -> usize {
        if self.every == Every::Month { 6 } else { 8 }
    }
}
