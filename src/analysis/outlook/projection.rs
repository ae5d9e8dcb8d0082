//! A forecast from a period end, in logs and in prices.

use serde::{Deserialize, Serialize};

use super::bands::{Sides, Widths};
use super::context::Limits;
use crate::market::{Day, Every};

/// The mean price expected in one period. All prices are above zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// 1 for the first period that ends after the origin.
    pub horizon: usize,
    /// The period's first day.
    pub period: Day,
    pub forecast: f64,
    pub low80: f64,
    pub high80: f64,
    pub low95: f64,
    pub high95: f64,
}

impl Step {
    pub fn prices(&self) -> [f64; 5] {
        [self.forecast, self.low80, self.high80, self.low95, self.high95]
    }

    /// Whether the 80% band and the 95% band hold `price`.
    pub fn holds(&self, price: f64) -> [bool; 2] {
        [self.low80..=self.high80, self.low95..=self.high95].map(|band| band.contains(&price))
    }

    pub(super) fn with_prices(horizon: usize, period: Day, prices: [f64; 5]) -> Step {
        let [forecast, low80, high80, low95, high95] = prices;
        Step { horizon, period, forecast, low80, high80, low95, high95 }
    }

    /// In another currency.
    pub(super) fn scaled(self, factor: f64) -> Step {
        Step::with_prices(self.horizon, self.period, self.prices().map(|price| price * factor))
    }
}

/// One step ahead, in logs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ahead {
    /// From the latest price.
    pub change: f64,
    pub widths: Widths,
    /// The size of error to expect.
    pub scale: Sides,
    /// The share of a surprise in the period under way that would be left by then.
    pub persistence: f64,
    pub in_season: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Projection {
    pub every: Every,
    /// The period from whose end it is made.
    pub period: i32,
    pub latest: f64,
    /// How far it may depart from no change, from 0 to 1.
    pub boldness: f64,
    pub limits: Limits,
    /// By step.
    pub ahead: Vec<Ahead>,
}

impl Projection {
    /// Periods in which the product is never sold are left out.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let mut widths = Widths::default();
        (1..).zip(&self.ahead).filter(|(_, ahead)| ahead.in_season).map(move |(horizon, ahead)| {
            let own = self.limits.hold_bands(ahead.change, ahead.widths);
            // Each horizon's errors are learnt apart, so by chance a later one can look surer than an earlier.
            widths = [0, 1].map(|band| own[band].max(widths[band]));
            let forecast = self.latest * ahead.change.exp();
            let factor = |width: f32| f64::from(width).exp();
            let [near, far] = widths;
            Step {
                horizon,
                period: self.every.start(self.period + horizon as i32),
                forecast,
                low80: forecast / factor(near.below),
                high80: forecast * factor(near.above),
                low95: forecast / factor(far.below),
                high95: forecast * factor(far.above),
            }
        })
    }
}
